#!/bin/bash
# Shows that the checks on kernels hold on a real GPU, and what they cost: tests/bench/kernel_guards.sh PROGRAM
program=$(realpath "${1:-build/wavegrid}")
folder=$(mktemp -d) && cd "$folder" || exit
trap 'rm -r "$folder"' EXIT

kernel() { printf '#version 450\n#extension GL_EXT_debug_printf : enable\n%s\n' "$2" > "$1.comp"; }

try() {
    local title=$1 start status
    shift
    start=$(date +%s%N)
    timeout -s KILL 5 "$program" "$@" > output 2>&1
    status=$?
    echo "== $title: status $status after $((($(date +%s%N) - start) / 1000000)) ms"
    grep -v 'gets a length' output | head -n 6
}

head='layout(local_size_x = 64) in; buffer B { float v[]; };'
kernel print "$head"'void main() { uint i = gl_GlobalInvocationID.x; v[i] = 1; if (i % 64 == 1) debugPrintfEXT("thread %u", i); }'
kernel sum "$head"'shared float s[64]; void main() { uint i = gl_LocalInvocationID.x; s[i] = 1; barrier();
  for (uint k = 32; k > 0; k >>= 1) { if (i < k) s[i] += s[i + k]; SYNC; } if (i == 0) v[gl_WorkGroupID.x] = s[0]; }'
kernel endless "$head"'void main() { while (v[0] >= 0) v[1] += 1; }'
kernel barrier "$head"'void main() { for (uint k = 0; k < uint(v[0]) - 1u; k++) { v[1] += 1; barrier(); } }'
kernel long "$head"'uniform U { uint n; }; void main() { float x = v[0]; for (uint k = 0; k < BOUND; k++) x = x * x * 0.5 + 0.25; v[gl_GlobalInvocationID.x] = x; }'
kernel late 'layout(local_size_x = 8, local_size_y = 8) in; buffer B { vec3 p[]; }; uniform U { float time; uint resolution; };
  void main() { uvec2 id = gl_GlobalInvocationID.xy; vec3 at = vec3(id.x, 0, id.y);
  while (time > 0.5 + 0.01 * sin(at.y)) at.y += 1; p[id.x + id.y * resolution] = at; }'
kernel heat 'layout(local_size_x = 32, local_size_y = 8) in; buffer A { float now[]; }; buffer B { float next[]; };
  float at(ivec2 p) { p &= 4095; return now[p.x + 4096 * p.y]; }
  void main() { ivec2 p = ivec2(gl_GlobalInvocationID.xy); float sum = at(p);
    if (FORM == 1) sum += at(p + ivec2(1, 0)) + at(p - ivec2(1, 0)) + at(p + ivec2(0, 1)) + at(p - ivec2(0, 1));
    if (FORM == 2) for (int y = -1; y <= 1; y++) for (int x = -1; x <= 1; x++) sum += at(p + ivec2(x, y));
    next[p.x + 4096 * p.y] = 0.2 * sum; }'

try "endless, one group" kernel endless.comp --groups 1 --buffer v=2
try "endless, 4 billion threads" kernel endless.comp --groups 65535,1000 --buffer v=2
try "endless with barriers, 4 million threads" kernel barrier.comp --groups 65535 --buffer v=2
try "endless from a later frame" render --kernel late.comp -r 2048 --size 64x64 --fps 2 --duration 2 -o %d.png
try "endless from a later step" kernel late.comp --buffer p=512x512 --set resolution=512 --step 'repeat 50 { main over p }' --steps 100
try "a counted loop, with a constant bound and a uniform one" kernel long.comp --threads 262144 --set n=10000 --vary BOUND=10000,n --quiet
try "a counted loop past the limit on loops" kernel long.comp --threads 64 --set n=10000000 -D BOUND=n --timeout 0.01
try "printf" kernel print.comp --threads 192
try "a missing barrier" kernel sum.comp --groups 4 --buffer v=4 -D SYNC=k
try "correct barriers, a million threads" kernel sum.comp --groups 16384 --buffer v=16384 -D 'SYNC=barrier()'
try "4,096² cells: a copy, five points, a 3x3 loop" kernel heat.comp --threads 4096,4096 --buffer now=16777216 --vary FORM=0,1,2 --quiet

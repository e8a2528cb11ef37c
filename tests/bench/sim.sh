#!/bin/bash
# Times simulations, with their guards on. Usage: tests/bench/sim.sh [PROGRAM]
set -euo pipefail
program=${1:-wavegrid}
here=$(dirname "$0")

time_steps() {
    printf '%-44s' "$1"
    "$program" kernel "${@:2}" --steps 300 2>&1 | grep -o 'GPU time.*'
}

buffers=("$here/heat.comp" --buffer now=4096x4096 --buffer next=4096x4096 --fill 'now=random()' --init main)
time_steps "Heat on 4096x4096, in buffers" "${buffers[@]}" --step 'main; swap now next'
time_steps "A kernel that copies those buffers" "${buffers[@]}" --step 'main; swap now next' -D COPY
time_steps "The pass 'copy' on them" "${buffers[@]}" --step 'copy now next; swap now next'
images=("$here/heat.compute" --image now=4096x4096 --image next=4096x4096 --fill 'now=random()' --init Diffuse)
time_steps "Heat on 4096x4096, in images" "${images[@]}" --step 'Diffuse; swap now next'
time_steps "A kernel that copies those images" "${images[@]}" --step 'Diffuse; swap now next' -D COPY
time_steps "The pass 'copy' on them" "${images[@]}" --step 'copy now next; swap now next'
time_steps "64 passes on 64x64" "$here/heat.comp" --buffer now=64x64 --buffer next=64x64 \
    --step 'repeat 64 { main; swap now next }'

echo "64 passes, with a small picture:"
"$program" bench --kernel "$here/heat.comp" --buffer now=64x64 --buffer next=64x64 --show now \
    --step 'repeat 64 { main; swap now next }' --size 64x64 --samples 1 --shadows off --frames 300
echo "A million particles:"
"$program" bench --kernel "$here/swirl.comp" --size 1920x1080 --samples 1 --shadows off --frames 300

"""Unity's .compute files, unchanged."""

import json

import pytest
from kernel_support import numbers, run_json, write

SHARED_FILE = """﻿// Частицы, 粒子
#pragma kernel Fill VALUE=3 DOUBLED // two defines
#pragma kernel FillPlain VALUE=5 Fill=FillPlain
#pragma kernel Move
// #pragma kernel Retired
#pragma multi_compile _ FANCY
#pragma multi_compile_local LOW HIGH
#include "UnityCG.cginc"
#include "lib\\particle.cginc"
#include "Assets/Shaders/lib/particle.cginc"

RWStructuredBuffer<float> filled;
RWStructuredBuffer<Particle> particles;
StructuredBuffer<float3> pushes;
CBUFFER_START(Frame)
    float deltaTime;
CBUFFER_END
static const float LIMIT = 2;

#if defined(VALUE) && defined(LOW) && !defined(FANCY)
[numthreads(2, 1, 1)]
void Fill(uint id : SV_DispatchThreadID) {
#ifdef DOUBLED
    filled[id] = 2 * VALUE;
#else
    filled[id] = VALUE;
#endif
}
#endif

void put(uint k, RWStructuredBuffer<Particle> all, Particle p);
void put(uint k, RWStructuredBuffer<Particle> all, Particle p) { all[k] = p; }

void advance(RWStructuredBuffer<Particle> all, uint k) {
    Particle p = all[k];
    if (!p.fixed)
        p.position += pushes[k] * deltaTime;
    uint count, stride;
    pushes.GetDimensions(count, stride);
    p.age += count;
    put(min(k, 99), all, p);
}

[numthreads(GROUP, 1, 1)]
void Move(uint3 id : SV_DispatchThreadID) { advance(particles, id.x); }
""".replace(
    "\n", "\r\n"
)

PARTICLE = "#pragma once\n#define GROUP 64\nstruct Particle { int age; float3 position; bool fixed; };\n"


@pytest.fixture
def shared_file(tmp_path):
    write(tmp_path, "Assets/Shaders/lib/particle.cginc", PARTICLE)
    return write(tmp_path, "Assets/Shaders/all.compute", SHARED_FILE)


def compute(folder, declarations, body):
    return write(
        folder,
        "test.compute",
        f"#pragma kernel Main\n{declarations}\n[numthreads(1, 1, 1)]\n"
        f"void Main(uint3 id : SV_DispatchThreadID) {{ {body} }}\n",
    )


def test_entries_are_listed(wavegrid, shared_file):
    entries = json.loads(wavegrid("kernel", shared_file, "--info", "--json").stdout)["entries"]
    assert [(e["name"], e["group_size"][0]) for e in entries] == [("Fill", 2), ("FillPlain", 2), ("Move", 64)]
    for flags in [], ["--entry", "Retired"]:
        assert "Fill, FillPlain, Move" in wavegrid("kernel", shared_file, *flags, status=2).stderr


@pytest.mark.parametrize("entry, value", [("Fill", 6), ("FillPlain", 5)])
def test_each_entry_has_its_own_defines(wavegrid, shared_file, entry, value):
    report = run_json(
        wavegrid,
        shared_file,
        "--entry",
        entry,
        "--buffer",
        "filled=2",
        "--buffer",
        "particles=9",
        "--set",
        "deltaTime=1",
        "--print",
        "filled",
    )
    assert report["buffers"]["filled"] == [value, value]
    assert "does not use 'deltaTime'" in report["notes"] and "does not use the buffer 'particles'" in report["notes"]


def test_a_constant_is_no_uniform(wavegrid, shared_file):
    assert "unknown uniform" in wavegrid("kernel", shared_file, "--entry", "Move", "--set", "LIMIT=1", status=2).stderr


def test_structs_and_float3_are_packed(wavegrid, tmp_path, shared_file):
    write(tmp_path, "particles.csv", "1,0,0,0,0\n2,1,1,1,1\n3,5,6,7,0\n")
    write(tmp_path, "pushes.csv", "1,2,3\n4,5,6\n7,8,9\n")
    report = run_json(
        wavegrid,
        shared_file,
        "--entry",
        "Move",
        "--buffer",
        "particles=particles.csv",
        "--buffer",
        "pushes=pushes.csv",
        "--set",
        "deltaTime=0.5",
        "--print",
        "particles",
    )
    assert report["buffers"]["particles"] == [[4, 0.5, 1, 1.5, 0], [5, 1, 1, 1, 1], [6, 8.5, 10, 11.5, 0]]


def test_loose_uniforms_of_every_kind(wavegrid, tmp_path):
    kernel = compute(
        tmp_path,
        "RWStructuredBuffer<float> o : register(u0); bool on; int n; half h; fixed4 tint;"
        "float3 v; float4x4 m; float2x3 wide; float weights[3]; float preset = 9;"
        "cbuffer More : register(b0) { float a; float3 b; };",
        "o[0] = on; o[1] = n; o[2] = h; o[3] = tint.a; o[4] = v.z; o[5] = mul(m, float4(0, 0, 0, 1)).y;"
        "o[6] = wide[0][2]; o[7] = weights[2]; o[8] = preset; o[9] = a + b.z;",
    )
    sets = [
        "on=true",
        "n=-2",
        "h=0.1",
        "tint=0,0,0,4",
        "v=0,0,5",
        "m=" + ",".join(map(str, range(16))),
        "wide=1,2,3,4,5,6",
        "weights=6,7,8",
        "a=10",
        "b=1,2,3",
    ]
    result = wavegrid(
        "kernel", kernel, "--buffer", "o=10", "--threads", 1, "--print", "o", *(f"--set={s}" for s in sets)
    )
    # Matrices are given column by column, as Unity stores them. Unity, too, ignores a uniform's initialiser.
    assert list(numbers(result)) == [1, -2, 0.1, 4, 5, 13, 5, 8, 0, 13]
    assert "'preset' is not set" in result.stderr


def test_remainders_have_the_sign_of_the_dividend(wavegrid, tmp_path):
    kernel = compute(
        tmp_path,
        "RWStructuredBuffer<float4> o; float x; int n;",
        "o[0] = float4(fmod(x, 3), x % 3, n % 3, -n % -3); float y = -1;"
        "o[1] = float4(fmod(-1, 3), -1.5 % 3.0, -7 % 3, fmod(y, 3));"
        "o[2] = float4(fmod(float2(x, 7.5), -3), y % 3, fmod(n, 3));",
    )
    result = wavegrid(
        "kernel", kernel, "--buffer", "o=3", "--threads", 1, "--set", "x=-1", "--set", "n=-7", "--print", "o"
    )
    assert numbers(result).tolist() == [[-1, -1, -1, 1], [-1, -1.5, -1, -1], [-1, 1.5, -1, -1]]


def test_one_function_given_different_buffers(wavegrid, tmp_path):
    kernel = compute(
        tmp_path,
        "RWStructuredBuffer<float> a, b; float add(inout RWStructuredBuffer<float> to, float x,"
        "RWStructuredBuffer<float> from) { to[0] += x + from[0]; return to[0]; }",
        "add(a, add(b, 1.5e1, a), b);",
    )
    assert wavegrid("kernel", kernel, "--threads", 1, "--print", "a", "--print", "b").stdout.split() == ["30", "15"]


def test_append_byte_address_and_interlocked(wavegrid, tmp_path):
    kernel = compute(
        tmp_path,
        "AppendStructuredBuffer<uint> odd; RWByteAddressBuffer raw; RWStructuredBuffer<int> sum;",
        "if (id.x % 2) odd.Append(id.x); raw.Store(4 * id.x, id.x + 1); InterlockedAdd(sum[0], id.x);",
    )
    report = run_json(
        wavegrid,
        kernel,
        "--threads",
        4,
        "--buffer",
        "sum=1",
        *(f"--print={name}" for name in ("odd", "odd.count", "raw", "sum")),
    )
    assert sorted(report["buffers"].pop("odd")) == [0, 0, 1, 3] and report["unwritten"] == 0
    assert report["buffers"] == {"odd.count": [2], "raw": [1, 2, 3, 4], "sum": [6]}


@pytest.mark.parametrize("encoding", ["shift_jis", "utf-16"])
def test_a_comment_does_not_swallow_the_next_line(wavegrid, tmp_path, encoding):
    source = "RWStructuredBuffer<int> o;\n[numthreads(1,1,1)] void Run() { // 機能\n o[0] = 7; /* 表 */ }\n"
    assert encoding != "shift_jis" or b"\\\n" in source.encode(encoding)
    kernel = write(tmp_path, "plain.hlsl", source.encode(encoding))
    assert wavegrid("kernel", kernel, "--threads", 1, "--print", "o").stdout == "7\n"


@pytest.mark.parametrize(
    "declarations, body, words",
    [
        ("/* two\nlines */ float x;", "x = nothing;", "test.compute:5:"),
        ('#include "broken.hlsl"', "", "broken.hlsl:2:"),
        ('#include "absent.hlsl"', "", "absent.hlsl"),
        ('#include "test.compute"', "", "include itself"),
        ("#define Main Other", "", "no such function"),
        ("RWTexture2DArray<float4> layers;", "layers[id] = 1;", "'layers' is a texture array"),
        ("RWBuffer<float> typed;", "typed[0] = 1;", "'typed' is a texel buffer"),
    ],
)
def test_refusals(wavegrid, tmp_path, declarations, body, words):
    write(tmp_path, "broken.hlsl", "\nfloat x = ;\n")
    assert words in wavegrid("kernel", compute(tmp_path, declarations, body), status=2).stderr

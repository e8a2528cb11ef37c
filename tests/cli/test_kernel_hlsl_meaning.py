"""HLSL whose meaning glslang on its own changes, and the helpers of UnityCG.cginc."""

import numpy as np
import pytest
from kernel_support import numbers, run_json, write
from test_kernel_hlsl_repairs import check, source  # noqa: F401

A, B = np.array([[1, 2], [3, 4]]), np.array([[5, 6], [7, 8]])


def test_literals_that_an_int_cannot_hold(check):
    check(
        "static const float SCALE = 1.0 / 4294967295;",
        "uint h = 0x80000000u + id.x; const unsigned int big = 3000000000;"
        "unsigned int2 pair = uint2(1, 2); unsigned few = 3; int least = -2147483648;",
        {
            "h / float(0xffffffff)": 0.5,
            "h * SCALE": 0.5,
            "h / 4294967296": 0.5,
            "big / 1000000000": 3,
            "0x80000000 >> 30": 2,
            "-3000000000 / 1e9": -3,
            "least < 0": 1,
            "1.2147483648 < 2": 1,
            "4294967295.0 > 4e9": 1,
            "pair.y + few": 5,
        },
    )


def test_compound_assignments_convert_last(check):
    check(
        "struct S { int n; float x; }; static int calls; int next() { return calls++; } typedef uint Count;"
        "RWStructuredBuffer<int> b; groupshared int2 g[2];",
        "int k = 100 + id.x, d = 100, e = 5, list[3] = {10, 20, 30}, n = 0; k *= 0.5; d /= 2.5; e += -0.5;"
        "float rate = .25; S s = {8, 8}; s.n *= rate; s.x *= rate; Count c = 9; c *= 1 - rate; int2 v = 10; v.y -= sqrt(rate);"
        "list[n++] *= 1.5; list[next() + 2] /= 0.5; b[0] = 7; b[0] *= 1.5; g[1] = 3; g[1].x *= 15e-1; int p = 3, q = 3;"
        "if (n == 1) p *= q *= 1.5; else p = 0; vector<int, 2> w = 3; w *= 1.5; int r = 7; r %= 2.5;",
        {
            "k": 50,
            "d": 40,
            "e": 4,
            "s.n": 2,
            "s.x": 2,
            "c": 6,
            "v.y": 9,
            "v.x": 10,
            "list[0]": 15,
            "list[2]": 60,
            "n": 1,
            "calls": 1,
            "b[0]": 10,
            "g[1].x": 4,
            "q": 4,
            "p": 12,
            "w.y": 4,
            "r": 2,
        },
    )


def test_a_compound_assignment_to_a_texel(wavegrid, tmp_path):
    name = write(
        tmp_path,
        "k.compute",
        "RWTexture2D<int> whole; RWTexture2D<unorm float> real; static uint n; uint2 at() { return uint2(n++, 1); }"
        "[numthreads(1, 1, 1)] void K() { whole[at()] *= 1.5; real[at()] *= 0.5; }",
    )
    report = run_json(
        wavegrid,
        name,
        "--image",
        "whole=2x2",
        "--image",
        "real=2x2:r32f",
        "--fill",
        "whole=4",
        "--fill",
        "real=1",
        "--step",
        "K over 1",
        "--print",
        "whole",
        "--print",
        "real",
    )
    assert [list(np.ravel(texels)) for texels in report["buffers"].values()] == [[4, 4, 6, 4], [1, 1, 1, 0.5]]


def test_the_star_of_matrices_is_by_component(check):
    star, product = A * B, A @ B
    check(
        "static const float2x2 A = {1, 2, 3, 4}, B = float2x2(5, 6, 7, 8); typedef float2x2 M;"
        "static const float2x2 C = mul(A, B); static const float2 V = mul(A, float2(1, 1));"
        "M both(M x, M y) { return mul(x * y, y); }",
        "M a = A + id.x, b = B, c = a; c *= b; float2x3 wide = float2x3(1, 2, 3, 4, 5, 6);",
        {
            "(a * b)[0][1]": star[0, 1],
            "(A * B)[1][0]": star[1, 0],
            "c[1][1]": star[1, 1],
            "C[0][1]": product[0, 1],
            "(float2x2(1, 2, 3, 4) * -float2x2(5, 6, 7, 8))[0][1]": -star[0, 1],
            "mul(a, b)[1][0]": product[1, 0],
            "mul(mul(a, b), a)._m01": (product @ A)[0, 1],
            "both(a, b)[0][1]": (star @ B)[0, 1],
            "V.y": 7,
            "(2 * A)[1][1]": 8,
            "mul(a, wide)[1][2]": 3 * 3 + 4 * 6,
            "mul(float2(1, 1), a * b).y": star[:, 1].sum(),
        },
    )


def test_const_globals_are_uniforms(check):
    result = check(
        "const float gain; uniform const float2 pair; const float usual = 2, other = 5; const float given = 2;"
        "cbuffer C { const float inside; }; const float twice(const float x) { return 2 * x; }",
        "",
        {"gain": 3, "pair.y": 5, "usual": 2, "given": 7, "twice(inside)": 8},
        "--set",
        "gain=3",
        "--set",
        "pair=4,5",
        "--set",
        "given=7",
        "--set",
        "inside=4",
    )
    assert "changes nothing" not in result.stderr


def test_what_only_unitys_compiler_accepts(check):
    check(
        "float Main(float x, float y) { return x + y; }",
        "int s = 0; [unroll] for (int i = 0; i < 3; i++) s += 1; for (i = 0; i < 2; i++) s += 5;"
        "for (int k = 0; k < 9; k++) if (k == 4) break; else { s -= -1; } bool on = id.x == 0; bool2 both = on;",
        {"s": 17, "i": 2, "k": 4, "-(id.x == 0)": -1, "6 / -on": -6, "(-both).y": -1, "Main(1.0, 2.0)": 3, "-k--": -4},
    )


def test_how_files_are_written(wavegrid, tmp_path):
    write(tmp_path, "inc/seven.hlsl", "static const uint SEVEN = 7;")
    name = write(
        tmp_path,
        "shaders/named-as-glsl.comp",
        '#pragma kernel K;\n#include "/inc/seven.hlsl"\n'
        "RWStructuredBuffer<uint> o; [numthreads(1,1,1)] void K() { o[0] = SEVEN; }",
    )
    assert numbers(wavegrid("kernel", name, "--threads", 1, "--print", "o")) == 7


def test_a_read_that_is_discarded_is_no_mistake(wavegrid, tmp_path):
    name = source(
        tmp_path,
        "StructuredBuffer<float2> a; uint n; groupshared float s[8];",
        "float2 v = id.x < n ? 2 * a[id.x] : -1; s[id.x] = 1; float own = id.x > 99 ? s[0] : 0;"
        "o[id.x] = v.y + own + (id.x >= n || a[id.x].x > 1) + (id.x < 6 && a[id.x].y > 1);",
        size=8,
    )
    report = run_json(wavegrid, name, "--buffer", "a=5", "--set", "n=5", "--groups", 1, "--print", "o")
    assert report["buffers"]["o"] == [0] * 8
    assert report["stray_reads"] == 1 and report["races"] == 0  # only `id.x < 6` lets a thread go too far


def test_unity_helpers(wavegrid, tmp_path):
    expected = {
        "GammaToLinearSpace(float3(0.02, 0.5, 1)).y": (0.555 / 1.055) ** 2.4,
        "GammaToLinearSpaceExact(0.02)": 0.02 / 12.92,
        "LinearToGammaSpace(0.2).x": 1.055 * 0.2 ** (1 / 2.4) - 0.055,
        "LinearRgbToLuminance(float3(0, 1, 0))": 0.7151522,
        "DecodeFloatRGBA(EncodeFloatRGBA(0.3))": 0.3,
        "255 * EncodeFloatRG(0.3).x": 76,
        "DecodeViewNormalStereo(EncodeDepthNormal(0.5, float3(0.6, 0, 0.8))).x": 0.6,
        "UnpackNormal(float4(1, 0.5, 0, 0.8)).z": 0.8,
        "Linear01Depth(0.5)": 1 / 2.5,
        "_Time.y": 6,
        "Luminance(1)": 42,
    }
    body = "".join(f"o[{k}] = {expression};" for k, expression in enumerate(expected))
    name = source(tmp_path, '#include "UnityCG.cginc"\nfloat Luminance(float3 c) { return 42; }', body)
    result = wavegrid(
        "kernel",
        name,
        "--buffer",
        f"o={len(expected)}",
        "--groups",
        1,
        "--print",
        "o",
        "--set",
        "_ZBufferParams=3,1,0,0",
        "--set",
        "_Time=5,6,7,8",
    )
    assert numbers(result) == pytest.approx(list(expected.values()), rel=2e-5)


def test_repairs_keep_the_lines(wavegrid, tmp_path):
    name = source(tmp_path, '#include "UnityCG.cginc"', "int a[2], n = 0; a[n++] *= Luminance(1);\no[0] = -nothing;")
    assert "test.compute:6:" in wavegrid("kernel", name, "--info", status=2).stderr

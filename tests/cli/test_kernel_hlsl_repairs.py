"""HLSL that glslang on its own gets wrong or refuses."""

import math

import pytest
from kernel_support import numbers, write


def source(folder, declarations, body, size=1):
    return write(
        folder,
        "test.compute",
        f"#pragma kernel Main\nRWStructuredBuffer<float> o;\n{declarations}\n"
        f"[numthreads({size}, 1, 1)]\nvoid Main(uint3 id : SV_DispatchThreadID) {{ {body} }}\n",
    )


@pytest.fixture
def check(wavegrid, tmp_path):
    """Runs `body`, and then compares each expression with its value."""

    def run(declarations, body, expected, *flags):
        body += "".join(f"o[{k}] = {expression};" for k, expression in enumerate(expected))
        result = wavegrid(
            "kernel",
            source(tmp_path, declarations, body),
            "--groups",
            1,
            "--buffer",
            f"o={len(expected)}",
            "--print",
            "o",
            *flags,
        )
        assert dict(zip(expected, numbers(result).flat)) == expected
        return result

    return run


def test_remainders_of_constant_floats(check):
    pairs = [(5.5, 2.0), (370.0, 360.0), (-7.5, 2.0), (7.5, -2.0), (7, 2.0), (7.5, 2)]
    check(
        "static const float A = 9.5, B = 4; static const float C = A % B; static const float2 V = fmod(float2(5, 7), 4);",
        "const float c = 6.5; float x = 8.5; x %= 3;",
        {form.format(a, b): math.fmod(a, b) for a, b in pairs for form in ("fmod({}, {})", "{} % {}")}
        | {"C": 1.5, "A % 2": 1.5, "V.y": 3, "c % 4": 2.5, "x": 2.5, "1e1 % 4": 2, "1 + 15.0 / 2 % 4 * 2": 8},
    )


def test_remainders_of_known_integers(check):
    check(
        "static const int i = 3, n = 2; static int s = -7; int wrap(int i, int n) { return i % n; }",
        "int sum = 0; [unroll] for (int k = -4; k < 0; k++) sum += k % 3;"
        "int a = -7; a %= sum < 0 ? 4 : 5; int2 v = int2(-7, 7); v %= int2(3, -3); uint big = 4294967295u;",
        {f"wrap({a}, {b})": math.fmod(a, b) for a in (-1, 7, -13) for b in (5, -5)}
        | {
            "sum": sum(math.fmod(k, 3) for k in range(-4, 0)),
            "a": -3,
            "v.x": -1,
            "v.y": 1,
            "-7 % 3": -1,
            "s % 3": -1,
            "big % 10": (2**32 - 1) % 10,
            "(a < 0 ? a : 1) % 2": -1,
        },
    )


def test_a_remainder_of_integers_is_still_a_constant(check):
    check(
        "const static int N = 7 % 4, M = N * 3 % 5; groupshared float row[M % 3 + N];",
        "const uint K = 0x1E % M; float a[K]; a[1] = 5; row[3] = 6; int r = 0; switch (id.x + 1) { case N % 2: r = 7; break; }",
        {"a[1]": 5, "row[3]": 6, "r": 7, "5.5 % N": 2.5},
    )


def test_statics_start_as_zero(check):
    check(
        "struct S { float a; int2 b; }; static int n, m = 4, k; static float3 v; static S s, all[2];"
        "static float list[2][3]; static float4x4 w; static bool on;"
        "static float half_of(float x) { return x / 2; }",
        "n++; k += 2; v += 3; s.b += 4; list[1][2] += 5; all[1].a += 6; w[1][1] += 7;",
        {"n": 1, "k": 2, "v.z": 3, "s.b.y": 4, "list[1][2]": 5, "all[1].a": 6, "w[1][1]": 7, "!on": 1, "half_of(m)": 2},
    )


def test_a_matrix_cast_from_an_integer(check):
    check(
        "",
        "float4x4 a = (float4x4)2; half2x3 b = (half2x3)-3; float2x2 c = (float2x2)0, d = (float2x2)1.5;",
        {"a[1][2]": 2, "b[1][0]": -3, "c[1][1]": 0, "d[0][1]": 1.5},
    )


def test_matrix_swizzles(check):
    # Element (row, column) of M is 4 column + row.
    check(
        "float4x4 M; struct S { float3x3 m; }; static int calls; float4x4 get() { calls++; return M; }"
        "float2 corner(float4x4 m) { return (m)._m30_m03; }",
        "S s[2]; s[1].m = (float3x3)M; float4x4 w = M; w._m03_m13 = M._m10_m20;",
        {
            "dot(M._m03_m13_m23, float3(1, 100, 10000))": 141312,
            "M._11_22_33_44.w": 15,
            "M._m00_m01_m02.z": 8,
            "s[1].m._m21_m12.y": 9,
            "get()._m01_m10.x": 4,
            "calls": 1,
            "corner(M).y": 12,
            "-M._11_22.y": -5,
            "w[1][3]": 2,
            "M._m23": 14,
        },
        "--set",
        "M=" + ",".join(map(str, range(16))),
    )


@pytest.mark.parametrize(
    "kind, body, value",
    [
        ("RWStructuredBuffer<float4>", "b[0] = 7; return b[0].w;", 7),
        ("RWStructuredBuffer<uint>", "InterlockedAdd(b[0], 3); return b[0] % 2;", 1),
        ("StructuredBuffer<float3>", "return b[0].x + 2;", 2),
        ("RWByteAddressBuffer", "b.Store(0, 5); return b.Load(0);", 5),
    ],
)
def test_buffers_as_arguments(check, kind, body, value):
    check(f"{kind} data; float use({kind} b) {{ {body} }}", "", {"use(data)": value}, "--buffer", "data=1")


def test_ldexp(check):
    check(
        "",
        "",
        {
            "ldexp(1.0 + id.x, 3)": 8,
            "ldexp(3, -1)": 1.5,
            "ldexp(float2(1, 3), int2(1, 4)).y": 48,
            "round(1000 * ldexp(1.0, 0.5 + id.x))": round(1000 * math.sqrt(2)),
        },
    )


def test_assigning_to_loose_globals(check):
    result = check(
        "uint state; float a, b = 1; float2 list[2]; float unused; struct S { float a; };"
        "void twice(inout float x) { x *= 2; } uint next() { state ^= state << 13; return state; }",
        "state = id.x + 5; next(); twice(a); ++list[1].y; S s; s.a = 4;",
        {"state": 5 ^ 5 << 13, "a": 6, "b": 2, "list[1].y": 5, "s.a": 4},
        "--set",
        "a=3",
        "--set",
        "b=2",
        "--set",
        "list=1,2,3,4",
    )
    assert "not set" not in result.stderr


def test_a_loose_global_changed_only_through_a_parameter(check):
    check("uint seed; uint next(inout uint s) { return ++s; }", "next(seed);", {"next(seed)": 7}, "--set", "seed=5")


@pytest.mark.parametrize(
    "declarations, body, words",
    [
        ("cbuffer C { float x; };", "x = 1;", "'static'"),
        ("float x;", "x = 1;\nx = nothing;", "test.compute:6:"),
        ("float4x4 M;", "o[0] = M._m00_m11.x % 2;\no[0] = nothing;", "test.compute:6:"),
        ('#include "broken.hlsl"', "o[0] = id.x % 2;", "broken.hlsl:2:"),
        (
            "RWStructuredBuffer<float> p; void put(RWStructuredBuffer<float> b) { b[0] = 1; }",
            "put(id.x ? p : o);",
            "use the global by name",
        ),
    ],
)
def test_refusals_are_plain(wavegrid, tmp_path, declarations, body, words):
    write(tmp_path, "broken.hlsl", "\nfloat x = ;\n")
    message = wavegrid("kernel", source(tmp_path, declarations, body), "--groups", 1, status=2).stderr
    assert words in message and "internal error" not in message


@pytest.mark.parametrize(
    "declarations, size, line",
    [
        ("float a[4;", "1", 3),
        ("float a a[4];", "1", 3),
        ("float a[4];", "NEVER_DEFINED", 4),
        ("float a[4];", "(1", 4),
    ],
)
def test_a_typing_mistake_that_crashes_glslang_is_an_error_at_its_line(wavegrid, tmp_path, declarations, size, line):
    name = source(tmp_path, declarations, "o[id.x] = a[0];", size)
    assert f"test.compute:{line}: error" in wavegrid("kernel", name, "--info", status=2).stderr

"""printf, macros, --vary, and the limit on loops."""

import json

import numpy as np
import pytest
from kernel_support import glsl, numbers, run_json, write

PRINTS = "#extension GL_EXT_debug_printf : enable\n"
UINTS = "buffer B { uint o[]; };"


def test_printf_prints_once_in_the_order_of_threads(wavegrid, tmp_path):
    kernel = glsl(
        tmp_path,
        PRINTS + UINTS,
        'debugPrintfEXT("thread %u", i); o[i] = 1; if (i == 2) debugPrintfEXT('
        '"%d%% %5.2f|%-4x|%v3f|%e %u %s %n %d\\n", -3, 0.125 * i, 255u, vec3(1, 2, i), 1e100lf, 1.5);',
        size=2,
    )
    result = wavegrid("kernel", kernel, "--threads", 4, "--quiet")
    assert result.stdout.splitlines() == [
        "thread 0",
        "thread 1",
        "thread 2",
        "-3%  0.25|ff  |1.000000, 2.000000, 2.000000|1.000000e+100 1.5 %s %n %d",
        "thread 3",
    ]
    beside_data = wavegrid("kernel", kernel, "--threads", 4, "--print", "o")
    assert beside_data.stdout.split() == ["1"] * 4 and beside_data.stderr.count("thread 3\n") == 1


def test_printf_in_hlsl_has_a_cap(wavegrid, tmp_path):
    kernel = write(
        tmp_path,
        "k.compute",
        'RWStructuredBuffer<uint> o; void say(uint x) { printf("(%u mod 7 = %d; \\"\\n", x, x % 7); }\n'
        "[numthreads(64, 1, 1)] void K(uint3 id : SV_DispatchThreadID) { o[id.x] = 1; say(id.x); }",
    )
    result = wavegrid("kernel", kernel, "--threads", 2048)
    assert result.stdout.splitlines() == [f'({k} mod 7 = {k % 7}; "' for k in range(1000)]
    assert result.stderr.count("printf stops after 1,000 lines") == 1


def test_macros_overrule_the_file(wavegrid, tmp_path):
    write(tmp_path, "sizes.glsl", "#define A \\\n 1\n")
    kernel = glsl(
        tmp_path,
        '#include "sizes.glsl"\nconst float C = max(1, 2), D = 8;' + UINTS,
        "o[0] = A; o[1] = ON; o[2] = uint(D * (C / 2));",
        size=1,
    )
    result = wavegrid(
        "kernel",
        kernel,
        "--buffer",
        "o=3",
        "--groups",
        1,
        "--print",
        "o",
        "-DA=5",
        "-D",
        "ON",
        "-D",
        "C=3",
        "-D",
        "TYPO=1",
    )
    assert (
        list(numbers(result)) == [5, 1, 12]
        and result.stderr.count("does not use the macro") == 1
        and "'TYPO'" in result.stderr
    )
    assert "cannot name a macro" in wavegrid("kernel", kernel, "-D", "A B=1", status=2).stderr


def test_a_macro_chooses_among_keywords(wavegrid, tmp_path):
    kernel = write(
        tmp_path,
        "k.compute",
        "#pragma kernel K N=1\n#pragma multi_compile LOW HIGH\nRWStructuredBuffer<uint> o;\n"
        "[numthreads(1, 1, 1)] void K() {\n#ifdef LOW\no[0] = 0;\n#else\no[0] = N;\n#endif\n}",
    )
    assert numbers(wavegrid("kernel", kernel, "--threads", 1, "--print", "o", "-D", "HIGH", "-D", "N=9")) == 9


def test_lengths_that_follow_from_constants(wavegrid, tmp_path):
    kernel = glsl(
        tmp_path,
        "layout(constant_id = 0) const int TOP = 3; buffer B { uint o[(TOP + 1) * 2 / (TOP > 0 ? 2 : 1)]; };",
        "o[i] = 1;",
    )
    assert (
        run_json(wavegrid, kernel, "--set", "TOP=5", "--groups", 1, "--print", "o")["buffers"]["o"] == [1] * 4 + [0] * 2
    )


def test_no_advice_for_atomics_and_scattered_writes(wavegrid, tmp_path):
    kernel = glsl(
        tmp_path,
        "buffer B { uint bins[16], from[4], sorted[16], ring[16], sparse[16]; }; uint at(uint k) { return from[k] + k; }",
        "atomicAdd(bins[i % 4], 1); uint to = at(i); sorted[to] = 1; ring[i % 4] = 1; sparse[2 * i] = 1;",
    )
    notes = run_json(wavegrid, kernel, "--groups", 1)["notes"]
    assert [line for line in notes.splitlines() if "never written" in line] == [
        "wavegrid: 'ring': 12 of 16 never written: the first is element 4",
        "wavegrid: 'sparse': 12 of 16 never written: the first is element 1",
    ]


@pytest.mark.parametrize(
    "name, text",
    [
        (
            "line.compute",
            "RWStructuredBuffer<float3> p; [numthreads(64, 1, 1)] void K(uint3 id : SV_DispatchThreadID) { p[id.x] = float3(id.x, 0, 0); }",
        ),
        (
            "rows.comp",
            "layout(local_size_x = 16) in; buffer B { vec3 p[]; }; uint at(uvec3 id) { return id.x + 16 * id.y; }"
            "void main() { uvec3 id = gl_GlobalInvocationID; p[at(id)] = vec3(at(id), 0, 0); }",
        ),
    ],
)
def test_a_copy_of_the_id_shows_which_axes_a_surface_reads(wavegrid, tmp_path, name, text):
    wavegrid("export", "--kernel", write(tmp_path, name, text), "-r", 16, "-o", "out.npy")
    assert list(np.load(tmp_path / "out.npy")[..., 0].flat) == list(range(256))


def test_vary_times_every_combination(wavegrid, tmp_path):
    kernel = glsl(
        tmp_path, "layout(constant_id = 0) const uint SCALE = 1;" + UINTS, "if (i < 6) o[i] = SCALE * i;", size="GROUP"
    )
    write(tmp_path, "want.csv", "0,2,4,6,8,10")
    flags = ("kernel", kernel, "--buffer", "o=6", "--expect", "o=want.csv")
    rows = json.loads(wavegrid(*flags, "--vary", "GROUP=2, 4", "--vary", "SCALE=2,3", "--json", status=1).stdout)[
        "variants"
    ]
    assert [(row["values"], row["passed"]) for row in rows] == [
        ({"GROUP": group, "SCALE": scale}, scale == "2") for group in "24" for scale in "23"
    ]
    assert all(0 < row["least_ms"] <= row["gpu_ms"] <= row["most_ms"] and row["runs"] >= 3 for row in rows)
    table = wavegrid(*flags, "--set", "SCALE=2", "--vary", "GROUP=99999,2", status=2).stdout.splitlines()
    assert (
        "median" in table[0]
        and table[1].startswith("99999")
        and table[-1].startswith("2 ")
        and table[-1].endswith("1.00")
    )
    assert "cannot vary 'GRUOP'" in wavegrid(*flags, "-D", "GROUP=2", "--vary", "GRUOP=1,2", status=2).stderr

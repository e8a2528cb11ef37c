"""The race finder of `wavegrid kernel`."""

import re

from kernel_support import glsl, run_json, write

REDUCTION = """layout(local_size_x = 64) in;
shared float s[64];
buffer B { float o[]; };
void main() {
    uint i = gl_LocalInvocationID.x;
    s[i] = 1.0;
    FIRST;
    for (uint k = 32u; k > 0u; k >>= 1) {
        if (i < k) s[i] += s[i + k];
        SECOND;
    }
    if (i == 0u) o[gl_WorkGroupID.x] = s[0];
}
"""
RACE = re.compile(
    r"race on '(.*?)'( in shared memory)?(?:, element (\d+))?: "
    r"thread (.*?) (\w+) it.*? at (\S+):(\d+) and thread (.*?) (\w+) it.*? at \S+:(\d+),"
)


def races(report):
    """Each as (variable, element, [(line, verb, thread), ...])."""
    found = [
        (name, int(element) if element else None, sorted([(int(line), verb, thread), (int(line2), verb2, thread2)]))
        for name, _, element, thread, verb, _, line, thread2, verb2, line2 in RACE.findall(report["notes"])
    ]
    assert len(found) == report["races"] == report["notes"].count("race on")
    return found


def reduce(wavegrid, tmp_path, first, second):
    return run_json(
        wavegrid,
        write(tmp_path, "sum.comp", REDUCTION),
        "--groups",
        3,
        "--buffer",
        "o=3",
        "--print",
        "o",
        "-D",
        f"FIRST={first}",
        "-D",
        f"SECOND={second}",
    )


def test_a_missing_barrier(wavegrid, tmp_path):
    [(name, element, [write_, read])] = races(reduce(wavegrid, tmp_path, "memoryBarrierShared()", "barrier()"))
    assert (name, write_[:2], read[:2]) == ("s", (6, "writes"), (9, "reads"))
    assert int(write_[2]) % 64 == element == int(read[2]) % 64 + 32
    [(_, _, accesses)] = races(reduce(wavegrid, tmp_path, "barrier()", "i"))
    assert [access[:2] for access in accesses] == [(9, "reads"), (9, "writes")]
    report = reduce(wavegrid, tmp_path, "barrier()", "barrier()")
    assert races(report) == [] and report["buffers"]["o"] == [64] * 3


def test_races_on_buffers(wavegrid, tmp_path):
    kernel = glsl(
        tmp_path,
        "buffer A { uint total; uint far[2]; uint reset; vec4 v[]; };",
        "\ntotal += 1u;"
        "\nif (i == 1) far[1] = 1; barrier();"
        "\nif (i == 6) far[1] = 2;"
        "\nif (i == 2) v[3] = vec4(1);"
        "\nif (i == 3) far[0] = uint(v[3].z);"
        "\nif (i == 0) reset = 0;"
        "\nif (i == 7) atomicAdd(reset, 1);",
    )
    found = {
        name: (element, accesses)
        for name, element, accesses in races(run_json(wavegrid, kernel, "--groups", 2, "--buffer", "v=4"))
    }
    element, (first, second) = found.pop("total")
    assert element is None and first[0] == second[0] == 5 and first[2] != second[2]
    assert found == {
        "far": (1, [(6, "writes", "1"), (7, "writes", "6")]),  # no barrier reaches another group
        "v": (3, [(8, "writes", "2"), (9, "reads", "3")]),
        "reset": (None, [(10, "writes", "0"), (11, "changes", "7")]),
    }


def test_hlsl_in_two_dimensions_with_an_include(wavegrid, tmp_path):
    write(
        tmp_path,
        "count.hlsl",
        "groupshared uint count;\nvoid add(RWStructuredBuffer<uint> list) {\n InterlockedAdd(count, list[1] + 1 % 2); }",
    )
    kernel = write(
        tmp_path,
        "k.compute",
        '#include "count.hlsl"\nRWStructuredBuffer<uint> o;\n'
        "[numthreads(2, 2, 1)] void K(uint2 id : SV_DispatchThreadID) {\n"
        "if (all(id == uint2(1, 2))) add(o);\n"
        "if (all(id == uint2(0, 3))) o[0] = count; }",
    )
    report = run_json(wavegrid, kernel, "--groups", "1,2", "--buffer", "o=2")
    assert races(report) == [("count", None, [(3, "changes", "(1, 2)"), (5, "reads", "(0, 3)")])]
    assert "count.hlsl:3" in report["notes"] and "k.compute:5" in report["notes"]


def test_correct_kernels_draw_no_note(wavegrid, tmp_path):
    kernel = glsl(
        tmp_path,
        "shared uint bins[4], flag; shared float tile[4][4];"
        "buffer A { uint count, best; vec4 parts[2]; uint next[8], copy[8], list[]; };"
        "coherent buffer C { uint tickets, sums[2], whole; };",
        "uint k = gl_LocalInvocationIndex, group = gl_WorkGroupID.x; bins[k] = 0; barrier();"
        "atomicAdd(bins[i % 2], 1); for (uint n = 0; n < 4; n++) tile[k][n] = k; barrier();"
        "list[atomicAdd(count, 1)] = bins[0]; if (i > best) atomicMax(best, i);"
        "parts[group][k] = tile[3 - k][k];"
        "next[i] = i; memoryBarrierBuffer(); barrier(); copy[i] = next[i ^ 1];"
        "if (k == 0) { sums[group] = 1; memoryBarrier(); if (atomicAdd(tickets, 1) == 1) whole = sums[0] + sums[1]; }",
    )
    report = run_json(wavegrid, kernel, "--groups", 2, "--buffer", "list=20", "--print", "whole")
    assert report["buffers"]["whole"] == [2] and report["races"] == 0 and report["notes"].count("\n") == 1


def test_a_check_that_is_too_large_says_so(wavegrid, tmp_path):
    kernel = glsl(
        tmp_path, "buffer A { uint last, a[]; };", "last = i; for (uint k = 0; k < 60000; k++) a[i] += k;", size=2
    )
    report = run_json(wavegrid, kernel, "--groups", 1)
    assert "the rest were left out" in report["notes"] and [name for name, *_ in races(report)] == ["last"]

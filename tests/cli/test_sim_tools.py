"""Races, printf, the limit on loops and --vary, in the passes of a simulation."""

import json

from kernel_support import run_json, write

PASSES = """#pragma kernel Count
#pragma kernel Smear
#pragma kernel Stall
RWStructuredBuffer<uint> n;
RWTexture2D<float> field;
uint frame;
[numthreads(2, 1, 1)] void Count(uint i : SV_GroupIndex) { do n[i] += 1; while (n[i] == 0); printf("step %u, thread %u: %u", frame, i, n[i]); }
[numthreads(8, 8, 1)] void Smear(uint3 id : SV_DispatchThreadID) {
    float near = all(id.xy == uint2(2, 5)) ? field[uint2(3, 6)] : 0;
    field[id.xy] = near;
    field[int2(-1, 0)] = 1; }
[numthreads(16, 1, 1)] void Stall(uint i : SV_GroupIndex) {
    while (frame == 3 && n[0] > 0) InterlockedAdd(n[1], 1); }
"""


def test_every_step_prints_once(wavegrid, tmp_path):
    result = wavegrid(
        "kernel",
        write(tmp_path, "k.compute", PASSES.replace("numthreads(2,", "numthreads(50,")),
        "--buffer",
        "n=50",
        "--step",
        "Count",
        "--steps",
        30,
    )
    assert result.stdout.splitlines() == [f"step {k}, thread {i}: {k + 1}" for k in range(20) for i in range(50)]
    assert result.stderr.count("printf stops") == 1 and "race" not in result.stderr


def test_a_race_on_an_image_names_its_pass(wavegrid, tmp_path):
    report = run_json(
        wavegrid,
        write(tmp_path, "k.compute", PASSES),
        "--buffer",
        "n=2",
        "--image",
        "field=7x7",
        "--init",
        "Count",
        "--step",
        "Smear; Count",
        "--steps",
        2,
        "--print",
        "n",
    )
    assert report["races"] == 1 and report["buffers"]["n"] == [3, 3]
    for words in (
        "in the pass 'Smear': race on 'field', texel (3, 6)",
        "thread (2, 5) reads it at k.compute:9",
        "thread (3, 6) writes it at k.compute:10",
    ):
        assert words in report["notes"]


def test_a_loop_that_is_endless_in_a_later_step(wavegrid, tmp_path):
    message = wavegrid(
        "kernel",
        write(tmp_path, "k.compute", PASSES),
        "--buffer",
        "n=2",
        "--step",
        "Count; Stall over 1; Count",
        "--steps",
        50,
        "--timeout",
        0.002,
        status=2,
    ).stderr
    assert "wavegrid: in the pass 'Stall over 1': Stall was stopped in the loop at k.compute:13" in message


def test_vary_checks_and_times_steps(wavegrid, tmp_path):
    write(tmp_path, "want.csv", "\n".join(str(k * (k + 1) // 2) for k in range(100)))
    result = wavegrid(
        "kernel",
        "prefix-sum",
        "--buffer",
        "values=100",
        "--buffer",
        "sums=100",
        "--fill",
        "values=n",
        "--expect",
        "sums=want.csv",
        "--vary",
        "GROUP=8,16",
        "--json",
        status=1,
    )
    # Groups of 8 can add up only 64 values.
    assert [(row["passed"], row["gpu_ms"] > 0) for row in json.loads(result.stdout)["variants"]] == [
        (False, True),
        (True, True),
    ]


def test_two_surprises_get_notes(wavegrid, tmp_path):
    kernel = write(
        tmp_path,
        "k.compute",
        "StructuredBuffer<float> v; RWStructuredBuffer<uint> bins; float scale = 4, other;"
        "[numthreads(64, 1, 1)] void K(uint3 id : SV_DispatchThreadID) { InterlockedAdd(bins[v[id.x] * scale + other], 1); }",
    )
    flags = ("kernel", kernel, "--buffer", "v=128", "--buffer", "bins=4")
    simulated, single = wavegrid(*flags, "--step", "K").stderr, wavegrid(*flags).stderr
    assert "4 elements of 'bins'; for the 128 of 'v', write 'over v'" in simulated
    for notes in (simulated, single):
        assert "initialiser of 'scale' is ignored" in notes and notes.count("initialiser") == 1

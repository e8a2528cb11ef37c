"""The mistakes that `wavegrid kernel` catches."""

import pytest
from kernel_support import KERNELS, glsl, run_json, write

FLOATS = "buffer Data { float values[]; };"


def test_groups_rounded_down(wavegrid):
    report = run_json(
        wavegrid, KERNELS / "parabola.comp", "--groups", 9, "--buffer", "values=37", "--set", "q=5", "--print", "values"
    )
    assert "1 of 37 never written: 9 groups of 4 cover 36 threads; use 10" in report["notes"]
    assert report["buffers"]["values"] == [5] * 36 + [0]


def test_writing_the_value_that_was_there_counts(wavegrid, tmp_path):
    write(tmp_path, "in.csv", "0\nnan\n7\n-0\n5\n")
    kernel = glsl(tmp_path, FLOATS + "uniform U { float one; };", "if (i != 2) values[i] *= one;", size=5)
    report = run_json(wavegrid, kernel, "--buffer", "values=in.csv", "--set", "one=1", "--print", "values")
    assert "1 of 5 never written: the first is element 2" in report["notes"]
    assert report["buffers"]["values"] == [0, None, 7, 0, 5]


def test_a_kernel_in_place_runs_as_if_once(wavegrid, tmp_path):
    report = run_json(wavegrid, glsl(tmp_path, FLOATS, "values[i] += 1;"), "--buffer", "values=4", "--print", "values")
    assert report["buffers"]["values"] == [1] * 4 and report["unwritten"] == 0


def test_no_bounds_check(wavegrid, tmp_path):
    report = run_json(
        wavegrid,
        glsl(tmp_path, FLOATS, "values[i] = values.length() + i;"),
        "--buffer",
        "values=37",
        "--print",
        "values",
    )
    assert report["buffers"]["values"] == list(range(37, 74))
    assert "3 writes past the end" in report["notes"] and "reached 39" in report["notes"]


# 2^30 floats are 2^32 bytes, where a driver's offset wraps round to the start of the buffer.
@pytest.mark.parametrize("index, shown", [("i + (1u << 30)", 2**30 + 3), ("int(i) - 4", -1)])
def test_far_writes_harm_nothing(wavegrid, tmp_path, index, shown):
    kernel = glsl(
        tmp_path,
        "buffer A { uint a[]; }; buffer B { uint b[]; };",
        f"a[i] = 1; b[i] = 2 + a[{index}]; a[{index}] = 9; atomicAdd(a[{index}], 9);",
    )
    report = run_json(wavegrid, kernel, "--threads", 4, "--print", "a", "--print", "b")
    assert report["buffers"] == {"a": [1] * 4, "b": [2] * 4}
    assert (report["stray_writes"], report["stray_reads"]) == (8, 4)
    assert f"reached {shown};" in report["notes"]


def test_arrays_inside_a_block_an_element_or_shared_memory(wavegrid, tmp_path):
    kernel = glsl(
        tmp_path,
        "struct Item { int few[2]; int after; }; shared int small[2];"
        "buffer Data { int first[3]; int second[3]; Item items[]; };",
        "first[i] = 1; items[0].few[i] = 2; small[i * 100000] = 3; barrier(); second[2] = small[0];",
    )
    report = run_json(
        wavegrid,
        kernel,
        "--groups",
        1,
        "--buffer",
        "items=2",
        "--print",
        "first",
        "--print",
        "second",
        "--print",
        "items",
    )
    assert report["buffers"] == {"first": [1, 1, 1], "second": [0, 0, 3], "items": [[2, 2, 0], [0, 0, 0]]}
    assert report["stray_writes"] == 1 + 2 + 3 and "shared memory: 3 writes" in report["notes"]


def are_loops_cut(wavegrid, tmp_path, first, second):
    """Mesa 22's lavapipe ends long loops early, and later ones do not. The report must say which happened."""
    kernel = glsl(
        tmp_path,
        "buffer Data { uint trips[]; }; uniform U { uint first, second; };",
        "for (uint k = 0; k < first; k++) trips[i]++; for (uint k = 0; k < second; k++) trips[i]++;",
        size=1,
    )
    report = run_json(
        wavegrid, kernel, "--threads", 1, "--set", f"first={first}", "--set", f"second={second}", "--print", "trips"
    )
    was_cut = report["buffers"]["trips"] != [first + second]
    assert report["loops_cut"] == was_cut == ("65,535" in report["notes"])
    return was_cut


def test_loops_that_the_driver_cuts_short(wavegrid, tmp_path):
    assert not are_loops_cut(wavegrid, tmp_path, 60000, 0)
    are_loops_cut(wavegrid, tmp_path, 40000, 40000)


def test_a_loop_with_no_way_out(wavegrid, tmp_path):
    cut = are_loops_cut(wavegrid, tmp_path, 70000, 0)
    kernel = glsl(tmp_path, FLOATS, "while (true) values[i] += 1;", size=1)
    result = wavegrid("kernel", kernel, "--threads", 1, "--timeout", 60 if cut else 1, status=0 if cut else 2)
    assert ("65,535" if cut else "time limit") in result.stderr


@pytest.mark.parametrize("flags", [[], ["--watch"]])
def test_a_kernel_that_takes_days_is_given_up(wavegrid, tmp_path, flags):
    kernel = glsl(tmp_path, FLOATS, "while (values[0] >= 0) values[1] += 1;", size=64)
    result = wavegrid(
        "kernel",
        kernel,
        "--groups",
        "65535,1000",
        "--buffer",
        "values=2",
        "--timeout",
        0.2,
        "--save",
        "values=out.csv",
        *flags,
        status=2,
        timeout=120,
    )
    assert "time limit of 0.2 s" in result.stderr and not (tmp_path / "out.csv").exists()

"""The limit on loops. lavapipe may end a loop after 65,535 trips itself, so these set a limit that comes sooner."""

import numpy as np
import pytest
from kernel_support import glsl, run_json, write

SHORT = ("--timeout", 0.0001)
STOPPED = "was stopped in the loop at"


@pytest.mark.parametrize(
    "loop, groups",
    [
        ("while (v[0] == 0) v[1]++;", 200),
        ("for (uint k = 0; k < v[0] - 1; k++) { v[1]++; barrier(); }", 1),
        ("for (uint k = 0; k < 9; k++) { v[1]++; k = min(k, v[0]); }", 1),
    ],
)
def test_an_endless_loop_is_stopped(wavegrid, tmp_path, loop, groups):
    kernel = glsl(tmp_path, "buffer B { uint v[2]; };", "\n" + loop, size=16)
    message = wavegrid("kernel", kernel, "--groups", groups, "--print", "v", *SHORT, status=2)
    assert f"main {STOPPED} test.comp:5" in message.stderr and "--timeout" in message.stderr and not message.stdout


def test_a_clock_that_wraps_stops_no_loop(wavegrid, tmp_path):
    """On lavapipe these threads take seconds together, and Mesa 22's clock wraps every 4.3 s."""
    kernel = glsl(tmp_path, "buffer B { uint v[]; };", "while (v[i] < 30000) v[i]++;", size=1)
    report = run_json(wavegrid, kernel, "--threads", 70, "--timeout", 300, "--print", "v")
    assert report["buffers"]["v"] == [30000] * 70


def test_loops_that_end_keep_their_results(wavegrid, tmp_path):
    kernel = write(
        tmp_path,
        "k.compute",
        """RWStructuredBuffer<uint> o;
        uint steps(uint n) { uint count = 0; while (n != 1) { n = n % 2 ? 3 * n + 1 : n / 2; if (++count == 20) return 99; } return count; }
        [numthreads(8, 1, 1)] void K(uint3 id : SV_DispatchThreadID) {
            uint sum = 0, k = id.x + 1;
            do sum += steps(k); while (--k > 0);
            for (int down = 40; down > 0; down--) { if (down % 3) continue; sum += down; }
            o[id.x] = sum; }""",
    )
    collatz = [0, 1, 7, 2, 5, 8, 16, 3]
    assert run_json(wavegrid, kernel, "--threads", 8, "--print", "o")["buffers"]["o"] == list(
        np.cumsum(collatz) + sum(range(3, 40, 3))
    )


@pytest.mark.parametrize(
    "name, text",
    [
        (
            "k.comp",
            "layout(local_size_x = 1) in; buffer B { uint o[]; }; uniform U { uint n; };"
            "void main() { for (int k = 0; k < n && o[0] < 99999 && o[0] != 7; k++) for (uint j = 0; j <= 2; j += 2) o[0]++; }",
        ),
        (
            "k.compute",
            "RWStructuredBuffer<uint> o; uint n; [numthreads(1, 1, 1)] "
            "void K() { for (int k = 0; k < n; k++) for (uint j = 0; j <= 2; j += 2) o[0]++; }",
        ),
    ],
)
def test_a_loop_that_counts_up_is_left_alone(wavegrid, tmp_path, name, text):
    report = run_json(wavegrid, write(tmp_path, name, text), "--threads", 1, "--set", "n=10000", "--print", "o", *SHORT)
    assert report["buffers"]["o"] == [20000]


# The camera is framed on the first seconds, so the earlier loop is met before any frame is drawn.
@pytest.mark.parametrize("start, frames", [(0.5, 0), (100.5, 1)])
def test_a_loop_that_is_endless_from_a_later_time(wavegrid, tmp_path, start, frames):
    kernel = write(
        tmp_path,
        "k.comp",
        "layout(local_size_x = 4) in; buffer B { vec3 p[]; }; uniform U { float time; };\n"
        "void main() { uint i = gl_GlobalInvocationID.x; p[i] = vec3(i % 2, 0, i / 2);\n"
        f"while (time > {start} + p[i].y) p[i].x += 1; }}",
    )
    arguments = (
        "render",
        "--kernel",
        kernel,
        "-r",
        2,
        "--size",
        "16x16",
        "--samples",
        1,
        "--speed",
        101,
        "--fps",
        1,
        "--duration",
        2,
        "--eye",
        "3,3,3",
        "--target",
        "0,0,0",
        "-o",
        "%d.png",
    )
    assert f"{STOPPED} k.comp:3" in wavegrid(*arguments, "--timeout", 0.002, status=2).stderr
    assert len(list(tmp_path.glob("*.png"))) <= frames

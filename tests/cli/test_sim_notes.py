"""The notes for a simulation that blows up, leaves its frame or stands still."""

import numpy as np
import pytest
from kernel_support import glsl, write

QUICK = ["--size", "48x48", "--samples", 1, "--shadows", "off"]
STILL = "every step gives the same result"

PASSES = """#pragma kernel Grow
#pragma kernel Tick
#pragma kernel Total
RWTexture2D<float> now, next;
float time, dt;
[numthreads(4, 4, 1)] void Grow(uint3 id : SV_DispatchThreadID) { next[id.xy] = now[id.xy] * 6e11 * dt; }
[numthreads(4, 4, 1)] void Tick(uint3 id : SV_DispatchThreadID) { next[id.xy] = now[id.xy] + time; }
[numthreads(4, 4, 1)] void Total(uint3 id : SV_DispatchThreadID) { next[id.xy] += now[id.xy]; }
"""


@pytest.fixture
def grid(tmp_path):
    """`Grow` multiplies by 1e10, so that a 1 overflows in the fourth step."""
    return [write(tmp_path, "k.compute", PASSES), "--image", "now=4x4", "--image", "next=4x4"]


def test_saved_values_that_overflow(wavegrid, tmp_path, grid):
    flags = ["kernel", *grid, "--step", "Grow; swap now next", "--steps", 4, "--save", "now=out.npy"]
    notes = wavegrid(*flags, "--fill", "now=x < 1", "--print", "next").stderr
    assert np.isinf(np.load(tmp_path / "out.npy")).sum() == 4
    assert "after 4 steps, 'now' has values that are no longer numbers: NaN or infinity in 4 of 16" in notes
    assert "smaller step" in notes and "'next'" not in notes and STILL not in notes


def test_gaps_in_the_start_values_are_no_fault(wavegrid, tmp_path, grid):
    np.save(tmp_path / "gaps.npy", np.where(np.eye(4), np.nan, 0).astype("f4"))
    run = wavegrid("kernel", grid[0], "--image", "now=gaps.npy", "--image", "next=4x4", "--step", "Grow; swap now next",
                   "--steps", 3, "--print", "now")  # fmt: skip
    assert run.stdout.lower().count("nan") == 4 and "NaN" not in run.stderr


@pytest.mark.parametrize("command, fill, words", [
    (["render", *QUICK, "-o", "a.png"], "1", "nothing is drawn: after 6 steps, 'now' has values that are no longer numbers"),
    (["render", *QUICK, "-o", "a.png"], "x < 1", "in 4 of 16 elements. A smaller step"),
    (["export", "-o", "a.npy"], "x < 1", "in 4 of 16 elements. A smaller step"),
])  # fmt: skip
def test_what_is_shown_overflows(wavegrid, grid, command, fill, words):
    notes = wavegrid(*command, "--kernel", *grid, "--fill", f"now={fill}", "--step", "Grow; swap now next",
                     "--show", "now", "--time", 0.1).stderr  # fmt: skip
    assert words in notes and notes.count("no longer numbers") == 1 and "too small" not in notes


def test_particles_leave_the_frame(wavegrid, tmp_path):
    glsl(tmp_path, "buffer B { vec2 at[]; }; uniform U { uint frame; };", "if (frame == 2) at[i].y += 5e6;")
    notes = wavegrid("render", *QUICK, "--kernel", "test.comp", "--buffer", "at=4", "--fill", "at=(n, n)", "--dt", 1,
                     "--show", "at", "--fps", 1, "--duration", 5, "-o", "f%d.png").stderr  # fmt: skip
    assert notes.count("nothing is drawn") == 1
    assert "after 3 steps, 'at' has left the frame, with values as large as 5e+06" in notes


@pytest.mark.parametrize("step, steps, is_still", [
    ("Grow", 2, True), ("repeat 2 { Grow; copy now next }", 2, True),
    ("Grow", 1, False), ("Grow; copy next now", 2, False), ("Tick", 2, False), ("Total", 2, False),
])  # fmt: skip
def test_a_forgotten_swap(wavegrid, grid, step, steps, is_still):
    notes = wavegrid("kernel", *grid, "--step", step, "--steps", steps).stderr
    assert notes.count(STILL) == notes.count("Is 'swap now next' missing?") == is_still


@pytest.mark.parametrize(
    "body, is_still", [("b[i] = a[i];", True), ("b[i] += a[i];", False), ("atomicAdd(b[i], a[i]);", False)]
)
def test_a_forgotten_swap_of_buffers(wavegrid, tmp_path, body, is_still):
    glsl(tmp_path, "buffer A { uint a[]; }; buffer B { uint b[]; };", body)
    notes = wavegrid("kernel", "test.comp", "--buffer", "a=4", "--buffer", "b=4", "--steps", 2).stderr
    assert ("Is 'swap a b' missing?" in notes) == is_still

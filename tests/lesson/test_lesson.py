"""The lesson, as built by CMake and as a reader builds and changes a copy of it."""

import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from conftest import BUILD, SOURCE
from machine import NO_DRIVER

sys.path[:0] = [str(SOURCE / "tests/window"), str(SOURCE / "tests/faults")]
from desktop import Window  # noqa: E402 (these are found through the line above)
from faulty import assert_clean, count, desktop, layer  # noqa: E402, F401 (a fixture)

FOLDER = SOURCE / "src/lesson"
LESSON = BUILD / "wavegrid-lesson"
PAGE = (SOURCE / "docs/lesson.md").read_text(encoding="utf-8")
BUILDING, EXPORTS = re.findall(r"```bash\n(.*?)```", PAGE, re.DOTALL)
VALIDATED = dict(re.findall(r"export (\w+)=(\S+)", EXPORTS))
NO_DISPLAY = {"DISPLAY": "", "WAYLAND_DISPLAY": ""}
U, V = np.meshgrid(*[np.arange(50) / 25 - 1] * 2)


def heights(seconds):
    return np.sin(np.pi * (U + V + seconds))


def run(*args, env=NO_DISPLAY, program=LESSON):
    """The exit status, and all that the program and the validation layer said."""
    env = {**os.environ, **VALIDATED, **env}
    result = subprocess.run([program, *map(str, args)], env=env, capture_output=True, text=True, check=False)
    return result.returncode, result.stdout + result.stderr


def complaints(messages):
    """The layer's messages, but for a window's size changing between the query and its use."""
    found = re.findall(r"Validation (?:Error|Warning|Performance Warning): \[ (\S+)", messages)
    return [name for name in found if not name.endswith(("imageExtent-01274", "pNext-07781"))]


@pytest.fixture
def copy(tmp_path):
    """Builds a copy of the folder with the page's commands, after replacing some text in one file."""

    def build(file=None, old="", new=""):
        folder = shutil.copytree(FOLDER, tmp_path / "lesson")
        if file:
            text = (folder / file).read_text()
            assert text.count(old) == 1
            (folder / file).write_text(text.replace(old, new))
        commands = BUILDING.removesuffix("./lesson\n")
        assert subprocess.run(["sh", "-ec", commands], cwd=folder, capture_output=True, check=True).stderr == b""
        return folder / "lesson"

    return build


def test_it_is_short_and_stands_alone():
    texts = [path.read_text() for path in FOLDER.glob("*.[ch]")]
    assert sum(text.count("\n") for text in texts) <= 900
    included = {name.removesuffix(".inc") for text in texts for name in re.findall(r'#include "(.*)"', text)}
    assert included == {"lesson.h", "wave.comp", "cubes.vert", "cubes.frag"}


@pytest.mark.parametrize("resolution, frames", [(1, 1), (8, 2), (9, 300), (2048, 1)])
def test_validate_passes_without_a_display(resolution, frames):
    verdict = f"PASSED: 0 of {frames * resolution**2} points are wrong\n"
    assert run("--validate", "-r", resolution, "--frames", frames) == (0, verdict)


def test_a_copy_builds_and_runs_as_the_page_says(copy, desktop):
    program = copy()
    status, verdict = run("--validate", program=program)
    assert status == 0 and f"--validate\n{verdict}```" in PAGE
    assert run("--frames", 3, env=desktop.env, program=program) == (0, "")


@pytest.mark.parametrize(
    "file, old, new, wrong",
    [
        ("wave.c", "(wave->resolution + GROUP_SIDE - 1)", "wave->resolution", 4 * (50**2 - 48**2)),
        ("wave.comp", "sin(PI * phase)", "sin(PI * phase) + 0.002", 4 * 50**2),
        ("wave.comp", "u + v + time", "u + v", (abs(heights(0) - [heights(0.7 * k) for k in range(4)]) > 1e-3).sum()),
    ],
)
def test_validate_finds_a_mistake(copy, file, old, new, wrong):
    assert run("--validate", program=copy(file, old, new)) == (1, f"FAILED: {wrong} of 10000 points are wrong\n")


def test_the_layer_misses_the_barrier_when_it_is_gone(copy, desktop):
    _, messages = run("--frames", 1, env=desktop.env, program=copy("main.c", "gpu_barrier(", "(void)("))
    assert "SYNC-HAZARD-READ-AFTER-WRITE" in complaints(messages)


@pytest.mark.parametrize("args", ["-r", "-r 0", "-r 2049", "-r 1.5", "-r 1e99", "--frames -1", "--frames x", "--what"])
def test_bad_flags_are_named(args):
    status, messages = run(*args.split())
    assert status == 2 and (f"{args.split()[0]} takes a whole number" in messages or "usage:" in messages)


def test_a_missing_display_or_driver_is_named(desktop, tmp_path):
    no_display = {**NO_DISPLAY, "XDG_RUNTIME_DIR": str(tmp_path)}  # or libwayland complains too
    assert run(env=no_display) == (3, "lesson: cannot open the display; --validate needs none\n")
    for args in ["--validate"], []:
        status, messages = run(*args, env={**desktop.env, **NO_DRIVER})
        assert status == 3 and "vkCreateInstance" in messages


@pytest.mark.parametrize("args", [["--validate"], []])
@pytest.mark.parametrize("fault, event", [("fail-at", "creations"), ("lose-at", "device_uses")])
def test_every_result_is_checked(desktop, args, fault, event):
    def disturbed(faults):
        env = {**desktop.env, **layer(f"skip-shaders,{faults}", validated=False), "ASAN_OPTIONS": "detect_leaks=0"}
        return run("-r", 1, "--frames", 2, *args, env=env)

    steps = count(disturbed("")[1], event)
    assert steps >= 2
    for step in range(1, steps + 1):
        status, messages = disturbed(f"{fault}={step}")
        assert status == 3 and re.search(r"lesson: (vk|glfw)\w+.* failed", messages), (step, messages)


@pytest.mark.parametrize(
    "faults", ["acquire-out-of-date=3,shuffle-images", "present-out-of-date=3", "present-suboptimal=3,zero-extent=2"]
)
def test_a_stale_swapchain_is_made_anew(desktop, faults):
    status, messages = run("-r", 4, "--frames", 7, env={**desktop.env, **layer(faults)})
    assert_clean(messages)
    assert status == 0 and not complaints(messages), messages
    assert count(messages, "presents") == 7 and count(messages, "swapchains") >= 3


def expected_cover(width, height, seconds):
    """Which pixels hold the centre of a cube, from the camera of cubes.c."""
    eye, target = np.array([2, 1.9, -4]), np.array([0, -0.1, 0])
    points = np.stack([U, heights(seconds), V], axis=-1) - eye
    ahead = (target - eye) / np.linalg.norm(target - eye)
    right = np.cross(ahead, [0, 1, 0]) / np.hypot(ahead[0], ahead[2])
    scale = height / 2 / np.tan(np.radians(20)) / (points @ ahead)
    rows, columns = height / 2 - scale * (points @ np.cross(right, ahead)), width / 2 + scale * (points @ right)
    return rows.astype(int), columns.astype(int)


def shows_the_wave(pixels):
    """At some time of its period, every point falls on a cube, and the cubes reach no further than their size."""
    height, width = pixels.shape[:2]
    drawn = (pixels != pixels[0, 0]).any(axis=2)
    if not 0.05 < drawn.mean() < 0.5:
        return False
    for seconds in np.arange(0, 2, 0.004):
        rows, columns = expected_cover(width, height, seconds)
        if rows.min() >= 0 and rows.max() < height and drawn[rows, columns].mean() > 0.999:
            found = np.argwhere(drawn)
            ends = [found.min(axis=0) - [rows.min(), columns.min()], found.max(axis=0) - [rows.max(), columns.max()]]
            return np.abs(ends).max() < 0.02 * height
    return False


@pytest.mark.parametrize("faults", ["", "undefined-extent"])
def test_the_wave_moves_and_outlasts_resizing_and_minimising(desktop, tmp_path, faults):
    window = Window(desktop, tmp_path, [], env={**VALIDATED, **layer(faults)}, checked=False, program=LESSON)
    try:
        window.find(title="lesson")
        first = window.wait_pixels(shows_the_wave, "the wave")
        window.wait_pixels(lambda pixels: (pixels != first).mean() > 0.05, "the wave to move")
        for size in (500, 420), (1100, 380):
            window.resize(*size)
            window.wait_pixels(shows_the_wave, f"the wave at {size}")
        window.resize(30, 20)
        window.minimise()
        window.restore()
        window.resize(640, 400)
        window.wait_pixels(shows_the_wave, "the wave to come back")
        window.close()
    finally:
        window.kill()
    assert_clean(window.messages())
    assert not complaints(window.messages()), window.messages()

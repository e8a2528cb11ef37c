"""The window's frames, keys and life: what it shows must be what `render` draws."""

import re
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

SMALL = ["--size", "200x150", "-r", 20]
STILL = [*SMALL, "--speed", 0, "--time", 0.25]


def read(path):
    return np.asarray(Image.open(path).convert("RGBA")).astype(int)


def wakeups(window):
    """How often the main thread, and the driver's drawing threads, have gone to sleep so far."""
    counts = {"main": 0, "drawing": 0}
    for task in Path(f"/proc/{window.process.pid}/task").iterdir():
        status = (task / "status").read_text()
        sleeps = int(re.search(r"^voluntary_ctxt_switches:\s*(\d+)", status, re.M)[1])
        counts["main" if task.name == str(window.process.pid) else "drawing"] += sleeps
    return counts


def assert_comes_to_rest(window):
    """For half a second no other thread runs, and the main one wakes only to look at files."""

    def rests():
        before, started = wakeups(window), time.monotonic()
        time.sleep(0.5)
        after, seconds = wakeups(window), time.monotonic() - started
        return after["drawing"] == before["drawing"] and 0 < after["main"] - before["main"] < 60 * seconds

    window.wait(rests, "an idle window")


def test_frames_end_on_a_still_scene_and_the_screenshot_is_renders(wavegrid, desktop, rendered, tmp_path):
    look = [*STILL, "--samples", 4, "--shadows", "on", "--axes", "on"]
    result = wavegrid(*look, "--frames", 3, "--panel", "on", "--screenshot", "shot.png", env=desktop.env)
    assert "software" not in result.stderr
    assert np.array_equal(read(tmp_path / "shot.png"), rendered(*look))


def test_the_first_frame_is_at_the_start_time_and_later_ones_move(wavegrid, desktop, rendered, tmp_path):
    result = wavegrid(*SMALL, "-t", 0.25, "--frames", 1, "--screenshot", "first.png", env=desktop.env)
    assert "one sample a pixel and no shadows" in result.stderr
    wavegrid(*SMALL, "-t", 0.25, "--frames", 5, "--vsync", "off", "--screenshot", "later.png", env=desktop.env)
    assert np.array_equal(read(tmp_path / "first.png"), rendered(*STILL))
    assert not np.array_equal(read(tmp_path / "first.png"), read(tmp_path / "later.png"))


@pytest.mark.parametrize(
    ("args", "status", "words"),
    [
        ([], 3, "no display"),
        (["-e", "z = sin(x"], 2, "^"),
        (["--renderer", "plain", "-r", 8193], 2, "8,192"),
        (["--screenshot", "shot.bmp"], 2, ".png"),
        (["--screenshot", "missing/shot.png"], 3, "missing/shot.png"),
    ],
)
def test_bad_input_is_refused_before_a_display_is_needed(wavegrid, args, status, words):
    result = wavegrid("view", *args, status=status, env={"DISPLAY": "", "WAYLAND_DISPLAY": ""})
    assert words in result.stderr
    assert result.stderr.count("wavegrid:") == 1


def test_no_driver_is_named_as_the_cause(wavegrid, desktop, tmp_path):
    missing = str(tmp_path / "missing.json")
    env = {**desktop.env, "VK_ICD_FILENAMES": missing, "VK_DRIVER_FILES": missing}
    assert "no working Vulkan driver" in wavegrid("view", status=3, checked=False, env=env).stderr


def test_pause_step_and_idle(window):
    view = window(*SMALL, "--fps", 10, "--speed", 2, "--panel", "on")
    assert re.search(r"wave \| 400 cubes \| [\d.]+ ms", view.title())
    view.key("space")
    view.wait_title("paused")
    assert_comes_to_rest(view)
    paused_at = float(view.save_scene()["time"])
    assert paused_at > 0
    view.key("period", "period", "period", "comma")
    assert float(view.save_scene()["time"]) == pytest.approx(paused_at + 2 * 2 / 10, abs=1e-9)

    view.key("space")
    view.wait_title("paused", present=False)
    before = wakeups(view)["drawing"]
    view.wait(lambda: wakeups(view)["drawing"] > before + 20, "drawing to go on")
    view.key("q")
    view.finish()


def test_time_that_runs_out_of_range_pauses_the_window(window):
    view = window(*SMALL, "--speed", 1e308, "--time", 1.79e308, "-e", "z = x y + min(t, 1)")
    view.wait_title("paused")
    view.wait_title("error")


def test_a_still_picture_is_refined_and_then_rests(window, rendered):
    view = window(*STILL)
    view.key("a")
    view.wait_picture(rendered(*STILL, "--samples", 64))
    assert_comes_to_rest(view)


def test_a_colour_that_depends_on_time_moves_a_still_surface(window):
    view = window(*SMALL, "-e", "z = x y", "--color", "(fract(t), 0, 0)")
    first = view.pixels()
    view.wait_pixels(lambda shown: not np.array_equal(shown, first), "another colour")


def test_resolution_keys_leave_no_stale_cubes(window, rendered):
    camera = ["--eye", "2.6,2.2,3.4", "--target", "0,0,0"]
    view = window(*STILL, *camera)
    view.key("Up", "Up", "plus", "Up")
    view.wait_title("250,000 cubes")
    view.wait_picture(rendered(*STILL, *camera, "-r", 500))
    view.key("Down", "Down", "Down", "Down", "minus", "Down")
    view.wait_title("| 25 cubes")
    view.wait_picture(rendered(*STILL, *camera, "-r", 5))


def test_function_keys_go_round_the_list(window, wavegrid, rendered):
    view = window(*STILL)
    view.key("Right")
    view.wait_title("| multi-wave |")
    view.wait_picture(rendered(*STILL, "-f", "multi-wave"))
    view.key("Left", "Left")
    last = view.save_scene()["function"]
    assert last in wavegrid("list").stdout and last not in ("wave", "multi-wave", "ripple", "sphere", "torus")
    view.wait_picture(rendered(*STILL, "-f", last))
    view.key("Right")
    view.wait_picture(rendered(*STILL))


def test_function_keys_come_back_to_the_users_formula(window, rendered):
    own = [*STILL, "-e", "z = a x y", "--param", "a=0.7"]
    view = window(*own)
    view.key("Left")
    view.wait_title("| trefoil-knot |")
    view.key("Right", "Right")
    view.wait_title("| wave |")
    view.key("Left")
    view.wait_picture(rendered(*own))


def test_resize_minimise_and_restore(window, rendered):
    view = window(*STILL)
    for size in [(300, 100), (1, 1), (333, 222), (121, 243)]:
        view.resize(*size)
    expected = rendered(*STILL, "--size", "121x243")
    view.wait_picture(expected)
    view.minimise()
    view.restore()
    view.wait_picture(expected)


def test_a_minimised_window_rests_and_can_be_closed(window, tmp_path):
    view = window(*SMALL, "--screenshot", "last.png")
    view.minimise()
    assert_comes_to_rest(view)
    view.close()
    assert read(tmp_path / "last.png").shape == (150, 200, 4)


def test_saving_never_overwrites(window, wavegrid, rendered, tmp_path):
    for name in ("wavegrid-001.png", "wavegrid-001.ini"):
        (tmp_path / name).write_text("mine")
    (tmp_path / "wavegrid-002.png").symlink_to("elsewhere.png")
    view = window(*SMALL)
    view.key("space")
    view.drag((100, 70), (130, 80))
    picture, scene = view.save("s"), view.save("ctrl+s")
    assert (picture.name, scene.name) == ("wavegrid-003.png", "wavegrid-002.ini")
    assert [(tmp_path / name).read_text() for name in ("wavegrid-001.png", "wavegrid-001.ini")] == ["mine"] * 2
    assert not list(tmp_path.glob(".*")) and not (tmp_path / "elsewhere.png").exists()
    assert np.array_equal(read(picture), rendered(scene))


def test_a_slow_picture_says_so_and_still_takes_keys(window):
    view = window("--size", "200x150", "-r", 1000, "-e", "z = sin(1e6 x y + t)", "--evaluate", "gpu")
    view.key(*["Up"] * 10)
    view.wait_title("1,099,511,627,776 cubes")
    view.wait_title("slow")
    view.wait_message("this is slow")
    view.key(*["Down"] * 16)
    view.wait_title("| 100 cubes")
    view.wait_title("slow", present=False)

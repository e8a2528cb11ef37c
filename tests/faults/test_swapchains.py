"""The window shows the right picture, whatever its swapchain does."""

import re
import time
from contextlib import contextmanager

import numpy as np
import pytest
from faulty import SMALL, assert_clean, count, desktop, faulty, layer  # noqa: F401 (fixtures)
from desktop import Window
from PIL import Image

SCENE = [*SMALL, "--size", "160x120", "--speed", 0, "--background", "406080"]


@pytest.fixture
def rendered(wavegrid, tmp_path):
    def render(*args):
        wavegrid("render", *SCENE, *args, "-o", "expected.png")
        return np.asarray(Image.open(tmp_path / "expected.png").convert("RGB")).astype(int)

    return render


@pytest.fixture
def window(desktop, tmp_path):
    @contextmanager
    def show(faults, *args):
        shown = Window(desktop, tmp_path, args, env=layer(faults))
        try:
            yield shown.find()
            shown.close()
            assert_clean(shown.messages())
        finally:
            shown.kill()

    return show


@pytest.mark.parametrize(
    "fault", ["acquire-out-of-date", "acquire-suboptimal", "present-out-of-date", "present-suboptimal"]
)
def test_a_stale_swapchain_is_made_anew(faulty, desktop, fault):
    messages = faulty(f"{fault}=3", "view", *SMALL, "--frames", 10, env=desktop.env).stderr
    strikes = messages.count("injected")
    assert strikes >= 3 and count(messages, "presents") >= 10
    assert strikes <= count(messages, "swapchains") <= strikes + 3


def test_images_may_come_in_any_order(faulty, desktop):
    messages = faulty("shuffle-images", "view", *SMALL, "--frames", 20, env=desktop.env).stderr
    order = list(map(int, re.findall(r"injected image (\d+)", messages)))
    assert len(set(order)) >= 3 and len(set(np.diff(order) % len(set(order)))) > 1


# A still scene is drawn once, so a frame that is dropped along the way stays missing.
@pytest.mark.parametrize(
    "faults, sign",
    [
        ("only-srgb,shuffle-images,acquire-out-of-date=2", "SRGB"),
        ("only-unorm,zero-extent=3,present-out-of-date=2", "an extent of zero"),
        ("undefined-extent,minimum-limits,non-coherent,no-timestamps", "an undefined extent"),
    ],
)
def test_the_screen_shows_the_picture_before_and_after_a_resize(window, rendered, faults, sign):
    with window(faults, *SCENE, "--panel", "off") as shown:
        shown.wait_picture(rendered())
        shown.resize(200, 90)
        shown.wait_picture(rendered("--size", "200x90"))
    assert sign in shown.messages() and "a swapchain of 200x90" in shown.messages()


def test_a_change_that_finds_no_memory_is_undone(faulty, desktop, window, rendered):
    scene = [*SCENE, "--panel", "off"]
    at_start = count(faulty("", "view", *scene, "--frames", 1, env=desktop.env).stderr, "creations")
    with window(f"fail-at={at_start + 2}", *scene) as shown:
        shown.wait_picture(rendered())
        shown.key("Up")
        shown.wait_message("for the points: out of")
        shown.wait_picture(rendered())
        shown.key("Up")
        shown.wait_picture(rendered("-r", 10))


def test_a_window_with_no_area_neither_spins_nor_refuses_to_close(desktop, tmp_path):
    started = time.monotonic()
    shown = Window(desktop, tmp_path, ["view", *SMALL], env=layer("zero-extent=1000000000"))
    try:
        shown.wait_message("an extent of zero", 20)
        shown.id = shown.wait(lambda: desktop.tool("xdotool", "getactivewindow", check=False), "the window")
        shown.close()
    finally:
        shown.kill()
    assert_clean(shown.messages())
    assert count(shown.messages(), "swapchains") == 0
    assert shown.messages().count("an extent of zero") < 20 + 200 * (time.monotonic() - started)


def test_the_image_window_has_the_same_colours_in_both_formats(window, tmp_path):
    ramp = np.tile(np.arange(256, dtype=np.uint8), (256, 1))
    Image.fromarray(ramp).save(tmp_path / "ramp.png")
    for faults, name in [("only-srgb", "SRGB"), ("only-unorm", "UNORM")]:
        with window(faults, "filter", "ramp.png") as shown:
            shown.wait_pixels(lambda pixels: len(np.unique(pixels)) == 256, "every grey")
            np.save(tmp_path / name, shown.pixels())
        assert set(re.findall(r"a swapchain of \w+, (\w+)", shown.messages())) == {name}
    assert np.array_equal(np.load(tmp_path / "SRGB.npy"), np.load(tmp_path / "UNORM.npy"))

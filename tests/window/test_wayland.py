"""The window on native Wayland at scale 2, under weston, which itself draws to a window on the X desktop."""

import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import pytest
from desktop import Desktop, Window, background, wait_for
from PIL import Image, ImageGrab

# Before 3.4 a GLFW library is built for one kind of display, and Debian's is for X11.
HAS_WAYLAND = subprocess.run(["pkg-config", "--atleast-version=3.4", "glfw3"], check=False).returncode == 0
pytestmark = pytest.mark.skipif(not HAS_WAYLAND, reason="this GLFW cannot use Wayland")

STILL = ["-r", 9, "--speed", 0, "--background", "#ff00ff"]


@pytest.fixture(scope="module")
def wayland(desktop: Desktop) -> Iterator[dict[str, str]]:
    """The environment of a program that finds weston and no X server."""
    desktop.tool("xdotool", "mousemove", 0, 0)  # or weston may draw the pointer over a window
    with tempfile.TemporaryDirectory() as folder:  # a socket's path must be short
        weston = ["weston", "--backend=x11", "--renderer=pixman", "--no-config", "--socket=wayland", "--idle-time=0"]
        screen = ["--scale=2", "--width=700", "--height=500"]
        with background([*weston, *screen], env={**os.environ, **desktop.env, "XDG_RUNTIME_DIR": folder}):
            wait_for(Path(folder, "wayland").exists, "weston")
            yield {"XDG_RUNTIME_DIR": folder, "WAYLAND_DISPLAY": "wayland", "XDG_SESSION_TYPE": "", "DISPLAY": ""}


def shows_only(desktop: Desktop, picture: np.ndarray) -> bool:
    """Whether the screen has this picture, found by its background, with weston's grey wallpaper beyond it."""
    screen = np.asarray(ImageGrab.grab(xdisplay=desktop.display).convert("RGB"))
    rows, columns = np.nonzero((screen == (255, 0, 255)).all(axis=2))
    if not rows.size:
        return False
    bottom, right = rows.max() + 1, columns.max() + 1
    return np.array_equal(screen[rows.min() : bottom, columns.min() : right], picture) and screen[bottom, right].all()


def test_the_size_is_in_the_screen_s_pixels(
    desktop: Desktop, wayland: dict[str, str], rendered: Callable, tmp_path: Path
) -> None:
    scene = [*STILL, "--size", "320x200"]
    expected = rendered(*scene)[..., :3]
    running = Window(desktop, tmp_path, scene, env=wayland)
    try:
        running.wait(lambda: shows_only(desktop, expected), "the expected picture")
    finally:
        running.kill()
    assert "Vulkan validation" not in running.messages()


@pytest.mark.parametrize("width, height, frames", [(320, 200, 1), (320, 200, 2), (320, 200, 3), (321, 201, 20)])
def test_a_screenshot_has_the_size(
    wavegrid: Callable, wayland: dict[str, str], tmp_path: Path, width: int, height: int, frames: int
) -> None:
    """The scale arrives during the first frames."""
    wavegrid(*STILL, "--size", f"{width}x{height}", "--frames", frames, "--screenshot", "a.png", env=wayland)
    assert Image.open(tmp_path / "a.png").size == (width, height)

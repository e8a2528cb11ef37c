"""The panel, used with the pointer and the keyboard. Saved scenes say what it did."""

import os
import subprocess

import numpy as np
import pytest
from desktop import background

START = ["--size", "520x500", "--speed", 0, "-r", 10, "--panel", "on"]
WITH_SLIDER = ["-e", "z = a x y", "--param", "a=0.5:0:2"]

# With one parameter, the rows below the formula box, and the ends of a slider.
ROW_NAMES = "param resolution _ pause time speed morph _ renderer style color checks ranges save".split()
ROW = {name: 121 + 26 * index for index, name in enumerate(ROW_NAMES)} | {"function": 21, "formula": 80}
LEFT, MIDDLE, RIGHT = 104, 220, 328
ERROR_RED = (255, 143, 133)


@pytest.fixture
def panel(window):
    def start(*args):
        view = window(*START, *args)
        if "this build has no panel" in view.messages():
            pytest.skip("built without Dear ImGui")
        return view

    return start


def choose(view, row, index):
    view.click(MIDDLE, ROW[row])
    view.click(MIDDLE, ROW[row] + 29 + 20 * index)


def red_rows(shown):
    return np.flatnonzero((np.abs(shown[:, :352] - ERROR_RED).max(axis=2) < 40).any(axis=1))


def test_type_a_formula_move_a_slider_and_save(panel):
    view = panel(*WITH_SLIDER)
    view.click(MIDDLE, ROW["formula"])
    view.key("ctrl+a")
    # Outside the box, many of these would save, quit, pause or change the resolution.
    formula = "z = a sqrt(abs(x)) - cos(y + 0.5)"
    view.type(formula)
    view.wait_title(f"| {formula} | 100 cubes")
    assert "paused" not in view.title()
    view.drag((MIDDLE, ROW["param"]), (RIGHT + 100, ROW["param"] + 40))
    view.click(90, ROW["save"])
    view.click(260, ROW["save"])
    view.wait_message("saved wavegrid-001.ini")
    view.wait_message("saved wavegrid-001.png")  # it waits for its picture, and so may come second
    assert sorted(path.name for path in view.folder.glob("wavegrid-*")) == ["wavegrid-001.ini", "wavegrid-001.png"]
    lines = (view.folder / "wavegrid-001.ini").read_text().splitlines()
    assert f"formula = {formula}" in lines and "param = a=2:0:2" in lines
    assert "eye = auto" in lines, "a drag that starts on the panel is not the camera's"


def test_a_typed_equation_is_smooth_and_the_next_height_has_cubes_again(panel):
    view = panel(*WITH_SLIDER)
    view.click(MIDDLE, ROW["formula"])
    view.key("ctrl+a")
    view.type("x^2 + y^2 + z^2 = a")
    view.wait_title("| x^2 + y^2 + z^2 = a |")
    view.wait_pixels(lambda shown: np.ptp(shown[200:300, 360:420], axis=(0, 1)).max() > 60, "the sphere")
    view.wait_title("cubes", present=False)
    view.click(MIDDLE, ROW["formula"])
    view.key("ctrl+a")
    view.type("z = a x")
    view.wait_title("| z = a x | 100 cubes")


def test_a_slider_moves_by_its_step(panel):
    view = panel("-e", "z = a x y", "--param", "a=0:0:2:0.3")
    view.drag((LEFT + 5, ROW["param"]), (RIGHT + 100, ROW["param"]))
    assert view.save_scene()["param"] == "a=1.8:0:2:0.3"


def test_a_slider_changes_the_picture_and_tab_uncovers_it(panel, rendered):
    fixed = ["--eye", "4,3,3", "--target", "0,0,0", "--aspect", "true", "-e", "z = a x y"]
    view = panel(*fixed, "--param", "a=0.5:-0.5:0.5")
    view.drag((MIDDLE, ROW["param"]), (LEFT - 50, ROW["param"]))
    expected = rendered(*START[:-2], *fixed, "--param", "a=-0.5")
    assert not np.array_equal(view.pixels(), expected[..., :3])
    view.key("Tab")
    view.wait_picture(expected)


def test_the_camera_holds_still_when_a_slider_changes_the_stretch(panel, rendered):
    """With the height fitted, a thousand times the amplitude is the same picture."""
    flat = ["-e", "z = a x y", "--aspect", "fit", "--color", "(1, 1, 1)"]
    view = panel(*flat, "--param", "a=1:1:1024")
    view.drag((MIDDLE, ROW["param"]), (RIGHT + 50, ROW["param"]))
    assert view.save_scene()["param"] == "a=1024:1:1024"
    view.key("Tab")
    expected = rendered(*START[:-2], *flat, "--param", "a=1")[..., :3]
    view.wait_pixels(lambda shown: (np.abs(shown - expected).max(axis=2) > 2).mean() < 0.001, "the same picture")


def test_an_error_shows_in_place_and_a_slider_can_be_added(panel):
    view = panel(*WITH_SLIDER)
    assert red_rows(view.pixels()).size == 0
    view.key("e", "ctrl+a")
    view.type("z = k x")
    shown = view.wait_pixels(lambda shown: red_rows(shown).size > 0, "an error")
    assert 106 < red_rows(shown)[0] < 127, "just below the box"
    assert view.save_scene()["formula"] == "z = a x y"

    def offer(shown):
        """The first row of a button as wide as the panel."""
        return np.flatnonzero((np.abs(shown[:300, [30, 320]] - (51, 74, 110)).max(axis=(1, 2)) < 3))

    view.click(MIDDLE, offer(view.wait_pixels(lambda shown: offer(shown).size > 0, "the offer"))[0] + 10)
    view.wait_title("| z = k x |")
    assert view.save_scene()["param"] == "k=1:-5:5"
    view.wait_pixels(lambda shown: red_rows(shown).size == 0, "the error to go")


def test_pasted_signs_survive_and_escape_only_leaves_the_box(panel, desktop):
    pasted = "z = √(x² + 1) − 2 × sin(π y)"
    view = panel("-f", "torus")
    with background(["xclip", "-quiet", "-selection", "clipboard"], env={**os.environ, **desktop.env},
                    stdin=subprocess.PIPE) as owner:
        owner.stdin.write(pasted.encode())
        owner.stdin.close()
        view.wait(lambda: desktop.tool("xclip", "-o", "-selection", "clipboard", check=False) == pasted, "the copy")
        view.key("e", "ctrl+a", "ctrl+v", "Escape", "Up")
        view.wait_title("400 cubes")
    scene = view.save_scene()
    assert scene["formula"] == pasted
    assert "function" not in scene and "up" not in scene


def test_lists_checkboxes_and_typed_numbers(panel):
    view = panel(*WITH_SLIDER, "--size", "400x680")
    choose(view, "renderer", 3)
    choose(view, "color", 1)
    choose(view, "style", 1)
    view.click(135, ROW["checks"])
    view.click(MIDDLE, ROW["pause"])
    view.drag((MIDDLE, ROW["time"]), (RIGHT + 50, ROW["time"]))
    view.move(MIDDLE, ROW["resolution"])
    view.xdotool("keydown", "ctrl", "click", 1, "keyup", "ctrl")
    view.key("3", "7", "Return")
    view.wait_title("1,369 cubes")
    view.wait_title("paused at t = 20.000")
    scene = view.save_scene()
    assert (scene["renderer"], scene["color"], scene["style"], scene["axes"]) == ("plain", "viridis", "surface", "on")

    view.click(RIGHT - 2, ROW["resolution"])
    view.wait_title("8,192")
    choose(view, "morph", 1)
    view.wait_title("morph")
    assert "error" in view.title() and view.save_scene() == scene, "refused changes leave all as it was"

    choose(view, "function", 2)
    view.wait_title("| ripple |")
    assert "error" not in view.title()


def test_the_panel_and_the_keys_change_the_chosen_object(panel):
    view = panel("-e", "z = x y", "--add", "z = x + y", "--name", "slope")
    view.wait_title("| 2 objects | 200 cubes")
    choose(view, "function", 1)  # with several objects, their list stands in this place
    view.key("Up")
    view.wait_title("500 cubes")
    view.key("e", "ctrl+a")
    view.type("z = x - y")
    view.key("Escape")
    first, second = view.save("ctrl+s").read_text().split("[slope]")
    assert "formula = z = x y\n" in first and "resolution = 10\n" in first
    assert "formula = z = x - y\n" in second and "resolution = 20\n" in second


def test_a_wide_window_has_the_picture_beside_the_panel(panel, rendered):
    scene = ["--eye", "0,3,4", "--target", "0,0,0", "-e", "y = 0"]
    view = panel(*scene, "--size", "800x360")
    expected = rendered(*START[:-2], *scene, "--size", "448x360")[:260, :, :3]  # messages cover the rest
    view.wait_pixels(lambda shown: np.array_equal(shown[:260, 352:], expected), "the picture")
    view.click(352 + 224, 180, button=4, times=3)
    saved = view.save_scene()
    assert saved["size"] == "800x360"
    eye = np.array(saved["eye"].split(","), float)
    assert abs(eye[0]) < 0.01 and eye[2] < 3, "zooming at the picture's middle goes straight ahead"


def test_the_list_of_keys_comes_and_goes(panel):
    view = panel()
    view.key("Tab")
    plain = view.wait_pixels(lambda shown: shown[:40, :300].max() < 200, "the panel to go")
    view.key("question")
    view.wait_pixels(lambda shown: (shown != plain).any(axis=2).mean() > 0.3, "the keys")
    view.key("Escape")
    view.wait_picture(plain)


def test_it_doubles_on_a_hidpi_screen(panel, desktop):
    def panel_width():
        view = panel("--size", "800x200", "--background", "ffffff")
        shown = view.wait_pixels(lambda shown: shown[4, 40].max() < 100, "the panel")
        view.close()
        return 40 + np.flatnonzero(shown[20, 40:].min(axis=1) == 255)[0]

    assert panel_width() == 352
    desktop.tool("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192")
    try:
        assert panel_width() == 704
    finally:
        desktop.tool("xprop", "-root", "-remove", "RESOURCE_MANAGER")

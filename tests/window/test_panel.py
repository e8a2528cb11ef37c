"""The panel, used with the pointer and the keyboard. Saved scenes say what it did."""

import os
import subprocess
from contextlib import contextmanager

import numpy as np
import pytest
from desktop import background
from drop import drop_file
from PIL import Image

START = ["--size", "520x500", "--speed", 0, "-r", 10, "--panel", "on"]
WITH_SLIDER = ["-e", "z = a x y", "--param", "a=0.5:0:2"]

# With one object of one line, folded, and one parameter.
ROW = {"files": 21, "undo": 47, "object": 77, "formula": 103, "add": 133, "param": 185, "limits": 211, "x": 263}
OBJECT_HEIGHT = 56
DETAIL = {name: 129 + 26 * index for index, name in enumerate(["function", "style", "resolution", "color"])}
TICK, SWATCH, NAME, OPACITY, REMOVE = 23, 50, 120, 270, 324
BUTTON = (50, 130, 215, 295)  # four to a row
LEFT, MIDDLE, RIGHT = 104, 220, 300  # of a slider
ERROR_RED = (255, 143, 133)


@pytest.fixture
def panel(window):
    def start(*args):
        view = window(*START, *args)
        if "this build has no panel" in view.messages():
            pytest.skip("built without Dear ImGui")
        return view

    return start


@contextmanager
def copied(view, text):
    command = ["xclip", "-quiet", "-selection", "clipboard"]
    with background(command, env={**os.environ, **view.desktop.env}, stdin=subprocess.PIPE) as owner:
        owner.stdin.write(text.encode())
        owner.stdin.close()
        view.wait(lambda: view.desktop.tool("xclip", "-o", "-selection", "clipboard", check=False) == text, "the copy")
        yield


def choose(view, y, index):
    view.click(MIDDLE, y)
    view.click(MIDDLE, y + 29 + 20 * index)


def saved_objects(view):
    """The keys of each section of a saved copy."""
    sections = view.save("ctrl+shift+s").read_text().split("\n[")[1:]
    return [dict(line.split(" = ", 1) for line in part.splitlines() if " = " in line) for part in sections]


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
    view.click(BUTTON[1], ROW["files"])
    view.wait_message("saved wavegrid-001.ini")
    saved = view.folder / "wavegrid-001.ini"
    lines = saved.read_text().splitlines()
    assert f"formula = {formula}" in lines and "param = a=2:0:2" in lines
    assert "eye = auto" in lines, "a drag that starts on the panel is not the camera's"

    view.click(BUTTON[0], ROW["undo"])
    assert view.save("ctrl+s") == saved and "param = a=0.5:0:2" in saved.read_text()
    view.key("ctrl+z")
    view.wait_title("| z = a x y |")
    view.key("ctrl+y", "ctrl+shift+z")
    assert view.save_scene()["param"] == "a=2:0:2"
    assert "reloaded" not in view.messages()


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


def test_ends_steps_and_ranges_are_typed(panel):
    view = panel(*WITH_SLIDER)
    view.click(90, ROW["limits"])
    view.type("-1\t1+2\t0.3\r")
    view.drag((LEFT + 5, ROW["param"]), (RIGHT + 100, ROW["param"]))
    view.click(280, ROW["x"])
    view.type("pi\t-2\r")
    scene = view.save_scene()
    assert scene["param"] == "a=2.9:-1:3:0.3"
    assert (scene["x-range"], scene["y-range"]) == (f"-1:{np.pi}", "-2:1"), "the other ends are those that were in use"
    view.click(280, ROW["x"])
    view.key("Delete", "Return")
    assert "x-range" not in view.save_scene()


def test_a_slider_cannot_push_the_surface_out_of_view(panel):
    view = panel("-e", "(u + a, v, u v)", "--param", "a=0:0:1000", "--color", "red", "--background", "white")
    for drags_camera, end in [(False, RIGHT + 100), (True, LEFT - 50)]:
        if drags_camera:
            view.drag((450, 200), (470, 210))
        view.drag((MIDDLE, ROW["param"]), (end, ROW["param"]))
        view.key("Tab")
        shown = np.asarray(Image.open(view.save("s")).convert("RGB"))
        view.key("Tab")
        is_drawn = shown[..., 1] < 128
        assert is_drawn.mean() > 0.05 and is_drawn[1:-1, 1:-1].sum() == is_drawn.sum()
    assert view.save_scene()["param"] == "a=0:0:1000"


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
    view.type("z = k x + m")
    view.key("Escape")
    assert view.save_scene()["formula"] != "z = k x + m"
    shown = view.wait_pixels(lambda shown: red_rows(shown).size > 0, "an error")
    assert abs(red_rows(shown)[0] - ROW["formula"]) < 20, "at the box"

    def offer(shown):
        """The first row of a button as wide as the panel."""
        return np.flatnonzero((np.abs(shown[120:300, [30, 320]] - (51, 74, 110)).max(axis=(1, 2)) < 3)) + 120

    view.click(MIDDLE, offer(view.wait_pixels(lambda shown: offer(shown).size > 0, "the offer"))[0] + 10)
    view.wait_title("| z = k x + m |")
    assert "param = k=1:-5:5\nparam = m=1:-5:5\n" in view.save("ctrl+s").read_text()
    view.wait_pixels(lambda shown: red_rows(shown).size == 0, "the error to go")


def test_a_paste_over_a_gallery_scene_wraps_and_inherits_nothing(panel):
    pasted = "z = √(x² + 1) − 2 × sin(π y) + cos(x + y) / 10 + sin(x − y) / 20"
    view = panel("-f", "mobius-strip")
    with copied(view, "x + " * 20000 + "y"):
        view.key("e", "ctrl+v")
        view.wait_title("error: nothing was added: that would make 80,001 bytes")
    assert view.save_scene()["function"] == "mobius-strip"
    with copied(view, pasted):
        view.key("ctrl+v", "Escape", "Up")
        view.wait_title("400 cubes")
    scene = view.save_scene()
    assert scene["formula"] == pasted and scene["color"] == "position"
    assert not {"function", "u-range", "param", "sampling"} & set(scene)
    view.click(RIGHT + 15, ROW["formula"] + 16)  # past the end of its second row
    view.type("0")
    assert view.save_scene()["formula"] == pasted + "0"


def test_objects_are_added_coloured_hidden_and_removed(panel):
    view = panel("-e", "z = x y")
    view.click(MIDDLE, ROW["add"])
    view.type("z = x + y")
    view.key("Escape", "Up")
    view.wait_title("| 2 objects | 500 cubes")
    second = ROW["object"] + OBJECT_HEIGHT
    view.click(SWATCH, second)
    view.click(SWATCH + 100, second + 100)  # viridis, in the list that opens
    view.drag((OPACITY, second), (100, second))
    view.click(TICK, ROW["object"])
    view.wait_title("| z = x + y | 400 cubes")
    old, new = saved_objects(view)
    assert (old["formula"], old["resolution"], old["hidden"]) == ("z = x y", "10", "on")
    assert (new["formula"], new["resolution"], new["color"], new["opacity"]) == ("z = x + y", "20", "viridis", "0")

    view.click(TICK, second)
    view.wait_title("error: every object is hidden")
    view.click(REMOVE, ROW["object"])
    assert view.save_scene()["formula"] == "z = x + y" and saved_objects(view) == []
    view.key("ctrl+z")
    assert saved_objects(view) == [old, new]


def test_an_objects_lists_and_typed_numbers(panel):
    view = panel("-e", "z = x y", "--renderer", "plain", "--size", "400x680")
    view.click(NAME, ROW["object"])
    choose(view, DETAIL["style"], 1)
    view.click(MIDDLE, DETAIL["color"])
    view.type("teal")
    view.move(MIDDLE, DETAIL["resolution"])
    view.xdotool("keydown", "ctrl", "click", 1, "keyup", "ctrl")
    view.key("3", "7", "Return")
    view.wait_title("1,369 cubes")
    scene = view.save_scene()
    assert (scene["color"], scene["style"]) == ("teal", "surface")

    view.click(RIGHT + 24, DETAIL["resolution"])
    view.wait_title("8,192")
    assert view.save_scene() == scene, "refused changes leave all as it was"
    choose(view, DETAIL["function"], 2)
    view.wait_title("| ripple |")
    assert "error" not in view.title()


def test_unsaved_work_is_asked_about_and_saved_in_place(panel, tmp_path):
    original = "# Mine.\nformula = z = x y\n"
    (tmp_path / "mine.ini").write_text(original)
    view = panel("mine.ini")
    view.key("e")
    view.type("z = x - y")
    view.key("Escape", "Escape")
    view.wait_title("save changes?")
    view.key("Escape")
    view.wait_title("| unsaved")

    (tmp_path / "mine.ini").write_text(original + "resolution = 5\n")
    view.wait_title("| z = x y |")
    view.key("ctrl+z")
    view.wait_title("| z = x - y |")
    view.desktop.tool("wmctrl", "-i", "-c", view.id)
    view.wait_title("save changes?")
    view.key("Return")
    view.finish()
    assert "formula = z = x - y\n" in (tmp_path / "mine.ini").read_text()
    assert (tmp_path / "mine.ini.bak").read_text().startswith(original)


def test_files_are_opened_dropped_and_exported(panel, rendered, wavegrid, tmp_path):
    (tmp_path / "other.ini").write_text("formula = z = x^2\nresolution = 4\nsamples = 1\nshadows = off\n")
    (tmp_path / "a grid.csv").write_text("0,1,2,3\n1,2,3,4\n2,3,4,9\n3,4,5,6\n")
    (tmp_path / "shape.stl").write_text("mine")
    view = panel()
    drop_file(view, tmp_path / "a grid.csv")
    view.wait_title("| a grid.csv |")
    drop_file(view, tmp_path / "other.ini")
    view.wait_title("save changes?")
    view.key("d")
    view.wait_title("| z = x^2 | 16 cubes")

    view.click(BUTTON[3], ROW["files"])
    view.type("picture\r")
    view.wait_message("picture.png")
    expected = rendered("other.ini", "--size", "520x500")
    assert np.array_equal(np.asarray(Image.open(tmp_path / "picture.png").convert("RGBA")), expected)
    view.key("ctrl+e")
    view.type("shape.stl\r")
    view.key("Escape")
    assert view.save_scene()["resolution"] == "4" and (tmp_path / "shape.stl").read_text() == "mine"
    view.key("ctrl+e")
    view.type("shape.stl\r\r")
    view.wait_message("shape.stl")
    wavegrid("export", "other.ini", "-o", "expected.stl")
    assert (tmp_path / "shape.stl").read_bytes() == (tmp_path / "expected.stl").read_bytes()

    (tmp_path / "third.ini").write_text("function = ripple\nresolution = 3\n")
    view.key("ctrl+o")
    view.type("third.ini\r")
    view.wait_title("| ripple | 9 cubes")
    (tmp_path / "third.ini").write_text("function = torus\nresolution = 3\n")
    view.wait_title("| torus | 9 cubes")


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
    view = panel("--color", "navy")
    view.key("Tab")
    plain = view.wait_pixels(lambda shown: shown[:40, :300, 0].max() < 200, "the panel to go")
    view.key("question")
    view.wait_pixels(lambda shown: (shown != plain).any(axis=2).mean() > 0.3, "the keys")
    view.key("Escape")
    view.wait_picture(plain)


def test_it_doubles_on_a_hidpi_screen(panel, desktop):
    def panel_width():
        view = panel("--size", "800x200", "--background", "ffffff", "--eye", "0,50,50")
        shown = view.wait_pixels(lambda shown: shown[4, 40].max() < 100, "the panel")
        view.close()
        return 40 + np.flatnonzero(shown[20, 40:].min(axis=1) == 255)[0]

    assert panel_width() == 352
    desktop.tool("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 192")
    try:
        assert panel_width() == 704
    finally:
        desktop.tool("xprop", "-root", "-remove", "RESOURCE_MANAGER")

"""`wavegrid plot`: its operands, its defaults and its outputs."""

import math
import re
import shlex

import numpy as np
import pytest
from conftest import BUILD, SOURCE
from machine import NO_DRIVER
from PIL import Image, ImageDraw, ImageFont, ImageOps

FONT = re.search("WAVEGRID_FONT:FILEPATH=(.*)", (BUILD / "CMakeCache.txt").read_text())[1]


def points(wavegrid, tmp_path, *args):
    wavegrid("plot", *args, "-r4", "--sampling", "ends", "--evaluate", "cpu", "-o", "p.npy", checked=False)
    return np.load(tmp_path / "p.npy").reshape(-1, 3)


def saved(wavegrid, *args):
    """The scene file that `plot` writes."""
    return wavegrid("plot", *args, "-r3", "--save-scene", "-", "-o", "m.obj", checked=False).stdout


@pytest.mark.parametrize(
    "args, lowest, highest",
    [
        (["x + 2y"], (-5, -5, -15), (5, 5, 15)),
        (["-exp(x/5)"], (-5, -5, -math.e), (5, 5, -1 / math.e)),
        (["-x"], (-5, -5, -5), (5, 5, 5)),
        (["y = x + z"], (-5, -10, -5), (5, 10, 5)),
        (["x + y", "--x-range", "0:1"], (0, -5, -5), (1, 5, 6)),
        (["(u, v, u v)"], (0, 0, 0), (math.tau, math.tau, math.tau**2)),
        (["(u, v, 1)", "--v-range", "1:2"], (0, 1, 1), (math.tau, 2, 1)),
    ],
)
def test_default_ranges(wavegrid, tmp_path, args, lowest, highest):
    found = points(wavegrid, tmp_path, *args)
    assert found.min(axis=0) == pytest.approx(lowest) and found.max(axis=0) == pytest.approx(highest)


@pytest.mark.parametrize("formula, heights", [("10 + (x - 2021)/2", (9, 11)), ("(x - 2019)^2", (0, 16))])
def test_a_formula_beside_data_takes_its_ranges(wavegrid, tmp_path, formula, heights):
    (tmp_path / "d.csv").write_text("2019,1.5,12\n2021,2,9\n2023,2.5,7\n2020,2,8\n")
    wavegrid("plot", "d.csv", formula, "-r4", "--sampling", "ends", "-o", "m.obj", checked=False)
    sheet = (tmp_path / "m.obj").read_text().split("\no ")[-1]
    found = np.array([line.split()[1:4] for line in sheet.splitlines() if line.startswith("v ")], float)
    assert found.min(axis=0) == pytest.approx((2019, 1.5, heights[0]))
    assert found.max(axis=0) == pytest.approx((2023, 2.5, heights[1]))


@pytest.mark.parametrize("formula", ["y = x^2", "x^2 + y^2 = 4", "r = 1 + cos(theta)"])
def test_a_cylinder_from_the_top_is_told_how_to_be_a_curve(wavegrid, formula):
    small = ["--view", "top", "-r9", "--size", "64x48", "--samples", "1", "--axes", "off", "-o", "a.png"]
    curve = re.search(r"edge on.*'(r\(t\) = .*)'", wavegrid("plot", formula, *small).stderr)[1]
    assert wavegrid("plot", curve, *small).stderr == ""


def test_a_note_blames_the_format_for_what_it_cannot_hold(wavegrid):
    message = wavegrid("plot", "x y", "-r3", "--contours", "3", "-o", "a.glb", checked=False).stderr
    assert "a .glb file ignores --contours" in message


def test_one_surface_has_a_map_and_several_have_distinct_colours(wavegrid):
    def colours(*args):
        return [line[8:] for line in saved(wavegrid, *args).splitlines() if line.startswith("color = ")]

    assert colours("x y") == ["viridis"]
    assert colours("w = z^2") == ["phase"]
    several = colours("x y", "x + y", "x - y", "--color", "red", "2x")
    assert len(set(several)) == 4 and several[2] == "red" and "viridis" not in several


def test_flags_and_scene_files_override_the_defaults(wavegrid, tmp_path):
    (tmp_path / "s.ini").write_text("formula = x y\nbackground = 102030\n")
    keys = saved(wavegrid, "s.ini", "x + y", "--axes", "off").splitlines()
    assert {"defaults = plot", "background = 102030", "axes = off", "style = surface"} <= set(keys)
    assert [key for key in keys if key.startswith("formula")] == ["formula = x y", "formula = x + y"]


def test_a_label_that_says_auto_is_saved(wavegrid, tmp_path):
    wavegrid("plot", "(1, 1, 1)", "--label", "auto", "--size", "64x48", "--save-scene", "s.ini", "-o", "a.png")
    assert "label = auto" in (tmp_path / "s.ini").read_text().splitlines()


def test_a_saved_scene_reopens_the_same(wavegrid, tmp_path):
    flags = ["--size", "240x160", "--samples", "2", "--title", "auto", "--x-label", "θ; #1", "-r", "20"]
    wavegrid("plot", *flags, "1/(x^2 + y^2)", "(cos u, sin u, v/9)", "--save-scene", "s.ini", "-o", "a.png")
    wavegrid("render", "s.ini", "-o", "b.png")
    first = Image.open(tmp_path / "a.png").convert("RGB")
    assert first.tobytes() == Image.open(tmp_path / "b.png").convert("RGB").tobytes()
    assert first.getpixel((0, 0)) == (255, 255, 255) and len(first.getcolors(1 << 16)) > 100


@pytest.mark.parametrize(
    "args, words",
    [
        (["x", "-o", "a.xyz"], ["a.xyz", ".stl", ".png", ".mp4"]),
        (["x", "-o", "a.png", "--frames", "2"], ["--frames does not apply when plot writes pictures"]),
        (["x", "--skip-existing"], ["opens a window"]),
        (["a.ini", "b.ini"], ["takes one scene file"]),
        (["x", "--title", "a\x1b[2J", "-o", "a.png"], ["--title", "control characters"]),
        (["x", "-resolution", "5"], ["Did you mean '--resolution'?"]),
    ],
)
def test_mistakes_are_named(wavegrid, args, words):
    message = wavegrid("plot", *args, status=2, checked=False, env=NO_DRIVER).stderr
    assert all(word in message for word in words), message


def inked(image):
    """The coverage within the smallest box around all that is not white."""
    grey = image.convert("L")
    return ImageOps.invert(grey).crop(grey.point(lambda value: 255 * (value < 128)).getbbox())


def test_a_title_has_the_letters_that_freetype_draws(wavegrid, tmp_path):
    title = "Ωψ² = θ·AV, μm³"
    flags = ["-r2", "--axes", "off", "--lighting", "off", "--color", "white", "--size", "1600x1380", "--samples", "1"]
    assert wavegrid("plot", "x", *flags, "--title", title, "-o", "a.png").stderr == ""
    ours = inked(Image.open(tmp_path / "a.png"))
    other = Image.new("L", (4000, 400), 255)
    font = ImageFont.truetype(FONT, 240)
    ImageDraw.Draw(other).text((20, 20), title, font=font, fill=0)
    theirs = inked(other)
    assert ours.width / ours.height == pytest.approx(theirs.width / theirs.height, rel=0.04)
    theirs = theirs.resize(ours.size, Image.Resampling.BOX)
    assert np.corrcoef(np.ravel(ours), np.ravel(theirs))[0, 1] > 0.85


def test_a_missing_letter_and_an_empty_picture_are_mentioned(wavegrid):
    small = ["-r2", "--size", "200x150", "--samples", "1", "--axes", "off", "-o", "a.png"]
    message = wavegrid("plot", "sqrt(-1 - x^2)", "--title", "波", *small).stderr
    assert "U+6CE2" in message and "nothing is drawn" in message, message


MANUAL = (SOURCE / "docs/plotting.md").read_text(encoding="utf-8").replace("\\\n", "")
FIGURES = re.findall(r"```sh\nwavegrid (.*)\n```\n\n!\[.*\]\(\.\./(.*)\)", MANUAL)


def colour_shares(path):
    """How the coloured pixels divide among six hues, and their share of the picture."""
    hue, saturation, value = np.asarray(Image.open(path).convert("RGB").convert("HSV")).astype(int).reshape(-1, 3).T
    coloured = (saturation > 50) & (value > 50)
    return np.bincount(hue[coloured] * 6 // 256, minlength=6) / coloured.sum(), coloured.mean()


def test_the_manual_has_its_figures():
    assert len(FIGURES) == 7


@pytest.mark.parametrize("command, picture", FIGURES, ids=[picture for _, picture in FIGURES])
def test_a_figure_of_the_manual_has_the_colours_of_its_picture(wavegrid, tmp_path, command, picture):
    (tmp_path / "assets").symlink_to(SOURCE / "assets")
    words = shlex.split(command)
    notes = wavegrid(*words, "--size", "560x350", "--samples", "1").stderr.splitlines()
    assert [note for note in notes if "first row is read as x" not in note] == []
    hues, share = colour_shares(tmp_path / words[-1])
    expected_hues, expected_share = colour_shares(SOURCE / picture)
    assert hues == pytest.approx(expected_hues, abs=0.15) and 0.5 < share / expected_share < 2


def test_a_chart_reaches_its_frame_and_a_pole_stops_at_the_box(wavegrid, tmp_path):
    def red(*args):
        flags = ["--color", "red", "--lighting", "off", "--size", "300x300", "--samples", "1", "-o", "a.png"]
        wavegrid("plot", *args, *flags)
        picture = np.asarray(Image.open(tmp_path / "a.png").convert("RGB"))
        return np.argwhere((picture == (255, 0, 0)).all(axis=2)), picture

    chart, picture = red("x y", "-r5", "--view", "top")
    (top, left), (bottom, right) = chart.min(axis=0), chart.max(axis=0)
    assert len(chart) > 0.99 * (bottom - top) * (right - left) and bottom - top == pytest.approx(right - left, abs=1)
    assert all(picture[row, column].max() < 50 for row, column in [(top - 1, 150), (150, right + 1)])
    pole, picture = red("1/(x^2 + y^2)", "-r40", "--view", "front")
    assert picture[pole[:, 0].min() - 3, 150].min() == 255


@pytest.mark.parametrize("name, start", [("a.gif", b"GIF89a"), ("a.ply", b"ply\n"), ("a.glb", b"glTF")])
def test_the_extension_chooses_what_is_written(wavegrid, tmp_path, name, start):
    wavegrid("plot", "-q", "x y", "-r4", "--size", "64x48", "--samples", "1", "--duration", "0.05", "-o", name)
    assert (tmp_path / name).read_bytes().startswith(start)


def drawn(wavegrid, tmp_path, *args):
    wavegrid("plot", *args, "--size", "240x180", "--samples", 1, "-o", "p.png")
    return np.asarray(Image.open(tmp_path / "p.png").convert("RGB")).astype(int)


# The window and the page give the camera as an eye.
@pytest.mark.parametrize("camera", [[], ["--eye", "0,0,40", "--target", "0,0,0", "--renderer", "compute"]])
def test_from_the_top_points_and_curves_lie_over_a_height(wavegrid, tmp_path, camera):
    marks = ["(1, 1)", "--color", "red", "r(t) = <3 cos t, 3 sin t>", "--color", "magenta"]

    def counts(height):
        picture = drawn(wavegrid, tmp_path, *camera, height, "-r20", *marks, "--view", "top", "--legend", "off")
        return [int((picture == color).all(-1).sum()) for color in ((255, 0, 0), (255, 0, 255))]

    beneath = counts("z = -1 - x^2 - y^2")
    assert min(beneath) > 20
    assert counts("z = 1 + x^2 + y^2") == pytest.approx(beneath, rel=0.15)


def test_a_header_names_the_axes(wavegrid, tmp_path):
    rows = "1,2,3\n4,6,5\n7,8,9\n2,9,1\n"
    (tmp_path / "named.csv").write_text("Time (s),Depth,Heat\n" + rows)
    (tmp_path / "titled.csv").write_text("Run 4\n" + rows)
    by_flags = drawn(wavegrid, tmp_path, "titled.csv", "--x-label", "Time (s)", "--z-label", "Heat", "--y-label", "m")
    assert np.array_equal(drawn(wavegrid, tmp_path, "named.csv", "--y-label", "m"), by_flags)

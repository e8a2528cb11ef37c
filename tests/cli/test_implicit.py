"""Implicit objects in scenes: their box, their notes, walls, bounded work, and the commands that do not draw."""

import json
import re

import numpy as np
import pytest
from conftest import DEVICE
from ray_cast import View, cast, positions, read

STANDARD = View()
TINY = ["--size", "16x12", "--samples", 1, "--shadows", "off"]
BALL = "x^2 + y^2 + z^2 = 0.25"


def draw(wavegrid, tmp_path, *flags):
    result = wavegrid("render", *flags, "-o", "out.png")
    return read(tmp_path / "out.png"), result.stderr


def sphere(radius):
    return lambda *point: abs(np.linalg.norm(point, axis=0) - radius)


# ---- Notes ----

NOTES = {
    "(x^2+y^2+z^2-0.49)^2 + 1e-4 = 0": "no point satisfies the equation",
    "x^2 + y^2 + z^2 < -1": "no point satisfies the inequality",
    "floor(2z) = 0.5": "only at a jump or a pole",
    "1/(x + y + z) = 0": "only at a jump or a pole",
    "x^2 + y^2 + z^2 = 0": "lone points or curves",
    "(x - y)^2 + (z - 0.3)^2 = 0": "lone points or curves",
    "x^2 + y^2 + z^2 = 1e26": "misses the box",
    "x^2 + y^2 + z^2 = 1e-50": "too small to tell",
    "x^2 + y^2 + z^2 = sin(t - 1)": "at time 0, nothing is drawn",
}


@pytest.mark.parametrize("formula", NOTES)
def test_an_empty_picture_says_why(wavegrid, tmp_path, formula):
    picture, notes = draw(wavegrid, tmp_path, "-e", formula, *STANDARD.flags())
    assert not picture[..., 3].any()
    assert NOTES[formula] in notes and len(notes.splitlines()) == 1


def test_stairs_are_no_surface_from_far_away_either(wavegrid, tmp_path):
    assert "only at a jump" in draw(wavegrid, tmp_path, "-e", "floor(2z) = 0.5", *TINY)[1]


def test_a_surface_that_no_ray_meets_says_so(wavegrid, tmp_path):
    picture, notes = draw(wavegrid, tmp_path, "-e", "hypot(x - 0.3, y, z) = 1e-4", *STANDARD.flags())
    assert not picture[..., 3].any() and "thinner than a pixel" in notes


def test_a_surface_that_misses_the_box_says_where_it_is(wavegrid, tmp_path):
    _, notes = draw(wavegrid, tmp_path, "-e", "x + y + z = 100", *TINY)
    assert "misses the box, which has x in -5:5, y in -5:5, z in -5:5" in notes
    point = re.search(r"through \((.*?)\)", notes).group(1)
    assert sum(map(float, point.split(","))) == pytest.approx(100, abs=0.5)


@pytest.mark.parametrize("formula", ["(x^2+y^2+z^2-0.49)^2 = 0", "hypot(x-0.313, y+0.171, z-0.057) = 0.003"])
def test_cubes_that_miss_the_surface_say_so(wavegrid, tmp_path, formula):
    picture, notes = draw(wavegrid, tmp_path, "-e", formula, *STANDARD.flags(), "--style", "cubes", "-r", 16)
    assert not picture[..., 3].any() and "there are no cubes near" in notes


@pytest.mark.parametrize(
    ("formula", "reach"),
    [("1 - cos(hypot(x,y,z)) = 1e-8", 2e-4), ("cos x + cos y + cos z = 2.9999999", 1e-3), ("(x-3e5)^2+y^2+z^2 = 1", 0)],
)
def test_a_surface_that_rounding_blurs_says_so(wavegrid, tmp_path, formula, reach):
    walls = [f"--{axis}-range={-reach}:{reach}" for axis in "xyz" if reach]
    assert "rounding to the GPU's floats" in draw(wavegrid, tmp_path, "-e", formula, *walls, *TINY)[1]


def test_a_surface_that_floats_cannot_place_says_so(wavegrid, tmp_path):
    assert "rounding to the GPU's floats" in draw(wavegrid, tmp_path, "-e", "hypot(x - 1e6, y, z) = 1", *TINY)[1]
    assert draw(wavegrid, tmp_path, "-e", "hypot(x - 100, y, z) = 1", *TINY)[1] == ""
    assert draw(wavegrid, tmp_path, "-e", "x^2 + y^2 + z^2 = 1e-24", *TINY)[1] == ""


@pytest.mark.parametrize(
    "formula", ["exp(-9(x^2+y^2+z^2)) (x+y) = 0", "exp(40x) - exp(40y) = z", "exp(-x^2-y^2-z^2) = 1e-50"]
)
def test_values_beyond_floats_get_a_note(wavegrid, tmp_path, formula):
    flags = ["--size", "4x3", "--samples", 1, "--shadows", "off"]
    assert "leaves the range of the GPU's floats" in draw(wavegrid, tmp_path, "-e", formula, *flags)[1]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--x-range", "1:1"], "two ends must differ"),
        (["--z-range", "0:1e31"], "within -1e30 to 1e30"),
        (["--style", "cubes", "-r", 257, "--renderer", "instanced"], "past the limit of 256"),
        (["--kind", "blob"], "height"),
    ],
)
def test_what_cannot_be_drawn_is_refused(wavegrid, flags, message):
    assert message in wavegrid("render", "-e", BALL, *flags, "-o", "out.png", status=2).stderr


# ---- Options ----


def test_a_kind_overrides_the_reading(wavegrid, tmp_path):
    forced, _ = draw(wavegrid, tmp_path, "-e", "x^2 + y^2 < 0.36", "--kind", "solid", *STANDARD.flags())
    typed, _ = draw(wavegrid, tmp_path, "-e", "x^2 + y^2 + 0z < 0.36", *STANDARD.flags())
    assert forced[..., 3].any() and (forced == typed).all()


@pytest.mark.parametrize("name", ["hypot", "noise"])
def test_a_call_that_reads_as_a_definition_can_be_an_equation(wavegrid, name):
    flags = ["-e", f"{name}(x, y, z) = 0.2", "--explain"]
    assert "for the equation, write" in wavegrid(*flags).stderr
    assert "implicit_value" in wavegrid(*flags, "--kind", "implicit").stdout


def ellipsoid(rows, level=1, centre=(0, 0, 0)):
    reach = np.sqrt(level * np.diag(np.linalg.inv(rows)))
    return np.subtract(centre, reach), np.add(centre, reach)


CANCELLING = {
    "x^2+y^2+z^2+x y+y z+x z = 1": ellipsoid([[1, 0.5, 0.5], [0.5, 1, 0.5], [0.5, 0.5, 1]]),
    "x^2+y^2+z^2+x y+y z < 1": ellipsoid([[1, 0.5, 0], [0.5, 1, 0.5], [0, 0.5, 1]]),
    "5x^2+5y^2+8x y+z^2 = 100": ellipsoid([[5, 4, 0], [4, 5, 0], [0, 0, 1]], 100),
    "4 = 2x^2+2y^2+z^2+3x y": ellipsoid([[2, 1.5, 0], [1.5, 2, 0], [0, 0, 1]], 4),
    "x^2+y^2+z^2-40x-60y+1299 = 0": ellipsoid(np.eye(3), 1, (20, 30, 0)),
    "x^2-600x+y^2-800y+z^2+249999 = 0": ellipsoid(np.eye(3), 1, (300, 400, 0)),
    "x^2+y^2+z^2-12x+8y-10z+76 = 0": ellipsoid(np.eye(3), 1, (6, -4, 5)),
    "(x^2-12x+y^2+z^2+35)(x^2+y^2+z^2-1) = 0": ((-1, -1, -1), (7, 1, 1)),
}


def found_cells(wavegrid, tmp_path, formula):
    wavegrid("export", "-e", formula, "-r", 64, "-o", "cells.npy")
    cells = np.load(tmp_path / "cells.npy")
    return cells.min(0), cells.max(0), np.diff(np.unique(cells[:, 0])).min()


@pytest.mark.parametrize("formula", CANCELLING)
def test_the_box_fits_a_surface_whose_terms_cancel(wavegrid, tmp_path, formula):
    lower, upper = np.array(CANCELLING[formula])
    least, most, cell = found_cells(wavegrid, tmp_path, formula)
    assert 64 * cell < 1.6 * max(upper - lower)
    assert least == pytest.approx(lower, abs=1.5 * cell) and most == pytest.approx(upper, abs=1.5 * cell)


@pytest.mark.parametrize("formula", ["x^2+y^2+z^2-x y-y z-x z = 1", "x^2+2x y+y^2+z^2 = x-y"])
def test_an_endless_surface_whose_terms_cancel_gets_the_default_box(wavegrid, tmp_path, formula):
    assert found_cells(wavegrid, tmp_path, formula)[2] == pytest.approx(10 / 64)


def test_a_definition_can_be_the_left_side(wavegrid, tmp_path):
    wavegrid("export", "--define", "S = x^2 + y^2 + z^2", "-e", "S = 4", "-r", 50, "-o", "cells.npy")
    assert np.linalg.norm(np.load(tmp_path / "cells.npy"), axis=1) == pytest.approx(2, abs=0.1)


def test_a_reversed_range_is_the_same_box(wavegrid, tmp_path):
    flags = ["-e", "x^2 + y^2 = z", "--size", "64x48", "--samples", 1, "--z-range"]
    assert (draw(wavegrid, tmp_path, *flags, "0.2:1")[0] == draw(wavegrid, tmp_path, *flags, "1:0.2")[0]).all()


def test_a_saved_scene_draws_the_same(wavegrid, tmp_path):
    flags = ["-e", "x^2 + y^2 - 0.3", "--kind", "implicit", "--z-range", "0:1", "--size", "64x48", "--samples", 1]
    first, _ = draw(wavegrid, tmp_path, *flags, "--save-scene", "saved.ini")
    assert "style = surface" in (tmp_path / "saved.ini").read_text()
    assert (draw(wavegrid, tmp_path, "saved.ini")[0] == first).all()


def test_time_and_parameters_move_the_surface(wavegrid, tmp_path):
    flags = ["-e", "hypot(x, y, z) - a = sin(t)/4", "--param", "a=0.5", "--time", 1e6, *STANDARD.position_flags()]
    radii = np.linalg.norm(positions(STANDARD, draw(wavegrid, tmp_path, *flags)[0]), axis=-1)
    assert np.nanmax(abs(radii - (0.5 + np.sin(1e6) / 4))) < 0.008


@pytest.mark.parametrize("style", [["surface"], ["cubes", "-r", 2000]])
def test_a_sum_is_searched_like_the_formula_written_out(wavegrid, tmp_path, style):
    flags = [*STANDARD.flags(), "--style", *style, "-e"]
    summed, notes = draw(wavegrid, tmp_path, *flags, "sum(exp(-20((x - k/2)^2 + y^2 + z^2)), k, -1, 1) = 0.4")
    plain, _ = draw(wavegrid, tmp_path, *flags, "b(c) = exp(-20((x - c)^2 + y^2 + z^2)); b(-0.5) + b(0) + b(0.5) = 0.4")
    assert plain[..., 3].any() and (abs(summed - plain) > 1).any(-1).sum() <= 2 and notes == ""


def test_from_inside_a_solid_its_boundary_and_the_far_walls_show(wavegrid, tmp_path):
    view = View(eye=(0.1, -0.2, 0.1), target=(0.3, 0.4, 1), fov=90)
    seen = positions(view, draw(wavegrid, tmp_path, "-e", "x^2 + y^2 + 0z < 0.36", *view.position_flags())[0])
    expected, _ = cast(view, lambda x, y, z: np.minimum(0.6 - np.hypot(x, y), 1 - 1e-5 - abs(z)))
    assert (abs(seen - expected) < 0.008).all()


# ---- Walls and other objects ----


@pytest.mark.parametrize("formula", ["z = sin(2x) y", "y = sin(2x) z"])
def test_walls_are_a_height_s_ranges(wavegrid, tmp_path, formula):
    flags = ["-e", formula, "-r", 20, "--size", "64x48", "--samples", 1]
    second = "--y-range" if formula[0] == "z" else "--z-range"
    by_walls, _ = draw(wavegrid, tmp_path, *flags, "--x-range", "0:3", second, "-2:1")
    assert (by_walls == draw(wavegrid, tmp_path, *flags, "--u-range", "0:3", "--v-range", "-2:1")[0]).all()


@pytest.mark.parametrize("renderer", ["instanced", "compute"])
def test_a_sheet_is_cut_cleanly_at_the_walls(wavegrid, tmp_path, renderer):
    # Its cells are a third of the box wide, so none of the cut follows their edges.
    flags = ["-e", "z = 2x + y/2", "--u-range", "-3:3", "--v-range", "-3:3", "--sampling", "ends", "-r", 9]
    flags += ["--style", "surface", "--renderer", renderer]
    seen = positions(STANDARD, draw(wavegrid, tmp_path, *flags, *STANDARD.position_flags())[0])
    expected, _ = cast(STANDARD, lambda x, y, z: abs(2 * x + y / 2 - z) / 2.3)
    assert (np.isnan(seen) != np.isnan(expected)).any(-1).sum() <= 2
    assert np.nanmax(abs(seen - expected)) < 0.008


@pytest.mark.parametrize("renderer", ["instanced", "plain", "compute"])
def test_cubes_beyond_a_wall_are_dropped(wavegrid, tmp_path, renderer):
    flags = ["-r", 20, "--renderer", renderer, *STANDARD.flags(), "--color", "white"]
    cut, _ = draw(wavegrid, tmp_path, "-e", "z = 2.1x", *flags)
    holed, _ = draw(wavegrid, tmp_path, "-e", r"z = 2.1x \{abs(2.1x) < 1\}", *flags)
    assert cut[..., 3].any() and (cut == holed).all()


@pytest.mark.parametrize("renderer", ["instanced", "compute"])
def test_what_is_cut_off_casts_no_shadow(wavegrid, tmp_path, renderer):
    floor = ["--style", "surface", "--renderer", renderer, "-r", 8, "--color", "white", "--add", "z = -0.9 + 0x y"]
    view = [*STANDARD.flags(), "--shadows", "on"]
    alone, _ = draw(wavegrid, tmp_path, *floor, *view)
    assert (draw(wavegrid, tmp_path, *floor, "--add", "z = 1.1 + 0x y", *view)[0] == alone).all()


@pytest.mark.parametrize("renderer", ["instanced", "compute"])
def test_objects_hide_each_other(wavegrid, tmp_path, renderer):
    plane = ["--add", "z = x/2", "--style", "surface", "--sampling", "ends", "-r", 4, "--renderer", renderer]
    objects = ["--add", BALL, *plane, "--add", "x^2 + 0y + z^2 = 0.04"]
    seen = positions(STANDARD, draw(wavegrid, tmp_path, *STANDARD.position_flags(), *objects)[0])
    expected, _ = cast(
        STANDARD, lambda x, y, z: np.min([sphere(0.5)(x, y, z), abs(x / 2 - z) / 1.2, abs(np.hypot(x, z) - 0.2)], 0)
    )
    assert ((np.isnan(seen) != np.isnan(expected)) | (abs(seen - expected) > 0.008)).any(-1).sum() <= 2


@pytest.mark.parametrize("style", [["surface"], ["cubes", "-r", 100], ["cubes", "-r", 1000]])
def test_a_ball_casts_its_shadow(wavegrid, tmp_path, style):
    view = View(eye=(0.1, -0.2, 5))
    objects = ["--add", "x^2 + y^2 + z^2 = 0.09", "--style", *style, "--add", "z + 0x y = -0.9"]
    picture, _ = draw(wavegrid, tmp_path, *view.flags(), "--shadows", "on", "--color", "white", *objects)
    points, _ = cast(view, lambda x, y, z: np.minimum(sphere(0.4)(x, y, z), abs(z + 0.9)))
    from_axis = np.linalg.norm(np.cross(points, np.array([-1, -1, 2]) / 6**0.5), axis=-1)
    on_floor = points[..., 2] < -0.89
    lit, shaded = (picture[on_floor & where, 0] for where in (from_axis > 0.36, from_axis < 0.26))
    assert shaded.size > 20 and shaded.max() < lit.min() - 50


# ---- Bounded work ----

# It is the ball, but its bounds are loose on any stretch longer than a wave.
LOOSE = "x^2 + y^2 + z^2 - 0.25 + sin(3000x)^2 + cos(3000x)^2 - 1 = 0"


@pytest.mark.parametrize("style", [["surface"], ["cubes", "-r", 100000]])
def test_a_formula_that_prunes_badly_is_slow_and_whole(wavegrid, tmp_path, style):
    view = View(size=(20, 15), fov=20)
    picture, notes = draw(wavegrid, tmp_path, "-e", LOOSE, "--style", *style, *view.position_flags())
    expected, _ = cast(view, sphere(0.5))
    seen = positions(view, picture)
    assert (np.isnan(seen) == np.isnan(expected)).all() and np.nanmax(abs(seen - expected)) < 0.008
    assert notes.count("this is slow") == 1 or DEVICE != "llvmpipe", "a GPU takes so small a picture in its stride"


def test_memory_does_not_grow_with_the_resolution(wavegrid):
    def memory(count):
        result = wavegrid("bench", "-e", BALL, "--style", "cubes", "-r", count, *TINY, "--frames", 2, "--json")
        return json.loads(result.stdout)["device_memory_bytes"]

    assert memory(257) == memory(1048576) < 1 << 20


# ---- Commands that do not draw ----

HARD = [
    "(x^2+y^2+z^2-0.49)^2 = 0",
    "1/(x^2+y^2+z^2-0.25) = 4",
    "floor(2z) + x y = 0.5",
    "sqrt(0.64-x^2-y^2) > z",
    "abs(hypot(x,y,z)-0.8) = 0.002",
    "x^100+y^100+z^100 = 3^100",
]


@pytest.mark.parametrize("formula", HARD)
def test_hard_surfaces_validate(wavegrid, formula):
    report = json.loads(wavegrid("validate", "-e", formula, "-r", 20, "--json").stdout)
    assert report["passed"] and report["points"] == 21**3
    assert report["rays"]["count"] == 1024 and report["rays"]["hits"] > 100 and report["rays"]["undecided"] == 0


def test_validation_can_fail(wavegrid):
    assert "FAILED" in wavegrid("validate", "-e", BALL, "-r", 21, "--tolerance", 1e-12, status=1).stdout
    # Every value underflows on the GPU. That is within the tolerance, but the roots are gone.
    report = json.loads(wavegrid("validate", "-e", "exp(-200 - x^2) (x + y + z) = 0", "--json", status=1).stdout)
    assert report["wrong"] == 0 and report["rays"]["wrong"] > 100


def test_explain_shows_the_equation_and_its_code(wavegrid):
    assert "bool implicit_value(vec3 point" in wavegrid("-e", BALL, "--explain").stdout


def test_validation_aims_at_a_surface_that_random_rays_miss(wavegrid):
    box = [f"--{axis}-range=-5:5" for axis in "xyz"]
    report = json.loads(wavegrid("validate", "-e", "x^2 + y^2 + z^2 = 0.0001", *box, "-r4", "--json").stdout)
    assert report["passed"] and report["rays"]["hits"] > 1000
    assert "No root was compared" in wavegrid("validate", "-e", "x^2 + y^2 + z^2 = 99", *box, "-r4").stdout

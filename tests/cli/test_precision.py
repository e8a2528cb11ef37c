"""Offset, tiny and huge surfaces look as plain ones do, and nothing that floats get wrong passes in silence."""

import json
import random

import numpy as np
import pytest
from PIL import Image

SWITCH = "evaluated in doubles on the GPU"
WARNING = "let it switch to doubles (--evaluate auto)"
# With these, a picture depends on a surface's shape alone, and not on its place or its size.
LOOK = ["--size", "96x72", "--samples", 1, "--aspect", "fit", "--color", "viridis", "--shadows", "off", "-r", 40]
SHEET = ["--style", "surface"]
DESCENT = ["--source", "descent", "-r", 300]  # up to 256 it takes no bounds


def ranges(u, v=None):
    return ["--u-range", u, "--v-range", v or u]


@pytest.fixture
def draw(wavegrid, tmp_path):
    """Gives the picture and the notes."""

    def run(formula, *flags):
        notes = wavegrid("render", *LOOK, "-e", formula, *flags, "-o", "picture.png").stderr
        return np.asarray(Image.open(tmp_path / "picture.png").convert("RGB"), int), notes

    return run


def assert_alike(picture, plain, share=0.02):
    drawn = (plain != plain[0, 0]).any(axis=2).sum()
    assert drawn > 300
    assert (np.abs(picture - plain).max(axis=2) > 12).sum() <= share * drawn


# Each plain twin is the same shape by algebra, and is scaled by a power of two, as the box is rounded by those.
@pytest.mark.parametrize(
    "formula, flags, twin, twin_flags, switches",
    [
        ("1 - cos(hypot(x, y))", ranges("-2^-12:2^-12"), "(x^2 + y^2)/2", [], True),
        ("ln(1 + x y)", [*ranges("0:2^-13"), *SHEET], "x y", [*ranges("0:1"), *SHEET], True),
        ("20 + 2^-23 x y", [], "x y", [], True),
        ("50 + 2^-17 sin(3x) cos(2y)", SHEET, "sin(3x) cos(2y)", SHEET, True),
        ("cos(3y)", ["--u-range", "2e8:2e8+2", "--evaluate", "gpu"], "cos(3y)", [], False),
        (
            "sin(6x) cos(6y)/5",
            [*ranges("250000:250001"), *SHEET, "--evaluate", "cpu"],
            f"sin(6x + {1.5e6 % (2 * np.pi)!r}) cos(6y + {1.5e6 % (2 * np.pi)!r})/5",
            [*ranges("0:1"), *SHEET],
            False,
        ),
        ("20 + 2^-23 sum((x y)^k, k, 1, n)", ["--param", "n=2"], "x y + (x y)^2", [], True),
        ("2^103 x y", [], "x y", [], False),
        ("2^200 x y", [], "x y", [], True),
        ("2^-63 x y", [], "x y", [], False),
        ("(2^30 + u, 2^30 + v, u v)", ranges("0:1"), "(u, v, u v)", ranges("0:1"), True),
    ],
)
def test_a_hard_surface_looks_like_its_plain_twin(draw, formula, flags, twin, twin_flags, switches):
    picture, notes = draw(formula, *flags)
    plain, plain_notes = draw(twin, *twin_flags)
    assert_alike(picture, plain)
    assert plain_notes == "" and notes.count(SWITCH) == notes.count("\n") == switches


WAYS = [
    ["--renderer", "instanced", "--shadows", "on"],
    ["--renderer", "plain", *SHEET],
    ["--renderer", "compute", "--source", "stored", "--evaluate", "cpu"],
    ["--renderer", "compute", "--source", "fused", *SHEET, "--shadows", "on"],
    ["--renderer", "compute", *DESCENT],
    ["--renderer", "instanced", *SHEET, "--evaluate", "cpu"],
]


def random_frame(rng):
    """A scale and a shift from 1e-6 to 1e9. Doubles hold the two together to six digits."""
    scale = 2.0 ** rng.randint(-20, 30)
    shift = rng.choice([-1, 1]) * round(min(10 ** rng.uniform(-6, 9) / scale, 1e9) / 64) * 64 * scale
    return scale, shift


def moved(u, v, z):
    """sin(3x) cos(2y) + x/2, with each axis in its own frame."""
    x, y = (f"(({name} - {shift!r})/{scale!r})" for name, (scale, shift) in zip("xy", (u, v)))
    spans = (f"{shift - scale!r}:{shift + scale!r}" for scale, shift in (u, v))
    return f"z = {z[1]!r} + {z[0]!r} (sin(3{x}) cos(2{y}) + {x}/2)", *ranges(*spans)


PLAIN = moved((1, 0), (1, 0), (1, 0))


@pytest.mark.parametrize("seed, way", enumerate(WAYS))
def test_scaling_and_shifting_leave_the_picture_as_it_is(draw, seed, way):
    rng = random.Random(seed)
    plain, _ = draw(*PLAIN, *way)
    for _ in range(3):
        assert_alike(draw(*moved(*(random_frame(rng) for _ in "uvz")), *way)[0], plain)


@pytest.mark.parametrize("way", [["--evaluate", "readback"], ["--evaluate", "gpu", *DESCENT, *SHEET]])
def test_floats_take_any_scale(draw, way):
    picture, notes = draw(*moved((2.0**-70, 0), (2.0**80, 0), (2.0**-90, 0)), *way)
    assert_alike(picture, draw(*PLAIN, *way)[0])
    assert notes == ""


@pytest.mark.parametrize("evaluation", ["auto", "cpu"])
def test_a_sheet_far_from_the_origin_still_reaches_its_rim(draw, evaluation):
    coarse = [*SHEET, "-r", 12]
    plain, _ = draw("sqrt(0.64 - x^2 - y^2)", *coarse)
    far = ["--u-range", "2^30-1:2^30+1", "--evaluate", evaluation]
    assert_alike(draw("2^20 + sqrt(0.64 - (x - 2^30)^2 - y^2)/2^10", *coarse, *far)[0], plain)


def test_a_colour_formula_sees_true_coordinates(draw):
    plain, _ = draw("x y", *ranges("0:1"), "--color", "(x, v, z)")
    far = [*ranges("2e8:2e8+1", "0:1"), "--color", "(x - 2e8, v, (z - 50) 2^20)"]
    assert_alike(draw("50 + (x - 2e8) y/2^20", *far)[0], plain)
    assert_alike(draw("x y", *ranges("0:2^-30"), "--color", "(2^30 x, 2^30 v, 2^60 z)")[0], plain)


def test_objects_far_from_the_origin_meet_where_plain_ones_do(draw):
    def scene(height, scale):
        walls = ["--z-range", f"{height} - {scale}/2:{height} + {scale}/2"]
        return draw(f"z = {height} + {scale} x y", "--add", f"z = {height} + {scale}/4", "--color", "red", *walls)[0]

    assert_alike(scene(4096, 2**-16), scene(0, 1))


@pytest.mark.parametrize("evaluation", ["gpu", "readback"])
def test_floats_that_were_asked_for_only_warn(draw, evaluation):
    picture, notes = draw("20 + 2^-23 x y", "--evaluate", evaluation)
    assert notes.count(WARNING) == notes.count("\n") == 1
    with pytest.raises(AssertionError):
        assert_alike(picture, draw("x y")[0])


@pytest.mark.parametrize(
    "formula",
    ["tan(9x y)", "1/(x - 0.3)", "floor(10x)", "sign(sin(10pi x) sin(10pi y))", "cbrt(x+y-0.1)", "sqrt(0.64-x^2)"],
)
def test_jumps_poles_and_edges_keep_to_floats(wavegrid, formula):
    assert "doubles" not in wavegrid("export", "-e", formula, "-r", 100, "-o", "a.npy").stderr


def test_rounding_is_not_stretched_into_a_shape(draw):
    picture, notes = draw("sin(x)^2 + cos(x)^2 - 1")
    assert_alike(picture, draw("z = 0")[0])
    assert notes == ""


def test_what_doubles_cannot_hold_is_named(draw):
    assert "even doubles cannot" in draw("1e9 + 1e-6 x y")[1]
    assert "even doubles cannot" in draw("x y", "--u-range", "1e9:1e9+1e-6", "--evaluate", "cpu")[1]


def test_a_video_switches_once_for_a_flaw_that_comes_later(wavegrid):
    flags = ["-e", "z = (hypot(x + 2 + 1e6 t, y) - 1e6 t) y", "--duration", 1, "--fps", 3, "-o", "%d.png"]
    assert wavegrid("render", *LOOK, *flags).stderr.count(SWITCH) == 1


def test_export_switches_too(wavegrid, tmp_path):
    flags = ["export", "-e", "1 - cos(hypot(x, y))", *ranges("-3e-4:3e-4"), "-r", 30, "-o", "a.npy"]
    for evaluation, words, is_right in (("auto", SWITCH, True), ("gpu", WARNING, False)):
        assert wavegrid(*flags, "--evaluate", evaluation).stderr.count(words) == 1
        x, y, z = np.load(tmp_path / "a.npy").reshape(-1, 3).astype(float).T
        assert np.allclose(z, (x**2 + y**2) / 2, rtol=1e-6, atol=1e-15) == is_right


def test_a_function_without_doubles_on_the_device_goes_to_the_cpu(draw):
    picture, notes = draw("20 + 2^-23 erf(x y)", "--source", "fused")
    assert_alike(picture, draw("erf(x y)", "--source", "fused")[0])
    assert "in doubles on the CPU" in notes


def test_doubles_on_the_device_must_agree_with_the_reference(draw):
    assert "in doubles on the CPU" in draw("(sin(x + 2e-15) - sin(x))/2e-15", "--u-range", "2:3")[1]


def test_doubles_are_drawn_at_the_resolution_that_they_can_reach(draw):
    picture, notes = draw("20 + 2^-23 x y", "-r", 1048576)
    assert_alike(picture, draw("x y", "-r", 8192)[0], share=0.1)
    assert "at resolution 8,192" in notes


def test_auto_is_left_out_of_a_saved_scene(wavegrid):
    assert "evaluate" not in wavegrid("--explain", "--save-scene", "-").stdout
    assert "evaluate = gpu\n" in wavegrid("--explain", "--save-scene", "-", "--evaluate", "gpu").stdout


# ---- validate ----


def validate(wavegrid, formula, *flags, status):
    args = ["validate", "-r", 50, "-e", formula, *flags]
    return wavegrid(*args, status=status).stdout, json.loads(wavegrid(*args, "--json", status=status).stdout)


def test_what_cannot_be_judged_is_inconclusive(wavegrid):
    text, report = validate(wavegrid, "z = (sin(x+1e-7) - sin(x))/1e-7", "--u-range", "2:3", status=1)
    assert text.startswith("INCONCLUSIVE") and "at point" not in text
    assert [report[key] for key in ("passed", "inconclusive", "wrong", "ill_conditioned")] == [False, True, 0, 2500]
    assert report["worst"] == {"i": None, "j": None, "gpu": None, "cpu": None}


@pytest.mark.parametrize("edge, status", [(-0.1, 1), (0.1, 0)])
def test_half_the_points_must_be_judged(wavegrid, edge, status):
    formula = f"z = if(y > {edge}, (x + 1e9) - 1e9, x)"
    _, report = validate(wavegrid, formula, "--u-range", "2:3", status=status)
    assert report["inconclusive"] == bool(status) and report["worst"]["j"] <= 25 * (1 + edge)


def test_a_branch_cut_is_ill_conditioned(wavegrid):
    _, report = validate(wavegrid, "z = atan2(sin(5pi x), cos(5pi y))", status=0)
    assert report["ill_conditioned"] > 0


def test_holes_are_no_worst_point(wavegrid):
    assert validate(wavegrid, "sqrt(-2 - x)", status=0)[1]["worst"]["i"] is None


def test_an_error_within_the_tolerance_can_be_visible(wavegrid):
    text, report = validate(wavegrid, "z = 20 + 1e-7 x y", status=0)
    assert "visible in a picture" in text and report["visible"] and report["max_error"] < 1e-7


@pytest.mark.parametrize("flags", [["x y"], ["floor(10x)"], ["cos(3y)", "--u-range", "2e8:2e8+2"]])
def test_an_error_that_no_picture_shows_is_not_called_visible(wavegrid, flags):
    text, report = validate(wavegrid, *flags, status=0)
    assert "visible" not in text and not report["visible"]

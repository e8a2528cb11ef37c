"""A sheet runs up to its rim and to both sides of a jump, and is never broken for being steep."""

import numpy as np
import pytest
from PIL import Image

SIDE = 200
FLAT = ["--style", "surface", "--size", f"{SIDE}x{SIDE}", "--samples", "1", "--lighting", "off", "--aspect", "true",
        "--background", "transparent", "-o", "a.png"]  # fmt: skip
WAYS = [["--renderer", "instanced"], ["--source", "stored"], ["--source", "fused"], ["--source", "descent"],
        ["--source", "descent", "-r", 300], ["--evaluate", "cpu"]]  # fmt: skip
HALF = 1.2


@pytest.fixture
def look(wavegrid, tmp_path):
    """The picture from far along an axis, so that it is all but parallel, with each pixel's right and up."""

    def run(eye, *args, read="a.png"):
        fov = 2 * np.degrees(np.arctan(HALF / 1000))
        wavegrid("render", *FLAT, "--eye", eye, "--target", "0,0,0", "--fov", fov, *args)
        places = (np.arange(SIDE) + 0.5) / SIDE * 2 * HALF - HALF
        return np.asarray(Image.open(tmp_path / read)).astype(int), *np.meshgrid(places, -places)

    return run


def assert_covers(picture, distance, margin):
    """Pixels are drawn where the signed distance is below -margin, and not where it is above margin."""
    drawn = picture[..., 3] > 0
    assert (distance < -margin).sum() > 1000
    assert not (~drawn & (distance < -margin)).any() and not (drawn & (distance > margin)).any()


@pytest.mark.parametrize("way", WAYS, ids=lambda way: way[1])
def test_a_restriction_has_smooth_rims(look, way):
    # A cell is 0.08 across, and its chord is within 0.005 of the inner circle.
    picture, x, y = look("0,0,1000", "-e", r"z = x y \{0.16 < x^2+y^2 < 0.81\}", "-r", 25, *way)
    assert_covers(picture, abs(np.hypot(x, y) - 0.65) - 0.25, 0.008)


def test_a_rim_is_followed_as_it_moves(look, tmp_path):
    _, x, y = look("0,0,1000", "-e", r"z = 0 \{(x - t/2)^2 + y^2 < 0.2\}", "-r", 40, "--fps", 1, "--duration", 2,
                   "-o", "%d.png", read="1.png")  # fmt: skip
    for second in 0, 1:
        picture = np.asarray(Image.open(tmp_path / f"{second}.png"))
        assert_covers(picture, np.hypot(x - second / 2, y) - 0.2**0.5, 0.008)


@pytest.mark.parametrize("args", [["-r", 60], ["-r", 300], ["-r", 3000]], ids=str)
def test_a_hemisphere_comes_down_to_its_floor(look, args):
    picture, x, z = look("0,-1000,0", "-e", "sqrt(0.64-x^2-y^2)", *args)
    assert_covers(picture, np.maximum(np.hypot(x, z) - 0.8, -z), 0.008)


@pytest.mark.parametrize("way", WAYS[:3], ids=lambda way: way[1])
def test_both_sides_reach_a_jump_and_nothing_bridges_it(look, way):
    step = ["-e", "z = x + 2y > 0.1 ? 0.5 : -0.5", "-r", 15, "--sampling", "ends", "--color", "(z + 0.5, 0, 0)", *way]
    picture, x, y = look("0,0,1000", *step)
    inside, across = np.maximum(abs(x), abs(y)) < 0.99, x + 2 * y - 0.1
    assert (picture[inside & (across > 0.01)] == (255, 0, 0, 255)).all()
    assert (picture[inside & (across < -0.01)] == (0, 0, 0, 255)).all()
    picture, _, z = look("0,-1000,0", *step)
    assert not picture[abs(z) < 0.49, 3].any()


def test_a_pole_is_not_bridged(look):
    picture, x, z = look("0,-1000,0", "-e", "z = 0.1/(x - 0.013) + y/4", "-r", 100)
    assert picture[..., 3].any() and not picture[(abs(x - 0.013) < 0.03) & (abs(z) < 1), 3].any()


@pytest.mark.parametrize("way", WAYS[:3], ids=lambda way: way[1])
def test_steep_is_not_broken(look, way):
    cube = "p(w) = sign(w) abs(w)^0.2; (p(cos v) p(cos u), p(cos v) p(sin u), p(sin v))"
    picture, x, z = look("0,-1000,0", "-e", cube, "--u-range", "-pi:pi", "--v-range", "-pi/2:pi/2", "-r", 64, *way)
    assert_covers(picture, (x**10 + z**10) ** 0.1 - 1, 0.02)
    picture, y, z = look("1000,0,0", "-e", "z = cbrt(x - 0.005)", "--sampling", "ends", *way)
    assert_covers(picture, np.maximum(abs(y), abs(z)) - 1, 0.01)


@pytest.mark.parametrize("extra", [[], ["--v-range", "0:0"]], ids=str)
def test_a_curve_is_drawn_though_a_sheet_is_asked_for(look, extra):
    picture, x, y = look("0,0,1000", "-e", "(cos u, sin u, u/5)", "--u-range", "0:2pi", *extra)
    drawn, off = picture[..., 3] > 0, abs(np.hypot(x, y) - 1)
    assert drawn[off < 0.005].mean() > 0.95 and not drawn[off > 0.04].any()


def test_a_polar_height_fills_a_box_that_is_off_its_centre(look):
    picture, x, y = look("0,0,1000", "-e", "z = r/9", "--x-range", "0.2:1", "--y-range", "-1:-0.2", "-r", 60)
    assert_covers(picture, np.maximum(abs(x - 0.6), abs(y + 0.6)) - 0.4, 0.008)

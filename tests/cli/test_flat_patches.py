"""The descent's flat patches: within 1/16 of a pixel of the true sheet, with no cracks, and with true shadows."""

import numpy as np
import pytest
from ray_cast import View, read

SIDE = 160
PIXEL = 2 / SIDE
ALLOWED = PIXEL / 16
FINE = ["-r", 1048576, "--source", "descent"]
SHEET = [*FINE, "--style", "surface", "--sampling", "ends", "--aspect", "true"]
PLAIN = ["--lighting", "off", "--samples", 1, "--shadows", "off", "--background", "transparent"]
FROM_ABOVE = ["--size", f"{SIDE}x{SIDE}", "--eye", "0,0,1", "--target", "0,0,0", "--fov", 90,
              "--projection", "orthographic"]  # fmt: skip
X, Y = np.meshgrid((np.arange(SIDE) + 0.5) * PIXEL - 1, 1 - (np.arange(SIDE) + 0.5) * PIXEL)
RADIUS = np.hypot(X, Y)
U, V = 0.8 * X + 0.6 * Y, 0.8 * Y - 0.6 * X

# Red and green rise from 0 to 1 over four pixels of x and y, and fall again. Blue is the height.
RAMP = 4 * PIXEL
PLACE_AS_COLOUR = f"(abs(mod(x/{RAMP}, 2) - 1), abs(mod(y/{RAMP}, 2) - 1), z/2 + 0.5)"
TURN = ["--u-range", "0:2pi", "--v-range", "0:2pi"]
BALL = ["(0.9cos(u) sin(v), 0.9sin(u) sin(v), 0.9cos(v))", "--u-range", "0:2pi", "--v-range", "0:pi"]


def root(value):
    return np.sqrt(np.maximum(value, 0))


# Each has its flags, how far each pixel's centre lies inside its outline, and its height there.
SHEETS = {
    "ball": (BALL, 0.9 - RADIUS, root(0.81 - RADIUS**2)),
    "ring": (
        ["((0.6 + 0.3cos(v)) cos(u), (0.6 + 0.3cos(v)) sin(u), 0.3sin(v))", *TURN],
        0.3 - abs(RADIUS - 0.6),
        root(0.09 - (RADIUS - 0.6) ** 2),
    ),
    "rim": (["z = sqrt(0.81 - x^2 - y^2)"], 0.9 - RADIUS, root(0.81 - RADIUS**2)),
    "border": (
        ["(0.8u - 0.6v, 0.6u + 0.8v, sin(9u) cos(5v)/4)", "--u-range", "-0.683:0.683", "--v-range", "-0.61:0.61"],
        np.minimum(0.683 - abs(U), 0.61 - abs(V)),
        np.sin(9 * U) * np.cos(5 * V) / 4,
    ),
}


@pytest.fixture
def picture(wavegrid, tmp_path):
    def render(*flags):
        wavegrid("render", *flags, "-o", "a.png")
        return read(tmp_path / "a.png").astype(float)

    return render


def assert_covers(found, inside, allowed):
    covered = found[..., 3] > 0
    assert ((abs(inside) > allowed) & (abs(inside) < 3 * allowed)).sum() > 20
    assert covered[inside > allowed].all()
    assert not covered[inside < -allowed].any()


@pytest.mark.parametrize("name", SHEETS)
def test_each_pixel_shows_a_point_within_a_sixteenth_of_its_centre(picture, name):
    flags, inside, height = SHEETS[name]
    found = picture("-e", *flags, *SHEET, *PLAIN, *FROM_ABOVE, "--color", PLACE_AS_COLOUR)
    assert_covers(found, inside, ALLOWED)
    for channel, place in enumerate([X, Y]):
        error = abs(found[..., channel] - 255 * abs(np.mod(place / RAMP, 2) - 1))
        assert error[found[..., 3] > 0].max() <= 255 * ALLOWED / RAMP + 1
    assert abs(found[..., 2] - 255 * (height / 2 + 0.5))[inside > PIXEL].max() < 2


def test_an_outline_in_perspective_is_as_true(picture):
    view = View(eye=(1.1, -1.5, 0.9), target=(0.1, 0.2, 0), fov=70, size=(200, 160))
    camera = ["--eye", "1.1,-1.5,0.9", "--target", "0.1,0.2,0", "--fov", 70, "--size", "200x160"]
    distance = np.linalg.norm(view.eye)
    from_centre = np.arccos(view.rays() @ -np.array(view.eye) / distance)
    largest_pixel = 2 * np.tan(np.radians(35)) / 160
    found = picture("-e", *BALL, *SHEET, *PLAIN, *camera)
    assert_covers(found, np.arcsin(0.9 / distance) - from_centre, largest_pixel / 16)


def rms(first, second):
    return np.sqrt(np.mean((first - second)[..., :3] ** 2)) / 255


def test_a_sheet_looks_as_the_exact_one_does(picture):
    scene = ["-f", "trefoil-knot", *FINE, "--size", "128x96", "--samples", 4]
    exact = picture(*scene, "--exact", "on")
    assert 0 < rms(picture(*scene), exact) < 0.01


# Light passes between the cubes of both, so their shadows are pale, and a solid shadow would be wrong. The
# smallest picture that has such patches is the noisiest.
@pytest.mark.parametrize(("function", "size"), [("sphere", "768x768"), ("torus", "640x640")])
def test_the_shadows_of_cubes_are_within_one_percent(picture, function, size):
    scene = ["-f", function, *FINE, "--size", size, "--samples", 1]
    exact, found = picture(*scene, "--exact", "on"), picture(*scene)
    assert 0 < rms(found, exact) < min(0.01, rms(picture(*scene, "--shadows", "off"), exact) / 3)


NOISIER = {
    "small": ["-f", "sphere", "--color", "ffffff", "--size", "512x512"],
    "bright": ["-f", "sphere", "--color", "ffffff", "--size", "1600x1024"],
    "close-up": ["-f", "torus", "--eye", "-0.3,0.9,1.1", "--target", "0,0,0.6", "--size", "640x640"],
}


@pytest.mark.parametrize("name", NOISIER)
def test_so_are_those_where_noise_shows_more(picture, name):
    scene = [*NOISIER[name], *FINE, "--samples", 1]
    assert rms(picture(*scene), picture(*scene, "--exact", "on")) < 0.01

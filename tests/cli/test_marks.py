"""Curves, points, arrows and fields, against geometry worked out here."""

import json

import numpy as np
import pytest
from PIL import Image

SIDE = 200
HALF = 1.25
SCALE = SIDE / (2 * HALF)
PLAIN = ["--size", f"{SIDE}x{SIDE}", "--samples", "1", "--lighting", "off", "--aspect", "true", "--background",
         "transparent", "-o", "a.png"]  # fmt: skip
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)

# Each pixel's x and y, seen from above.
X, Y = np.meshgrid((np.arange(SIDE) + 0.5) / SCALE - HALF, HALF - (np.arange(SIDE) + 0.5) / SCALE)


@pytest.fixture
def from_above(wavegrid, tmp_path):
    def run(*args, middle=(0, 0), projection="orthographic", distance=10):
        x, y = middle
        camera = ["--eye", f"{x},{y},{distance}", "--target", f"{x},{y},0", "--projection", projection]
        wavegrid("render", *PLAIN, *camera, "--fov", 2 * np.degrees(np.arctan(HALF / distance)), *args)
        return np.asarray(Image.open(tmp_path / "a.png").convert("RGBA")).astype(int)

    return run


@pytest.fixture
def rows(wavegrid, tmp_path):
    def run(*args):
        wavegrid("export", *args, "-o", "a.npy")
        return np.load(tmp_path / "a.npy")

    return run


def has(picture, color):
    return (picture[..., :3] == color).all(axis=-1) & (picture[..., 3] == 255)


def pixels_from(x, y):
    """Each pixel's distance from the nearest of these points, in pixels."""
    nearest = np.full(X.shape, np.inf)
    for px, py in zip(np.ravel(x), np.ravel(y)):
        nearest = np.minimum(nearest, np.hypot(X - px, Y - py))
    return nearest * SCALE


def assert_within(drawn, distance, radius, margin=0.15):
    assert (distance < radius - margin).sum() > 20
    assert drawn[distance < radius - margin].all() and not drawn[distance > radius + margin].any()


def assert_arrow(drawn, tail, tip, width):
    """A shaft of that width from the tail, and a wider head that narrows to the tip."""
    tail, tip = np.asarray(tail, float), np.asarray(tip, float)
    size = np.linalg.norm(tip - tail)
    ex, ey = (tip - tail) / size
    along = ((X - tail[0]) * ex + (Y - tail[1]) * ey) * SCALE
    across = abs((Y - tail[1]) * ex - (X - tail[0]) * ey) * SCALE
    size *= SCALE
    shaft = (along > 0) & (along < size / 2) & (across < 3 * width)
    assert_within(drawn[shaft], across[shaft], width / 2)
    assert -width / 2 - 0.1 < along[drawn].min() and size - 2.5 < along[drawn].max() < size + 0.1
    assert across[drawn].max() > width and along[drawn][across[drawn].argmax()] > size / 2
    assert (across[drawn] < (size - along[drawn]) / 2 + 0.1).all()


HELIX = ["--define", "r(t) = <cos t, sin t, t/5>"]


@pytest.mark.parametrize("evaluate", ["gpu", "cpu"])
def test_a_helix_with_its_point_and_tangent(from_above, evaluate):
    time, a = 2.2, 0.9
    picture = from_above(*HELIX, "--evaluate", evaluate, "--param", f"a={a}", "-t", time,
                         "--add", "0.6 r(u) - (0, 0, 3)", "--u-range", "0:2pi", "--width", 7, "--color", "red",
                         "--add", "0.3 r(t)", "--width", 15, "--color", "blue",
                         "--add", "P = 0.9 r(t); vector(P, P + a r'(t))", "--width", 4, "--color", "lime")  # fmt: skip
    place, tangent = np.array([np.cos(time), np.sin(time)]), np.array([-np.sin(time), np.cos(time)])
    assert_within(has(picture, RED), abs(np.hypot(X, Y) - 0.6) * SCALE, 3.5)
    assert_within(has(picture, BLUE), pixels_from(*0.3 * place), 7.5)
    assert_arrow(has(picture, GREEN), 0.9 * place, 0.9 * place + a * tangent, 4)


def test_a_steep_arrow_shows_its_whole_cone(from_above):
    # At a width of 8, the head is 32 pixels long and 11.52 in radius.
    arrows = {RED: ((-0.7, 0, -1), (0.2, 0, 1.5)), BLUE: ((0.4, 0, 1), (0.5, 0, -1.5))}
    picture = from_above("--width", 8, *(word for (color, (tail, step)) in arrows.items() for word in
                         ["--add", f"vector({tail}, {tail} + {step})", "--color", "#%02x%02x%02x" % color]))  # fmt: skip
    for color, (tail, step) in arrows.items():
        size = np.linalg.norm(step) * SCALE
        slope, tilt = step[0] * SCALE / size, abs(step[2]) * SCALE / size
        along, across = (X - tail[0]) * SCALE, Y * SCALE
        distance = np.hypot(along - np.clip(along, 0, (size - 32) * slope), across) - 4
        for back in np.linspace(0, 32, 100):
            distance = np.minimum(distance, np.hypot((along - (size - back) * slope) / tilt, across) - 0.36 * back)
        assert_within(has(picture, color), distance, 0)


def test_width_is_the_same_near_and_far_and_behind_the_eye(from_above):
    # From 3 above, (0.3, 0, z) is seen at x = 0.9 / (3 - z). The line passes the eye.
    picture = from_above("-e", "(0.3, 0, u)", "--u-range", "-6:8", "--width", 10, projection="perspective", distance=3)
    assert_within(picture[..., 3] > 0, np.hypot(np.minimum(X - 0.1, 0), Y) * SCALE, 5)


def test_marks_hide_each_other_and_sheets_by_depth(from_above):
    for renderer in "instanced", "compute":
        picture = from_above("--width", 8, "--add", "(u, 0, u)", "--color", "red", "--add", "(0.7, 0, 1)", "--color", "lime",
                             "--add", "z = 0", "--style", "surface", "-r", 4, "--renderer", renderer, "--color", "blue")  # fmt: skip
        line = abs(Y) * SCALE < 3
        ball = pixels_from(0.7, 0)
        assert has(picture, RED)[line & (X > 0.03) & (X < 1) & (ball > 4.2)].all()
        assert has(picture, BLUE)[line & (X > -0.98) & (X < -0.1)].all()
        assert_within(has(picture, GREEN), ball, 4)


def test_a_curve_is_cut_at_walls_and_open_at_jumps_and_holes(from_above):
    picture = from_above("--width", 4, "--x-range", "-0.9:1.1", "--u-range", "-2:2",
                         "--add", "(u, floor(u - 0.3001)/4 - 0.3, 0)", "--color", "red",
                         "--add", "(u, sqrt(0.36 - u^2) + 0.3, 0)", "--color", "blue",
                         "--add", "vector((0, 1.1, 0), (3, 1.1, 0))", "--color", "lime",
                         "--add", "(1.2, 0, 0)", "--color", "lime")  # fmt: skip
    u = np.linspace(-0.9, 1.1, 800)
    assert_within(has(picture, RED), pixels_from(u, np.floor(u - 0.3001) / 4 - 0.3), 2, 0.3)
    angle = np.linspace(0, np.pi, 400)
    assert_within(has(picture, BLUE), pixels_from(0.6 * np.cos(angle), 0.6 * np.sin(angle) + 0.3), 2, 0.3)
    assert_within(has(picture, GREEN), pixels_from(np.linspace(0, 1.1, 300), np.full(300, 1.1)), 2)


def test_a_fields_arrows_point_along_its_vectors(from_above):
    picture = from_above("--define", "f(x, y) = x^2 - y^2 + x y + 3x", "-e", "grad(f)", "-r", 3, "--width", 2,
                         "--x-range", "-1.2:1.2", "--y-range", "-1.2:1.2")  # fmt: skip
    places = [(x, y) for y in (-0.8, 0, 0.8) for x in (-0.8, 0, 0.8)]
    vectors = np.array([(2 * x + y + 3, x - 2 * y) for x, y in places])
    vectors *= 0.9 * 0.8 / np.linalg.norm(vectors, axis=1).max()
    checked = 0
    for place, vector in zip(np.array(places), vectors):
        cell = (abs(X - place[0]) < 0.4) & (abs(Y - place[1]) < 0.4)
        if np.linalg.norm(vector) * SCALE > 25:
            assert_arrow((picture[..., 3] > 0) & cell, place - vector / 2, place + vector / 2, 2)
            checked += 1
    assert checked >= 6


def test_colours_follow_the_curve_and_see_through_marks_are_one_layer(from_above):
    picture = from_above("--background", "black", "--width", 12,
                         "--add", "(0.5 cos u, 0.5 sin u, 0)", "--u-range", "0:2pi", "--color", "white", "--opacity", 0.4,
                         "--add", "vector((-1, 1, 0), (1, 1, 0))", "--color", "white", "--opacity", 0.4,
                         "--add", "(u, -1, 0)", "--color", "((u + 1)/2, 0, (1 - x)/2)")  # fmt: skip
    level = 255 * (1.055 * 0.4 ** (1 / 2.4) - 0.055)
    ring = abs(np.hypot(X, Y) - 0.5) * SCALE < 5.5
    assert abs(picture[ring][:, :3] - level).max() < 1.5
    arrow = (Y > 0.7) & (picture[..., 0] > 0)
    assert arrow.sum() > 1500 and abs(picture[arrow][:, :3] - level).max() < 1.5
    line = (abs(Y + 1) * SCALE < 5) & (abs(X) < 1)
    assert abs(picture[line][:, 0] - 255 * (X[line] + 1) / 2).max() < 1.5
    assert abs(picture[line][:, 2] - 255 * (1 - X[line]) / 2).max() < 1.5


def test_a_ball_casts_its_shadow_along_the_light(from_above):
    picture = from_above("--lighting", "on", "--add", "z = 0", "--style", "surface", "--sampling", "ends", "--color", "white",
                         "--add", "(-0.3, -0.2, 1)", "--width", 24, "--color", "red")  # fmt: skip
    # The light is at (-1, -1, 2).
    shade = (picture[..., 1] < 0.8 * np.median(picture[100, 30:60, 1])) & (picture[..., 1] == picture[..., 0])
    shade &= (abs(X) < 0.95) & (abs(Y) < 0.95)
    assert np.allclose([X[shade].mean(), Y[shade].mean()], [0.2, 0.3], atol=0.02)
    assert 0.7 < shade.sum() / (np.pi * 12**2 * np.sqrt(6) / 2) < 1.3


def test_marks_keep_their_shape_where_floats_fail(from_above):
    far = from_above("-e", "(1e8 + 0.6 cos u, 0.6 sin u, 0)", "--u-range", "0:2pi", "--width", 6, middle=(1e8, 0))
    assert_within(far[..., 3] > 0, abs(np.hypot(X, Y) - 0.6) * SCALE, 3)
    lost = from_above("-e", "(exp(100 + u)/exp(100 + 0u) - 1.5, 0, 0)", "--u-range", "0:0.9", "--width", 6)
    assert_within(lost[..., 3] > 0, pixels_from(np.linspace(-0.5, np.exp(0.9) - 1.5, 400), np.zeros(400)), 3)


def test_a_lone_curve_keeps_its_cubes_and_its_square_export(from_above, rows):
    picture = from_above("-e", "(u, 0, 0)", "-r", 4, "--sampling", "center")
    assert_within(picture[..., 3] > 0, np.maximum(abs(X) - 0.75, abs(Y)) * SCALE, 0.25 * SCALE)
    assert rows("-e", "r(t) = (cos t, sin t, t)", "-r", 5, "--width", 3).shape == (5, 5, 3)


def test_a_lone_ball_stands_in_a_box_of_axes(wavegrid, tmp_path):
    wavegrid("plot", "(1, 2, 3)", "--size", "320x240", "--samples", 1, "-o", "a.png")
    inked = (np.asarray(Image.open(tmp_path / "a.png").convert("RGB")) < 230).any(axis=-1)
    assert inked.any(axis=1).sum() > 150


def test_exports_of_curves_points_and_arrows(rows, wavegrid):
    t = np.linspace(0, 3, 7)
    helix = np.stack([np.cos(t), np.sin(t), t / 5], axis=1)
    ends = ["-r", 7, "--u-range", "0:3", "--sampling", "ends"]
    assert np.allclose(rows("-e", "(cos t, sin t, t/5)", "--kind", "curve", *ends), helix)
    assert np.allclose(rows("-e", "r(t) = <cos t, sin t, t/5>", "--kind", "point", "-t", 3), helix[-1:])
    tangents = np.stack([-np.sin(t), np.cos(t), np.full(7, 0.2)], axis=1)
    assert np.allclose(rows(*HELIX, "-e", "vector(r(u), r(u) + r'(u))", *ends[:4]), np.hstack([helix, tangents]))
    assert (
        wavegrid("export", "-e", "vector((1, 2), (3, 5, t))", "-t", 4, "-o", "-").stdout
        == "x,y,z,dx,dy,dz\n1,2,0,2,3,4\n"
    )
    for spelling in ["vector(1, 2, 3)"], ["vector((1, 2, 3))"], ["(1, 2, 3)", "--kind", "arrow"]:
        assert rows("-e", *spelling).tolist() == [[0, 0, 0, 1, 2, 3]]


def centres(low, high, count):
    return low + (np.arange(count) + 0.5) * (high - low) / count


@pytest.mark.parametrize("formula", ["(-y, x, 0)", "F(x, y, z) = <-y, x, 0>", "cross((0, 0, 1), (x, y, z))",
                                     "F(x, y, z) = (-y, x, 0z)"])  # fmt: skip
def test_a_field_fills_its_box_with_nine_arrows_a_side(rows, formula):
    z, y, x = np.meshgrid(centres(0, 3, 9), centres(-1, 1, 9), centres(2, 4, 9), indexing="ij")
    expected = np.stack([x, y, z, -y, x, 0 * z], axis=-1).reshape(-1, 6)
    assert np.allclose(rows("-e", formula, "--x-range", "2:4", "--z-range", "0:3"), expected, atol=1e-6)


def test_a_plot_gives_arrows_its_ranges(rows):
    assert np.allclose(rows("--defaults", "plot", "-e", "(x, y)")[:9, 0], centres(-5, 5, 9))
    assert np.allclose(rows("--defaults", "plot", "-e", "vector((u, 0), (u, 1))")[:, 0], np.linspace(0, 2 * np.pi, 9))


def test_a_plane_field_lies_under_the_surface_and_spans_it(from_above):
    # From the front, x runs right and z up. The saddle spans -1 to 1 in x and z.
    picture = from_above("--define", "f(x, y) = x^2 - y^2", "--add", "z = f(x, y)", "-r", 8, "--opacity", 0,
                         "--add", "(1, 0x)", "--color", "red", "--width", 2, "-r", 2, "--eye", "0,-10,0")  # fmt: skip
    for middle in -0.5, 0.5:
        assert_arrow(has(picture, RED) & (abs(X - middle) < 0.5), (middle - 0.45, -1), (middle + 0.45, -1), 2)


def test_a_plane_field_shows_from_the_top_and_pairs_lie_in_the_plane(from_above):
    picture = from_above("--view", "top", "--add", "z = 3 - x^2 - y^2", "--style", "surface", "--sampling", "ends", "--color", "black",
                         "--add", "(1, 0x)", "--color", "red", "--width", 2, "-r", 1)  # fmt: skip
    half = -X[picture[..., 3] > 0].min() + 0.5 / SCALE  # of the sheet, since the view frames it afresh
    assert_arrow(has(picture, RED), (-0.9 * half, 0), (0.9 * half, 0), 2)
    picture = from_above("--width", 8, "--add", "r(t) = <cos t, sin t>", "--u-range", "0:2pi", "--color", "red",
                         "--add", "(0.5, 0)", "--color", "blue")  # fmt: skip
    assert_within(has(picture, RED), abs(np.hypot(X, Y) - 1) * SCALE, 4)
    assert_within(has(picture, BLUE), pixels_from(0.5, 0), 4)


def test_a_pole_does_not_shrink_a_field_to_nothing(from_above, rows):
    field = ["-e", "(x, y)/norm(x, y)^4", "-r", 15]
    assert np.isnan(rows(*field)).all(axis=1).tolist() == [k == 112 for k in range(225)]
    drawn = from_above(*field, "--width", 2)[..., 3] > 0
    # By the longest vector, the one three cells out would be a third of a pixel long.
    assert drawn[(abs(X - 0.4) < 0.06) & (abs(Y) < 0.06)].sum() >= 2 and not drawn[np.hypot(X, Y) < 0.06].any()


def test_validate_checks_both_ends_of_every_arrow(wavegrid):
    field = ["-e", "(sin(y - t), x z, 1/x)", "-t", 2, "--json"]
    report = json.loads(wavegrid("validate", *field).stdout)
    assert report["passed"] and report["points"] == 2 * 9**3 and report["holes"] == 2 * 9**2
    assert json.loads(wavegrid("validate", *field, "--tolerance", 1e-12, status=1).stdout)["wrong"] > 0


def test_a_saved_field_keeps_its_count_and_bench_counts_its_arrows(wavegrid, rows):
    small = ["--size", "32x32", "--frames", 1, "--json"]
    report = json.loads(wavegrid("bench", "-e", "(-y, x, z)", *small, "--save-scene", "a.ini").stdout)
    assert report["cubes"] == 9**3 and rows("a.ini").shape == (9**3, 6)


@pytest.mark.parametrize(
    "args, words",
    [
        (["(u, v, 0)", "--kind", "curve"], "a curve has one variable"),
        (["(u, 0, 0)", "--kind", "point"], "no variable but the time"),
        (["x + y", "--kind", "field"], "cannot be read as a field"),
        (["(1, 2, 3)", "--kind", "image"], "for data and simulations"),
        (["(-y, x, z)", "-r", 300], "16,777,216 arrows"),
    ],
    ids=str,
)
def test_mistakes_are_named(wavegrid, args, words):
    assert words in wavegrid("render", "-o", "a.png", "-e", *args, status=2).stderr


def test_what_would_be_missed_gets_a_note(wavegrid):
    small = ["render", "--size", "32x32", "--samples", 1, "--shadows", "off", "-o", "a.png"]
    assert "no arrow has any length" in wavegrid(*small, "-e", "vector((1, 1, 1), (1, 1, 1))").stderr
    messages = wavegrid(*small, "--add", "(x, y, x y)", "--add", "0 grad(x y z)", "--contours", 3).stderr
    assert "for a surface, use u and v" in messages and "its vectors are zero" in messages
    assert "--contours is ignored" in messages
    assert "one moving point" in wavegrid("plot", "(cos t, sin t, t)", "-r", 2, "-o", "a.csv").stderr
    assert "for a field, write <...>" in wavegrid("export", "-e", "F(x, y, z) = (-y, x, 0)", "-r", 2, "-o", "-").stderr

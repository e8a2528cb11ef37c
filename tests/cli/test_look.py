"""Colours, blending, lines, clipping and the camera, against arithmetic in NumPy."""

import colorsys

import numpy as np
import pytest
from machine import NO_DRIVER
from mesh_support import Mesh
from ray_cast import View, read, unit

SIDE = 96
EXACT = ["--lighting", "off", "--samples", 1, "--size", f"{SIDE}x{SIDE}"]
# At the target, the picture runs from -1 to 1 each way.
FROM_ABOVE = [*EXACT, "--eye", "0,0,1", "--target", "0,0,0", "--fov", 90, "--projection", "orthographic"]
X, Y = np.meshgrid((np.arange(SIDE) + 0.5) * 2 / SIDE - 1, 1 - (np.arange(SIDE) + 0.5) * 2 / SIDE)
PIXEL = 2 / SIDE

SHEET = ["--style", "surface", "--sampling", "ends"]
RASTER, COMPUTE = ["--renderer", "instanced"], ["--renderer", "compute"]
DESCENT = [*COMPUTE, "--source", "descent"]
BOX = ["--x-range", "-1:1", "--y-range", "-1:1"]

# Matplotlib's colours at 0, 1/4, 1/2, 3/4 and 1.
MAPS = {
    "viridis": ["440154", "3b528b", "21918c", "5cc863", "fde725"],
    "coolwarm": ["3b4cc0", "8db0fe", "dddddd", "f49a7b", "b40426"],
    "twilight": ["e2d9e2", "6275ba", "2f1437", "b25652", "e2d9e2"],
}


def rgb(digits):
    return np.array(list(bytes.fromhex(digits)), float)


def to_linear(colour):
    share = np.asarray(colour) / 255
    return np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)


def to_srgb(light):
    return 255 * np.where(light <= 0.0031308, 12.92 * light, 1.055 * np.maximum(light, 0) ** (1 / 2.4) - 0.055)


@pytest.fixture
def picture(wavegrid, tmp_path):
    def render(*flags):
        wavegrid("render", *flags, "-o", "look.png")
        return read(tmp_path / "look.png")

    return render


def rays_of(view, projection):
    """Where each pixel's ray starts, and its direction."""
    rays = view.rays()
    eye = np.array(view.eye, float)
    if projection == "perspective":
        return np.broadcast_to(eye, rays.shape), rays
    sight = np.subtract(view.target, eye)
    forward = unit(sight)
    at_target = eye + rays * (np.linalg.norm(sight) / (rays @ forward))[..., None]
    return at_target - 100 * forward, np.broadcast_to(forward, rays.shape)


def camera_flags(view, projection):
    eye, target = (",".join(map(str, point)) for point in (view.eye, view.target))
    return [*EXACT, "--eye", eye, "--target", target, "--fov", view.fov, "--projection", projection]


def quadric_hits(start, ray, squares, linear, constant):
    """Both distances to where sum(squares p^2 + linear p) + constant = 0 inside the box. A miss is infinite."""
    a = (ray**2 * squares).sum(-1)
    b = ((2 * start * squares + linear) * ray).sum(-1)
    c = (start**2 * squares + start * linear).sum(-1) + constant
    with np.errstate(all="ignore"):
        q = -(b + np.copysign(np.sqrt(b * b - 4 * a * c), b)) / 2
        roots = np.stack([q / a, c / q])
        inside = (np.abs(start + roots[..., None] * ray)[..., :2] <= 1).all(-1)
    return np.where(inside, roots, np.inf)


def composite(layers, background):
    """`layers` are (distances, colour, opacity). Gives sRGB, and how many layers each pixel meets."""
    depths = np.concatenate([distances for distances, _, _ in layers])
    colours = np.array([to_linear(rgb(colour)) for distances, colour, _ in layers for _ in distances])
    opacities = np.array([opacity for distances, _, opacity in layers for _ in distances])
    light = np.broadcast_to(to_linear(rgb(background)), (*depths.shape[1:], 3))
    for layer in np.argsort(-depths, axis=0):
        met = np.isfinite(np.take_along_axis(depths, layer[None], 0)[0])
        share = (opacities[layer] * met)[..., None]
        light = share * colours[layer] + (1 - share) * light
    return to_srgb(light), np.isfinite(depths).sum(0)


def share_wrong(found, expected, tolerance=2):
    return (np.abs(found[..., :3] - expected).max(-1) > tolerance).mean()


# ---- Colours ----


def test_unlit_colours_are_exact_on_every_kind_of_object(picture):
    strips = [
        (["-e", "z = 0", "--u-range", "-1:-0.6", *SHEET, "--color", "orange"], -0.8, "ffa500"),
        (["--add", "z = 0", "--u-range", "-0.6:-0.3", *SHEET, *COMPUTE, "--color", "#123456"], -0.45, "123456"),
        (["--add", "z = 0", "--u-range", "-0.2:0", "--color", "RebeccaPurple"], -0.1, "663399"),
        (["--add", "z = 0", "--u-range", "0.1:0.3", *COMPUTE, "--color", "teal"], 0.2, "008080"),
        (["--add", "(x-0.6)^2 + y^2 + z^2 = 0.04", "--color", "#010203"], 0.6, "010203"),
    ]
    flags = [flag for own, _, _ in strips for flag in own]
    found = picture("-r", 20, *flags, *FROM_ABOVE, "--samples", 3, "--background", "ivory")
    for _, x, colour in [*strips, (None, 0.95, "fffff0")]:
        assert list(found[SIDE // 2, int((x + 1) / PIXEL)]) == [*rgb(colour), 255]


def test_hsv_is_the_usual_hexagon(picture):
    found = picture("-e", "z = 0", *SHEET, "-r", 2, "--color", "hsv(x, y/2 + 0.5, 0.8)", *FROM_ABOVE)
    expected = np.stack(np.vectorize(colorsys.hsv_to_rgb)(X % 1, Y / 2 + 0.5, 0.8), -1)
    assert share_wrong(found, 255 * expected, 1) == 0


# The flags, and the values that the map's ends must then stand for.
@pytest.mark.parametrize(
    "name, flags, value, ends",
    [
        ("viridis", ["-e", "z = x", *SHEET, "--color-by", "x + 2y"], X + 2 * Y, (-3, 3)),
        ("coolwarm", ["-e", "z = x/2 + 0.25", *SHEET, *COMPUTE, "--color", "coolwarm"], X / 2 + 0.25, (-0.75, 0.75)),
        ("viridis", ["-e", "z = y/2 + 1/192", "-r", SIDE, "--sampling", "center", "--color-range", "0.25:-0.25"], Y / 2 + 1 / 192, (0.25, -0.25)),
        ("twilight", ["-e", "z - x/2 + 0y = 0", *BOX, "--color", "twilight", "--color-by", "3z + 1/64", "--color-range", "0:1"], (1.5 * X + 1 / 64) % 1, (0, 1)),
        ("viridis", ["-e", "z - x/2 + 0y = 0", *BOX, "--z-range", "-1:1", "--color-by", "z + y/2"], (X + Y) / 2, (-1, 1)),
    ],
)  # fmt: skip
def test_a_map_shows_its_value_over_its_range(picture, name, flags, value, ends):
    found = picture(*flags, *FROM_ABOVE)
    place = np.clip((value - ends[0]) / (ends[1] - ends[0]), 0, 1)
    checked = 0
    for quarter, colour in enumerate(MAPS[name]):
        there = np.abs(place - quarter / 4) < 0.009
        checked += there.any()
        assert np.abs(found[there][:, :3] - rgb(colour)).max(initial=0) <= 8
    assert checked >= 3


def test_marks_span_their_own_values_and_take_no_lines(wavegrid, tmp_path):
    (tmp_path / "points.csv").write_text("x,y,z\n-0.5,0.5,0\n0,0.25,0\n0.5,-0.5,0\n")
    flags = ["--data", "points.csv", "--style", "surface", "--width", 9, "--color-by", "x^2", "--contours", 3]
    assert "have no contour lines" in wavegrid("render", *flags, *FROM_ABOVE, "-o", "a.png").stderr
    found = read(tmp_path / "a.png")[..., :3]
    assert np.abs(found[24, 24] - rgb("fde725")).max() <= 1 and np.abs(found[36, 48] - rgb("440154")).max() <= 1


def test_a_mesh_carries_the_colours_of_its_value(wavegrid, tmp_path):
    flags = ["-e", "z = x y", "-r", 5, "--sampling", "ends", "--color", "coolwarm", "--color-by", "2u"]
    wavegrid("export", *flags, "--color-range", "2:-2", "-o", "a.ply")
    mesh = Mesh(tmp_path / "a.ply")
    expected = [rgb(MAPS["coolwarm"][round(2 - 2 * x)]) for x in mesh.points[:, 0]]
    assert len(expected) == 25 and np.array_equal(mesh.colors, expected)


# ---- Blending ----

SLANTED = View(eye=(0.9, -3.4, 1.6), size=(SIDE, SIDE))
TROUGH = (["z = 1.5y^2 - 0.6", "-r", 100], ((0, 1.5, 0), (0, 0, -1), -0.6), "ff2000", 0.4)
PLANE = (["z = x/2", "-r", 4], ((0, 0, 0), (0.5, 0, -1), 0), "0080ff", 0.6)
BALL = (["x^2 + y^2 + z^2 = 0.49"], ((1, 1, 1), (0, 0, 0), -0.49), "20e040", 0.2)
SOLID = (["x^2 + y^2 + z^2 < 0.49"], *BALL[1:])
FLOOR = (["z = -0.3", "-r", 2], ((0, 0, 0), (0, 0, -1), -0.3), "c0c000", 1)


@pytest.mark.parametrize(
    "projection, objects",
    [
        ("perspective", [(TROUGH, RASTER), (PLANE, RASTER)]),
        ("orthographic", [(PLANE, RASTER), (FLOOR, RASTER), (BALL, []), (TROUGH, COMPUTE)]),
        ("perspective", [(SOLID, []), (TROUGH, DESCENT), (FLOOR, COMPUTE), (PLANE, COMPUTE)]),
    ],
)
def test_layers_are_blended_in_their_true_order(picture, projection, objects):
    flags = []
    for (own, _, colour, opacity), renderer in objects:
        flags += ["--add", *own, *renderer, "--color", f"#{colour}", "--opacity", opacity]
    found = picture(*SHEET, *flags, *camera_flags(SLANTED, projection), "--background", "303050")
    start, ray = rays_of(SLANTED, projection)
    layers = [(quadric_hits(start, ray, *map(np.array, own[1])), *own[2:]) for own, _ in objects]
    expected, counts = composite(layers, "303050")
    assert (counts >= 3).mean() > 0.03
    assert share_wrong(found, expected) < 0.003


@pytest.mark.parametrize("renderer, samples", [("instanced", 1), ("instanced", 2), ("compute", 1)])
def test_each_cube_is_a_layer_and_alpha_is_what_they_cover(picture, renderer, samples):
    floors = ["-e", "z = 0", "--add", "z = -0.5", "--u-range", "0:2"]
    slab = ["--add", "abs(z + 0.8) + 0x y = 0.1", "--style", "cubes", "-r", 8, *BOX, "--z-range", "-1:1"]
    look = ["-r", 16, "--sampling", "center", "--renderer", renderer, "--color", "red", "--opacity", 0.2]
    found = picture(*look, *floors, *FROM_ABOVE, "--samples", samples, "--background", "transparent")
    assert np.abs(found[X < 0] - (255, 0, 0, 255 * 0.2)).max() <= 1
    assert np.abs(found[X > 0] - (255, 0, 0, 255 * (1 - 0.8**2))).max() <= 1
    if samples == 1:
        found = picture(*look, *slab, *FROM_ABOVE, "--background", "transparent")
        assert np.abs(found - (255, 0, 0, 255 * (1 - 0.8**2))).max() <= 1


def test_a_frame_has_its_own_layers_whatever_the_last_one_had(wavegrid, tmp_path):
    # At first all four floors are in view, then one alone, and then all again.
    floors = [word for k in range(4) for word in ("--add", f"(u + {3 * k} sin(pi t/2), v, {-k / 4})")]
    look = [*SHEET, "-r", 2, "--color", "red", "--opacity", 0.4, "--background", "transparent"]
    wavegrid("render", *look, *floors, *FROM_ABOVE, "--duration", 3, "--fps", 1, "-o", "%d.png")
    for frame, layers in enumerate([4, 1, 4]):
        assert np.abs(read(tmp_path / f"{frame}.png")[..., 3] - 255 * (1 - 0.6**layers)).max() <= 1


def test_a_see_through_object_casts_no_shadow_and_is_not_taken_for_nothing(wavegrid, picture):
    scene = [
        *SHEET,
        "-r",
        2,
        "-e",
        "z = 0",
        "--add",
        "z = 0.5",
        "--u-range",
        "-0.9:-0.1",
        *FROM_ABOVE,
        "--lighting",
        "on",
    ]
    lit = picture(*scene, "--opacity", 0.5, "--shadows", "off")
    assert np.array_equal(picture(*scene, "--opacity", 0.5), lit)
    assert (picture(*scene) < lit - 10)[X > 0].any()
    alone = ["render", "-e", "z = x", *SHEET, "-r", 2, *EXACT, "--axes", "on", "-o", "a.png", "--opacity"]
    assert wavegrid(*alone, 0.5).stderr == ""
    assert "nothing is drawn: its opacity is 0" in wavegrid(*alone, 0).stderr


# ---- Lines ----


def ink(found):
    return 1 - found[..., 0] / 255


def line(distance, width, strength):
    """A line's ink, from the distance to it in pixels."""
    return strength * np.clip(width / 2 + 0.5 - distance, 0, 1)


def nearest(values, levels):
    return np.abs(values[..., None] - levels).min(-1)


@pytest.mark.parametrize(
    "flags",
    [
        ["z = x^2 + y^2", *SHEET, *RASTER],
        ["z = x^2 + y^2", *SHEET, *COMPUTE],
        ["x^2 + y^2 - z = 0", "--z-range", "-1:3"],
    ],
)
def test_lines_lie_where_they_should_and_keep_their_width(picture, flags):
    lines = ["--contours", "0.09,1/4,0.81,1.44", "--grid-lines", 5]
    found = picture("-e", *flags, "-r", 100, *BOX, "--color", "white", *lines, *FROM_ABOVE)
    circles = line(nearest(np.hypot(X, Y), [0.3, 0.5, 0.9, 1.2]) / PIXEL, 1.5, 0.9)
    grid = line(np.minimum(*(nearest(axis, np.linspace(-1, 1, 6)) for axis in (X, Y))) / PIXEL, 1, 0.65)
    assert np.abs(ink(found) - np.maximum(circles, grid)).max() < 0.1


def test_counted_levels_divide_the_range_of_the_value_in_perspective_too(picture):
    view = View(eye=(0, -1.5, 0.8), fov=60, size=(SIDE, SIDE))
    flags = ["--color", "white", "--background", "white", "--color-by", "y", "--contours", 3]
    found = picture("-e", "z = 0", *SHEET, "-r", 3, *flags, *camera_flags(view, "perspective"))
    slopes = np.tan(np.arctan2(0.8, np.array([-0.5, 0, 0.5]) + 1.5) - np.arctan2(0.8, 1.5))
    rows = SIDE / 2 * (1 + slopes / np.tan(np.radians(30)))
    assert np.abs(ink(found)[:, SIDE // 2] - line(nearest(np.arange(SIDE) + 0.5, rows), 1.5, 0.9)).max() < 0.1


def test_a_plateau_at_a_level_has_no_line(picture):
    flags = ["-e", "z = max(x, 0)", *SHEET, "-r", 41, "--color", "white", "--contours", "0,0.5"]
    found = ink(picture(*flags, *FROM_ABOVE))
    assert found[X < -0.1].max() == 0 and found[np.abs(X - 0.5) < PIXEL].min() > 0.6


@pytest.mark.parametrize("renderer", [RASTER, COMPUTE])
def test_among_large_cubes_a_line_is_those_that_it_passes_through(picture, renderer):
    flags = ["-e", "z = x/8", "-r", 8, "--sampling", "center", *renderer, "--color", "white"]
    found = picture(*flags, "--contours", "-0.04,", "--grid-lines", 1, *FROM_ABOVE)
    inner = np.maximum(np.abs(X), np.abs(Y)) < 0.75
    assert np.array_equal((ink(found) > 0.8)[inner], ((X > -0.5) & (X < -0.25))[inner])


# ---- Clipping and the camera ----


@pytest.mark.parametrize("renderer", [RASTER, COMPUTE])
def test_the_z_range_cuts_poles_along_their_level_curve(picture, renderer):
    flags = ["-e", "w = 0.3/(z^2 + 0.25)", *SHEET, "-r", 101, *renderer, "--z-range", "0:2"]
    found = picture(*flags, *FROM_ABOVE, "--background", "transparent")
    height = np.abs(0.3 / ((X + 1j * Y) ** 2 + 0.25))
    assert (height > 2.05).sum() > 100
    assert (found[height > 2.05][:, 3] == 0).all() and (found[height < 1.95][:, 3] == 255).all()


@pytest.mark.parametrize(
    "flags",
    [
        ["z = x y", *SHEET, "-r", 60, *RASTER],
        ["z = x y", "-r", 150, *RASTER, "--samples", 2],
        ["z = x y", "-r", 20000, *DESCENT],
        ["z - x y = 0", *BOX, "--z-range", "-1:1"],
    ],
)
def test_orthographic_rays_are_parallel_even_behind_the_eye(picture, flags):
    view = View(eye=(0.1, -0.1, 0.5), target=(0, 0.05, 0), fov=135, size=(SIDE, SIDE))
    colours = ["--color", "(x, y, z)/2 + (0.5, 0.5, 0.5)", "--background", "transparent"]
    found = picture(*camera_flags(view, "orthographic"), "-e", *flags, *colours)
    start, ray = rays_of(view, "orthographic")
    # x y is a difference of squares in coordinates that are turned by 45 degrees.
    turn = np.array([[1, 1, 0], [1, -1, 0], [0, 0, 1]]) / (2, 2, 1)
    roots = quadric_hits(start @ turn, ray @ turn, np.array([1, -1, 0]), np.array([0, 0, -1]), 0).min(0)
    with np.errstate(invalid="ignore"):
        points = start + roots[..., None] * ray
    inside = (np.abs(points[..., :2]) < 0.95).all(-1) & (found[..., 3] > 0)
    assert inside.mean() > 0.4
    assert np.abs(found[inside][:, :3] / 127.5 - 1 - points[inside]).max() < 0.05


@pytest.mark.parametrize("renderer", [RASTER, COMPUTE])
def test_orthographic_shadows_fall_along_the_light(picture, renderer):
    roof = ["--add", "z = 0.8", "--u-range", "-0.8:-0.4", "--v-range", "-0.8:-0.4"]
    scene = [*SHEET, "-r", 2, *renderer, "--color", "white", "-e", "z = 0", *roof, *FROM_ABOVE, "--lighting", "on"]
    found = picture(*scene)[..., 0]
    # The light comes from (-1, -1, 2), so the shadow lies half the roof's height further along x and y.
    from_middle = np.maximum(np.abs(X + 0.2), np.abs(Y + 0.2))
    assert found[from_middle < 0.15].max() < found[from_middle > 0.25].min() - 40


@pytest.mark.parametrize(
    "view, right, up",
    [
        ("top", (1, 0, 0), (0, 1, 0)),
        ("front", (1, 0, 0), (0, 0, 1)),
        ("side", (0, 1, 0), (0, 0, 1)),
        ("120,30", (-(0.75**0.5), -0.5, 0), (0.25, -(0.1875**0.5), 0.75**0.5)),
        ("0,90", (0, 1, 0), (-1, 0, 0)),
    ],
)
def test_a_view_looks_from_its_side_and_fills_the_picture(picture, view, right, up):
    ball = ["-e", "(cos u sin v, sin u sin v, cos v)", "--u-range", "0:2pi", "--v-range", "0:pi", *SHEET, "-r", 48]
    flags = ["--eye", "5,5,5", "--view", view, "--projection", "orthographic", "--background", "transparent"]
    found = picture(*ball, *EXACT, *flags)
    covered = found[..., 3] > 0
    radius = (covered.mean() * 4 / np.pi) ** 0.5
    assert 0.88 < radius < 0.98
    points = found[covered][:, :3] / 127.5 - 1
    assert np.abs(points @ np.transpose([right, up]) - np.stack([X, Y], -1)[covered] / radius).max() < 0.03


def test_the_first_picture_is_large_and_an_orbit_never_crops_it(wavegrid, tmp_path):
    flags = ["--size", "160x90", "--samples", 1, "--shadows", "off", "-r", 60, "--background", "transparent"]
    wavegrid("render", *flags, "--orbit", 12, "--speed", 0.37, "--duration", 12, "--fps", 1, "-o", "%02d.png")
    frames = np.stack([read(path)[..., 3] > 0 for path in sorted(tmp_path.glob("*.png"))])
    assert len(frames) == 12 and not frames[:, [0, -1]].any() and not frames[:, :, [0, -1]].any()
    assert frames.any((0, 2)).mean() > 0.85 and frames[0].any(0).mean() > 0.45
    # Seen along its crests, the wave's outline dips deeply between two of them.
    tops = frames[0].argmax(0)[frames[0].any(0)]
    dips = tops - np.maximum(np.minimum.accumulate(tops), np.minimum.accumulate(tops[::-1])[::-1])
    assert dips.max() > 12


# ---- Flags and files ----


def test_the_look_is_saved_and_read_back(wavegrid, picture, tmp_path):
    look = {"color-by": "x - y", "color-range": "-1:2", "opacity": "0.75", "contours": "0,", "grid-lines": "3",
            "view": "10,50", "projection": "orthographic"}  # fmt: skip
    flags = [word for name, value in look.items() for word in (f"--{name}", value)]
    first = picture("-f", "mobius-strip", "-r", 16, *flags, *EXACT, "--save-scene", "a.ini")
    lines = (tmp_path / "a.ini").read_text().splitlines()
    assert {"version = 2", *(f"{name} = {value}" for name, value in look.items())} <= set(lines)
    assert np.array_equal(picture("a.ini"), first)


@pytest.mark.parametrize(
    "flags, words",
    [
        (["--opacity", "50"], "above the limit of 1"),
        (["--contours", "250"], "put a comma after it"),
        (["--contours", "1,,2"], "a number is missing"),
        (["--view", "left"], "top|front|side|AZIMUTH,ELEVATION"),
        (["--view", "30,120"], "from -90 to 90"),
        (["--color-range", "1:1"], "must differ"),
        (["--color-by", "(x, y)"], "must be a number"),
        (["--color-by", "q"], "in the value to colour by"),
        (["--color-by", "x", "--color", "(x, y, z)"], "needs a colour map"),
        (["--color", "hsv(x, 1)"], "hsv"),
    ],
)
def test_bad_values_are_refused_by_name(wavegrid, flags, words):
    assert words in wavegrid("render", *flags, "-o", "a.png", status=2, checked=False, env=NO_DRIVER).stderr

"""Pictures of implicit surfaces against an independent ray cast."""

import numpy as np
import pytest
from numpy import abs, hypot, maximum, minimum, pi
from ray_cast import View, cast, cast_cubes, light, positions, read

STANDARD = View()
GYROID = "sin(4x)cos(4y) + sin(4y)cos(4z) + sin(4z)cos(4x) = 0"


def norm(x, y, z):
    return hypot(hypot(x, y), z)


def sphere(radius):
    return lambda x, y, z: abs(norm(x, y, z) - radius)


def gyroid(x, y, z):
    return np.sin(4 * x) * np.cos(4 * y) + np.sin(4 * y) * np.cos(4 * z) + np.sin(4 * z) * np.cos(4 * x)


def ellipsoid(x, y, z):
    return 0.3 * abs(norm(x / 0.8, y / 0.5, z / 0.3) - 1)


def stairs(x, y, z):
    """Upright strips, half a unit high, with no floors between them."""
    strips = [hypot(x - (0.25 - k / 2), maximum(abs(z - k / 2 - 0.25) - 0.25, 0)) for k in range(-2, 2)]
    return np.min(strips, 0)


# The equation, a lower bound on the distance to its surface, and the view.
CASES = {
    "no change of sign": ("(x^2+y^2+z^2-0.49)^2 = 0", sphere(0.7)),
    "pole": ("1/(x^2+y^2+z^2-0.25) = 4", sphere(0.5**0.5)),
    "pole outside": ("1/(x^2+y^2+z^2-0.81) = -1/0.56", sphere(0.5)),
    "root beside a pole": ("1/(x^2+y^2+z^2-0.25) = -1e4", sphere(0.2499**0.5)),
    "poles that cancel": ("1/(x-0.3) - 0.9/(x-0.3) + 0y z = -0.2", lambda x, y, z: abs(x + 0.2)),
    "tangent": ("tan(3z) = 1", lambda x, y, z: minimum(abs(z - pi / 12), abs(z + pi / 4))),
    "steps": ("floor(2z) + 2x + 0y = 0.5", stairs),
    "root at a switch": ("sign(z-0.1) sqrt(abs(z-0.1)) + 0x y = 0", lambda x, y, z: abs(z - 0.1)),
    "edge of a domain": ("sqrt(0.64-x^2-y^2) - z = 0", lambda x, y, z: maximum(sphere(0.8)(x, y, z), -z)),
    "root at the edge of a domain": ("sqrt(0.64-x^2-y^2-z^2) = 0", sphere(0.8)),
    "thin shell": ("abs(hypot(x,y,z)-0.8) = 0.002", sphere(0.802)),
    "thin wire": (
        "hypot(hypot(x,y)-0.7, z) = 0.004",
        lambda x, y, z: hypot(hypot(x, y) - 0.7, z) - 0.004,
        View(fov=20),
    ),
    "speck": (
        "hypot(x-0.313, y+0.171, z-0.057) = 0.003",
        lambda x, y, z: norm(x - 0.313, y + 0.171, z - 0.057) - 0.003,
        View(target=(0.3, -0.17, 0.05), fov=1),
    ),
    "knife edge": (
        "max(hypot(x,y,z)-0.9, 0.7-hypot(x,y)) = 0",
        lambda x, y, z: maximum(norm(x, y, z) - 0.9, 0.7 - hypot(x, y)),
    ),
    "tips": ("hypot(x,y) + abs(z) = 0.8", lambda x, y, z: (hypot(x, y) + abs(z) - 0.8) / 2**0.5),
    "node": ("x^2+y^2 = z^2/4", lambda x, y, z: abs(hypot(x, y) - abs(z) / 2) / 1.25**0.5),
    "octahedron": ("abs(x)+abs(y)+abs(z) = 0.5", lambda x, y, z: (abs(x) + abs(y) + abs(z) - 0.5) / 3**0.5),
    "cube": ("max(abs(x),abs(y),abs(z)) = 0.5", lambda *p: abs(np.array(p)).max(0) - 0.5),
    "in the walls": ("max(abs(x),abs(y),abs(z)) = 1", lambda *p: abs(np.array(p)).max(0) - 1),
    "open at the walls": ("x^2+y^2 = 0.36", lambda x, y, z: abs(hypot(x, y) - 0.6)),
    "capped at the walls": ("x^2+y^2+0z < 0.36", lambda x, y, z: hypot(x, y) - 0.6),
    "solid with an edge": ("sqrt(0.64-x^2-y^2) > z", lambda x, y, z: norm(x, y, maximum(z, 0)) - 0.8),
    "solid with a jump": ("floor(2z + x) + 0y < 0.5", lambda x, y, z: (2 * z + x - 1) / 5**0.5),
    "ellipsoid": ("(x/0.8)^2+(y/0.5)^2+(z/0.3)^2 = 1", ellipsoid),
    "sides swapped": ("1 = (x/0.8)^2+(y/0.5)^2+(z/0.3)^2", ellipsoid),
    "beyond floats": (
        "x^100+y^100+z^100 = 3^100",
        lambda x, y, z: (x**100 + y**100 + z**100) ** 0.01 - 3,
        View(eye=(10, -14, 9), reach=4),
    ),
    "touching": (
        "min(hypot(x-0.4,y,z), hypot(x+0.4,y,z)) = 0.4",
        lambda x, y, z: norm(abs(x) - 0.4, y, z) - 0.4,
    ),
    "gyroid": (GYROID, lambda *p: abs(gyroid(*p)) / 7),
    "from inside": (GYROID, lambda *p: abs(gyroid(*p)) / 7, View(eye=(0.2, 0.1, 0.3), fov=100)),
}


def draw(wavegrid, tmp_path, formula, *flags):
    result = wavegrid("render", "-e", formula, *flags, "-o", "out.png")
    return read(tmp_path / "out.png"), result.stderr


def differing(seen, expected, tolerance):
    return (np.isnan(seen) != np.isnan(expected)).any(-1) | (abs(seen - expected) > tolerance).any(-1)


@pytest.mark.parametrize("name", CASES)
def test_each_pixel_shows_the_first_point_of_the_surface(wavegrid, tmp_path, name):
    formula, distance, view = (*CASES[name], STANDARD)[:3]
    picture, notes = draw(wavegrid, tmp_path, formula, *view.position_flags())
    expected, ended = cast(view, distance)
    assert np.isfinite(expected[..., 0]).sum() >= 20 and ended.mean() > 0.995
    # One step of a colour is 1/255 of the box. A ray within a millionth of an outline may go either way.
    assert (differing(positions(view, picture), expected, 2 * view.reach / 255) & ended).sum() <= 1
    assert notes == ""


def radial(points):
    return points


def cut_cylinder(points):
    is_cap = abs(points[..., 2:]) > 1 - 1e-9
    return np.where(is_cap, (0, 0, 1), points * (1, 1, 0))


NORMALS = {
    "ellipsoid": lambda points: points / (0.64, 0.25, 0.09),
    "no change of sign": radial,
    "pole": radial,
    "root at the edge of a domain": radial,
    "open at the walls": lambda points: points * (1, 1, 0),
    "capped at the walls": cut_cylinder,
    "beyond floats": lambda points: (points / 3) ** 99,
    "solid with an edge": lambda points: np.where(points[..., 2:] > 0, points, points * (1, 1, 0)),
}


@pytest.mark.parametrize("name", NORMALS)
def test_light_follows_the_exact_normal(wavegrid, tmp_path, name):
    formula, distance, view = (*CASES[name], STANDARD)[:3]
    picture, _ = draw(wavegrid, tmp_path, formula, *view.flags(), "--color", "white")
    points, _ = cast(view, distance)
    shown = np.isfinite(points[..., 0])
    assert (abs(picture[..., 0] - light(view, NORMALS[name](points)))[shown] > 2).sum() <= 2


def test_a_root_where_the_gradient_vanishes_is_lit_as_its_neighbours_are(wavegrid, tmp_path):
    picture, _ = draw(wavegrid, tmp_path, "(x^2+y^2+z^2-0.49)^3 = 0", *STANDARD.flags(), "--color", "white")
    points, _ = cast(STANDARD, sphere(0.7))
    assert (abs(picture[..., 0] - light(STANDARD, points))[np.isfinite(points[..., 0])] <= 2).all()


def test_a_close_up_stays_sharp(wavegrid, tmp_path):
    # The picture is 1/20,000 of the box across, and shows a corner of the octahedron.
    view = View(eye=(0.5001, -0.0001, 0.00005), target=(0.5, 0, 0))
    picture, _ = draw(wavegrid, tmp_path, CASES["octahedron"][0], *view.flags(), "--color", "white")
    points, _ = cast(view, CASES["octahedron"][1], close=1e-12)
    shown = np.isfinite(points[..., 0])
    wrong = ((picture[..., 3] > 0) != shown) | (abs(picture[..., 0] - light(view, np.sign(points))) > 2)
    assert 0.1 < shown.mean() < 0.9 and wrong.mean() < 0.01


# ---- Cubes ----


def cells_on_surface(function, count):
    inside = function(*np.meshgrid(*3 * [np.linspace(-1, 1, count + 1)], indexing="ij")) < 0
    corners = np.lib.stride_tricks.sliding_window_view(inside, (2, 2, 2))
    return corners.any((3, 4, 5)) & ~corners.all((3, 4, 5))


CUBES = {
    "gyroid": (GYROID.replace("= 0", "= 0.1"), lambda *p: gyroid(*p) - 0.1, 37),
    "corners on the surface": (CASES["octahedron"][0], CASES["octahedron"][1], 16),
    "pole": (CASES["pole outside"][0], lambda *p: norm(*p) - 0.5, 21),
    "tangent": ("tan(3z) = 1", lambda x, y, z: (z - pi / 12) * (z + pi / 4), 30),
}


@pytest.mark.parametrize("renderer", ["instanced", "plain", "compute"])
@pytest.mark.parametrize("name", CUBES)
def test_cubes_are_the_cells_with_a_change_of_sign(wavegrid, tmp_path, name, renderer):
    formula, function, count = CUBES[name]
    flags = ["--style", "cubes", "-r", count, "--renderer", renderer]
    picture, notes = draw(wavegrid, tmp_path, formula, *STANDARD.position_flags(), *flags)
    first = cast_cubes(STANDARD, cells_on_surface(function, count))
    expected = np.where(first >= 0, (first + 0.5) * 2 / count - 1, np.nan)
    # The rasteriser rounds corners to 1/256 of a pixel.
    most = 1 if renderer == "compute" else 0.015 * (first[..., 0] >= 0).sum()
    assert differing(positions(STANDARD, picture), expected, 2 / 255).sum() <= most
    assert notes == ""


def test_both_renderers_light_cubes_alike(wavegrid, tmp_path):
    flags = ["--style", "cubes", "-r", 256, "--size", "160x120", "--samples", 2, "--shadows", "off", "--renderer"]
    formula = "x^2 + 2y^2 + 3z^2 = 1"
    instanced, compute = (draw(wavegrid, tmp_path, formula, *flags, name)[0] for name in ("instanced", "compute"))
    assert compute[..., :3].std() > 20
    assert (abs(instanced - compute) > 1).any(-1).mean() < 0.002


def test_the_finest_cubes_lie_on_the_surface(wavegrid, tmp_path):
    formula, distance = CASES["gyroid"]
    picture, notes = draw(wavegrid, tmp_path, formula, *STANDARD.position_flags(), "--style", "cubes", "-r", 1048576)
    expected, ended = cast(STANDARD, distance)
    assert (differing(positions(STANDARD, picture), expected, 2 / 255) & ended).sum() <= 2
    assert notes == ""


def test_a_close_up_shows_single_cubes_of_the_finest_lattice(wavegrid, tmp_path):
    # A plane through the lattice looks the same at every resolution, from as many cells away.
    def close_up(count):
        cell = 2 / count
        view = View(eye=(0.5 + 9.3 * cell, 7.1 * cell, -0.25 + 12.2 * cell), target=(0.5, 0, -0.25), fov=30)
        flags = ["--style", "cubes", "-r", count, "--renderer", "compute", "--color", "white"]
        return draw(wavegrid, tmp_path, "x + y + 2z = 0", *view.flags(), *flags)[0]

    coarse, fine = close_up(128), close_up(1048576)
    assert len(np.unique(coarse[..., 0])) == 3
    assert (coarse != fine).any(-1).mean() < 0.002

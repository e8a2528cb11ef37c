"""Meshes of equations and solids, judged by closed forms, scikit-image and admesh."""

import os

import numpy as np
import pytest
from machine import NO_DRIVER
from mesh_support import figure, mesh, tool  # noqa: F401
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components
from scipy.spatial.transform import Rotation
from skimage import measure

GYROID = "sin(12x)cos(12y) + sin(12y)cos(12z) + sin(12z)cos(12x)"


def box(reach=1):
    return [word for axis in "xyz" for word in (f"--{axis}-range", f"{-reach}:{reach}")]


@pytest.fixture
def implicit(mesh):
    """Also checks that the winding is consistent, and that an STL reader would join no two vertices."""

    def export(formula, *args):
        made = mesh("-e", formula, *box(), *args)
        assert made.clashing_edges == 0 and len(np.unique(made.points, axis=0)) == len(made.points)
        links = coo_matrix((np.ones(made.faces.size), (made.faces.ravel(), np.roll(made.faces, 1, axis=1).ravel())))
        made.parts = connected_components(links, directed=False)[0]
        return made

    return export


@pytest.mark.parametrize(
    "formula, parts, euler, area",
    [
        ("1/(x^2+y^2+z^2-0.25) = 4", 1, 2, 2 * np.pi),
        ("tan(3z) = 1", 2, 2, 8),
        ("sqrt(0.64-x^2-y^2) - z = 0", 1, 1, 2 * np.pi * 0.64),
        ("z - sqrt(0.64-x^2-y^2) = 0", 1, 1, 2 * np.pi * 0.64),
        ("x^2+y^2 = 0.36", 1, 0, 2.4 * np.pi),
        ("z - floor(1.7x)/3 = 0.1", 4, 4, 4),
    ],
)
@pytest.mark.parametrize("side", [64, 75])
def test_poles_jumps_holes_and_walls_add_nothing(implicit, formula, parts, euler, area, side):
    made = implicit(formula, "-r", side)
    assert (made.parts, made.euler) == (parts, euler) and made.area == pytest.approx(area, rel=0.004)
    assert "misses" not in made.messages


@pytest.mark.parametrize(
    "formula, args, euler, volume, tolerance",
    [
        ("max(hypot(x,y,z)-0.9, 0.7-hypot(x,y)) = 0", [], 0, 0.758252, 5e-4),
        ("hypot(x,y) + abs(z) = 0.8", [], 2, 1.072330, 5e-4),
        ("abs(x)+abs(y)+abs(z) = 0.5", ["-r", 16], 2, 1 / 6, 1e-6),
        ("max(abs(x),abs(y),abs(z)) = 0.5", ["-r", 16], 2, 1, 1e-6),
        ("x^2+y^2+0z < 0.36", [], 2, 2.261947, 5e-4),
        ("(x/0.8)^2+(y/0.5)^2+(z/0.3)^2 = 1", [], 2, 0.502655, 2e-3),
        ("1 = (x/0.8)^2+(y/0.5)^2+(z/0.3)^2", [], 2, 0.502655, 2e-3),
        ("(x/0.8)^2+(y/0.5)^2+(z/0.3)^2 = 1", ["--x-range", "1:-1"], 2, 0.502655, 2e-3),
        ("x^100+y^100+z^100 = 3^100", box(4), 2, 215.8955, 5e-4),
        ("x^2+y^2+z^2 > 0.25", ["-r", 40], 4, 8 - np.pi / 6, 1e-3),
        ("x + y + z < 9", ["-r", 1], 2, 8, 1e-6),
        ("floor(2z) + 0x y < 0.5", ["-r", 33], 2, 6, 1e-6),
        ("sqrt(z - 0.1) + 0x y > -1", ["-r", 33], 2, 3.6, 1e-6),
    ],
)
def test_closed_shapes_are_closed_and_face_outward(implicit, formula, args, euler, volume, tolerance):
    made = implicit(formula, *args)
    assert (made.open_edges, made.euler) == (0, euler) and made.volume == pytest.approx(volume, rel=tolerance)
    assert "misses" not in made.messages


@pytest.mark.parametrize("formula", ["x^2+y^2 = 0.36", "0.36 = x^2+y^2"])
def test_an_open_tube_ends_on_the_walls_and_faces_outward(implicit, formula):
    made = implicit(formula, "-r", 40)
    assert ((made.points * made.normals)[:, :2].sum(axis=1) > 0.599).all() and made.volume > 0
    assert made.open_edges > 0 and (np.abs(made.rim[:, 2]) == 1).all()


@pytest.mark.parametrize("side", [64, 65])
def test_a_node_and_a_touch_stay_manifold(implicit, side):
    assert implicit("x^2+y^2 = z^2/4", "-r", side).area == pytest.approx(3.512407, rel=0.003)
    touching = implicit("min(hypot(x-0.4,y,z), hypot(x+0.4,y,z)) = 0.4", "-r", side)
    assert touching.open_edges == 0 and touching.volume == pytest.approx(0.536165, rel=0.005)


@pytest.mark.parametrize("seed", range(4))
def test_a_turned_cube_keeps_its_edges_and_corners(implicit, seed):
    axes = Rotation.random(random_state=seed).as_matrix()
    faces = ", ".join(f"abs({a:.17f}x + {b:.17f}y + {c:.17f}z)" for a, b, c in axes)
    made = implicit(f"max({faces}) = 0.5", "-r", 24)
    assert (made.open_edges, made.euler) == (0, 2) and made.volume == pytest.approx(1, rel=3e-4)
    assert np.abs(np.abs(made.corners.mean(axis=1) @ axes.T).max(axis=1) - 0.5).max() < 0.01
    corners = (np.indices((2, 2, 2)).reshape(3, -1).T - 0.5) @ axes
    assert np.linalg.norm(made.points - corners[:, None], axis=2).min(axis=1).max() < 0.002


@pytest.mark.parametrize("side", [32, 33])
def test_tips_are_kept(implicit, side):
    assert np.abs(implicit("hypot(x,y) + abs(z) = 0.8", "-r", side).points[:, 2]).max() == pytest.approx(0.8, abs=1e-3)


@pytest.mark.parametrize(
    "formula, reason",
    [
        ("(x^2+y^2+z^2-0.49)^2 = 0", "no change of sign"),
        ("(x^2+y^2+z^2-0.49)^2 + 1e-4 = 0", "no surface"),
        ("floor(2z) = 0.5", "jump"),
        ("hypot(x-0.313, y+0.171, z-0.057) = 0.003", "thinner than a cell"),
    ],
)
def test_an_empty_mesh_says_why(wavegrid, tmp_path, formula, reason):
    assert reason in wavegrid("export", "-e", formula, *box(), "-o", "none.stl", status=2).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "formula, words",
    [
        ("abs(hypot(x,y,z)-0.8) = 0.002", "thinner than a cell"),
        ("hypot(hypot(x,y)-0.7, z) = 0.004", "thinner than a cell"),
        ("min(hypot(x,y,z) - 0.2, hypot(x-0.313, y+0.171, z-0.057) - 0.003) = 0", "thinner than a cell"),
        ("min(hypot(x,y,z) - 0.2, 1 - 2exp(-1e7((x-0.513)^2 + (y-0.1)^2 + (z-0.2)^2))) < 0", "thinner than a cell"),
        ("(x^2+y^2+z^2-0.09)*(x^2+y^2+z^2-0.49)^2 = 0", "no change of sign"),
    ],
)
def test_what_is_missed_gets_a_note(implicit, formula, words):
    assert words in implicit(formula).messages


def test_a_thin_shell_is_whole_once_the_cells_are_thinner(implicit):
    made = implicit("abs(hypot(x,y,z)-0.8) = 0.03", "-r", 70)
    assert (made.parts, made.euler) == (2, 4) and "misses" not in made.messages
    assert made.volume == pytest.approx(4 / 3 * np.pi * (0.83**3 - 0.77**3), rel=0.002)


def test_the_gyroid_agrees_with_marching_cubes(implicit):
    made = implicit(GYROID + " = 0.1", "-r", 70)
    x, y, z = 12 * np.mgrid[-1:1:71j, -1:1:71j, -1:1:71j]
    points, faces, _, _ = measure.marching_cubes(
        np.sin(x) * np.cos(y) + np.sin(y) * np.cos(z) + np.sin(z) * np.cos(x), 0.1
    )
    edges = np.unique(np.sort(np.stack([faces, np.roll(faces, 1, axis=1)], axis=2).reshape(-1, 2)), axis=0)
    assert made.euler == len(points) - len(edges) + len(faces) and "misses" not in made.messages
    assert made.area == pytest.approx(measure.mesh_surface_area(points / 35, faces), rel=0.003)

    x, y, z = 12 * made.points.T
    assert np.abs(np.sin(x) * np.cos(y) + np.sin(y) * np.cos(z) + np.sin(z) * np.cos(x) - 0.1).max() < 0.005
    slopes = np.column_stack(
        [np.cos(a) * np.cos(b) - np.sin(c) * np.sin(a) for a, b, c in ((x, y, z), (y, z, x), (z, x, y))]
    )
    assert ((slopes * made.normals).sum(axis=1) / np.linalg.norm(slopes, axis=1)).min() > 0.999
    assert ((slopes[made.faces].sum(axis=1) * made.face_normals).sum(axis=1) > 0).all()


@pytest.mark.parametrize("seed", range(3))
def test_any_tangle_of_a_solid_is_closed_and_manifold(implicit, seed):
    """The waves are far shorter than a cell, so every pattern of signs occurs."""
    a, b, c = np.random.default_rng(seed).uniform(100, 300, 3)
    assert implicit(f"sin({a}x y + {b}z) + abs(cos({c}y z + {a}x)) < 0.6", "-r", 34).open_edges == 0


@pytest.mark.parametrize(
    "formula", [GYROID + " < 0", "max(hypot(x,y,z)-0.9, 0.7-hypot(x,y)) = 0", "abs(x)+abs(y)+abs(z) = 0.5"]
)
def test_admesh_finds_nothing_to_repair(wavegrid, tmp_path, formula):
    wavegrid("export", "-e", formula, *box(), "-r", 48, "-o", "solid.stl")
    report = tool("admesh", tmp_path / "solid.stl")
    for repair in ["Total disconnected facets", "Degenerate facets", "Edges fixed", "Facets removed",
                   "Facets added", "Facets reversed", "Backwards edges", "Normals fixed"]:  # fmt: skip
        assert figure(report, repair) == 0, report


def test_the_mesh_is_the_same_on_any_number_of_threads(wavegrid, tmp_path):
    command = ["export", "-e", GYROID + " < 0", *box(), "-r", 70, "-o"]
    wavegrid(*command, "all.ply", env=NO_DRIVER)
    wavegrid(*command, "one.ply", preexec_fn=lambda: os.sched_setaffinity(0, [min(os.sched_getaffinity(0))]))
    assert (tmp_path / "all.ply").read_bytes() == (tmp_path / "one.ply").read_bytes()


def test_a_box_that_is_found_a_time_a_parameter_and_a_colour(mesh):
    made = mesh(
        "-e",
        "(x - 10)^2 + y^2 + (z/a)^2 = (1 + t)^2",
        "--param",
        "a=0.5",
        "-t",
        1,
        "-r",
        160,
        "--color",
        "(x - 10, y, z)",
    )
    assert made.open_edges == 0 and made.volume == pytest.approx(16 / 3 * np.pi, rel=0.05)
    assert np.abs(made.colors - 255 * (made.points - [10, 0, 0]).clip(0, 1)).max() < 0.51


def test_normals_are_true_in_a_box_of_any_proportions(implicit):
    made = implicit("x^2+y^2+z^2 = 0.49", "--x-range", "-4:4", "-r", 60)
    assert (made.normals * made.points).sum(axis=1).min() > 0.699


def test_an_equation_and_a_height_share_a_file(mesh):
    made = mesh("-r", 20, "--add", "z = -0.9 + 0x y", "--add", "x^2+y^2+z^2 = 0.25", *box())
    assert (made.euler, made.open_edges) == (1 + 2, 4 * 19)


@pytest.mark.parametrize(
    "formula, field",
    [
        ("x^2 + 2y^2 + x y z = 0.53", lambda x, y, z: x**2 + 2 * y**2 + x * y * z - 0.53),
        ("x^2 + 2y^2 + z < 0.53", lambda x, y, z: x**2 + 2 * y**2 + z - 0.53),
        ("1/(x^2+y^2+z^2-0.26) = 4", lambda x, y, z: x**2 + y**2 + z**2 - 0.51),
    ],
)
def test_points_are_the_centres_of_cells_with_x_changing_fastest(wavegrid, tmp_path, formula, field):
    side = 67
    z, y, x = np.mgrid[-1 : 1 : (side + 1) * 1j, -1 : 1 : (side + 1) * 1j, -1 : 1 : (side + 1) * 1j]
    inside = np.lib.stride_tricks.sliding_window_view(field(x, y, z) < 0, (2, 2, 2)).sum(axis=(3, 4, 5))
    centres = (np.argwhere((inside > 0) & (inside < 8))[:, ::-1] + 0.5) * 2 / side - 1
    command = ["export", "-e", formula, *box(), "-r", side, "-o"]
    wavegrid(*command, "cells.npy", env=NO_DRIVER)
    cells = np.load(tmp_path / "cells.npy")
    assert (cells.dtype, cells.shape) == (np.float32, centres.shape) and np.abs(cells - centres).max() < 1e-7
    lines = wavegrid(*command, "-").stdout.splitlines()
    assert lines[0] == "x,y,z" and np.array_equal(np.loadtxt(lines[1:], delimiter=",", dtype=np.float32), cells)


def test_a_jump_has_no_cells(wavegrid, tmp_path):
    assert "no points" in wavegrid("export", "-e", "floor(2z) = 0.5", *box(), "-r", 9, "-o", "cells.npy").stderr
    assert np.load(tmp_path / "cells.npy").shape == (0, 3)


def test_the_resolution_has_a_stated_limit(wavegrid):
    assert "8,192" in wavegrid("export", "-e", "x + y + z = 0", "-r", 8193, "-o", "a.ply", status=2).stderr

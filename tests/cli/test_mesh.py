"""Meshes, judged by NumPy, admesh and assimp."""

import re

import numpy as np
import pytest
from mesh_support import figure, mesh, tool  # noqa: F401

BALL = ["-e", "(cos u sin v, sin u sin v, cos v)", "--u-range", "0:2pi", "--v-range", "0:pi"]
TURNS = ["--u-range", "0:2pi", "--v-range", "0:2pi"]
RING = ["-e", "((2 + cos v) cos u, (2 + cos v) sin u, sin v)", *TURNS]


def test_a_height_field_keeps_its_order_and_has_true_normals_and_colours(mesh):
    made = mesh("-r", 101)
    u, v = (axis.ravel() for axis in np.meshgrid(*[np.linspace(-1, 1, 101)] * 2))
    assert np.abs(made.points - np.column_stack([u, np.sin(np.pi * (u + v)), v])).max() < 1e-5
    assert (len(made.faces), made.open_edges, made.clashing_edges) == (2 * 100 * 100, 400, 0)
    slope = np.pi * np.cos(np.pi * (u + v))
    normals = np.column_stack([-slope, np.ones_like(u), -slope]) / np.sqrt(1 + 2 * slope**2)[:, None]
    assert (made.normals * normals).sum(axis=1).min() > 0.98
    assert np.abs(made.colors - 255 * (made.points / 2 + 0.5)).max() <= 1


@pytest.mark.parametrize(
    "args, up",
    [
        (["-e", "z = x y"], 2),
        (["-e", "y = x z"], 1),
        (["-e", "(u cos(pi v), u sin(pi v), -u^2)", "--u-range", "0:1"], 2),
    ],
)
def test_height_fields_face_up(mesh, args, up):
    assert (mesh(*args, "-r", 12, "--evaluate", "cpu").face_normals[:, up] > 0).all()


def test_a_flat_axis_is_half_coloured(mesh):
    assert set(mesh("-e", "z = 0x y + 3", "-r", 3, "--evaluate", "cpu").colors[:, 2]) <= {127, 128}


@pytest.mark.parametrize(
    "args, euler, volume",
    [
        (BALL, 2, 4 / 3 * np.pi),
        (["-e", "(sin v sin u, cos v sin u, cos u)", "--u-range", "0:pi", "--v-range", "0:2pi"], 2, 4 / 3 * np.pi),
        (["-e", "(1000 + cos u sin v, sin u sin v, cos v)", *BALL[2:]], 2, 4 / 3 * np.pi),
        (["-e", "(1e-3 cos u sin v, sin u sin v, 1e6 cos v)", *BALL[2:]], 2, 4e3 / 3 * np.pi),
        (RING, 0, 4 * np.pi**2),
        # This one's seam is shifted by a quarter turn, and the next one's ends are pinched flat.
        (["-e", "w = v + u/4; ((2 + cos w) cos u, (2 + cos w) sin u, sin w)", *TURNS], 0, 4 * np.pi**2),
        (["-e", "(cos u, sin u sin v, v)", *BALL[2:]], 2, 2 * np.pi),
    ],
)
def test_closed_surfaces_are_closed_and_face_outward(mesh, args, euler, volume):
    made = mesh(*args, "-r", 81)
    assert (made.open_edges, made.clashing_edges, made.euler) == (0, 0, euler)
    assert made.volume == pytest.approx(volume, rel=0.01)


def test_normals_are_smooth_across_seams_and_poles(mesh):
    made = mesh(*BALL, "-r", 60, "--evaluate", "cpu")
    assert len(made.points) == 59 * 58 + 2
    assert (made.normals * made.points).sum(axis=1).min() > 0.9995


@pytest.mark.parametrize("function, euler", [("sphere", 2), ("torus", 0)])
def test_the_built_in_solids_close_at_any_resolution_and_time(mesh, function, euler):
    for side, time in [(8, 0.4), (13, 0), (17, 0.5), (20, 1.3), (24, 0), (36, 1.5), (37, 0), (49, 0), (64, 1000000.3)]:
        made = mesh("-f", function, "-r", side, "-t", time, "--evaluate", "cpu")
        assert (made.open_edges, made.clashing_edges, made.euler) == (0, 0, euler), side
        assert made.volume > 0


@pytest.mark.parametrize("function", ["sphere", "torus"])
def test_admesh_finds_nothing_to_repair(wavegrid, tmp_path, function):
    wavegrid("export", "-f", function, "-t", 0.3, "-o", "solid.stl")
    report = tool("admesh", tmp_path / "solid.stl")
    assert figure(report, "Number of parts") == 1 and figure(report, "Volume") > 0.2
    for repair in [
        "Total disconnected facets",
        "Degenerate facets",
        "Edges fixed",
        "Facets removed",
        "Facets added",
        "Facets reversed",
        "Backwards edges",
        "Normals fixed",
    ]:
        assert figure(report, repair) == 0, report


def test_a_moebius_strip_is_joined_with_its_twist(mesh):
    made = mesh("-e", "s = 2 + v cos(u/2); (s cos u, s sin u, v sin(u/2))", "--u-range", "0:2pi", "-r", 30)
    assert (len(made.points), made.open_edges, made.euler) == (29 * 30, 2 * 29, 0)
    alignment = (made.normals[made.faces] * made.face_normals[:, None]).sum(axis=2)
    assert (np.abs(alignment) / np.linalg.norm(made.face_normals, axis=1)[:, None]).min() > 0.95


@pytest.mark.parametrize(
    "formula",
    [
        "(cos(pi u) sin(pi v + pi)/2, sin(pi u) sin(pi v + pi)/2, v)",
        "(cos(pi v) sin(pi u + pi)/2, sin(pi v) sin(pi u + pi)/2, u)",
    ],
)
def test_a_waist_that_shrinks_to_a_point_is_one_vertex(mesh, formula):
    made = mesh("-e", formula, "-r", 21)
    assert (len(made.points), made.open_edges, made.clashing_edges) == (18 * 20 + 3, 0, 0)


def test_a_gap_is_not_a_seam(mesh):
    made = mesh(*RING, "--u-range", "0:2pi - 0.001", "-r", 30, "--evaluate", "cpu")
    assert made.open_edges == 2 * 29


def test_holes_are_left_out_and_each_edge_to_one_gains_a_vertex(mesh):
    made = mesh("-e", "z = sqrt(0.9 - x^2 - y^2)", "-r", 40)
    x, y = np.meshgrid(*[np.linspace(-1, 1, 40)] * 2)
    inside = x**2 + y**2 < 0.9
    cut = np.diff(inside, axis=0).sum() + np.diff(inside, axis=1).sum()
    assert (len(made.points), made.open_edges, made.euler) == (inside.sum() + cut, cut, 1)
    assert f"{(~inside).sum()} of 1,600 points" in made.messages


@pytest.mark.parametrize(
    "formula, branch",
    [
        ("z = 1/x", lambda x, y: np.sign(x)),
        ("z = x + 0.01/(y - 0.3)", lambda x, y: np.sign(y - 0.3)),
        ("z = 1/(x - 0.98)", lambda x, y: np.sign(x - 0.98)),
        ("z = 1/(x^2 + y^2 - 0.5)", lambda x, y: np.sign(x**2 + y**2 - 0.5)),
        ("z = tan(4x + y)", lambda x, y: np.round((4 * x + y) / np.pi)),
    ],
)
def test_no_triangle_bridges_an_asymptote(mesh, formula, branch):
    made = mesh("-e", formula, "-r", 64, "--evaluate", "cpu")
    branches = branch(made.corners[..., 0], made.corners[..., 1])
    assert (branches.min(axis=1) == branches.max(axis=1)).all()
    assert len(made.faces) > 0.92 * 2 * 63 * 63 and "runs off to infinity" in made.messages


@pytest.mark.parametrize("formula", ["z = floor(4x) + mod(5y, 2)", "z = sin(70x) cos(95y)", "z = exp(-900(x^2 + y^2))"])
def test_jumps_and_steep_places_stay_whole(mesh, formula):
    assert len(mesh("-e", formula, "-r", 64, "--evaluate", "cpu").faces) == 2 * 63 * 63


def test_the_three_formats_hold_the_same_triangles(wavegrid, tmp_path, mesh):
    surface = [*RING, "-r", 24, "--evaluate", "cpu"]
    made = mesh(*surface)
    wavegrid("export", *surface, "-o", "mesh.stl")
    wavegrid("export", *surface, "-o", "mesh.obj")
    facets = np.fromfile(tmp_path / "mesh.stl", [("normal", "<f4", 3), ("at", "<f4", (3, 3)), ("", "<u2")], offset=84)
    assert np.array_equal(facets["at"], made.corners)
    lines = [line.split() for line in (tmp_path / "mesh.obj").read_text().splitlines()]
    assert np.array_equal(np.float32([line[1:] for line in lines if line[0] == "v"]), made.points)
    assert np.array_equal(np.float32([line[1:] for line in lines if line[0] == "vn"]), made.normals)
    faces = [[int(corner.split("//")[0]) - 1 for corner in line[1:]] for line in lines if line[0] == "f"]
    assert np.array_equal(faces, made.faces)
    for name in ["mesh.ply", "mesh.obj", "mesh.stl"]:
        assert figure(tool("assimp", "info", tmp_path / name), "Faces") == 2 * 23 * 23


def test_a_grid_of_several_bands_closes(wavegrid, tmp_path):
    wavegrid("export", "-f", "sphere", "-r", 2100, "-o", "big.ply")
    with (tmp_path / "big.ply").open("rb") as file:
        counts = list(map(int, re.findall(rb"element \w+ (\d+)", file.read(400))))
    (tmp_path / "big.ply").unlink()
    assert counts == [2099 * 2098 + 2, 2 * 2099 * 2098]


@pytest.mark.parametrize(
    "args, reason",
    [
        (["z = sqrt(-1 - x^2)"], "every point is undefined"),
        (["z = 1e40 + x y"], "too large for a float"),
        (["(u, 0v, 0)"], "a curve"),
        (["(cos u, sin u, u/5)"], "a curve"),
        (["(cos u, sin u, u/5)", "--v-range", "0:0"], "a curve"),
        (["(v, v^2, sqrt(v))"], "a curve"),
        (["(1, 2, 3)"], "a single point"),
        (["(1e9 + u, 1e9 + v, 0)"], "floats cannot tell"),
    ],
)
def test_a_mesh_of_nothing_is_refused_with_the_reason(wavegrid, tmp_path, args, reason):
    result = wavegrid("export", "-e", *args, "-r", 5, "-o", "none.stl", status=2)
    assert "would be empty" in result.stderr and reason in result.stderr and not list(tmp_path.iterdir())

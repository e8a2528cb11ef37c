"""Printable solids: their volumes against closed forms, and their joints as admesh finds them."""

import re

import numpy as np
import pytest
from conftest import SOURCE
from mesh_support import figure, mesh, tool  # noqa: F401
from scipy.spatial import KDTree

TURN = ["--u-range", "0:2pi"]
BALL = ["(cos u sin v, sin u sin v, cos v)", *TURN, "--v-range", "0:pi"]
MOEBIUS = ["s = 2 + v cos(u/2); (s cos u, s sin u, v sin(u/2))", *TURN, "--v-range", "-0.5:0.5"]
KNOT = ["(sin u + 2sin(2u), cos u - 2cos(2u), -sin(3u))", *TURN]
BOX = ["--x-range", "-1:1", "--y-range", "-1:1", "--z-range", "-1:1"]
GALLERY = sorted(path.stem for kind in ("functions", "gallery") for path in (SOURCE / "assets" / kind).glob("*.ini"))
NUMBER = r"([-+.e\d]*\d)"


def shell(radius, thickness):
    return 4 / 3 * np.pi * ((radius + thickness / 2) ** 3 - (radius - thickness / 2) ** 3)


def moebius_area(above=-1):
    u, v = np.meshgrid((np.arange(200) + 0.5) * np.pi / 100, (np.arange(200) + 0.5) / 200 - 0.5)
    return (np.hypot(2 + v * np.cos(u / 2), v / 2) * (v * np.sin(u / 2) > above)).mean() * 2 * np.pi


def knot_points():
    u = np.linspace(0, 2 * np.pi, 20000)
    return np.column_stack([np.sin(u) + 2 * np.sin(2 * u), np.cos(u) - 2 * np.cos(2 * u), -np.sin(3 * u)])


def sides(made):
    return np.ptp(made.points, axis=0)


@pytest.fixture
def solid(mesh):
    """A mesh that is closed and wound one way, and whose report is true."""

    def export(*args):
        made = mesh(*args)
        assert (made.open_edges, made.clashing_edges) == (0, 0)
        size = re.findall(rf"size {NUMBER} x {NUMBER} x {NUMBER}", made.messages)[-1]
        assert np.float64(size) == pytest.approx(sides(made), rel=1e-5)
        assert sum(map(float, re.findall(rf", volume {NUMBER}", made.messages))) == pytest.approx(made.volume, rel=1e-5)
        return made

    return export


@pytest.mark.parametrize(
    "args, volume, euler",
    [
        (["z = x + 0y", "-r", 2], 0.1 * 4 * np.sqrt(2), 2),
        (["(cos u, sin u, v)", *TURN], 0.1 * 4 * np.pi, 0),
        (BALL, shell(1, 0.1), 4),
        ([*BALL, "--z-range", "-0.5:0.25"], shell(1, 0.1) * 0.75 / 2, 0),
        (["sqrt(0.64 - x^2 - y^2)"], shell(0.8, 0.1) / 2, 2),
        ([r"z = 0 \{0.1 < x^2 + y^2 < 0.9\}"], 0.1 * 0.8 * np.pi, 0),
        (["z = 1000x", "--z-range", "-1:1"], 0.1 * 4, 2),
        (MOEBIUS, 0.1 * moebius_area(), 0),
        ([*MOEBIUS, "--z-range", "-0.1:1"], 0.1 * moebius_area(above=-0.1), 0),
        (["x^2 + y^2 + z^2 = 0.64", *BOX], shell(0.8, 0.1), 4),
        (["x^2 + y^2 + 0z = 0.25", *BOX], 0.1 * 2 * np.pi, 0),
    ],
)
def test_a_thick_sheet_has_the_volume_of_its_closed_form(solid, args, volume, euler):
    made = solid("-r", 70, "-e", *args, "--thickness", 0.1)
    assert (made.volume, made.euler) == (pytest.approx(volume, rel=0.01), euler)
    assert "folds" not in made.messages


@pytest.mark.parametrize(
    "args, length, euler",
    [
        (["(u, 2u, 2u)"], 6, 2),
        (["(cos u, sin u, 0)", *TURN], 2 * np.pi, 0),
        (["r(t) = <cos t, sin t, t/5>", "--u-range", "0:6pi"], 6 * np.pi * np.sqrt(1.04), 2),
        (KNOT, np.linalg.norm(np.diff(knot_points(), axis=0), axis=1).sum(), 0),
        (["(cos u, sin u, 0)", *TURN, "--x-range", "-0.5:0.5"], 2 * np.pi / 3, 4),
        (["(u, floor(u + 0.5), 0)"], 2, 6),
        (["(u, sqrt(0.25 - u^2), 0)"], np.pi / 2, 2),
        (["(u, abs(u), 0)"], 2 * np.sqrt(2), 2),
        (["(u, 9abs(u), 0)"], 2 * np.sqrt(82), 4),
    ],
)
def test_a_thick_curve_has_the_volume_of_a_rod_of_its_length(solid, args, length, euler):
    made = solid("-e", *args, "--thickness", 0.1)
    assert (made.volume, made.euler) == (pytest.approx(np.pi * 0.05**2 * length, rel=0.005), euler)


def test_a_knot_s_tube_is_round_and_does_not_twist_where_it_closes(solid):
    made = solid("-e", *KNOT, "--thickness", 0.4)
    assert np.abs(KDTree(knot_points()).query(made.corners.mean(axis=1))[0] - 0.2).max() < 0.002


def test_points_and_arrows_are_closed_bodies(solid):
    ball = solid("-e", "(1, 2, 3)", "--thickness", 1, "--scale", 2)
    assert np.allclose(np.linalg.norm(ball.points - [2, 4, 6], axis=1), 1) and ball.euler == 2
    assert ball.volume == pytest.approx(4 / 3 * np.pi, rel=0.01)
    arrow = solid("-e", "vector((1, 0, 0), (1, 0, 10))", "--thickness", 1)
    assert arrow.volume == pytest.approx(np.pi * (0.25 * 6.5 + 1.25**2 * 3.5 / 3), rel=0.005)
    assert np.allclose([arrow.points.min(axis=0), arrow.points.max(axis=0)], [[-0.25, -1.25, 0], [2.25, 1.25, 10]])
    assert solid("-e", "(-y, x, 0z)", "-r", 5, *BOX).euler == 2 * (5**3 - 5)


def test_data_becomes_a_block_a_sheet_or_balls(solid, mesh, tmp_path):
    heights = np.random.default_rng(1).normal(size=(7, 30)) ** 5
    np.save(tmp_path / "tall.npy", heights.T)
    sheet = mesh("--data", "tall.npy")
    assert len(sheet.faces) == 2 * 6 * 29 and "undefined" not in sheet.messages
    assert np.array_equal(np.sort(sheet.points[:, 2]), np.sort(np.float32(heights.ravel())))
    np.save(tmp_path / "ramp.npy", np.add.outer(np.arange(7.0), np.arange(30.0)))
    assert solid("--data", "ramp.npy", "--base", 2).volume == pytest.approx(6 * 29 * (17.5 + 2))
    (tmp_path / "dots.csv").write_text("x,y,z\n0,0,0\n1,5,2\n3,1,7\n4,2,1\n")
    assert solid("--data", "dots.csv", "--thickness", 0.5).volume == pytest.approx(4 * np.pi / 6, rel=0.01)


@pytest.mark.parametrize("flag", ["--thickness", "--base"])
@pytest.mark.parametrize(
    "args",
    [
        ["sqrt(x y)"],
        ["x y (x^2 - y^2)", "--z-range", "0:1"],
        ["floor(3x) + floor(2y)", "--z-range", "-1.5:1.5"],
        ["tan(4x y)"],
        ["1/(x y)", "--z-range", "-5:5"],
    ],
)
def test_sheets_that_touch_at_a_point_jump_or_have_poles_make_sound_solids(solid, args, flag):
    made = solid("-e", *args, "-r", 21, flag, 0.05)
    assert made.volume > 0 and len(np.unique(made.points, axis=0)) == len(made.points)


def test_the_thickness_is_centred_and_does_not_grow_with_the_scale(solid):
    made = solid("-e", *BALL, "-r", 60, "--scale", 20, "--thickness", 3)
    radii = np.linalg.norm(made.points, axis=1)
    assert np.abs(np.abs(radii - 20) - 1.5).max() < 0.01
    assert ((made.normals * made.points).sum(axis=1) / radii * np.sign(radii - 20)).min() > 0.999


@pytest.mark.parametrize(
    "args, axis, floor, volume",
    [
        (["z = x^2 + y^2 + 3"], 2, 2.5, 8 / 3 + 2),
        (["y = sin(pi x) cos(pi z)"], 1, -1.5, 6),
        (["x = y + 0z"], 0, -1.5, 6),
        (["sqrt(0.64 - x^2 - y^2)"], 2, -0.5, 2 / 3 * np.pi * 0.8**3 + 0.32 * np.pi),
        (["z = x^2 + y^2", "--z-range", "0.25:0.81"], 2, -0.25, np.pi * 0.56 * (0.28 + 0.5)),
        (["z = r^2 + 0θ", "--u-range", "0:1"], 2, -0.5, np.pi),
        (["(v, u, u^2)"], 2, -0.5, 4 / 3 + 2),
        (["x/2 - z + 0y = 0", *BOX], 2, -1, 4),
    ],
)
def test_a_base_fills_a_height_field_down_to_a_flat_floor(solid, args, axis, floor, volume):
    made = solid("-r", 81, "-e", *args, "--base", 0.5)
    assert made.volume == pytest.approx(volume, rel=0.003)
    assert np.isclose(made.points[:, axis], floor, atol=1e-5).sum() == len(made.points) / 2


@pytest.mark.parametrize(
    "args",
    [
        ["-e", "z = sin(3x) cos(2y)", "--thickness", 4],
        ["-e", "z = 5 + 3x y", "--base", 10],
        ["-f", "mobius-strip", "--thickness", 2],
        ["-e", "z = 3x y", "--base", 10, "--thickness", 1],
        ["--add", "sphere", "--add", "z = x - 3", "--thickness", 2, "--base", 1],
        ["-f", "torus"],
        ["-e", *KNOT, "--thickness", 6],
        ["--add", *KNOT, "--add", "(9, 0, 0)"],
    ],
)
def test_fit_gives_the_longest_side_with_all_that_was_added(solid, args):
    assert sides(solid("-r", 30, *args, "--fit", 80)).max() == pytest.approx(80, abs=0.003)


def test_scale_multiplies_every_coordinate(mesh):
    plain, scaled = mesh("-e", "z = x y + 2", "-r", 9), mesh("-e", "z = x y + 2", "-r", 9, "--scale", 25)
    assert np.allclose(scaled.points, 25 * plain.points) and np.array_equal(scaled.faces, plain.faces)
    assert "32 open edges: size 50 x 50 x 50\n" in scaled.messages


def test_a_solid_keeps_its_own_shape(solid):
    made = solid("-e", "x^2 + y^2 + z^2 < 1", "-r", 40, "--thickness", 0.1, "--scale", 2)
    assert made.volume == pytest.approx(32 / 3 * np.pi, rel=0.01) and "--thickness is ignored" in made.messages


@pytest.mark.parametrize("function", GALLERY)
def test_admesh_finds_the_thickened_gallery_whole(wavegrid, tmp_path, function):
    messages = wavegrid("export", "-f", function, "-r", 48, "--fit", 100, "--thickness", 1, "-o", "a.stl").stderr
    assert "the mesh is closed" in messages and "cover" not in messages
    report = tool("admesh", tmp_path / "a.stl")
    for repair in [
        "Total disconnected facets",
        "Degenerate facets",
        "Edges fixed",
        "Facets removed",
        "Facets added",
        "Facets reversed",
        "Backwards edges",
    ]:
        assert figure(report, repair) == 0, report
    assert figure(report, "Volume") == pytest.approx(float(re.search(rf", volume {NUMBER}", messages)[1]), rel=0.01)


@pytest.mark.parametrize(
    "args, name, words",
    [
        (["-e", "z = x y"], "a.stl", "cannot be printed. --thickness T makes any surface a solid, and --base T"),
        (["-f", "klein-bottle"], "a.stl", "one-sided, so it has no inside"),
        (["-e", *BALL, "--thickness", 2.5], "a.ply", "100% of the surface bends more tightly"),
        (["-e", *KNOT, "--thickness", 4], "a.ply", "of the curve bends more tightly"),
        (["-e", "1/(x^2 + y^2)", "--fit", 50, "-r", 100], "a.ply", "--z-range cuts it short"),
        (["-f", "torus", "--base", 1], "a.stl", "--base is ignored"),
    ],
)
def test_a_note_says_why_a_mesh_may_not_print(wavegrid, args, name, words):
    assert words in wavegrid("export", "-r", 20, *args, "-o", name).stderr


@pytest.mark.parametrize(
    "args, words",
    [
        (["--scale", 2, "--fit", 3], "give one of them"),
        (["--thickness", 0], "--thickness"),
        (["--thickness", 1e-9], "too thin"),
        (["--scale", 1e39], "too large"),
        (["--scale", 1e-50], "too small"),
        (["--fit", 1, "--base", 2], "no scale makes"),
        (["-e", *MOEBIUS, "--base", 1], "needs a height field"),
        (["--scale", 2, "-o", "a.csv"], "are for meshes"),
    ],
)
def test_a_size_that_cannot_be_made_is_refused(wavegrid, tmp_path, args, words):
    assert words in wavegrid("export", "-r", 9, "-o", "a.stl", *args, status=2).stderr and not list(tmp_path.iterdir())

"""Where a grid's mesh ends, and where it meets itself."""

import numpy as np
import pytest
from conftest import SOURCE
from mesh_support import figure, mesh, tool  # noqa: F401

TURN = ["--u-range", "0:2pi"]
SIGNED_ROOT = "p(w) = sign(w) abs(w)^0.2; (p(cos v) p(cos u), p(cos v) p(sin u), p(sin v))"
SLICED_BALL = "(sqrt(0.81 - v^2) cos u, sqrt(0.81 - v^2) sin u, v)"


def radii(points):
    return np.hypot(points[:, 0], points[:, 1])


@pytest.mark.parametrize("radius", [0.8, 1, 0.613])
def test_a_hemisphere_reaches_its_rim(mesh, radius):
    made = mesh("-e", f"sqrt({radius}^2 - x^2 - y^2)")
    assert made.area == pytest.approx(2 * np.pi * radius**2, rel=0.005)
    assert made.euler == 1 and np.abs(made.rim[:, 2]).max() < 1e-5


@pytest.mark.parametrize("side", [5, 12, 21, 101])
def test_the_rim_is_exact_at_any_resolution(mesh, side):
    made = mesh("-e", "sqrt(0.64 - x^2 - y^2)", "-r", side)
    assert np.abs(radii(made.rim) - 0.8).max() < 1e-6 and np.abs(made.rim[:, 2]).max() < 1e-5
    assert (made.euler, made.clashing_edges) == (1, 0) and (made.face_normals[:, 2] >= -1e-9).all()


def test_a_restriction_ends_in_smooth_lines(mesh):
    made = mesh("-e", r"x^2 + y^2 \{1 < x^2 + y^2 < 5\}", "--u-range", "-3:3", "--v-range", "-3:3")
    assert np.abs(np.abs(made.rim[:, 2] - 3) - 2).max() < 1e-5 and made.euler == 0
    assert made.area == pytest.approx(np.pi / 6 * (21**1.5 - 5**1.5), rel=1e-3)


def test_a_wall_cuts_a_mesh_cleanly(mesh):
    made = mesh("-e", "x^2 + y^2", "--z-range", "0.25:0.81", "-r", 60)
    assert np.abs(np.abs(made.rim[:, 2] - 0.53) - 0.28).max() < 1e-6 and made.euler == 0
    assert made.area == pytest.approx(np.pi / 6 * (4.24**1.5 - 2**1.5), rel=1e-3)
    poles = mesh("-e", "tan(3x) + 0y", "--z-range", "-5:5", "-r", 12)
    assert (poles.euler, np.abs(poles.points[:, 2]).max()) == (3, pytest.approx(5)) and "infini" not in poles.messages


def test_a_domain_that_runs_between_diagonal_neighbours_stays_in_one_piece(mesh):
    made = mesh("-e", r"z = 0 \{abs(x - y) < 0.03\}", "-r", 11)
    assert made.euler == 1 and made.area == pytest.approx(4 - 1.97**2, rel=1e-5)


@pytest.mark.parametrize(
    "formula, top",
    [("sin(hypot(x, y))/hypot(x, y)", 1), ("sin(x)/x + 0y", 1), ("(1 - cos x)/x^2 + 0y", 0.5), ("sin(x - y)/(x - y)", 1)],
)
def test_a_removable_hole_is_closed_at_its_limit(mesh, formula, top):
    made = mesh("-e", formula, "-r", 17)
    assert (len(made.points), made.open_edges, made.euler) == (17 * 17, 4 * 16, 1)
    assert made.points[:, 2].max() == pytest.approx(top, abs=1e-5) and made.points[:, 2].min() > 0.45


@pytest.mark.parametrize("formula", ["ln(x) + y", "1/sqrt(x - 0.013) + y", "1/x^2 + y", "ln(abs(x - 0.013)) + y"])
@pytest.mark.parametrize("side", [20, 21])
def test_an_edge_at_infinity_is_neither_followed_nor_bridged(mesh, formula, side):
    made = mesh("-e", formula, "-r", side)
    sides = np.sign(made.corners[..., 0] - (0.013 if "013" in formula else 0))
    assert (sides.min(axis=1) == sides.max(axis=1)).all() and np.abs(made.points).max() < 400
    assert "runs off to infinity" in made.messages


@pytest.mark.parametrize(
    "formula",
    ["atan2(y, x)", "cbrt(x - 0.005) + 0y", "x/(x^2 + 1e-9) + y", "tanh(1e6 x) + y", "mod(7x, 1) + y", "sin(1/(x - 0.013)) + y"],
)
def test_what_is_finite_stays_whole_with_no_word_of_infinity(mesh, formula):
    made = mesh("-e", formula, "-r", 40)
    assert len(made.faces) == 2 * 39 * 39 and "infini" not in made.messages


def test_a_kernel_s_asymptote_is_told_from_its_samples(mesh, tmp_path):
    wave = (SOURCE / "assets/kernels/wave.comp").read_text()
    (tmp_path / "pole.comp").write_text(wave.replace("sin(", "0.1 / ("))
    made = mesh("--kernel", "pole.comp", "-r", 40, "-t", 0.013)
    sides = np.sign(made.corners[..., 1])
    assert (sides.min(axis=1) == sides.max(axis=1)).all() and "runs off to infinity" in made.messages


@pytest.mark.parametrize("heights", ["-0.9:0.9", "-1:1", "-0.9:1.37"])
def test_a_ball_of_slices_is_closed(mesh, heights):
    made = mesh("-e", SLICED_BALL, *TURN, "--v-range", heights)
    assert (made.open_edges, made.clashing_edges, made.euler) == (0, 0, 2)
    assert made.volume == pytest.approx(4 / 3 * np.pi * 0.9**3, rel=1e-3)


@pytest.mark.parametrize("side", [20, 21, 200])
def test_a_rounded_cube_is_one_closed_piece(mesh, side):
    made = mesh("-e", SIGNED_ROOT, "--u-range", "-pi:pi", "--v-range", "-pi/2:pi/2", "-r", side)
    assert (made.open_edges, made.clashing_edges, made.euler) == (0, 0, 2) and 7 < made.volume < 8


def test_a_seam_with_a_hole_in_it_is_joined_up_to_the_hole(mesh):
    made = mesh("-e", "(cos u, sin u, v + 0sqrt(v^2 + (cos u - 1)^2 - 0.1))", *TURN, "-r", 30)
    assert (made.euler, made.clashing_edges) == (-1, 0)


@pytest.mark.parametrize(
    "function, euler", [("klein-bottle", 0), ("boy-surface", 1), ("supershape", 2), ("trefoil-knot", 0)]
)
def test_the_gallery_s_closed_shapes_close_at_any_resolution(mesh, function, euler):
    for flags in [[], *(["-r", side, "-t", side / 7] for side in (6, 7, 8, 9, 10, 16, 33, 100))]:
        made = mesh("-f", function, *flags)
        assert (made.open_edges, made.euler) == (0, euler), flags


@pytest.mark.parametrize("side", [9, 30])
def test_a_seam_shifted_by_any_amount_closes(wavegrid, tmp_path, mesh, side):
    ring = ["-e", "w = v + 0.137u; ((2 + cos w) cos u, (2 + cos w) sin u, sin w)", *TURN, "--v-range", "0:2pi", "-r", side]
    made = mesh(*ring)
    assert (made.open_edges, made.clashing_edges, made.euler) == (0, 0, 0)
    wavegrid("export", *ring, "-o", "ring.stl")
    report = tool("admesh", tmp_path / "ring.stl")
    assert [figure(report, label) for label in ("Total disconnected facets", "Degenerate facets")] == [0, 0]

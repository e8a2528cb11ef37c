"""Where a grid's mesh ends, and where it meets itself."""

import numpy as np
import pytest
from conftest import SOURCE
from mesh_support import figure, mesh, tool  # noqa: F401

TURN = ["--u-range", "0:2pi"]
BALL = ["(cos u sin v, sin u sin v, cos v)", *TURN, "--v-range", "0:pi"]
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
    [
        ("sin(hypot(x, y))/hypot(x, y)", 1),
        ("sin(x)/x + 0y", 1),
        ("(1 - cos x)/x^2 + 0y", 0.5),
        ("sin(x - y)/(x - y)", 1),
    ],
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
    [
        "atan2(y, x)",
        "cbrt(x - 0.005) + 0y",
        "x/(x^2 + 1e-9) + y",
        "tanh(1e6 x) + y",
        "mod(7x, 1) + y",
        "sin(1/(x - 0.013)) + y",
    ],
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
    ring = [
        "-e",
        "w = v + 0.137u; ((2 + cos w) cos u, (2 + cos w) sin u, sin w)",
        *TURN,
        "--v-range",
        "0:2pi",
        "-r",
        side,
    ]
    made = mesh(*ring)
    assert (made.open_edges, made.clashing_edges, made.euler) == (0, 0, 0)
    wavegrid("export", *ring, "-o", "ring.stl")
    report = tool("admesh", tmp_path / "ring.stl")
    assert [figure(report, label) for label in ("Total disconnected facets", "Degenerate facets")] == [0, 0]


def paraboloid_area(low, high):
    return np.pi / 6 * ((1 + 4 * high) ** 1.5 - (1 + 4 * low) ** 1.5)


@pytest.mark.parametrize(
    "args, area, euler",
    [
        (
            ["z = x^2 + y^2", "--x-range", "-10:10", "--y-range", "-10:10", "--z-range", "49:50"],
            paraboloid_area(49, 50),
            0,
        ),
        (["z = 50sin(20x)", "--z-range", "-1:1"], 13 * 4, 13),
        (["z = 1000x", "--z-range", "-1:1", "-r", 40], 4, 1),
        (["z = 1e9x", "--z-range", "-1:1", "-r", 41], 4, 1),
        (["z = exp(90x)", "--z-range", "1:3", "-r", 10], 4, 1),
        (["z = tan(3x)", "--z-range", "1000:1001", "-r", 12], 2 * 2, 2),
        (["z = floor(x + 0.5)", "--z-range", "0.25:0.75", "-r", 12], np.hypot(1, 2 / 11), 1),
        # Thin bands round a sphere and a cylinder, which cross a seam; a box inside one cell; a wall on a seam.
        ([*BALL, "--z-range", "-0.001:0.001", "-r", 100], 2 * np.pi * 0.002, 0),
        (["(cos u, sin u, v)", *TURN, "--z-range", "0.3:0.31", "--x-range", "0.5:2", "-r", 100], 0.02 * np.pi / 3, 1),
        (["(u, v, 0)", "--x-range", "0.1:0.2", "--y-range", "0.3:0.5", "-r", 3], 0.02, 1),
        ([*BALL, "--y-range", "0:2", "-r", 101], 2 * np.pi, 1),
    ],
)
def test_the_surface_between_two_walls_is_kept_though_no_point_of_the_grid_is_there(mesh, args, area, euler):
    made = mesh("-e", *args)
    assert (made.area, made.euler, made.clashing_edges) == (pytest.approx(area, rel=1e-3), euler, 0)
    assert "infini" not in made.messages


def test_a_cut_lies_on_the_surface_and_not_on_its_chords(mesh):
    made = mesh("-e", "exp(4x) + y^2", "--z-range", "2:3", "-r", 5)
    x, y, z = made.points.T
    assert np.abs(z - np.exp(4 * x) - y**2).max() < 1e-5 and (z.min(), z.max()) == (2, 3)


def test_a_kernel_s_mesh_is_cut_at_the_walls(mesh):
    made = mesh("--kernel", SOURCE / "assets/kernels/wave.comp", "-r", 20, "--y-range", "0.01:0.02")
    assert set(made.points[:, 1]) == set(np.float32([0.01, 0.02]).astype(float))


@pytest.mark.parametrize(
    "args, advice, volume",
    [
        (["rho = 2cos φ"], "--v-range 0:0.5pi", 4 / 3 * np.pi),
        ([BALL[0], *TURN, "--v-range", "0:2pi"], "--v-range 0:pi", 4 / 3 * np.pi),
        (["(cos v cos u, sin v cos u, sin u)", *TURN, "--v-range", "0:2pi"], "--u-range 0.5pi:1.5pi", 4 / 3 * np.pi),
        (
            ["((2 + cos v) cos u, (2 + cos v) sin u, sin v)", "--u-range", "0:6pi", "--v-range", "0:2pi"],
            "--u-range 0:2pi",
            4 * np.pi**2,
        ),
    ],
)
def test_a_surface_that_is_covered_again_gets_the_range_that_covers_it_once(wavegrid, mesh, args, advice, volume):
    messages = wavegrid("export", "-e", *args, "-r", 80, "-o", "a.stl").stderr
    assert "the ranges cover the surface" in messages and f"{advice} covers it once" in messages
    assert ", volume" not in messages and ("negative radius" in messages) == ("rho" in args[0])
    made = mesh("-e", *args, *advice.split(), "-r", 80)
    assert "cover" not in made.messages and made.volume == pytest.approx(volume, rel=0.01)


def test_a_surface_that_is_partly_covered_again_says_so(mesh):
    assert "cover part of the surface twice" in mesh("-e", "(cos u, sin u, v)", "--u-range", "0:8", "-r", 20).messages

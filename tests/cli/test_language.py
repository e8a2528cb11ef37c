"""Special and complex functions against mpmath and SciPy, and the kinds of surface that they are drawn on."""

import json
import subprocess

import mpmath
import numpy as np
import pytest
from conftest import PROGRAM
from PIL import Image
from scipy import special

SMALL = "--size", "48x32", "--samples", 1, "--shadows", "off"
BOTH = pytest.mark.parametrize("evaluation", ["gpu", "cpu"])


@pytest.fixture
def points(wavegrid, tmp_path):
    """A formula's points, and the grid's u and v. Ranges are chosen so that those are exact in floats."""

    def export(formula, *args, u=None, v=None, side=33):
        ranges = [word for name, ends in [("u", u), ("v", v)] if ends for word in (f"--{name}-range", "%r:%r" % ends)]
        wavegrid("export", "-e", formula, *ranges, "-r", side, "--sampling", "ends", "-o", "p.npy", *args)
        found = np.load(tmp_path / "p.npy").reshape(side, side, 3).astype(float)
        return found, *np.meshgrid(np.linspace(*(u or (0, 1)), side), np.linspace(*(v or (0, 1)), side))

    return export


def exactly(function, *arguments):
    """NaN at a pole."""

    def value(*numbers):
        try:
            return complex(function(*(number.item() if hasattr(number, "item") else number for number in numbers)))
        except ValueError:
            return complex(np.nan, np.nan)

    return np.vectorize(value)(*arguments)


def assert_close(found, expected):
    expected = np.real(expected)
    assert np.array_equal(np.isnan(found), np.isnan(expected))
    assert np.nanmax(np.abs(found - expected) / np.maximum(1, np.abs(expected))) <= 1e-5


def real_harmonic(degree, order, azimuth, angle):
    value = exactly(mpmath.spherharm, degree, abs(order), angle, azimuth)
    return value.real if order == 0 else 2**0.5 * (-1) ** order * (value.imag if order < 0 else value.real)


# Three functions of s, and its range.
REAL = [
    ("gamma(s), lgamma(s), s!", (-8, 24), [mpmath.gamma, lambda s: mpmath.loggamma(s).real, mpmath.factorial]),
    ("erf(s), erfc(s), binomial(7.5, s)", (-8, 8), [mpmath.erf, mpmath.erfc, lambda s: mpmath.binomial(7.5, s)]),
    (
        "hermite(12, s), laguerre(20, 1.5, 8s), binomial(4s, 9)",
        (-4, 4),
        [
            lambda s: mpmath.hermite(12, s),
            lambda s: mpmath.laguerre(20, 1.5, 8 * s),
            lambda s: mpmath.binomial(4 * s, 9),
        ],
    ),
]


@BOTH
@pytest.mark.parametrize(("functions", "ends", "references"), REAL, ids=[case[0] for case in REAL])
def test_real_functions(points, evaluation, functions, ends, references):
    step = (ends[1] - ends[0]) / 16
    found, u, v = points(f"s = u + v; ({functions})", "--evaluate", evaluation, u=ends, v=(0, step), side=17)
    expected = np.stack([exactly(reference, u + v).real for reference in references], axis=2)
    expected[np.isnan(expected).any(axis=2)] = np.nan
    assert_close(found, expected)


@BOTH
@pytest.mark.parametrize("orders", [(0, 1, 2), (5, -13, 12), (30, 47, 64)])
def test_bessel_functions(points, evaluation, orders):
    formula = "s = u + v; (besselj(%d, s), besselj(%d, s), besselj(a, s))" % orders[:2]
    flags = "--param", f"a={orders[2]}", "--evaluate", evaluation
    found, u, v = points(formula, *flags, u=(-56, 200), v=(0, 4), side=65)
    assert_close(found, np.stack([special.jv(order, u + v) for order in orders], axis=2))


def test_bessel_zeros(points):
    formula = "z = sum((x == n) sum((y == k) besseljzero(4n, k^2), k, 1, 17), n, 0, 16)"
    found, _, _ = points(formula, u=(0, 16), v=(1, 17), side=17)
    assert_close(found[:, :, 2].T, [special.jn_zeros(4 * n, 289)[np.arange(1, 18) ** 2 - 1] for n in range(17)])


@BOTH
@pytest.mark.parametrize("degree", [5, 64])
def test_legendre_functions(points, evaluation, degree):
    formula = "s = u + v; (legendre(l, s), legendre(l, 3, s), legendre(l, -2, s))"
    found, u, v = points(formula, "--param", f"l={degree}", "--evaluate", evaluation, u=(-1, 0.875), v=(0, 0.125))
    assert_close(found, np.stack([special.lpmv(order, degree, u + v) for order in (0, 3, -2)], axis=2))


@BOTH
def test_spherical_harmonics(points, evaluation):
    modes = [(3, 0), (7, -4), (24, 5)]
    formula = ", ".join("sphharm(%d, %d, u, v)" % mode for mode in modes)
    found, u, v = points(formula, "--evaluate", evaluation, u=(0, 6), v=(0.125, 3.125), side=17)
    assert_close(found, np.stack([real_harmonic(*mode, u, v) for mode in modes], axis=2))


def test_noise_is_smooth_and_fills_its_range(points):
    height = points("z = noise(x, y, 0.5)", u=(0, 16), v=(0, 16), side=257)[0][:, :, 2]
    assert -1 <= height.min() < -0.6 and 0.6 < height.max() <= 1 and abs(height.mean()) < 0.05
    assert np.abs(np.diff(height, 2)).max() < 0.1


COMPLEX = "exp ln sqrt sin cos tan cot sinh cosh tanh sech asin acos atan asinh acosh atanh gamma".split()


@BOTH
def test_complex_functions(points, evaluation):
    """One formula has them all, each on nine rows of its own."""
    choice = " : ".join(f"v < {9 * k + 8.5} ? {name}(c)" for k, name in enumerate(COMPLEX))
    formula = f"c = u + i(mod(v, 9) - 3.875); w = {choice} : 0; (re(w), im(w), abs(w))"
    side = 9 * len(COMPLEX)
    found, u, v = points(formula, "--evaluate", evaluation, u=(-5, (side - 81) / 16), v=(0, side - 1), side=side)
    for k, name in enumerate(COMPLEX):
        rows = np.s_[9 * k : 9 * k + 9, ::7]
        expected = exactly(getattr(mpmath, name), u[rows] + 1j * (v[rows] % 9 - 3.875))
        error = np.abs(found[rows] @ [1, 1j, 0] - expected) / np.maximum(1, np.abs(expected))
        assert error.max() <= 1e-5, name
        assert_close(found[rows][:, :, 2], np.abs(expected))


@BOTH
def test_a_complex_function_is_as_high_as_its_modulus(points, evaluation):
    found, u, v = points("w = gamma(z)", "--evaluate", evaluation, u=(-8, 8), v=(-8, 8))
    assert_close(found[:, :, 2], np.abs(exactly(mpmath.gamma, u + 1j * v)))


def test_a_complex_function_is_coloured_by_its_phase(wavegrid, tmp_path):
    def mean_color(formula):
        wavegrid("render", "-e", formula, "--size", "48x32", "--background", "black", "-r", 8, "-o", "w.png")
        return np.asarray(Image.open(tmp_path / "w.png").convert("RGB")).mean(axis=(0, 1))

    assert [mean_color(f"w = (9 + z) e^({k} 2pi i/3)").argmax() for k in ("0*", "1*", "2*")] == [0, 1, 2]


def test_each_kind_has_its_place_and_its_ranges(points):
    _, a, b = points("z = 0")
    turn, line = 2 * np.pi, 2 * b - 1
    radius = 1 + turn * a * np.pi * b
    kinds = {
        "x = y - 2z": [(2 * a - 1) - 2 * line, 2 * a - 1, line],
        "z = r θ": [a * np.cos(turn * b), a * np.sin(turn * b), a * turn * b],
        "r = θ + z": [(turn * a + line) * np.cos(turn * a), (turn * a + line) * np.sin(turn * a), line],
        "rho = 1 + θ φ": [
            radius * np.sin(np.pi * b) * np.cos(turn * a),
            radius * np.sin(np.pi * b) * np.sin(turn * a),
            radius * np.cos(np.pi * b),
        ],
    }
    for formula, expected in kinds.items():
        assert np.abs(points(formula)[0] - np.stack(expected, axis=2)).max() < 2e-5, formula


@pytest.mark.parametrize("terms", [1, 100, 10000])
def test_a_sum_keeps_time_exact_for_any_count(points, terms):
    flags = "--param", f"n={terms}:1:10000:1", "--time", 1000000.3
    found, u, _ = points("z = sum(sin(k(x - t))/k, k, 1, n)", *flags, u=(0, 4), v=(0, 1), side=9)
    k = np.arange(1, terms + 1)
    assert_close(found[0, :, 2], (np.sin(np.outer(u[0] - 1000000.3, k)) / k).sum(axis=1))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-e", "besselj(n, x)", "--param", "n=1.5"], "besselj needs a whole number"),
        (["-e", "sum(x, k, 1, n)", "--param", "n=10001"], "10,000 terms"),
        (["-e", "x", "--color", "(hermite(t, x), 0, 0)", "--time", 0.5], "hermite needs a whole number"),
        (["-e", "a x", "--param", "a=1:0:2:0"], "STEP must be above 0"),
    ],
)
def test_numbers_that_make_no_sense_are_refused(wavegrid, arguments, message):
    assert message in wavegrid("render", *arguments, "--size", "8x8", "-o", "a.png", status=2).stderr


def picture(wavegrid, tmp_path, *args):
    wavegrid("render", *args, *SMALL, "-o", "a.png")
    return np.asarray(Image.open(tmp_path / "a.png"))


def test_a_saved_complex_function_keeps_its_colours(wavegrid, tmp_path):
    first = picture(wavegrid, tmp_path, "-e", "z^2", "--kind", "complex", "-r", 9, "--save-scene", "w.ini")
    assert np.array_equal(picture(wavegrid, tmp_path, "w.ini"), first)


def test_a_long_sum_is_drawn_whole_or_refused(wavegrid, tmp_path):
    """Each term is the same, so a loop that is cut short lowers the surface."""
    flags = "-r", 12, "--style", "surface", "--renderer", "compute"
    short = picture(wavegrid, tmp_path, "-e", "z = x y", *flags).astype(int)
    long = "-e", "z = sum(x y/n, k, 1, n)", "--param", "n=8192"
    assert np.abs(picture(wavegrid, tmp_path, *long, *flags) - short).mean() < 0.05
    fused = [PROGRAM, "render", *long, *flags, "--source", "fused", *SMALL, "-o", "b.png"]
    result = subprocess.run([str(word) for word in fused], cwd=tmp_path, capture_output=True, text=True, check=False)
    if result.returncode:  # on lavapipe
        assert "65,535" in result.stderr and not (tmp_path / "b.png").exists()
    else:
        assert np.abs(np.asarray(Image.open(tmp_path / "b.png")) - short).mean() < 0.05


def test_a_branch_cut_is_ill_conditioned(wavegrid):
    for formula in "z = atan2(sin(5pi x), cos(5pi y))", "z = im(sqrt(e^(5pi i x) + y/9))":
        report = json.loads(wavegrid("validate", "-e", formula, "--json").stdout)
        assert report["passed"] and report["ill_conditioned"] > 0


def doubled(times):
    steps = [f"f{k + 1}(a) = f{k}(f{k}(a))" for k in range(times)]
    return "; ".join(["f0(a) = sin(a) + a/3", *steps, f"f{times}(x y)"])


@pytest.mark.parametrize(
    ("formula", "flags", "purpose"),
    [
        (doubled(10), ["-r", 10000], "the descent"),
        (doubled(10), ["--source", "fused"], "the fused source"),
        (doubled(10) + " = z", [], "an implicit surface"),
        (doubled(13), ["-r", 2, "--evaluate", "gpu"], "the GPU"),
    ],
    ids=["descent", "fused", "implicit", "stored"],
)
def test_a_formula_that_would_exhaust_the_driver_is_refused(wavegrid, formula, flags, purpose):
    result = wavegrid("render", "-e", formula, *flags, "--size", "8x8", "-o", "a.png", status=2)
    assert f"too long for {purpose}" in result.stderr


def test_a_long_formula_is_drawn_from_stored_points(wavegrid):
    flags = "-r", 1000, "--size", "8x8", "--frames", 1, "--json"
    assert json.loads(wavegrid("bench", "-e", doubled(8), *flags).stdout)["source"] == "stored"


def test_a_binomial_outlasts_the_factorials_of_floats(wavegrid):
    rows = wavegrid("export", "-e", "z = binomial(60, x)", "--x-range", "-2.5:62.5", "-r", 13, "--evaluate", "gpu",
                    "-o", "-").stdout.splitlines()[1:14]  # fmt: skip
    for x, _, z in (map(float, row.split(",")) for row in rows):
        assert z == pytest.approx(float(mpmath.binomial(60, x)), rel=1e-4)

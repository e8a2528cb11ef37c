"""Formulas too long to compile as they are written, against NumPy."""

import json
from collections.abc import Callable
from pathlib import Path
from subprocess import CompletedProcess

import numpy as np
import pytest
from conftest import SOURCE
from PIL import Image

Run = Callable[..., CompletedProcess]

SIDE = 17
X, Y = np.meshgrid(np.linspace(-1, 1, SIDE), np.linspace(-1, 1, SIDE))
NUMBERS = np.random.default_rng(1).uniform(0.5, 4, (400, 3)).round(3)
# Each is both a formula and Python.
WAVE = "{0}*sin({1}*x - {2}*y - t)"
BUMP = "{0}*exp(-(x - {1}/4)**2 - (y + {2}/4)**2)"
RING = "cos(a*{0}*hypot(x - {1}, y))/{2}"
RIM = "sqrt({0} + {1}*x/4)*sin({2}*y)"
CONE = "hypot(x - {0} + 2, y - {1} + 2) + {2}*sin({0}*x)/9"
FACTOR = "(1 + sin({0}*x + {1}*y)/(9*{2}))"


def terms(*patterns: str) -> list[str]:
    return [patterns[k % len(patterns)].format(*row) for k, row in enumerate(NUMBERS)]


def mean(parts: list[str]) -> str:
    return "(" + "".join(("+", "-", "+")[k % 3] + part for k, part in enumerate(parts))[1:] + ")/99"


def exactly(formula: str, x: np.ndarray = X, y: np.ndarray = Y) -> np.ndarray:
    names = {name: getattr(np, name) for name in ("sin", "cos", "exp", "hypot", "sqrt", "floor")}
    extremes = {"min": lambda *each: np.min(each, axis=0), "max": lambda *each: np.max(each, axis=0)}
    with np.errstate(invalid="ignore"):
        return eval(formula, {**names, **extremes, "x": x, "y": y, "t": 1000.25, "a": 1.5})


def export(wavegrid: Run, tmp_path: Path, formula: str, *flags: object) -> tuple[np.ndarray, str]:
    grid = "-r", SIDE, "--sampling", "ends", "--time", 1000.25, "--param", "a=1.5"
    result = wavegrid("export", "-e", formula, *grid, *flags, "-o", "p.npy")
    return np.load(tmp_path / "p.npy").reshape(SIDE, SIDE, 3), result.stderr


def picture(wavegrid: Run, tmp_path: Path, *flags: object) -> np.ndarray:
    wavegrid("render", *flags, "--size", "48x32", "--samples", 1, "--shadows", "off", "-o", "a.png")
    return np.asarray(Image.open(tmp_path / "a.png")).astype(int)


def halves(parts: list[str]) -> str:
    middle = len(parts) // 2
    return f"({halves(parts[:middle])} + {halves(parts[middle:])})" if middle else parts[0]


CHAINS = {
    "like terms": mean(terms(WAVE)),
    "three kinds in turn": mean(terms(WAVE, BUMP, RING)) + " + x*y",
    "between numbers": mean(terms(WAVE, "{0}")),
    "in brackets": halves(terms(WAVE)) + "/99",
    "factors that balance": "*".join(terms("(1e9*" + FACTOR + ")", "(" + FACTOR + "/1e9)")[:16] + terms(FACTOR)),
    "holes": mean(terms(RIM)),
    "powers and steps": mean(terms("(x + {0} + 1)**({1}/4)", "{0}**(y*{1}/9)", "floor({0}*x + 0.0001)/({1} + y + 1)")),
    "product": "*".join(terms(FACTOR)),
    "least": f"min({','.join(terms(CONE))})",
    "greatest": f"max({','.join(terms(CONE))})",
    "within a function": f"sin({mean(terms(WAVE))})*max({','.join(terms(BUMP))})",
}


@pytest.mark.parametrize("name", CHAINS)
def test_like_terms_become_a_loop_with_the_same_values(wavegrid: Run, tmp_path: Path, name: str) -> None:
    points, _ = export(wavegrid, tmp_path, f"z = {CHAINS[name]}", "--evaluate", "gpu")
    expected = exactly(CHAINS[name])
    assert np.isnan(expected).any() == (name == "holes")
    np.testing.assert_allclose(points[..., 2], expected, rtol=2e-5, atol=2e-5)
    explained = wavegrid("-e", f"z = {CHAINS[name]}", "--param", "a=1.5", "--explain", checked=False).stdout
    assert explained.partition("bool surface_point")[2].count("\n") in range(10, 400)


def test_the_thousand_sines_pass_validation(wavegrid: Run) -> None:
    report = json.loads(wavegrid("validate", SOURCE / "assets/bench/sines.ini", "-r", 16, "--json").stdout)
    assert report["passed"]


def test_a_loop_runs_in_doubles(wavegrid: Run, tmp_path: Path) -> None:
    least = CHAINS["least"]
    points, notes = export(wavegrid, tmp_path, f"z = 1e7(1 + ({least})/1e7) - 1e7")
    assert "in doubles" in notes
    np.testing.assert_allclose(points[..., 2], exactly(least), atol=1e-6)


@pytest.mark.parametrize("name", ["like terms", "least"])
def test_every_source_draws_a_loop_alike(wavegrid: Run, tmp_path: Path, name: str) -> None:
    # Up to resolution 256, a descent visits every cube and takes no bounds.
    flags = "-e", f"z = {CHAINS[name]}", "-r", 260, "--renderer", "compute", "--source"
    stored = picture(wavegrid, tmp_path, *flags, "stored")
    assert stored.std(axis=(0, 1)).min() > 5
    for source in "fused", "descent":
        assert np.array_equal(picture(wavegrid, tmp_path, *flags, source), stored)


def nested(times: int, inner: str = "x y") -> str:
    """It has no like terms. The inner expression goes through sin(a)/2 + a/2 as often as 2 to that power."""
    steps = [f"f{k + 1}(b) = f{k}(f{k}(b))" for k in range(times)]
    return "; ".join(["f0(b) = sin(b)/2 + b/2", *steps, f"z = f{times}({inner})"])


def test_a_still_formula_without_like_terms_is_not_compiled(wavegrid: Run, tmp_path: Path) -> None:
    points, notes = export(wavegrid, tmp_path, nested(13))
    expected = X * Y
    for _ in range(2**13):
        expected = np.sin(expected) / 2 + expected / 2
    assert "evaluated on the CPU" in notes
    np.testing.assert_allclose(points[..., 2], expected, atol=1e-8)
    flags = "-e", nested(10), "-r", 9
    assert np.array_equal(picture(wavegrid, tmp_path, *flags), picture(wavegrid, tmp_path, *flags, "--evaluate", "cpu"))


def test_a_moving_one_is_told_of_the_cpu(wavegrid: Run) -> None:
    notes = wavegrid("render", "-e", nested(13, "x y + t"), "-r", 2, "-o", "a.png", status=2).stderr
    assert "(--evaluate cpu)" in notes and "too long for the GPU" in notes


def test_still_points_from_the_cpu_are_sent_once(wavegrid: Run) -> None:
    flags = "bench", "-e", nested(10), "-r", 9, "--size", "8x8", "--frames", 3, "--json"
    assert "evaluate" in json.loads(wavegrid(*flags, "--evaluate", "cpu").stdout)["passes_ms"]
    assert "evaluate" not in json.loads(wavegrid(*flags).stdout)["passes_ms"]


def test_an_equation_is_drawn_with_a_loop(wavegrid: Run, tmp_path: Path) -> None:
    """Its terms come to x y, so the value, the bounds and the gradient can all be held to those of a short one."""
    pairs = "+".join(f"{a}sin({b}x) + {a}sin(-{b}x)" for a, b, _ in NUMBERS[:120])
    box = "--x-range", "-1:1", "--y-range", "-1:1", "--z-range", "-1:1"
    short = picture(wavegrid, tmp_path, "-e", "x y - z = 0", *box)
    long = picture(wavegrid, tmp_path, "-e", f"({pairs})/9 + x y - z = 0", *box)
    assert short.std(axis=(0, 1)).min() > 5 and np.abs(long - short).mean() < 0.05

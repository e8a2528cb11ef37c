"""Pasted code keeps its meaning, and likely mistakes get a note or a fitting hint."""

import math

import numpy as np
import pytest
from machine import NO_DRIVER

X = np.arange(-12, 12) / 4
TINY = ["-r", 2, "--size", "8x8", "--samples", 1, "--shadows", "off", "-o", "a.png"]


def notes(wavegrid, *flags):
    return wavegrid("export", "-r", 1, "--evaluate", "cpu", "-o", "-", *flags, checked=False).stderr


WEIGHT = np.clip(X, 0, 1)
BORROWED = {
    "np.sinc(x)": np.sinc(X),
    "sinc(x) + 0np.pi": np.sinc(X / np.pi),
    "np.round(x)": np.round(X),
    "numpy.rint(x)": np.rint(X),
    "Mathf.Round(x)": np.round(X),
    "Math.round(x)": np.floor(X + 0.5),
    "std::round(x)": np.trunc(X + np.copysign(0.5, X)),
    "np.remainder(x, -2)": np.remainder(X, -2),
    "np.mod(x, 2)": np.mod(X, 2),
    "math.Mod(x, 2)": np.fmod(X, 2),
    "math.remainder(x, 1)": [math.remainder(x, 1) for x in X],
    "Mathf.Sign(x)": np.where(X < 0, -1, 1),
    "Mathf.Lerp(2, 5, x)": 2 + 3 * WEIGHT,
    "Mathf.SmoothStep(2, 5, x)": 2 + 3 * (3 * WEIGHT**2 - 2 * WEIGHT**3),
}


@pytest.mark.parametrize("evaluation", ["cpu", "gpu"])
@pytest.mark.parametrize("formula", BORROWED)
def test_a_prefixed_function_has_its_library_s_meaning(wavegrid, formula, evaluation):
    result = wavegrid("export", "-e", formula, "-r", 24, "--u-range", "-3:3", "--evaluate", evaluation, "-o", "-")
    points = np.loadtxt(result.stdout.splitlines()[1:25], delimiter=",")
    np.testing.assert_allclose(points[:, [0, 2]].T, [X, BORROWED[formula]], atol=1e-5)


def test_readings_that_differ_by_language_get_a_note(wavegrid):
    assert "fmod(a, b)" in notes(wavegrid, "-e", "Math.sin(x % 2)")
    assert "np.round" in notes(wavegrid, "-e", "round(math.sin(x))")
    assert "not as the time" in notes(wavegrid, "-e", "r(s,t)=(cos s, sin s, t)")
    assert notes(wavegrid, "-e", "np.round(x % 2)") == notes(wavegrid, "-e", "round(x % 2)") == ""


@pytest.mark.parametrize(
    "flags, words",
    [
        ("-f mobius-strip --param twist=3", "'twist'. Did you mean 'twists'?"),
        ("-f mobius-strip --param q=3", "Those in use are: "),
        ("-f wave --param a=3", "the parameter 'a'."),
        ("-e tan(x) --param a=3", "the parameter 'a'."),
        ("-e x --color (glow,0,0) --param glow=1 --param glwo=0", "'glwo'. Did you mean 'glow'?"),
    ],
)
def test_an_unused_parameter_gets_one_note(wavegrid, flags, words):
    said = notes(wavegrid, *flags.split(), "--save-scene", "s.ini")
    assert words in said and said.count("\n") == 1
    assert notes(wavegrid, *flags.split(), "-q") == ""


@pytest.mark.parametrize(
    "flags",
    [
        "-f mobius-strip --param twists=3",
        "-e ax --param a=3",
        "-e ωx --param omega=3",
        "-e theta*u+xy --param theta=1 --param xy=2",
        "-f torus --color (c,0,0) --param c=1",
    ],
)
def test_a_used_parameter_gets_none(wavegrid, flags):
    assert notes(wavegrid, *flags.split(), "--save-scene", "s.ini") == ""


def test_a_colour_in_bytes_gets_a_note(wavegrid):
    assert wavegrid("render", *TINY, "--color", "(255,128,0)").stderr.count("from 0 to 1") == 1
    assert "from 0 to 1" not in wavegrid("render", *TINY, "--color", "(255/255, 128/255, 4u)").stderr


@pytest.mark.parametrize("formula", ["0.5f*sin(x)", "1e-3F*x", "x if x>y else y", "if x>y then x else y"])
def test_code_is_not_taken_for_a_parameter(wavegrid, formula):
    assert "--param" not in wavegrid("validate", "-e", formula, status=2, env=NO_DRIVER).stderr


def test_validate_names_the_range_of_floats(wavegrid):
    flags = ["validate", "-r", 50, "-e", "(abs(cos u)^400 + abs(sin u)^400)^(-1/400)"]
    assert "--evaluate cpu" in wavegrid(*flags, status=1).stdout
    assert "float's range" not in wavegrid(*flags, "--evaluate", "cpu").stdout
    assert "float's range" not in wavegrid("validate", "-r", 7, "-e", "exp(x)", "--tolerance", 0, status=1).stdout


def test_a_duration_is_above_zero_or_left_open(wavegrid, tmp_path):
    assert "--duration: it must be above 0" in wavegrid("render", "--duration", 0, "-o", "a.mp4", status=2).stderr
    notes(wavegrid, "--save-scene", "a.ini")
    notes(wavegrid, "a.ini", "--save-scene", "b.ini")
    saved = (tmp_path / "a.ini").read_text()
    assert "duration = auto\n" in saved and saved == (tmp_path / "b.ini").read_text()

"""Scenes of several objects, from flags and from files of version 2."""

import itertools
import json

import numpy as np
import pytest
from PIL import Image

SIDE = 96
TOP = ["--size", f"{SIDE}x{SIDE}", "--samples", 1, "--eye", "0,0,1000", "--target", "0,0,0", "--aspect", "true",
       "--fov", 2 * np.degrees(np.arctan(1.2 / 1000)), "--sampling", "ends", "-o", "a.png"]  # fmt: skip
X, Y = np.meshgrid(*(way * ((np.arange(SIDE) + 0.5) / SIDE * 2.4 - 1.2) for way in (1, -1)))
WAYS = {
    "instanced": ["--renderer", "instanced", "-r", 101],
    "sheet": ["--renderer", "instanced", "--style", "surface", "-r", 9],
    "fused": ["--source", "fused", "-r", 101],
    "descent": ["--source", "descent", "--style", "surface", "-r", 600],
}
SCENE = """version = 2
define = f(x, y) = x^2 - y^2
param = a=0.5:-1:1
resolution = 3
sampling = ends

[saddle]
formula = z = f(x, y)
color = viridis

[tangent plane]
formula = z = f(a, 0) + 2a (x - a)
resolution = 2
style = surface
"""


@pytest.fixture
def draw(wavegrid, tmp_path):
    def run(*args):
        wavegrid("render", *args)
        return np.asarray(Image.open(tmp_path / "a.png").convert("RGB")).astype(int)

    return run


def points(wavegrid, *args):
    rows = wavegrid("export", "-o", "-", *args).stdout.splitlines()[1:]
    return [[float(cell) for cell in row.split(",")] for row in rows]


@pytest.mark.parametrize("first, second", itertools.combinations_with_replacement(WAYS, 2))
def test_the_nearer_object_shows_whichever_renderers_draw(draw, first, second):
    picture = draw(*TOP, "--lighting", "off", "--background", "black", "-e", "z = x", "--color", "red", *WAYS[first],
                   "--add", "z = y/2 - x", "--color", "#0000ff", *WAYS[second],
                   "--add", "z = 0.6 + 0x", "--color", "lime", *WAYS[first])  # fmt: skip
    heights = np.stack([X, Y / 2 - X, 0.6 + 0 * X])
    ranked = np.sort(heights, axis=0)
    is_clear = (np.maximum(abs(X), abs(Y)) < 0.98) & (ranked[2] - ranked[1] > 0.05)
    expected = np.array([(255, 0, 0), (0, 0, 255), (0, 255, 0)])[heights.argmax(axis=0)]
    assert (picture[is_clear] == expected[is_clear]).all()
    assert not picture[np.maximum(abs(X), abs(Y)) > 1.03].any()


@pytest.mark.parametrize("caster, floor", itertools.product(["instanced", "fused"], ["sheet", "descent"]))
def test_one_object_shadows_another(draw, caster, floor):
    # The light comes from (-1, -1, 2), so a square at height 1 throws its shadow 0.5 along x and along y.
    picture = draw(*TOP, "--color", "white", "-e", "z = 0x", *WAYS[floor],
                   "--add", "z = 1 + 0x", "--u-range", "-0.5:0", "--v-range", "-0.5:0", *WAYS[caster])[..., 0]  # fmt: skip
    from_shadow = np.maximum(abs(X - 0.25), abs(Y - 0.25))
    is_floor = (np.maximum(abs(X), abs(Y)) < 0.95) & (np.maximum(abs(X + 0.25), abs(Y + 0.25)) > 0.3)
    assert picture[from_shadow < 0.2].max() + 60 < picture[is_floor & (from_shadow > 0.32)].min()


def test_the_frame_holds_all_objects(draw):
    picture = draw("--lighting", "off", "--background", "black", "--size", "120x90", "--samples", 1, "-o", "a.png",
                   "-r", 20, "-f", "sphere", "--color", "red", "--add", "(u + 9, v - 4, 3)", "--color", "blue")  # fmt: skip
    assert picture[..., 0].any() and picture[..., 2].any()
    assert not picture[[0, -1]].any() and not picture[:, [0, -1]].any()


def test_flags_go_to_the_object_before_them_and_else_to_all(wavegrid):
    flags = ["-r", 1, "--u-range", "2:3", "-e", "z = g(x)", "--add", "z = a x", "--u-range", "5:6", "--param", "a=10",
             "--add", "(u, v, 0)", "-r", 2, "--name", "flat", "--define", "g(w) = w^2"]  # fmt: skip
    assert points(wavegrid, *flags, "--object", 1) == [[2, -1, 4]]
    assert points(wavegrid, *flags, "--object", 2) == [[5, -1, 50]]
    assert points(wavegrid, *flags, "--object", "flat") == [[2, -1, 0], [2.5, -1, 0], [2, 0, 0], [2.5, 0, 0]]


def test_a_second_formula_still_wins_with_a_note(wavegrid):
    run = wavegrid("export", "-e", "z = 1 + 0x", "-r", 1, "-e", "z = 2 + 0x", "-o", "-")
    assert run.stdout.splitlines()[1:] == ["-1,-1,2"] and "write --add" in run.stderr


def test_a_second_entry_still_wins_with_a_note(wavegrid, tmp_path):
    (tmp_path / "k.compute").write_text(
        "#pragma kernel A\n#pragma kernel B\nRWStructuredBuffer<float3> p;\n"
        "[numthreads(1,1,1)] void A() { p[0] = 1; }\n[numthreads(1,1,1)] void B() { p[0] = 2; }\n"
    )
    run = wavegrid("export", "--kernel", "k.compute", "--entry", "A", "--entry", "B", "-r", 1, "-o", "-")
    assert run.stdout.splitlines()[1:] == ["2,2,2"] and "--add FILE --entry NAME" in run.stderr
    both = ["-r", 1, "--add", "k.compute", "--entry", "A", "--add", "k.compute", "--entry", "B", "--add", "wave"]
    assert [points(wavegrid, *both, "--object", k) for k in (1, 2)] == [[[1, 1, 1]], [[2, 2, 2]]]
    run = wavegrid("validate", *both)
    assert run.stdout.startswith("[wave] PASSED") and run.stderr.count("is a kernel") == 2


def test_sections_are_objects_and_flags_lie_over_them(wavegrid, tmp_path):
    (tmp_path / "s.ini").write_text(SCENE)
    assert [z for _, _, z in points(wavegrid, "s.ini", "--object", "saddle")] == [0, -1, 0, 1, 0, 1, 0, -1, 0]
    assert [z for _, _, z in points(wavegrid, "s.ini", "--object", "tangent plane")] == [-1.25, 0.75] * 2
    assert points(wavegrid, "s.ini", "--object", 2, "-r", 1, "--param", "a=1") == [[-1, -1, -3]]
    assert points(wavegrid, "s.ini", "--add", "z = f(2x, y)", "-r", 1, "--object", 3) == [[-1, -1, 3]]
    assert "are replaced" in wavegrid("export", "s.ini", "-e", "x", "-o", "-").stderr


def test_a_saved_scene_draws_the_same_bytes(wavegrid, draw, tmp_path):
    (tmp_path / "s.ini").write_text(SCENE)
    picture = draw("s.ini", "--add", "torus", "--color", "orange", "-r", 300, "--size", "80x60", "--samples", 2,
                   "-o", "a.png", "--save-scene", "t.ini")  # fmt: skip
    saved = (tmp_path / "t.ini").read_text()
    assert saved.startswith("version = 2\n") and all(f"[{name}]" in saved for name in ("saddle", "torus"))
    assert (draw("t.ini", "-o", "a.png") == picture).all()
    wavegrid("validate", "-e", "x y", "-r", 2, "--save-scene", "one.ini")
    assert (tmp_path / "one.ini").read_text().startswith("version = 1\n")


def test_reports_cover_every_object(wavegrid, tmp_path):
    (tmp_path / "s.ini").write_text(SCENE)
    report = json.loads(wavegrid("validate", "s.ini", "--json").stdout)
    assert report["passed"] and report["points"] == 13
    assert [(each["object"], each["points"]) for each in report["objects"]] == [("saddle", 9), ("tangent plane", 4)]
    one_fails = wavegrid("validate", "--json", "-r", 8, "-e", "x", "--add", "sin(7x)", "--add", "y",
                         "--tolerance", 1e-12, status=1)  # fmt: skip
    assert [each["passed"] for each in json.loads(one_fails.stdout)["objects"]] == [True, False, True]
    timed = wavegrid("bench", "s.ini", "--add", "wave", "-r", 300, "--size", "32x24", "--frames", 1, "--json")
    assert (json.loads(timed.stdout)["cubes"], json.loads(timed.stdout)["renderer"]) == (13 + 300**2, "auto")


def test_all_built_in_functions_fit_in_one_scene(wavegrid):
    names = [each["name"] for each in json.loads(wavegrid("list", "--json").stdout)["functions"]]
    added = [word for name in names for word in ("--add", name)]
    explained = wavegrid("--explain", *added, "--define", "r = 1; k(w) = w; p = 2", checked=False).stdout
    assert all(f"[{name}]" in explained for name in names)


def test_the_limit_is_256_objects(wavegrid):
    many = ["-r", 1, *(word for k in range(256) for word in ("--add", "z = x", "--u-range", f"{k}:{k + 1}"))]
    assert points(wavegrid, *many, "--object", 256) == [[255, -1, 255]]
    assert wavegrid("render", *many, "--size", "64x48", "--samples", 1, "-o", "a.png").stderr == ""
    assert "at most 256 objects" in wavegrid("validate", *many, "--add", "y", status=2).stderr


@pytest.mark.parametrize(
    "text, args, message",
    [
        (SCENE, ["--object", "sadle"], "Did you mean 'saddle'?"),
        (SCENE, ["--object", 3], "there is no object 3: the scene has 2"),
        (SCENE, ["--add", "torsu"], "Did you mean the built-in function 'torus'?"),
        (SCENE + "[third]\nformula = z = q\n", [], "s.ini:16: third: "),
        (SCENE + "[third]\ncolor = red\n", [], "s.ini:15: [third] is an object, so it needs a formula"),
        (SCENE + "[saddle]\nformula = x\n", [], "another object is called 'saddle'"),
        (SCENE + "size = 9x9\n", [], "s.ini:15: size: this key is for the whole scene"),
        (SCENE.replace("x^2 - y^2", "x^"), [], "s.ini:2: "),
        ("[a]\nformula = x y\n[b]\nformula = x + y\n", [], "version = 2"),
        ("[a]\nfunction = torus\n[b]\nformula = z = y\n", [], "version = 2"),
    ],
)
def test_mistakes_are_named(wavegrid, tmp_path, text, args, message):
    (tmp_path / "s.ini").write_text(text)
    assert message in wavegrid("validate", "s.ini", *args, status=2).stderr


def test_sections_mean_nothing_in_version_1(wavegrid, tmp_path):
    (tmp_path / "s.ini").write_text("[a]\nfunction = torus\nresolution = 1\n[b]\nfunction = wave\n")
    run = wavegrid("export", "s.ini", "-o", "-")
    assert run.stdout == wavegrid("export", "-r", 1, "-o", "-").stdout and "version = 2" in run.stderr


def test_a_file_of_points_takes_the_one_object_that_is_not_hidden(wavegrid):
    args = ["--evaluate", "cpu", "-r1", "-e", "z = 1", "--hidden", "on", "--add", "z = 2"]
    assert wavegrid("export", *args, "-o", "-", checked=False).stdout == "x,y,z\n-1,-1,2\n"


def test_validate_names_the_kind_of_the_chosen_object(wavegrid):
    args = ["validate", "-e", "x", "--add", "d.csv", "--object", 2]
    assert "data has no reference" in wavegrid(*args, status=2, checked=False).stderr


def test_an_error_in_the_value_to_colour_by_cites_its_own_line(wavegrid, tmp_path):
    (tmp_path / "s.ini").write_text("version = 2\nformula = x\ncolor = viridis\ncolor-by = x +\n")
    assert "s.ini:4: in the value" in wavegrid("s.ini", "--explain", status=2, checked=False).stderr

"""Scene files: reading them as people save them, layering, and saving."""

import shutil

import pytest
from conftest import SOURCE
from machine import NO_DRIVER

DATA = SOURCE / "tests/data"
SCENE = "formula = z = a*x + 10y\nparam = a=3:0:5\nu-range = 1:2\nv-range = 2:4\nresolution = 1\n"
POINT = [[1, 2, 23]]


def rows(result):
    return [[float(x) for x in row.split(",")] for row in result.stdout.split()[1:]]


@pytest.fixture
def points(wavegrid, tmp_path):
    """The points of a scene, given as text or bytes."""

    def run(scene, *flags):
        (tmp_path / "s.ini").write_bytes(scene.encode() if isinstance(scene, str) else scene)
        return rows(wavegrid("export", "s.ini", "--evaluate", "cpu", "-o", "-", *flags, checked=False))

    return run


VARIANTS = {
    "plain": SCENE,
    "byte-order mark": SCENE.encode("utf-8-sig"),
    "Notepad": SCENE.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": SCENE.encode("utf-16-be"),
    "Latin-1": SCENE.replace("a*x", "a×x²").encode("latin-1"),
    "CR": SCENE.replace("\n", "\r"),
    "no final newline": SCENE.strip(),
    "indents": "".join(f"{' ' * k}\t{line}\n" for k, line in enumerate(SCENE.splitlines())),
    "no-break spaces": (SCENE + "color = position ").replace("\n", "\n  ").replace(" ", "\u00a0"),
    "key case": SCENE.replace("u-range", "U_Range").replace("formula", "FORMULA"),
    "colons": SCENE.replace("formula =", "formula:").replace("u-range =", "u-range:"),
    "section": "[scene] ; mine\nversion = 1\n" + SCENE,
    "double quotes": SCENE.replace("z = a*x + 10y", '"z = a*x + 10y" ; note').replace("1:2", '"1:2"'),
    "other quotes": SCENE.replace("z = a*x + 10y", "'z = a*x + 10y'").replace("1:2", "“1:2”"),
    "comments": "; one\n# two\n\n" + SCENE.replace("\n", " # three\n") + "color = position ; four\n",
    "spaced values": SCENE.replace("a=3:0:5", "a = 3 : 0 : 5"),
    "semicolon": SCENE.replace("z = a*x + 10y", "b = 10y ; z = a*x + b"),
    "formula lines": SCENE.replace("z = a*x + 10y", "b = 10y # helper") + "formula = z = a*x + b\n",
    "continued": SCENE.replace("z = a*x + 10y", "\n    b = 10y\n    a*x + b"),
    "long lines": "#" + "=" * 5000 + "\n" + SCENE.replace("a*x", "a*x" + " " * 5000),
    "LaTeX in quotes": SCENE.replace("z = a*x + 10y", r'"z = a\cdot x + \frac{20y}{2}"'),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_files_as_people_save_them(points, name):
    assert points(VARIANTS[name]) == POINT


@pytest.mark.parametrize(
    "scene, words",
    [
        ("\n\nresolutoin = 5", "s.ini:3: unknown key 'resolutoin'. Did you mean 'resolution'?"),
        ("# c\r\nresolution = many", "s.ini:2: resolution: 'many' is not a number"),
        ("resolution =", "s.ini:1: resolution: the value is empty"),
        ("time = 1\nresolution 5", "s.ini:2: expected 'key = value'"),
        ("[scene\n", "s.ini:1: expected 'key = value'"),
        ("z = x", "start with 'formula ='"),
        ("output = x.png", "s.ini:1: 'output' is not part of a scene"),
        ("function = wave\nformula = x", "keep one of the two"),
        ("\nfunction = wav", "s.ini:2: function: unknown function 'wav'. Did you mean 'wave'?"),
        ("\nformula = z = sin(x", "s.ini:2: "),
        ("formula = r = 1\ntime = 1\n\nformula = s = 2\nformula = z = qq", "s.ini:5: unknown name 'qq'"),
        ("formula =\n  a = 1\n\n  # note\n  z = qq\n  b = 1", "s.ini:5: unknown name 'qq'"),
        ("formula = $'a = 1\\nb = 2'\n\nformula = qq\nformula = c = 1", "s.ini:3: unknown name 'qq'"),
        ("formula =\n  size = 3\n  z = size x", "ended at line 2, because 'size' is a key"),
        ("formula =\n  speed = 3\n  speed x", "ended at line 2, because 'speed' is a key"),
        ("param = a=1, b=2", "s.ini:1: param: 'a=1, b=2' holds several parameters: give one parameter a line"),
        ("param = a=1:0:2 b=2", "one parameter a line"),
        ("time = 1\ncolor = (1, 0", "s.ini:2: "),
        ("sparkle = on\nversion = 3", "s.ini:2: this scene is version 3"),
        ("version = one", "s.ini:1: version"),
        ("time = 1\0", "not a text file"),
    ],
)
def test_mistakes_are_named_with_file_and_line(wavegrid, tmp_path, scene, words):
    (tmp_path / "s.ini").write_text(scene)
    for command in ["bench"], ["render", "-o", "a.png"]:
        assert words in wavegrid(*command, "s.ini", status=2, env=NO_DRIVER).stderr


def test_flags_override_the_file(points):
    assert points(SCENE, "--param", "a=4", "--v-range", "0:1") == [[1, 0, 4]]
    assert points(SCENE, "-e", "z = a - x") == [[1, 2, 2]]
    assert points(SCENE, "-f", "wave", "-t", 0.5) == [[1, -1, 2]]
    assert points("function = torus\nmorph = cycle\nresolution = 1", "-e", "z = 7") == [[-1, -1, 7]]
    assert points("kernel = none.comp\nset = a=1\nresolution = 1", "-e", "z = 7") == [[-1, -1, 7]]


def test_a_flag_s_formula_is_not_blamed_on_the_file(wavegrid, tmp_path):
    (tmp_path / "s.ini").write_text(SCENE)
    assert "s.ini" not in wavegrid("validate", "s.ini", "-e", "sin(", status=2).stderr


def test_the_version_1_files_have_every_key(wavegrid):
    def keys(scene):
        return {line.split(" =")[0] for line in scene.splitlines() if " =" in line and line[0] != "#"}

    kept, saved = set(), set()
    for path in DATA.glob("version1*.ini"):
        kept |= keys(path.read_text())
        saved |= keys(wavegrid("bench", path, "--save-scene", "-", status=3, env=NO_DRIVER).stdout)
    assert kept == saved and len(kept) > 30


def test_a_saved_scene_renders_the_same_bytes(wavegrid, tmp_path):
    flags = ["-e", 'k = a*x ; m = y # "it\'s" ; so\n\n  z = sin(k - t) m', "--param", "a=pi/3:0:2", "-t", "1/3",
             "--u-range", "-e:pi", "-r", 12, "--size", "48x32", "--color", "c = u/3\n(c, 1, 0.2)",
             "--samples", 1, "--shadows", "off", "--eye", "9/7,-8,6", "--background", "#203040"]  # fmt: skip
    first = wavegrid("render", *flags, "-o", "-", "--save-scene", "a.ini", text=False).stdout
    second = wavegrid("render", "a.ini", "-o", "-", "--save-scene", "b.ini", text=False).stdout
    assert first == second and len(set(first)) > 20
    assert (tmp_path / "a.ini").read_bytes() == (tmp_path / "b.ini").read_bytes()


def test_a_bad_scene_is_not_saved(wavegrid, tmp_path):
    (tmp_path / "s.ini").write_text(SCENE)
    wavegrid("validate", "-e", "sin(", "--save-scene", "s.ini", status=2)
    wavegrid("validate", "--color", "(1,", "--save-scene", "s.ini", status=2)
    assert (tmp_path / "s.ini").read_text() == SCENE
    assert "cannot write 'none/s.ini'" in wavegrid("validate", "--save-scene", "none/s.ini", status=3).stderr


def test_saving_brings_no_limit_of_its_own(wavegrid, tmp_path):
    flags = ["-r", 9000, "--renderer", "plain", "--save-scene", "s.ini"]
    wavegrid("bench", *flags, status=2)
    assert not (tmp_path / "s.ini").exists()
    wavegrid("validate", *flags, status=3, env=NO_DRIVER)
    assert "resolution = 9000" in (tmp_path / "s.ini").read_text()


def test_a_kernel_is_found_from_the_scene_s_folder(wavegrid, tmp_path):
    shutil.copytree(DATA, tmp_path / "old/data")
    (tmp_path / "old/datasets").mkdir()
    wavegrid("bench", "old/data/version1-kernel.ini", "--save-scene", "old/datasets/s.ini", status=3, env=NO_DRIVER)
    assert "kernel = ../data/version1.comp\n" in (tmp_path / "old/datasets/s.ini").read_text()
    (tmp_path / "old").rename(tmp_path / "new")
    assert rows(wavegrid("export", "new/datasets/s.ini", "-o", "-")) == [[0, 0, 3], [1, 0, 3], [0, 1, 3], [1, 1, 3]]

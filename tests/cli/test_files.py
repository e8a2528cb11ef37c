"""What a run may read and replace, and what its messages may hold."""

import os
import re
import shutil
import subprocess

import pytest
from conftest import CHECKED, PROGRAM, SOURCE
from PIL import Image

TINY = ["-r", 2, "--evaluate", "cpu"]
KERNELS = SOURCE / "assets/kernels"


@pytest.mark.parametrize("kernel, pipe", [("k.comp", "k.comp"), ("k.spv", "k.spv"), ("k.comp", "part.glsl"),
                                          ("k.compute", "part.glsl")])  # fmt: skip
def test_a_kernel_or_include_that_is_a_pipe_is_refused(wavegrid, tmp_path, kernel, pipe):
    os.mkfifo(tmp_path / pipe)
    if kernel != pipe:
        wave = (KERNELS / "wave").with_suffix((tmp_path / kernel).suffix).read_text()
        (tmp_path / kernel).write_text(wave + '\n#include "part.glsl"\n')
    (tmp_path / "scene.ini").write_text(f"kernel = {kernel}\n")
    messages = wavegrid("export", "scene.ini", "-r", 2, "-o", "-", status=2, timeout=60).stderr
    assert f"{pipe}': it is a pipe" in messages


def test_an_empty_scene_file_gets_a_note(wavegrid, tmp_path):
    (tmp_path / "scene.ini").write_text("\n")
    assert "'scene.ini' is empty" in wavegrid("export", "scene.ini", *TINY, "-o", "-").stderr


def test_a_dangling_link_gets_its_target_made(wavegrid, tmp_path):
    (tmp_path / "link.csv").symlink_to("target.csv")
    wavegrid("export", *TINY, "-o", "link.csv")
    assert (tmp_path / "link.csv").is_symlink() and (tmp_path / "target.csv").read_text().startswith("x,y,z\n")


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
@pytest.mark.parametrize(
    "args, start",
    [
        (["bench", "-r", 2, "--size", "8x8", "--frames", 1, "-o"], "{"),
        (["export", *TINY, "-o", "p.csv", "--save-scene"], "#"),
    ],
)
def test_standard_output_by_name_is_appended_to(tmp_path, args, start, name):
    log = tmp_path / "log"
    log.write_text("older\n")
    with log.open("a") as stream:
        subprocess.run([PROGRAM, *map(str, args), name, *CHECKED], cwd=tmp_path, stdout=stream, check=True)
    assert log.read_text().startswith("older\n") and "\n" + start in log.read_text()


@pytest.fixture
def inputs(tmp_path):
    """Files for every command to read. It gives the function that lists the folder with its contents."""
    (tmp_path / "k.comp").write_text((KERNELS / "wave.comp").read_text() + '\n#include "part.glsl"\n')
    (tmp_path / "part.glsl").write_text("// nothing\n")
    (tmp_path / "scene.ini").write_text("kernel = k.comp\nresolution = 2\nsize = 8x8\n")
    (tmp_path / "e.csv").write_text("1\n2\n")
    shutil.copy(KERNELS / "parabola.comp", tmp_path)
    shutil.copy(KERNELS / "gray.comp", tmp_path)
    Image.new("RGB", (4, 4), "red").save(tmp_path / "photo.png")
    return lambda: {path.name: path.read_bytes() for path in tmp_path.iterdir()}


@pytest.mark.parametrize(
    "command, target, alias",
    [
        ("export --kernel k.comp -o k.csv --save-scene k.comp", "k.comp", None),
        ("export scene.ini -o k.csv --save-scene ./part.glsl", "part.glsl", None),
        ("export scene.ini -o out.csv", "scene.ini", os.symlink),
        ("export scene.ini -o out.stl", "part.glsl", os.link),
        ("export --add wave --add k.comp --object 1 -o out.csv", "k.comp", os.symlink),
        ("render scene.ini -o out.png", "k.comp", os.symlink),
        (
            "render scene.ini --frame-range 0:2 -o out%d.png",
            "scene.ini",
            lambda to, _: os.symlink(to, to.parent / "out0.png"),
        ),
        ("view scene.ini --frames 1 --screenshot out.png", "k.comp", os.link),
        ("bench scene.ini -o scene.ini", "scene.ini", None),
        ("kernel parabola.comp --buffer values=2 --expect values=e.csv --save values=e.csv", "e.csv", None),
        ("kernel parabola.comp --buffer values=e.csv --save values=out.csv", "e.csv", os.link),
        ("kernel parabola.comp --buffer values=2 --save values=out.csv", "parabola.comp", os.symlink),
        ("filter photo.png -o photo.png", "photo.png", None),
        ("filter photo.png --kernel gray.comp -o out.png", "gray.comp", os.symlink),
    ],
)
def test_no_output_may_be_an_input(wavegrid, tmp_path, inputs, command, target, alias):
    if alias:
        alias(tmp_path / target, tmp_path / re.search(r"out\S+", command)[0])
    before = inputs()
    assert f"{target}', which this run reads" in wavegrid(*command.split(), status=2).stderr
    assert inputs() == before


def test_standard_output_may_not_be_an_input(tmp_path, inputs):
    before = inputs()
    with (tmp_path / "scene.ini").open("a") as stream:
        assert subprocess.run([PROGRAM, "export", "scene.ini", "-o", "-"], cwd=tmp_path, stdout=stream).returncode == 2
    assert inputs() == before


def test_two_outputs_may_not_be_one_file(wavegrid, tmp_path):
    assert "are one file" in wavegrid("export", *TINY, "-o", "a.csv", "--save-scene", "./a.csv", status=2).stderr
    assert not list(tmp_path.iterdir())


def test_a_scene_may_be_saved_over_itself(wavegrid, tmp_path, inputs):
    wavegrid("export", "scene.ini", "-r", 3, "-o", "a.csv", "--save-scene", "scene.ini")
    assert "resolution = 3" in (tmp_path / "scene.ini").read_text()


CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@pytest.mark.parametrize(
    "scene, args",
    [
        ("param = $'a\\x1b[2J=1'", ["export", "-o", "-"]),
        ("\x1b[2Jkey\x07 = 1", ["export", "-o", "-"]),
        ("function = a\x9b2J", ["export", "-o", "-"]),
        ("kernel = $'\\x1b]0;title\\x07.comp'", ["export", "-o", "-"]),
        ("kernel = bad.comp", ["export", "-o", "-"]),
        ("version = 2\n[a\x9b2J]\nformula = sqrt(x)\n[b]\nformula = y", ["validate"]),
        ("version = 2\n[a\x9b2J]\nformula = sqrt(x)\n[b]\nformula = y", ["validate", "--json"]),
        ("version = 2\n[a\x9b2J]\nformula = sqrt(x)\n[b]\nformula = y", ["export", "--explain", "-o", "a.obj"]),
        pytest.param(
            "formula = x # \x1b[2J \x9b", ["export", "-o", "a.csv", "--save-scene", "/dev/stdout"], id="/dev/stdout"
        ),
    ],
)
def test_control_characters_from_a_scene_are_spelt_out(tmp_path, scene, args):
    (tmp_path / "scene.ini").write_text(scene + "\nresolution = 3\n", encoding="utf-8")
    (tmp_path / "bad.comp").write_text('#include "\x1b[2J"\n')
    result = subprocess.run([PROGRAM, args[0], "scene.ini", *args[1:], *CHECKED], cwd=tmp_path, capture_output=True)
    shown = (result.stdout + result.stderr).decode()
    assert not CONTROLS.search(shown) and re.search(r"\\(x|u00)(1b|9b)", shown, re.IGNORECASE), shown


def test_control_characters_from_data_and_from_spirv_are_spelt_out(wavegrid, tmp_path):
    (tmp_path / "data.csv").write_text("\x1b[2Jtitle\n1\n")
    said = wavegrid("kernel", KERNELS / "parabola.comp", "--buffer", "values=data.csv").stderr
    subprocess.run(
        ["glslangValidator", "-V", "--quiet", "-o", tmp_path / "k.spv", "--amb", KERNELS / "parabola.comp"], check=True
    )
    (tmp_path / "k.spv").write_bytes((tmp_path / "k.spv").read_bytes().replace(b"values", b"v\x1b[2Js"))
    said += wavegrid("kernel", "k.spv", "--info").stdout
    assert not CONTROLS.search(said) and said.count("\\x1b[2J") == 2

"""Every stated limit, just under and just over, with memory and processor time capped."""

import json
import os
import subprocess

import numpy as np
import pytest
from conftest import CHECKED, PROGRAM, SOURCE
from machine import NO_DRIVER, capped
from PIL import Image

MIB = 1 << 20
PLAIN = ["--samples", 1, "--shadows", "off"]
TINY = ["--size", "16x16", *PLAIN]
ON_CPU = ["export", "-r", 1, "--evaluate", "cpu", "-o", "-"]


@pytest.fixture
def refused(wavegrid):
    """Status 2 within a second, with no device to open, and a message that names the limit."""

    def run(limit, *args):
        assert limit in wavegrid(*args, status=2, **capped(256, 1, NO_DRIVER)).stderr

    return run


@pytest.fixture
def accepted(wavegrid):
    return lambda *args, **options: wavegrid(*args, **capped(2048, 120), **options).stdout


@pytest.fixture
def admitted(wavegrid):
    """For what would take lavapipe minutes: it goes only as far as asking for a device."""

    def run(*args):
        assert "mesa-vulkan-drivers" in wavegrid(*args, status=3, **capped(256, 2, NO_DRIVER)).stderr

    return run


def test_resolution(refused, accepted):
    for command in ["view"], ["validate"], ["bench"], ["render", "-o", "a.png"]:
        refused("1,048,576", *command, "-r", 1048577)
    report = json.loads(accepted("bench", "-r", 1048576, "--size", "16x16", *PLAIN, "--frames", 1, "--json"))
    assert report["cubes"] == 1 << 40


@pytest.mark.parametrize("renderer", ["instanced", "plain"])
@pytest.mark.parametrize("command", ["view", "bench", "render -o a.png"])
def test_resolution_of_stored_cubes(wavegrid, refused, command, renderer):
    args = [*command.split(), "--renderer", renderer]
    refused("8,192", *args, "-r", 8193)
    # Drawing 67 million cubes takes lavapipe minutes, so this goes only as far as asking for the machine.
    wavegrid(*args, "-r", 8192, status=3, **capped(256, 1, NO_DRIVER))


def test_resolution_of_an_export(refused):
    refused("32,768", "export", "-r", 32769, "-o", "-")
    cap = capped(2048, 120, os.environ)
    command = [PROGRAM, "export", "-r", "32768", "-o", "-", *CHECKED]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **cap) as run:
        lines = [run.stdout.readline() for _ in range(3)]
        run.stdout.close()
        assert run.wait() == 3 and b"cannot write" in run.stderr.read()
    assert float(lines[2].split(b",")[0]) == pytest.approx(2 / 32768 - 1, abs=1e-8)


def test_formula_length(refused, accepted):
    formula = "z = " + "+".join(["x"] * 32766) + " "
    assert len(formula) == 64 * 1024
    assert accepted(*ON_CPU, "-e", formula) == "x,y,z\n-1,-1,-32766\n"
    refused("64 KiB", *ON_CPU, "-e", formula + " ")


def test_formula_nesting(refused, accepted):
    assert accepted(*ON_CPU, "-e", "(" * 200 + "x" + ")" * 200) == "x,y,z\n-1,-1,-1\n"
    refused("200", *ON_CPU, "-e", "(" * 201 + "x" + ")" * 201)
    refused("200", *ON_CPU, "-e", "(" * 60000)


def test_scene_size(refused, accepted, tmp_path):
    scene = ("formula = z = 5\n" + "param = a=pi/2\n" * 69000).ljust(MIB, "\n")
    (tmp_path / "s.ini").write_text(scene)
    assert accepted(*ON_CPU, "s.ini") == "x,y,z\n-1,-1,5\n"
    (tmp_path / "s.ini").write_text(scene + "\n")
    refused("1 MiB", *ON_CPU, "s.ini")
    refused("1 MiB", *ON_CPU, "/dev/zero")


def test_kernel_size(refused, accepted, tmp_path):
    kernel = (SOURCE / "tests/data/version1.comp").read_text().ljust(MIB)
    (tmp_path / "k.comp").write_text(kernel)
    assert "points" in accepted("kernel", "k.comp", "--info")
    (tmp_path / "k.comp").write_text(kernel + " ")
    refused("1 MiB", "kernel", "k.comp", "--info")
    refused("1 MiB", "render", "--kernel", "k.comp", "-o", "a.png")


@pytest.mark.parametrize("size", ["{}x1", "1x{}"])
def test_picture_side(refused, accepted, size):
    refused("16,384", "render", "--size", size.format(16385), "-o", "-")
    pixels = accepted("render", "-r", 2, "--size", size.format(16384), *PLAIN, "-o", "-", text=False)
    assert len(pixels) == 16384 * 4


@pytest.mark.parametrize("extension", ["png", "jpg"])
def test_image_side(refused, accepted, tmp_path, extension):
    Image.new("L", (16385, 1)).save(tmp_path / f"over.{extension}")
    Image.new("L", (1, 16384)).save(tmp_path / f"under.{extension}")
    refused("16,384", "filter", f"over.{extension}", "-o", "out.png")
    accepted("filter", f"under.{extension}", "-o", "out.png")
    assert Image.open(tmp_path / "out.png").size == (1, 16384)


def test_samples(refused, accepted):
    refused("1,024", "render", "--samples", 1025, "-o", "-")
    assert len(accepted("render", "-r", 1, "--size", "1x1", *PLAIN, "--samples", 1024, "-o", "-", text=False)) == 4


def test_objects(refused, accepted):
    many = ["bench", "-r", 2, *TINY, "--frames", 1, "--json", *["--add", "wave"] * 256]
    assert json.loads(accepted(*many))["cubes"] == 256 * 4
    refused("256", *many, "--add", "wave")


def test_parameters(refused, accepted):
    names = [word for k in range(256) for word in ("--param", f"p{k}={k}")]
    assert accepted(*ON_CPU, "-e", "z = p255 + p1", *names) == "x,y,z\n-1,-1,256\n"
    refused("256", *ON_CPU, "-e", "z = p1", *names, "--param", "q=1")


def test_contours(refused, accepted):
    levels = ",".join(map(str, range(100)))
    picture = ["render", "-e", "z = x y", "-r", 2, "--style", "surface", *TINY, "-o", "-", "--contours"]
    assert len(accepted(*picture, levels, text=False)) == 16 * 16 * 4
    refused("100", *picture, levels + ",100")
    refused("100", *picture, 101)


@pytest.mark.parametrize("flag", ["--title", "--x-label", "--label"])
def test_text_in_a_picture(refused, accepted, flag):
    picture = ["plot", "(1, 1, 1)", "--size", "200x100", *PLAIN, "-o", "-", flag]
    assert len(accepted(*picture, "x^{2}" * 100, text=False)) == 200 * 100 * 4
    refused("500 bytes", *picture, "x^{2}" * 100 + "y")


@pytest.mark.parametrize("formula, most", [("(-y, x, z)", 256), ("(-y, x)", 4096)])
def test_arrows(refused, admitted, formula, most):
    admitted("render", "-e", formula, "-r", most, "-o", "a.png")
    refused("16,777,216", "render", "-e", formula, "-r", most + 1, "-o", "a.png")


def test_resolution_of_an_implicit_surface(refused, accepted, admitted, tmp_path):
    box = ["--x-range", "-1:1", "--y-range", "-1:1", "--z-range", "-1:1"]
    cubes = ["render", "-e", "x^2 + y^2 + z^2 = 0.8", *box, "--style", "cubes", *TINY, "-o", "-"]
    assert len(set(accepted(*cubes, "-r", 1048576, text=False))) > 16
    admitted(*cubes, "--renderer", "instanced", "-r", 256)
    refused("256", *cubes, "--renderer", "instanced", "-r", 257)
    # The ball's radius is 20 of the lattice's cells.
    speck = ["export", "-e", "sqrt(x^2 + y^2 + z^2) = 40/8192", *box, "-o", "a.stl"]
    accepted(*speck, "-r", 8192)
    triangles = np.fromfile(tmp_path / "a.stl", "12<f4, <u2", offset=84)["f0"]
    assert np.linalg.norm(triangles[:, 3:].reshape(-1, 3), axis=1) == pytest.approx(40 / 8192, rel=1e-3)
    refused("8,192", *speck, "-r", 8193)


def test_columns_of_a_table(refused, accepted, tmp_path):
    (tmp_path / "t.csv").write_text(("1," * 65535 + "2\n") * 2)
    assert accepted("export", "--data", "t.csv", "-r", 2, "-o", "-").endswith("65535,1,2\n")
    (tmp_path / "t.csv").write_text(("1," * 65536 + "2\n") * 2)
    refused("65,536", "export", "--data", "t.csv", "-o", "-")


def test_points_of_a_table(wavegrid, tmp_path):
    for count, status, words in (1 << 24, 3, "mesa-vulkan-drivers"), ((1 << 24) + 1, 2, "16,777,216"):
        np.save(tmp_path / "t.npy", np.zeros((count, 2), np.uint8))
        command = ["render", "--data", "t.npy", "--kind", "points", "-o", "a.png"]
        assert words in wavegrid(*command, status=status, **capped(2048, 20, NO_DRIVER)).stderr


def test_size_of_a_data_file(refused, tmp_path):
    with open(tmp_path / "t.csv", "wb") as sparse:
        sparse.truncate(1024 * MIB + 1)
    refused("1024 MiB", "plot", "t.csv", "-o", "a.png")


@pytest.fixture
def counting(tmp_path):
    """A simulation whose every pass adds 1 to its one number."""
    source = "#version 450\nlayout(binding = 0) buffer Count { int count[]; };\nvoid main() { count[0]++; }\n"
    (tmp_path / "k.comp").write_text(source)
    return ["kernel", "k.comp", "--buffer", "count=1", "--print", "count", "--step"]


def test_passes(refused, accepted, counting):
    assert accepted(*counting, ";".join(["main"] * 1024)).split() == ["1024"]
    refused("1,024", *counting, ";".join(["main"] * 1025))


def test_settings_of_a_pass(refused, counting):
    refused("64 settings", *counting, " ".join(["main", *(f"s{k}=1" for k in range(65))]))


def test_repeats(refused, accepted, admitted, counting):
    assert accepted(*counting, "repeat 1 {" * 15 + "repeat 3 { main" + "}" * 16).split() == ["3"]
    refused("16", *counting, "repeat 1 {" * 17 + "main" + "}" * 17)
    admitted(*counting, "repeat 1048576 { main }")
    refused("1,048,576", *counting, "repeat 1048577 { main }")


def test_size_of_a_simulation(refused, admitted, counting):
    refused("4 GiB", *counting, "main", "--buffer", f"count={(1 << 30) + 1}")
    life = ["render", "--kernel", "life", "--fill", "now=0", "-o", "a.png"]
    admitted(*life, "--image", "now=8192x1", "--image", "next=8192x1")
    refused("8,192", *life, "--image", "now=8193x1", "--image", "next=8193x1")

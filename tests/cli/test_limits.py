"""Every stated limit, just under and just over, with memory and processor time capped."""

import json
import os
import subprocess

import pytest
from conftest import CHECKED, PROGRAM, SOURCE
from machine import NO_DRIVER, capped
from PIL import Image

MIB = 1 << 20
PLAIN = ["--samples", 1, "--shadows", "off"]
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

"""What export puts into a page, and what it says about it. No browser is needed."""

import re
import subprocess

import numpy as np
from chromium import block_of
from conftest import SOURCE


def test_a_page_is_small_and_names_nothing_outside_itself(wavegrid, tmp_path):
    result = wavegrid("export", "-f", "klein-bottle", "--axes", "on", "--fov", 30, "-o", "a.html")
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert result.stderr == "" and len(page.encode()) < 500_000
    assert re.findall(r'(?:src|href)="([^"]*)"', page) == ["data:,"] and "://" not in page and "{{" not in page


def test_its_scene_draws_the_same_picture(wavegrid, tmp_path):
    scene = ["x^2 + y^2 + z^2 = 4", "(cos u, sin u, u)", "--size", "64x48", "--samples", 1]
    assert "a page ignores --size" in wavegrid("plot", *scene, "-o", "a.html").stderr
    (tmp_path / "a.ini").write_bytes(block_of(tmp_path / "a.html", "scene"))
    wavegrid("plot", *scene, "-o", "a.png")
    wavegrid("render", "a.ini", "-o", "b.png")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


def test_it_says_what_a_browser_cannot_do(wavegrid, tmp_path):
    np.save(tmp_path / "wide.npy", np.zeros((1024, 1024), np.float32))
    kernel = SOURCE / "assets/kernels/wave.comp"
    notes = wavegrid("export", "-e", "x y", "-r", 4000, "--add", kernel, "-r", 8, "--add", tmp_path / "wide.npy",
                     "--add", "(-y, x, z)", "-r", 100, "-t", 2, "-o", "a.html").stderr  # fmt: skip
    assert "object 1: the page lowers the resolution from 4,000 to 512" in notes
    assert "object 2: a page cannot run kernels, so it holds this one's result at time 2 as a still" in notes
    assert "object 3: the page thins the data from 1,048,576 points to 262,144" in notes
    assert "object 4: the page lowers the resolution from 100 to 32" in notes
    scene = block_of(tmp_path / "a.html", "scene").decode()
    assert "resolution = 4000" in scene and "kernel = wave.comp\n" in scene and "data = wide.npy\n" in scene


def test_one_object_can_be_taken_alone(wavegrid, tmp_path):
    wavegrid("export", "-e", "x y", "--add", "x + y", "--object", 2, "-o", "a.html")
    assert re.findall("formula = (.*)", block_of(tmp_path / "a.html", "scene").decode()) == ["x + y"]


def test_a_bad_scene_leaves_no_file(wavegrid, tmp_path):
    assert "same point" in wavegrid("export", "--eye", "1,1,1", "--target", "1,1,1", "-o", "a.html", status=2).stderr
    assert list(tmp_path.iterdir()) == []


def test_a_build_without_the_tools_leaves_the_page_out(tmp_path):
    command = ["cmake", "-S", SOURCE, "-B", tmp_path, "-DWAVEGRID_PANEL=OFF", "-DWASM_CLANG=/bin/false"]
    assert "will not export pages" in subprocess.run(command, capture_output=True, text=True, check=True).stdout

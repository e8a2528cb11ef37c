"""What a run may read and replace, and what its messages may hold."""

import os
import subprocess

import pytest
from conftest import CHECKED, PROGRAM, SOURCE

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

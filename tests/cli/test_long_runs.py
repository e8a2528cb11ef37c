"""A long clip takes no more memory than a short one."""

import os
import subprocess

import pytest
from conftest import DEVICE, PROGRAM, SANITIZED


def peak_mebibytes(args, frames):
    command = [PROGRAM, "render", "-r", 4, "--size", "32x18", "--samples", 1, *args, "--frame-range", f"0:{frames}"]
    no_caches = {"MESA_SHADER_CACHE_DISABLE": "true", "WAVEGRID_CACHE": "off"}  # so that both runs compile as much
    env = {**os.environ, **no_caches}
    process = subprocess.Popen([*map(str, command), "-o", "-", "--device", DEVICE], stdout=subprocess.DEVNULL, env=env)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    assert process.returncode == 0
    return usage.ru_maxrss / 1024


@pytest.mark.skipif(SANITIZED, reason="ASan holds on to freed memory")
@pytest.mark.parametrize(
    "args",
    [
        ["--renderer", "instanced"],
        ["--style", "surface", "--morph", "cycle"],
        ["--source", "descent", "-e", "z = x^a + (sin t > 0 ? x : y)", "--param", "a=2", "--shadows", "off"],
        ["--renderer", "compute", "--source", "descent", "-r", 5000, "--shadows", "off"],
        ["--defaults", "plot", "-e", "(-y, x, sin(t))", "--opacity", 0.5],
        ["-e", "x^2 + y^2 + z^2 = 2 + sin(t)", "--contours", 3, "--shadows", "off"],
    ],
)
def test_memory_does_not_grow_from_frame_to_frame(args):
    assert peak_mebibytes(args, 200) < peak_mebibytes(args, 10) + 20

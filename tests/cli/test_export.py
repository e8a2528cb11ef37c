"""Points as CSV and .npy, read back with NumPy."""

import io
import os
import subprocess

import numpy as np
import pytest
from conftest import CHECKED, PROGRAM, SANITIZED, SOURCE
from machine import NO_DRIVER, capped


def wave(side, time=0.0):
    u, v = np.meshgrid(*[np.arange(side) * 2 / side - 1] * 2)
    return np.dstack([u, np.sin(np.pi * (u + v + time)), v])


def read_csv(text):
    assert text.startswith("x,y,z\n")
    return np.loadtxt(io.StringIO(text), delimiter=",", skiprows=1, dtype=np.float32, ndmin=2)


# The last takes five bands, more than there are buffers for.
@pytest.mark.parametrize("side", [1, 7, 1025])
def test_npy_holds_the_grid_by_row_and_column(wavegrid, tmp_path, side):
    wavegrid("export", "-r", side, "-t", 0.3, "-o", "wave.npy")
    points = np.load(tmp_path / "wave.npy", mmap_mode="r")
    assert (points.dtype, points.shape) == (np.float32, (side, side, 3))
    assert np.abs(points - wave(side, 0.3)).max() < 1e-5


def test_csv_reads_back_as_the_very_same_floats(wavegrid, tmp_path):
    surface = ["-e", "z = sin(9x) exp(60y)", "-r", 730]
    wavegrid("export", *surface, "-o", "points.npy")
    wavegrid("export", *surface, "-o", "points.CSV")
    text = (tmp_path / "points.CSV").read_text()
    assert np.array_equal(read_csv(text), np.load(tmp_path / "points.npy").reshape(-1, 3))
    assert wavegrid("export", *surface, "-o", "-").stdout == text


def test_holes_are_nan_and_counted(wavegrid, tmp_path):
    surface = ["-e", "z = sqrt(x)", "-r", 10, "--sampling", "center"]
    result = wavegrid("export", *surface, "-o", "-")
    assert "50 of 100 points" in result.stderr
    assert result.stdout.splitlines()[1:6] == ["nan,nan,nan"] * 5
    assert wavegrid("export", *surface, "--quiet", "-o", "half.npy").stderr == ""
    holes = np.isnan(np.load(tmp_path / "half.npy"))
    assert holes[:, :5].all() and not holes[:, 5:].any()


def test_the_cpu_needs_no_driver(wavegrid):
    result = wavegrid("export", "-r", 9, "--evaluate", "cpu", "-o", "-", env=NO_DRIVER)
    assert np.abs(read_csv(result.stdout) - wave(9).reshape(-1, 3)).max() < 1e-7


def test_a_kernel_gives_points_and_meshes(wavegrid, tmp_path):
    kernel = ["--kernel", SOURCE / "assets/kernels/wave.comp", "-t", 0.5]
    wavegrid("export", *kernel, "-r", 600, "-o", "wave.npy")
    assert np.abs(np.load(tmp_path / "wave.npy") - wave(600, 0.5)).max() < 1e-3
    wavegrid("export", *kernel, "-r", 20, "-o", "wave.stl")
    assert (tmp_path / "wave.stl").stat().st_size == 84 + 50 * 2 * 19 * 19


def test_a_file_larger_than_the_memory_allowed_streams(wavegrid, tmp_path):
    (tmp_path / "sink.npy").symlink_to(os.devnull)
    # Under ASan alone, evaluating on lavapipe takes memory for every point.
    surface = ["-e", "z = x y", "-r", 6000, "--evaluate", "cpu" if SANITIZED else "gpu"]
    wavegrid("export", *surface, "-o", "sink.npy", checked=False, **capped(350, 60))  # 412 MiB


def test_a_reader_that_leaves_is_reported(tmp_path):
    command = [PROGRAM, "export", "-r", "2000", "-o", "-", *CHECKED]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "x,y,z\n"
        process.stdout.close()
        assert "cannot write to standard output" in process.stderr.read()
    assert process.returncode == 3


@pytest.mark.parametrize(
    "args, status, words",
    [
        ([], 2, "-o FILE"),
        (["-o", "points.txt"], 2, ".npy"),
        (["-o", "points.npy", "-r", 32769], 2, "32,768"),
        (["-o", "mesh.stl", "-r", 1], 2, "2 or more"),
        (["-o", "missing/points.csv"], 3, "cannot write 'missing/points.csv'"),
    ],
)
def test_mistakes_are_found_before_a_device_is_opened(wavegrid, tmp_path, args, status, words):
    assert words in wavegrid("export", *args, status=status, env=NO_DRIVER).stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["shortest.csv", "points.npy"])
def test_the_space_set_aside_is_all_used(wavegrid, tmp_path, name):
    wavegrid("export", "-e", "(0u, 0v, 0)", "-r", 1000, "-o", name)
    file = (tmp_path / name).stat()
    assert file.st_blocks * 512 < file.st_size + 256 * 1024

"""A lesser device gives the same results."""

import json
import re

import numpy as np
import pytest
from conftest import SOURCE
from faulty import KERNELS, SMALL, faulty, layer  # noqa: F401 (a fixture)
from machine import SWIFTSHADER, lavapipe_manifest, only_driver
from PIL import Image

WEAK = "minimum-limits,non-coherent,no-timestamps"
COMPUTE = ["--renderer", "compute", "--source"]


@pytest.fixture
def same_file(wavegrid, faulty, tmp_path):
    def compare(faults, *args, name):
        wavegrid(*args)
        expected = (tmp_path / name).read_bytes()
        (tmp_path / name).unlink()
        faulty(faults, *args)
        assert (tmp_path / name).read_bytes() == expected

    return compare


@pytest.mark.parametrize(
    "faults, args",
    [
        (WEAK, ["--renderer", "instanced", "--shadows", "on", "--axes", "on", "--samples", 2, "--color", "viridis"]),
        (WEAK, ["--renderer", "plain", "--evaluate", "cpu"]),
        (WEAK, ["--style", "surface", "--evaluate", "readback"]),
        (WEAK, [*COMPUTE, "stored", "--shadows", "on"]),
        (WEAK, [*COMPUTE, "descent", "-r", 3000]),
        (WEAK, ["--kernel", KERNELS / "wave.comp"]),
        (WEAK, ["-f", "heart", "--shadows", "on"]),
        (WEAK, ["-f", "heart", "--style", "cubes", "-r", 30]),
        (WEAK, ["-r", 8, "--opacity", 0.9, "--add", "sphere", *COMPUTE, "fused"]),
        (WEAK, ["-e", "(u, u^2, 0)", "--label", "C", "--add", "(-y, x, z)", "-r", 3, "--title", "F", "--axes", "on"]),
        (WEAK, ["--data", SOURCE / "assets/figures/plate.csv", "--contours", 3, "--color", "magma"]),
        (WEAK, ["--kernel", "life", "--image", "now=9x9", "--image", "next=9x9", "--time", 0.1]),
        (WEAK, ["--kernel", "ripples", "--time", 0.05, "--style", "surface"]),
        ("no-atomics64", [*COMPUTE, "fused", "-r", 300, "-f", "torus"]),
    ],
)
def test_pictures_are_the_same(same_file, faults, args):
    same_file(faults, "render", *SMALL, *args, "-o", "picture.png", name="picture.png")


def test_points_are_the_same(same_file, faulty):
    same_file(WEAK, "export", "-f", "ripple", "-r", 601, "-o", "points.npy", name="points.npy")
    assert json.loads(faulty(WEAK, "validate", "-r", 601, "--json").stdout)["passed"]


def test_without_doubles_on_the_device_the_cpu_has_them(wavegrid, faulty, tmp_path):
    args = ["render", *SMALL, "-e", "z = 20 + 1e-7 x y", *COMPUTE, "fused", "-o"]
    wavegrid(*args, "device.png")
    assert "in doubles on the CPU" in faulty(WEAK, *args, "host.png").stderr
    assert (tmp_path / "host.png").read_bytes() == (tmp_path / "device.png").read_bytes()
    assert "colour formula runs in 32-bit floats" in faulty(WEAK, *args, "host.png", "--color", "(z, 0, 0)").stderr


def test_a_kernel_gives_the_same_values(faulty):
    args = [KERNELS / "parabola.comp", "--threads", 37, "--buffer", "values=37", "--set", "a=2", "--print", "values"]
    assert list(map(float, faulty(WEAK, "kernel", *args).stdout.split())) == [2 * x * x for x in range(37)]


def test_a_simulation_gives_the_same_values(faulty):
    args = ["prefix-sum", "--buffer", "values=300", "--buffer", "sums=300", "--fill", "values=n", "--print", "sums"]
    assert "limit of 128" in faulty(WEAK, "kernel", *args, status=2).stderr
    sums = faulty(WEAK, "kernel", *args, "-D", "GROUP=128").stdout.split()
    assert list(map(float, sums)) == [n * (n + 1) / 2 for n in range(300)]


@pytest.mark.skipif(not SWIFTSHADER.exists(), reason="a second driver is needed: install chromium-common")
def test_a_gpu_that_is_passed_over_is_named(wavegrid):
    env = {**layer("old-gpu", validated=False), **only_driver(f"{SWIFTSHADER}:{lavapipe_manifest()}")}
    result = wavegrid("validate", "-r", 1, checked=False, env=env)
    assert re.search("cannot use SwiftShader.*older than Vulkan 1.3. Using llvmpipe", result.stderr)
    assert "PASSED" in result.stdout
    # A choice that was asked for needs no excuse.
    assert "cannot" not in wavegrid("validate", "-r", 1, "--device", "llvmpipe", checked=False, env=env).stderr
    refusal = wavegrid("validate", "--device", "SwiftShader", checked=False, env=env, status=3).stderr
    assert "older than Vulkan 1.3" in refusal


@pytest.fixture
def photo(tmp_path):
    Image.fromarray(np.random.default_rng(1).integers(0, 256, (33, 17, 3), np.uint8)).save(tmp_path / "photo.png")
    return "photo.png"


def test_a_filter_gives_the_same_image(same_file, photo):
    same_file("non-coherent,no-timestamps", "filter", photo, "-o", "gray.png", name="gray.png")


def test_what_passes_the_limits_is_refused_by_name(faulty, photo):
    assert "4096" in faulty(WEAK, "render", "--size", "4097x8", "-o", "a.png", status=2).stderr.replace(",", "")
    assert "128" in faulty(WEAK, "filter", photo, "-o", "a.png", status=2).stderr


@pytest.mark.parametrize("faults", ["discrete", "discrete,no-timestamps"])
def test_a_benchmark_needs_no_timestamps(faulty, faults):
    report = json.loads(faulty(faults, "bench", *SMALL, "--frames", 2, "--json").stdout)
    assert report["frame_ms"]["median"] > 0 and "passes_ms" in report


@pytest.mark.parametrize("mistake", ["ignore-flush", "ignore-invalidate"])
def test_the_layer_punishes_a_missing_flush_or_invalidation(wavegrid, tmp_path, photo, mistake):
    wavegrid("filter", photo, "-o", "right.png", env=layer("non-coherent"))
    wavegrid("filter", photo, "-o", "wrong.png", env=layer(f"non-coherent,{mistake}"))
    assert (tmp_path / "wrong.png").read_bytes() != (tmp_path / "right.png").read_bytes()

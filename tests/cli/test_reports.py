"""devices, list, validate and bench."""

import json
import math
import subprocess
import sys

import pytest
from conftest import DEVICE, SOURCE
from PIL import Image

SMALL = ["--size", "32x24", "--shadows", "off"]


def test_devices(wavegrid):
    devices = json.loads(wavegrid("devices", "--json").stdout)["devices"]
    assert [device["index"] for device in devices] == list(range(len(devices)))
    assert sum(device["default"] for device in devices) == 1
    ours = next(device for device in devices if DEVICE.lower() in device["name"].lower())
    assert ours["usable"] and ours["problem"] is None and ours["memory_bytes"] > 1 << 20
    assert (ours["kind"] == "software") == ("llvmpipe" in ours["name"])
    assert f"{ours['index']}: {ours['name']}" in wavegrid("devices", checked=False).stdout

    report = wavegrid("validate", "-r", 1, "--json", "--device", ours["index"], checked=False).stdout
    assert json.loads(report)["device"] == ours["name"]
    assert ours["name"] in wavegrid("validate", "--device", "abacus", checked=False, status=2).stderr


def test_list(wavegrid):
    listed = json.loads(wavegrid("list", "--json").stdout)
    scenes = [*SOURCE.glob("assets/functions/*.ini"), *SOURCE.glob("assets/gallery/*.ini")]
    assert {item["name"]: item["description"] for item in listed["functions"]} == {
        path.stem: path.read_text().splitlines()[0].removeprefix("# ") for path in scenes
    }
    assert [item["name"] for item in listed["functions"][:5]] == ["wave", "multi-wave", "ripple", "sphere", "torus"]
    assert [item["name"] for item in listed["kernels"]] == ["gray", "sobel"]
    assert [item["name"] for item in listed["simulations"]] == sorted(
        path.stem for path in SOURCE.glob("assets/simulations/*")
    )
    assert "viridis" in [item["name"] for item in listed["color_maps"]]
    words = wavegrid("list").stdout.split()
    assert all(item["name"] in words for items in listed.values() for item in items)


def test_validate_reports_the_worst_point(wavegrid):
    report = json.loads(wavegrid("validate", "-r", 9, "-t", "1000000.3", "--json").stdout)
    assert (report["passed"], report["points"], report["tolerance"]) == (True, 81, 1e-5)
    worst = report["worst"]
    u, v = worst["i"] * 2 / 9 - 1, worst["j"] * 2 / 9 - 1
    assert worst["cpu"] == pytest.approx([u, math.sin(math.pi * (u + v + 0.3)), v], abs=1e-8)
    error = max(abs(gpu - cpu) for gpu, cpu in zip(worst["gpu"], worst["cpu"]))
    assert 0 < report["max_error"] == pytest.approx(error, rel=1e-3)
    assert wavegrid("validate", "-r", 40).stdout.startswith("PASSED: checked 1,600 points")


def test_validate_fails_with_status_1(wavegrid):
    overflowing = ["validate", "-r", 8, "-e", "(abs(cos x)^400 + abs(sin 0.7y)^400)^(-1/400)"]
    report = json.loads(wavegrid(*overflowing, "--json", status=1).stdout)
    assert not report["passed"] and report["wrong"] > 0
    assert wavegrid(*overflowing, status=1).stdout.startswith("FAILED")


def test_validate_counts_holes(wavegrid):
    report = json.loads(wavegrid("validate", "-r", 4, "-e", "sqrt(x + 0.25)", "--tolerance", 0.5, "--json").stdout)
    assert (report["holes"], report["tolerance"]) == (8, 0.5)


def test_validate_has_no_reference_for_a_kernel(wavegrid):
    assert "--expect" in wavegrid("validate", SOURCE / "tests/data/version1-kernel.ini", status=2).stderr


def test_bench(wavegrid, tmp_path):
    printed = wavegrid("bench", "-r", 10, *SMALL, "--frames", 7, "--samples", 3, "--json", "-o", "b.json").stdout
    assert printed == (tmp_path / "b.json").read_text()
    report = json.loads(printed)
    expected = {"renderer": "instanced", "source": None, "resolution": 10, "cubes": 100, "frames": 7, "samples": 3,
                "width": 32, "height": 24, "shadows": False, "allocations": 0}  # fmt: skip
    assert {key: report[key] for key in expected} == expected
    assert 0 < report["frame_ms"]["min"] <= report["frame_ms"]["median"] <= report["frame_ms"]["p95"]
    assert report["passes_ms"] and min(report["passes_ms"].values()) >= 0
    assert report["device_memory_bytes"] >= 100 * 12 + 32 * 24 * 4
    assert DEVICE.lower() in report["device"].lower()


def test_bench_ends_by_itself(wavegrid):
    printed = wavegrid("bench", "-r", 3, *SMALL, "--renderer", "compute", "--source", "fused").stdout
    assert "9 cubes by the compute renderer (fused)" in printed and "0 allocations" in printed


def cells(items):
    return [(item["source"] or item["renderer"], item["resolution"]) for item in items]


def test_sweep_and_its_plot(wavegrid, tmp_path):
    table = wavegrid("bench", "--sweep", "-r", 70, *SMALL, "--frames", 1, "--timeout", 1000, "-o", "s.json").stdout
    report = json.loads((tmp_path / "s.json").read_text())
    names = ["plain", "instanced", "stored", "fused", "descent"]
    assert cells(report["results"]) == [(name, size) for size in (64, 70) for name in names]
    heading, _, last_row = table.splitlines()[-3:]
    assert heading.split()[2:] == names
    assert last_row.split() == ["70", "4,900", *(f"{r['frame_ms']['median']:.3f}" for r in report["results"][5:])]

    plot = [sys.executable, SOURCE / "scripts/plot-sweep.py", "s.json", "s.png"]
    subprocess.run(plot, cwd=tmp_path, check=True)
    colors = {color[:3] for _, color in Image.open(tmp_path / "s.png").getcolors(1 << 20)}
    assert {(0xD5, 0x5E, 0x00), (0x00, 0x72, 0xB2)} <= colors


def test_sweep_leaves_out_the_slow_and_the_impossible(wavegrid):
    args = ["bench", "--sweep", "--renderer", "instanced", *SMALL, "--frames", 1, "--timeout", 1e-9, "--json"]
    report = json.loads(wavegrid(*args).stdout)
    assert cells(report["results"]) == [("instanced", 64)]
    assert [(item["resolution"], item["reason"]) for item in report["skipped"]] == [
        (4**k, "slow" if 4**k <= 8192 else "limit") for k in range(4, 11)
    ]

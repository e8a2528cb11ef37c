"""Running the program on top of the fault layer."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import BUILD, DEVICE, SOURCE

sys.path.insert(0, str(SOURCE / "tests/window"))
from desktop import open_desktop  # noqa: E402 (it is found through the line above)

KERNELS = SOURCE / "assets/kernels"
SMALL = ["-r", 9, "--size", "64x48", "--samples", 1, "--shadows", "off"]


def validation_folder():
    folders = [
        *os.environ.get("VK_LAYER_PATH", "").split(":"),
        *(f"{prefix}/vulkan/explicit_layer.d" for prefix in ["/etc", "/usr/local/share", "/usr/share"]),
    ]
    return next(folder for folder in folders if (Path(folder) / "VkLayer_khronos_validation.json").exists())


def layer(faults="", validated=True):
    """The environment. Some loaders order layers by name as given, and some by where they find them."""
    return {
        "WAVEGRID_FAULTS": faults,
        "VK_LAYER_PATH": f"{validation_folder()}:{BUILD / 'tests/faults'}",
        "VK_INSTANCE_LAYERS": ("VK_LAYER_KHRONOS_validation:" if validated else "") + "VK_LAYER_WAVEGRID_faults",
    }


def assert_clean(messages):
    assert "fault layer: creations=" in messages or "vkCreateInstance" in messages, messages
    assert "fault layer: error" not in messages and "Vulkan validation" not in messages, messages


def count(messages, event):
    return int(re.findall(rf"\b{event}=(\d+)", messages)[-1])


@pytest.fixture(scope="session")
def desktop():
    with open_desktop() as opened:
        yield opened


@pytest.fixture
def faulty(wavegrid):
    """Like `wavegrid`, with faults. The layer must have run, and found nothing wrong or left alive."""

    def run(faults, *args, env=None, **options):
        result = wavegrid(*args, env={**layer(faults), **(env or {})}, **options)
        assert_clean(result.stderr)
        return result

    return run


def sweep(folder, fault, runs, args, validated, env):
    """Gives the number, exit status and messages of each run. See sweep.c."""
    command = [BUILD / "tests/faults/fault_sweep", fault, runs, *args, "--device", DEVICE]
    result = subprocess.run(
        [*map(str, command), *(["--debug"] if validated else [])],
        cwd=folder,
        env={**os.environ, **layer("", validated), **env},
        capture_output=True,
        text=True,
        timeout=900,
        check=False,
    )
    assert result.returncode == 0, result.stderr[-6000:]
    found = re.findall(r"(.*?)^run (\d+) ended with (\d+)\n", result.stderr, re.DOTALL | re.MULTILINE)
    assert len(found) == runs
    return [(int(number), int(status), messages) for messages, number, status in found]

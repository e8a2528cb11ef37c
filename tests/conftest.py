"""What the command-line and window tests share."""

import os
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("WAVEGRID_BUILD", SOURCE / "build")).resolve()
PROGRAM = BUILD / "wavegrid"
CACHE = BUILD / "CMakeCache.txt"
SANITIZED = CACHE.exists() and "WAVEGRID_SANITIZE:BOOL=ON" in CACHE.read_text(encoding="utf-8")
DEVICE = os.environ.get("WAVEGRID_TEST_DEVICE", "llvmpipe")
CHECKED = ["--debug", "--device", DEVICE]

os.environ["WAVEGRID_CACHE"] = str(BUILD / "tests/shader-cache")  # and not the user's own


@pytest.fixture(scope="session")
def launcher(pytestconfig):
    """A quicker way to start the program, or None. Only under pytest is this folder on the import path."""
    from launcher import Launcher

    if SANITIZED or PROGRAM != BUILD / "wavegrid" or pytestconfig.pluginmanager.has_plugin("wine"):
        yield None
    else:
        with closing(Launcher(BUILD / "tests/wavegrid_launcher")) as started:
            yield started


@pytest.fixture
def wavegrid(tmp_path, launcher):
    """Runs the program in a scratch folder, with validation on, and checks its exit status."""

    def run(*args, status=0, checked=True, env=None, text=True, timeout=600, **options):
        command = [str(PROGRAM), *map(str, args), *(CHECKED if checked else [])]
        common = {"cwd": tmp_path, "env": {**os.environ, **(env or {})}, "text": text, "timeout": timeout}
        if launcher and env is None and not options:
            result = launcher.run(command, **common)
        else:
            result = subprocess.run(command, capture_output=True, check=False, **common, **options)
        messages = result.stderr if text else result.stderr.decode(errors="replace")
        assert "Vulkan validation" not in messages, messages
        assert result.returncode == status, messages
        return result

    return run

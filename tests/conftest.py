"""What the command-line and window tests share."""

import os
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("WAVEGRID_BUILD", SOURCE / "build")).resolve()
PROGRAM = BUILD / "wavegrid"
DEVICE = os.environ.get("WAVEGRID_TEST_DEVICE", "llvmpipe")
CHECKED = ["--debug", "--device", DEVICE]


@pytest.fixture
def wavegrid(tmp_path):
    """Runs the program in a scratch folder, with validation on, and checks its exit status."""

    def run(*args, status=0, checked=True, env=None, text=True, timeout=600, **options):
        result = subprocess.run(
            [str(PROGRAM), *map(str, args), *(CHECKED if checked else [])],
            cwd=tmp_path,
            env={**os.environ, **(env or {})},
            capture_output=True,
            text=text,
            timeout=timeout,
            check=False,
            **options,
        )
        messages = result.stderr if text else result.stderr.decode(errors="replace")
        assert "Vulkan validation" not in messages, messages
        assert result.returncode == status, messages
        return result

    return run

"""A program that knows only the headers of release 1.0 works with today's shared library."""

import re
import subprocess

from conftest import BUILD, DEVICE
from results import HERE

CLIENT = BUILD / "tests/release_client"


def test_the_client_runs():
    result = subprocess.run([CLIENT, DEVICE], cwd=HERE / "inputs", capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (0, "")


def test_the_client_calls_every_released_function():
    headers = "".join(path.read_text(encoding="utf-8") for path in (HERE / "headers").iterdir())
    released = set(re.findall(r"^WG_API [^(]*?(wg_\w+)\(", headers, re.MULTILINE))
    called = set(re.findall(r" U (wg_\w+)", subprocess.check_output(["nm", CLIENT], text=True)))
    assert called == released and len(released) == 31


def test_the_library_keeps_its_name():
    assert "[libwavegrid.so.1]" in subprocess.check_output(["readelf", "--dynamic", CLIENT], text=True)

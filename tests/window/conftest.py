"""Fixtures for tests that need a display. Elsewhere, put this folder on sys.path and import desktop.py."""

import numpy as np
import pytest
from desktop import Window, open_desktop
from PIL import Image


@pytest.fixture(scope="session")
def desktop():
    with open_desktop() as opened:
        yield opened


@pytest.fixture
def window(desktop, tmp_path):
    """Starts the program and finds its window. Afterwards it must close cleanly, with no validation message."""
    started = []

    def start(*args, **options):
        started.append(Window(desktop, tmp_path, args, **options))
        return started[-1].find()

    yield start
    try:
        for running in started:
            if running.id:
                running.close()
    finally:
        for running in started:
            running.kill()


@pytest.fixture
def rendered(wavegrid, tmp_path):
    """What `render` makes of these arguments, with the look that a window has on a software device."""

    def render(*args):
        wavegrid("render", "--samples", 1, "--shadows", "off", *args, "-o", "expected.png")
        return np.asarray(Image.open(tmp_path / "expected.png").convert("RGBA")).astype(int)

    return render

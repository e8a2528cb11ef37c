"""Runs a window for a long time, with resizes, reloads and changes of resolution, and reports its memory.

The same round of actions is repeated, and memory is read at the same point of each. It fails if the last
third of the rounds holds more than the middle third by over 2%, which leaves the first third for caches to fill.
"""

import argparse
import random
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path

from desktop import Window, open_desktop

FORMULAS = ["z = a sin(3x - t) cos(2y)", "y = a cos(5 hypot(x, z) - t)"]
SIZES = [(400, 300), (257, 411), (480, 270)]
ALLOWED_GROWTH = 1.02


def play_round(view: Window, scene: Path) -> None:
    for step, (width, height) in enumerate(SIZES):
        view.resize(width, height)
        reloads = view.messages().count("reloaded")
        draft = scene.with_suffix(".new")
        # A constant that no run has used, so that the driver's cache on disk cannot hide a leak.
        constant = f"{random.random():.7f}"
        draft.write_text(f"formula = {FORMULAS[step % 2]} + {constant}\nparam = a=0.4\nresolution = 50\n")
        draft.replace(scene)
        view.wait_message("reloaded", reloads + 1)
        view.key("Up", "Up", "Up")
        view.wait_title("250,000 cubes")
        view.key("Down", "Down", "Down")
        view.wait_title("2,500 cubes")
    scene.write_text("formula = z = sin(\n")
    view.wait_title("error")
    view.key("Right")
    view.wait_title("| wave |")
    view.minimise()
    view.restore()


def measure(view: Window) -> tuple[float, int]:
    """Resident MiB, and open files."""
    process = Path(f"/proc/{view.process.pid}")
    resident = re.findall(r"VmRSS:\s*(\d+)", (process / "status").read_text())[0]
    return int(resident) / 1024, len(list((process / "fd").iterdir()))


def soak(seconds: float, extra: list[str]) -> list[float]:
    readings = []
    with tempfile.TemporaryDirectory() as folder, open_desktop() as desktop:
        scene = Path(folder) / "soak.ini"
        scene.write_text("resolution = 50\n")
        view = Window(desktop, Path(folder), [scene, "--size", "400x300", "--panel", "on", *extra], checked=False)
        try:
            view.find()
            started = time.monotonic()
            print("round  seconds  resident MiB  open files")
            while time.monotonic() - started < seconds or len(readings) < 3:
                play_round(view, scene)
                resident, files = measure(view)
                readings.append(resident)
                print(f"{len(readings):5}  {time.monotonic() - started:7.0f}  {resident:12.1f}  {files:10}", flush=True)
            view.close()
        finally:
            view.kill()
    return readings


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__, epilog="Other flags go to wavegrid.")
    parser.add_argument("seconds", type=float, nargs="?", default=600, help="how long to run (default: 600)")
    options, extra = parser.parse_known_args()
    readings = soak(options.seconds, extra)
    third = len(readings) // 3
    middle, last = statistics.median(readings[-2 * third : -third]), statistics.median(readings[-third:])
    flat = last <= middle * ALLOWED_GROWTH
    print(f"median of the middle third {middle:.1f} MiB, of the last {last:.1f} MiB: {'flat' if flat else 'GROWING'}")
    return 0 if flat else 1


if __name__ == "__main__":
    sys.exit(main())

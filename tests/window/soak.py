"""Runs a window for a long time, with resizes, reloads and exports of every kind of scene, and reports its memory.

The same round of actions is repeated, and memory is read at the same point of each. It fails if the last
third of the rounds holds more than the middle third by over 2%, or has more open files. That leaves the first
third for caches to fill.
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
# Each scene is exported to the file that is its key.
SCENES = {
    "figure.png": "defaults = plot\ntitle = Round #\nshadows = on\n"
    "[saddle]\nformula = z = x y/9 + #\nresolution = 20\nopacity = 0.6\ncontours = 4\n"
    "[helix]\nformula = (cos u, sin u, u/5 + #)\nlabel = r\n"
    "[field]\nformula = (-y, x, #)\nresolution = 3\n",
    "ball.stl": "formula = x^2 + y^2 + z^2 = 1 + #\nresolution = 16\nshadows = on\n",
    "cubes.html": "formula = x^4 + y^4 + z^4 = 1 + #\nresolution = 16\nstyle = cubes\n",
    "table.glb": "defaults = plot\ndata = table.csv\ntitle = #\n",
    "doubles.ply": "formula = z = 20 + # + 1e-7 x y\nresolution = 20\n",
    "life.obj": "kernel = life\nimage = now=16x16\nimage = next=16x16\nfill = now=floor(random() + #)\n",
    "birds.png": "kernel = boids\n",
}
ALLOWED_GROWTH = 1.02


def reload(view: Window, scene: Path, text: str) -> None:
    """A # becomes a constant that no run has used, so that no cache can hide a leak."""
    reloads = view.messages().count("reloaded")
    draft = scene.with_suffix(".new")
    draft.write_text(text.replace("#", f"{random.random():.7f}"))
    draft.replace(scene)
    view.wait_message("reloaded", reloads + 1)


def export(view: Window, name: str) -> None:
    path = view.folder / name
    view.key("ctrl+e")
    view.type(f"{name}\r")
    view.wait(path.exists, name)
    path.unlink()


def play_round(view: Window, scene: Path) -> None:
    for step, (width, height) in enumerate(SIZES):
        view.resize(width, height)
        reload(view, scene, f"formula = {FORMULAS[step % 2]} + #\nparam = a=0.4\nresolution = 50\n")
        view.key("Up", "Up", "Up")
        view.wait_title("250,000 cubes")
        view.key("Down", "Down", "Down")
        view.wait_title("2,500 cubes")
    (view.folder / "table.csv").write_text(f"1,2,3,4\n2,{random.random()},1,3\n")
    for name, text in SCENES.items():
        reload(view, scene, f"version = 2\n{text}")
        view.save("s").unlink()
        export(view, name)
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


def soak(seconds: float, extra: list[str]) -> list[tuple[float, int]]:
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
                readings.append((resident, files))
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
    middle, middle_files = map(statistics.median, zip(*readings[-2 * third : -third]))
    last, last_files = map(statistics.median, zip(*readings[-third:]))
    flat = last <= middle * ALLOWED_GROWTH and last_files <= middle_files
    print(f"median of the middle third: {middle:.1f} MiB and {middle_files:g} files")
    print(f"median of the last third: {last:.1f} MiB and {last_files:g} files: {'flat' if flat else 'GROWING'}")
    return 0 if flat else 1


if __name__ == "__main__":
    sys.exit(main())

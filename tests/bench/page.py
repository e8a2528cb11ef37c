#!/usr/bin/env python3
"""Times exported pages in headless Chromium, which draws on the CPU. Usage: page.py PROGRAM [RUNS]"""

import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "page"))
from chromium import Browser  # noqa: E402

SCENES = {
    "The wave's cubes": ["export"],
    "A plotted height": ["plot", "z = a sin(x) cos(y)", "--param", "a=1:0:2"],
    "Klein bottle": ["export", "-f", "klein-bottle"],
    "Barth sextic": ["export", "-f", "barth-sextic"],
}
FIRST = "performance.getEntriesByName('first picture')[0]"
SLIDE = """
    const slider = $('input[type=range]'), link = page.gl.linkProgram;
    let compiled = 0;
    page.gl.linkProgram = program => (compiled++, link.call(page.gl, program));
    const start = performance.now();
    for (let k = 0; slider && k < 5; k++) {
        slider.stepDown(4);
        slider.oninput();
        await new Promise(resolve => { page.player.onFrame = resolve; });
    }
    return slider && [(performance.now() - start) / 5, compiled];"""


def measure(browser, path):
    """Seconds to the first picture and to the one at full detail, the CPU's share of the first, and a slider's cost."""
    browser.navigate("about:blank")
    before = browser.cpu_seconds()
    browser.open(path, size=(1280, 720))
    browser.wait_for(FIRST)
    busy = browser.cpu_seconds() - before
    first, whole = browser.run(f"await page.player.running; return [{FIRST}.startTime, performance.now()]")
    return first / 1000, whole / 1000, busy, browser.run(SLIDE)


def main(program, runs=3):
    print(
        "| Scene | KB | First picture, s | Its CPU time, s | Full detail, s | A slider's step, ms | Programs that it compiles |"
    )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        browser = Browser(folder, "--disable-gpu-shader-disk-cache", "--disable-gpu-program-cache")
        try:
            for title, args in SCENES.items():
                subprocess.run([program, *args, "--samples", "1", "-o", folder / "a.html"], check=True)
                first, whole, busy, slides = zip(*(measure(browser, folder / "a.html") for _ in range(int(runs))))
                slid = (
                    f"{statistics.median(s[0] for s in slides):.0f} | {sum(s[1] for s in slides)}" if slides[0] else "|"
                )
                times = " | ".join(f"{statistics.median(each):.2f}" for each in (first, busy, whole))
                print(f"| {title} | {(folder / 'a.html').stat().st_size // 1000} | {times} | {slid} |", flush=True)
        finally:
            browser.close()


if __name__ == "__main__":
    main(*sys.argv[1:])

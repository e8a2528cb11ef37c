#!/usr/bin/env python3
"""Draws the JSON of `wavegrid bench --sweep` as a log-log plot. Needs matplotlib."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter, NullLocator

# Colours that stay apart for colour-blind readers, each with a marker of its own.
STYLES = {
    "plain": ("#666666", "s"),
    "instanced": ("#e69f00", "D"),
    "compute, stored": ("#009e73", "^"),
    "compute, fused": ("#0072b2", "v"),
    "compute, descent": ("#d55e00", "o"),
}
FRAME_AT_60_HZ_MS = 1000 / 60


def series_name(result: dict[str, Any]) -> str:
    return ", ".join(filter(None, [result["renderer"], result["source"]]))


def short_count(count: int) -> str:
    for size, name in [(1e12, "trillion"), (1e9, "billion"), (1e6, "million")]:
        if count >= size:
            return f"{count / size:.{1 if count < 10 * size else 0}f} {name}"
    return f"{count:,}"


def plot(results: list[dict[str, Any]]) -> Figure:
    figure = Figure(figsize=(9, 5), dpi=110, constrained_layout=True)
    axes = figure.add_subplot(xscale="log", yscale="log")
    for name, (color, marker) in STYLES.items():
        rows = [row for row in results if series_name(row) == name]
        if rows:
            times = [row["frame_ms"]["median"] for row in rows]
            axes.plot([row["resolution"] for row in rows], times, color=color, marker=marker, label=name)
    axes.axhline(FRAME_AT_60_HZ_MS, color="black", linestyle=":", linewidth=1, label="60 frames a second")

    sizes = sorted({row["resolution"] for row in results})
    axes.set_xticks(sizes, [f"{size:,}\n{short_count(size * size)}" for size in sizes])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axes.set_xlabel("Resolution N, and cubes")
    axes.set_ylabel("Median frame time (ms)")
    axes.set_title("{device}, {width}×{height}".format(**results[0]))
    axes.grid(alpha=0.25)
    axes.legend()
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sweep", type=Path, help="the file that 'wavegrid bench --sweep -o' wrote")
    parser.add_argument("picture", type=Path, help="a .png, .svg or .pdf file to write")
    arguments = parser.parse_args()
    try:
        results = json.loads(arguments.sweep.read_bytes())["results"]
        plot(results).savefig(arguments.picture)
    except OSError as error:
        sys.exit(str(error))
    except (ValueError, LookupError, TypeError) as error:
        sys.exit(f"cannot plot {arguments.sweep} as the JSON of 'wavegrid bench --sweep': {error!r}")


if __name__ == "__main__":
    main()

"""The processor time and peak memory of solids, beside those of their sheets: solids.py PROGRAM [RESOLUTION]."""

import os
import sys
import tempfile
from pathlib import Path

RUNS = 3


def measure(program, args, extension):
    """The least processor time of a few runs in seconds, and the peak resident memory in MiB."""
    with tempfile.TemporaryDirectory() as folder:
        sink = Path(folder, "mesh" + extension)
        sink.symlink_to(os.devnull)
        usages = []
        for _ in range(RUNS):
            _, status, usage = os.wait4(
                os.posix_spawn(program, [program, "export", "-q", *args, "-o", sink], os.environ), 0
            )
            assert status == 0
            usages.append(usage)
    return min(usage.ru_utime + usage.ru_stime for usage in usages), max(usage.ru_maxrss for usage in usages) / 1024


def main(program, resolution="2100"):
    cases = [
        (["-f", "wave", "-r", resolution], ["--thickness 0.02", "--base 0.1", "--thickness 1 --fit 100"]),
        (["-f", "mobius-strip", "-r", resolution], ["--thickness 0.02", "--thickness 1 --fit 100"]),
        (["-f", "tanglecube", "-r", str(int(resolution) // 4)], ["--thickness 0.02"]),
    ]
    for sheet, solids in cases:
        for extension in ".stl", ".ply":
            time, memory = measure(program, sheet, extension)
            print(f"{' '.join(sheet)} as {extension}: {time:.2f} s, {memory:.0f} MiB")
            for flags in solids:
                solid_time, memory = measure(program, sheet + flags.split(), extension)
                print(f"    {flags}: {solid_time:.2f} s ({solid_time / time:.1f} times), {memory:.0f} MiB", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

#!/usr/bin/python3
"""Records commands.txt from a build of release 1.0 (commit 237ec1d): record.py PATH/TO/wavegrid"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

sys.dont_write_bytecode = True
from results import HERE, RECORD, commands, run  # noqa: E402

program = Path(sys.argv[1]).resolve()
lines = []
for group, own in commands():
    command = f"{group} {own}".strip()
    with tempfile.TemporaryDirectory() as folder:
        results, kept, messages = run(program, command, Path(folder), "llvmpipe")
        for path in kept:
            shutil.copy(path, HERE / ("saved" if path.suffix == ".ini" else "pictures"))
    if results["status"] != 0:
        print(f"status {results['status']}: {command}\n    {messages.partition(chr(10))[0]}")
    lines.append(json.dumps([command, results], ensure_ascii=False, separators=(",", ":")) + "\n")
RECORD.write_text("".join(lines), encoding="utf-8")

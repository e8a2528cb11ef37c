"""No module depends on itself through others, by includes or by calls. A module is a source file with its header."""

import functools
import json
import re
import shlex
import subprocess
from collections import defaultdict
from pathlib import Path

from conftest import BUILD, SOURCE

SRC = SOURCE / "src"

# A grammar is recursive, and so are the files that parse it.
PARSER = ("formula/parse/expression", "formula/parse/call", "formula/parse/calculus")


def module(path):
    """os/posix/path.c is a source of os/path.h."""
    return re.sub(r"^os/(posix|windows)/", "os/", path.relative_to(SRC).with_suffix("").as_posix())


def includes():
    """Each (module, module that it includes, why)."""
    for path in SRC.rglob("*"):
        if path.suffix in (".c", ".h", ".cpp"):
            for name in re.findall(r'^\s*#\s*include\s*"([^"]+)', path.read_text(encoding="utf-8"), re.MULTILINE):
                for header in SRC / name, path.parent / name:
                    if header.exists():
                        yield module(path), module(header), f"{path.name} includes {name}"


@functools.cache
def calls():
    """Each (module, module whose function or data it uses, why), from the symbols of the compiled objects."""
    sources, owners, needs = {}, {}, []
    for entry in json.loads((BUILD / "compile_commands.json").read_text(encoding="utf-8")):
        path, words = Path(entry["file"]).resolve(), shlex.split(entry["command"])
        if path.is_relative_to(SRC):
            sources[str(Path(entry["directory"], words[words.index("-o") + 1]))] = module(path)
    command = ["nm", "--extern-only", "--portability", "--print-file-name", *sources]
    for line in subprocess.check_output(command, text=True).splitlines():
        file, symbol = line.rsplit(": ", 1)
        name, kind = symbol.split()[:2]
        program = sources[file].startswith("lesson/")  # it is linked apart, so it may reuse names
        if kind == "U":
            needs.append((sources[file], (program, name)))
        elif kind in "TDBR":
            owners[program, name] = sources[file]
    return [(user, owners[symbol], f"it uses {symbol[1]}") for user, symbol in needs if symbol in owners]


def circles(edges):
    """The largest sets of modules that all reach one another."""
    reach = defaultdict(set)
    for user, used, _ in edges:
        reach[user] |= {used} - {user}
    for middle in list(reach):
        for reached in reach.values():
            if middle in reached:
                reached |= reach[middle]
    return {frozenset(b for b in reach[a] if a in reach.get(b, ())) for a in reach if a in reach[a]}


def test_circles_are_found():
    edges = [(*pair, "") for pair in ["aa", "ab", "bc", "cd", "db", "de", "ef", "fe", "fg"]]
    assert circles(edges) == {frozenset("bcd"), frozenset("ef")}


def test_both_kinds_of_edge_are_seen():
    assert ("gpu/memory", "gpu/gpu") in {edge[:2] for edge in includes()}
    assert ("lesson/main", "lesson/wave", "it uses wave_dispatch") in calls()


def test_there_are_no_circles():
    edges = [*includes(), *calls()]
    report = []
    for circle in circles(edges):
        if not all(name.startswith(PARSER) for name in circle):
            reasons = {(a, b): why for a, b, why in edges if a != b and {a, b} <= circle}
            report += ["a circle:", *(f"  {a} -> {b}: {why}" for (a, b), why in sorted(reasons.items()))]
    assert not report, "\n".join(report)

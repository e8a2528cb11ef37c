"""The library's messages name settings in words, and the program adds the flags to type."""

import re

import pytest
from conftest import SOURCE

KERNELS = SOURCE / "assets/kernels"
INPUTS = SOURCE / "tests/release/inputs"
# Folders whose messages still name flags.
KNOWN = ("api", "formula", "grid", "media", "mesh", "render")


def strings(path):
    """The file's string literals, with those that stand side by side joined."""
    tokens = re.findall(r"""//.*|'(?:\\.|[^'\\])+'|((?:"(?:\\.|[^"\\])*"\s*)+)""", path.read_text(encoding="utf-8"))
    return [re.sub(r'"\s*"', "", token.strip())[1:-1] for token in tokens if token]


LIBRARY = [
    (folder.name, text)
    for folder in (SOURCE / "src").iterdir()
    if folder.name not in ("app", "lesson")
    for path in folder.rglob("*.[ch]")
    for text in strings(path)
]


def test_the_library_names_no_flag(wavegrid):
    flags = set(re.findall(r"--[a-z][a-z-]+", wavegrid("--generate", "bash").stdout))
    assert {"--timeout", "--param"} <= flags
    named = [(folder, text) for folder, text in LIBRARY if flags & set(re.findall(r"--[a-z][a-z-]+", text))]
    assert [(folder, text) for folder, text in named if folder not in KNOWN] == []


def test_each_phrase_that_gains_a_flag_is_one_that_the_library_says():
    phrases = re.findall(r'^    \{"(.*?)",', (SOURCE / "src/app/messages.c").read_text(), re.MULTILINE)
    assert len(phrases) > 5 and [phrase for phrase in phrases if not any(phrase in text for _, text in LIBRARY)] == []


@pytest.mark.parametrize(
    "args, status, words",
    [
        (["kernel", KERNELS / "parabola.comp", "--buffer", "values=1"], 0, "by name (--set NAME=VALUE)"),
        (["kernel", INPUTS / "two.compute"], 2, "run (--entry NAME): Scale, Count"),
        (["kernel", INPUTS / "two.compute", "--entry", "Scale", "--threads", 1], 2, "--buffer source=FILE)"),
        (["kernel", KERNELS / "gray.comp"], 2, "(wavegrid filter IMAGE --kernel FILE)"),
        (["export", "--kernel", KERNELS / "gray.comp", "-o", "-"], 2, "(wavegrid filter IMAGE --kernel FILE)"),
        (["export", "--kernel", INPUTS / "plane.comp", "-o", "-"], 2, "(--points-buffer NAME): "),
    ],
)
def test_the_program_says_what_to_type(wavegrid, args, status, words):
    assert words in wavegrid(*args, status=status).stderr

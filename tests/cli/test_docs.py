"""Runs the docs' examples: every ```sh block of a page, in order, in one scratch folder."""

import os
import re
import runpy
import shlex
import subprocess

import pytest
from conftest import CHECKED, PROGRAM, SOURCE

PAGES = {
    path.relative_to(SOURCE).as_posix(): path.read_text(encoding="utf-8")
    for path in sorted([*SOURCE.glob("*.md"), *SOURCE.glob("docs/*.md")])
}
SETS_UP = re.compile(r"^\s*(git|sudo|apt|apt-get|cmake|cpack|scripts/run|scripts/test|\.ci/run)\s", re.MULTILINE)

# What the examples find as `wavegrid`: validation is on, plots are small, and a window closes after one frame.
WRAPPER = f"""#!/bin/bash
frames=(--frames 1)
for word in "$@"; do
    [[ $word != plot ]] || set -- --size 320x200 --samples 1 "$@"
    case $word in render | export | validate | bench | kernel | devices | list | -o | --frames) frames=() ;; esac
done
exec {shlex.join([str(PROGRAM), *CHECKED])} "$@" "${{frames[@]}}"
"""


def examples(page):
    blocks = re.findall(r"^ *```sh\n(.*?)^ *```", PAGES[page], re.MULTILINE | re.DOTALL)
    return [block for block in blocks if not SETS_UP.search(block)]


@pytest.fixture(scope="module")
def display():
    with runpy.run_path(str(SOURCE / "tests/window/desktop.py"))["open_desktop"]() as desktop:
        yield desktop.env


def test_the_pages_have_examples():
    assert examples("docs/usage.md") and examples("docs/formulas.md") and examples("docs/kernels.md")


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)])
def test_examples_run(tmp_path, display, page):
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/wavegrid").write_text(WRAPPER)
    (tmp_path / "bin/wavegrid").chmod(0o755)
    (tmp_path / "assets").symlink_to(SOURCE / "assets")
    env = {**os.environ, **display, "PATH": f"{tmp_path}/bin:{os.environ['PATH']}", "PARALLEL_HOME": str(tmp_path)}
    command = ["bash", "-exo", "pipefail", "-c", "\n".join(examples(page))]
    result = subprocess.run(command, cwd=tmp_path, env=env, stdin=subprocess.DEVNULL, capture_output=True)
    messages = result.stderr.decode(errors="replace")
    assert result.returncode == 0 and "Vulkan validation" not in messages, messages[-3000:]


def prose(text):
    return re.sub(r"```.*?```", "", text, flags=re.DOTALL)


def anchors(path):
    """The names that GitHub gives to the headings of a page."""
    headings = re.findall(r"^#+ (.*)", prose(path.read_text(encoding="utf-8")), re.MULTILINE)
    return {re.sub(r"\]\(.*?\)|[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Each link to the project's own files, as a path and an anchor."""
    found = re.findall(r'(?:\]\(|src=")([^)"#:]*)(?:#([^)]*))?[)"]', re.sub(r"`[^`\n]*`", "", prose(PAGES[page])))
    return [(((SOURCE / page).parent / name).resolve() if name else SOURCE / page, anchor) for name, anchor in found]


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    assert [path for path, _ in links(page) if not path.exists()] == []
    assert [(path.name, anchor) for path, anchor in links(page) if anchor and anchor not in anchors(path)] == []


def test_every_page_and_picture_can_be_reached():
    assert set(SOURCE.glob("docs/*.md")) - {path for path, _ in links("README.md")} == set()
    assert set(SOURCE.glob("assets/pictures/*")) - {path for page in PAGES for path, _ in links(page)} == set()

"""Includes point to lower tiers only."""

import re

from conftest import SOURCE

TIERS = {"core": 0, "formula": 1, "shader": 1, "media": 1, "gpu": 2, "grid": 3, "kernel": 3, "render": 4,
         "api": 5, "app": 6}  # fmt: skip
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">]+)', re.MULTILINE)


def includes(folder):
    """Every (file, included name) below a folder, with the file's path from there."""
    paths = [path for path in (SOURCE / folder).rglob("*") if path.suffix in (".c", ".h", ".cpp")]
    assert paths
    return [
        (path.relative_to(SOURCE / folder).as_posix(), name)
        for path in paths
        for name in INCLUDE.findall(path.read_text(encoding="utf-8"))
    ]


def top(path):
    return path.split("/")[0]


def test_every_folder_has_a_tier():
    assert {path.name for path in (SOURCE / "src").iterdir()} == set(TIERS)


def test_includes_point_down():
    def points_up(file, name):
        return top(name) != top(file) and TIERS.get(top(name), -1) >= TIERS[top(file)]

    assert [(file, name) for file, name in includes("src") if ".." in name or points_up(file, name)] == []


def test_commands_without_a_window_use_the_public_header():
    hidden = set(TIERS) - {"core", "media", "app"} | {"vulkan", "shaders"}
    outside_window = [(file, name) for file, name in includes("src/app") if top(file) != "window"]
    assert [(file, name) for file, name in outside_window if top(name) in hidden] == []
    # The filter's window is the one way in, and its header brings nothing more.
    assert {name for _, name in outside_window if name.startswith("app/window/")} <= {"app/window/image_window.h"}
    assert {top(name) for file, name in includes("src/app/window") if file == "image_window.h"} <= {"app", "core"}


def test_only_the_window_uses_glfw_and_imgui():
    users = {file for file, name in includes("src") if re.search("glfw|imgui", name, re.IGNORECASE)}
    assert users and [file for file in users if not file.startswith("app/window/")] == []


def test_the_public_headers_need_only_standard_c():
    own = {path.name for path in (SOURCE / "include/wavegrid").iterdir()}
    assert {name for _, name in includes("include")} - own <= {"stdbool.h", "stddef.h", "stdint.h"}

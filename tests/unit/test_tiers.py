"""Includes point to lower tiers only."""

import json
import re
import subprocess

from conftest import BUILD, SOURCE

TIERS = {"os": -1, "core": 0, "formula": 1, "shader": 1, "media": 1, "gpu": 2, "scene": 2, "grid": 3, "kernel": 3, "render": 4,
         "mesh": 3, "sim": 3.5, "api": 5, "web": 5, "app": 6, "lesson": 7}  # fmt: skip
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
        return top(name) != top(file) and TIERS.get(top(name), -2) >= TIERS[top(file)]

    assert [(file, name) for file, name in includes("src") if ".." in name or points_up(file, name)] == []


def test_commands_without_a_window_leave_the_device_to_the_api():
    hidden = set(TIERS) - {"os", "core", "scene", "api", "media", "mesh", "web", "app"} | {"vulkan", "shaders"}
    outside_window = [(file, name) for file, name in includes("src/app") if top(file) != "window"]
    assert [(file, name) for file, name in outside_window if top(name) in hidden] == []
    # The filter's window is the one way in, and its header brings nothing more.
    assert {name for _, name in outside_window if name.startswith("app/window/")} <= {"app/window/image_window.h"}
    assert {top(name) for file, name in includes("src/app/window") if file == "image_window.h"} <= {"app", "core"}


def test_the_scene_needs_no_vulkan():
    assert {top(name) for _, name in includes("src/scene")} & {"vulkan", "gpu", "shader", "kernel"} == set()


def test_only_the_window_uses_glfw_and_imgui():
    users = {file for file, name in includes("src") if re.search("glfw|imgui", name, re.IGNORECASE)}
    assert users and [file for file in users if not file.startswith(("app/window/", "lesson/"))] == []


def test_the_public_headers_need_only_standard_c():
    own = {path.name for path in (SOURCE / "include/wavegrid").iterdir()}
    assert {name for _, name in includes("include")} - own <= {"stdbool.h", "stddef.h", "stdint.h"}


STANDARD_C = re.compile(r"(assert|complex|ctype|errno|fenv|float|inttypes|limits|math|setjmp|std[a-z]+|string)\.h")
STANDARD_CPP = re.compile(r"[a-z_]+")
LIBRARIES = re.compile(r"(wavegrid|shaders|vulkan|GLFW|cglm|shaderc|spirv-tools)/.*|spirv.*|imgui.*|"
                       r"(png|zlib|jpeglib|jerror|jansson|stb_truetype)\.h")  # fmt: skip


def test_only_os_includes_the_systems_headers():
    def is_portable(file, name):
        beside = (SOURCE / "src" / file).with_name(name.split("/")[-1].removesuffix(".inc"))
        is_ours = top(name) in TIERS or beside.exists()
        return is_ours or any(kind.fullmatch(name) for kind in (STANDARD_C, STANDARD_CPP, LIBRARIES))

    assert [(file, name) for file, name in includes("src") if top(file) != "os" and not is_portable(file, name)] == []


def test_only_os_sees_the_c_librarys_extensions():
    """Without a feature macro the standard headers declare C11 alone, and any other call fails to compile."""
    feature = re.compile(r"\b_[A-Z0-9_]+_SOURCE\b")
    commands = {entry["file"]: entry["command"] for entry in json.loads((BUILD / "compile_commands.json").read_text())}
    portable = [path for path in (SOURCE / "src").rglob("*.[ch]") if SOURCE / "src/os" not in path.parents]
    assert [path for path in portable if feature.search(path.read_text(encoding="utf-8"))] == []
    for command in (commands[str(path)] for path in portable if str(path) in commands):
        assert "-std=c11" in command and "_SOURCE" not in command, command


def test_formulas_need_no_system():
    """All that src/formula calls is in the part of core that calls nothing of os/ but the locale."""
    needed = {name for _, name in includes("src/formula") if top(name) in ("core", "os")}
    for _ in range(3):
        needed |= {name for file, name in includes("src") if file[:-1] + "h" in needed and top(name) in TIERS}
    assert {name for name in needed if top(name) == "os"} == {"os/locale.h"}


def test_the_library_links_no_file_formats():
    needs = subprocess.run(["readelf", "-d", BUILD / "libwavegrid.so"], capture_output=True, text=True, check=True)
    assert "libvulkan" in needs.stdout and not re.search("libpng|libjpeg", needs.stdout)

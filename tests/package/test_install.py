"""The installed program and library, and the .deb."""

import os
import re
import shlex
import subprocess

import pytest
from conftest import BUILD, SANITIZED, SOURCE

EXAMPLES = SOURCE / "assets/examples"
CACHE = dict(re.findall(r"^(\w+):\w+=(.*)$", (BUILD / "CMakeCache.txt").read_text(), re.MULTILINE))
LIBRARIES = CACHE["CMAKE_INSTALL_LIBDIR"]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def run(*args, env=None, text=True, status=0, **options):
    result = subprocess.run(args, env={**os.environ, **(env or {})}, capture_output=True, text=text, **options)
    assert result.returncode == status, result.stderr
    return result


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    """Installed in one place and then moved, so that nothing can rely on its path."""
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def link_flags(tmp_path_factory):
    """What a program needs in order to load this build's library."""
    if not SANITIZED:
        return []
    defaults = tmp_path_factory.mktemp("sanitizer") / "defaults.o"
    run(CACHE["CMAKE_C_COMPILER"], "-c", SOURCE / "tests/sanitizer/defaults.c", "-o", defaults)
    return ["-fsanitize=address,undefined", str(defaults)]


def check_example(program, env=None):
    result = run(program, "z = x y", env=env, text=False)
    header, pixels = result.stdout.split(b"ENDHDR\n", 1)
    assert b"WIDTH 320\nHEIGHT 180\n" in header and len(pixels) == 320 * 180 * 4
    assert len(set(pixels)) > 50 and result.stderr.startswith(b"passed")
    assert "^" in run(program, "z = sin(", env=env, status=2).stderr


def test_the_program_stands_alone(prefix):
    assert "PASSED" in run(prefix / "bin/wavegrid", "validate", "-r", "4", "-f", "torus", cwd=prefix).stdout
    assert (prefix / "share/man/man1/wavegrid.1").read_text().startswith(".TH WAVEGRID 1")
    completion = prefix / "share/bash-completion/completions/wavegrid"
    assert "_wavegrid" in run("bash", "-c", 'source "$0" && complete -p wavegrid', completion).stdout


def test_the_library_exports_its_header_and_no_more(prefix):
    library = prefix / LIBRARIES / "libwavegrid.so"
    headers = "".join(path.read_text() for path in (prefix / "include/wavegrid").iterdir())
    declared = set(re.findall(r"^WG_API [^(;]*\b(wg_\w+)\(", headers, re.MULTILINE))
    exported = {line.split()[-1] for line in run("nm", "-D", "--defined-only", library).stdout.splitlines()}
    assert exported == declared and "wg_render" in declared
    dynamic = run("readelf", "-d", library).stdout
    assert "[libwavegrid.so.1]" in dynamic and not re.search("glfw|X11|jansson|RUNPATH", dynamic)


@pytest.mark.parametrize("file", ["bin/wavegrid", f"{LIBRARIES}/libwavegrid.so"])
def test_spirv_tools_is_not_shared_with_shaderc(prefix, file):
    """An upgraded shaderc would bring a parser that fills in other structs than the build expects."""
    shared = re.findall(r"\bspv[A-Z]\w+", run("nm", "-D", prefix / file).stdout)
    assert not shared or "[libSPIRV-Tools" in run("readelf", "-d", prefix / file).stdout


def test_the_example_is_short():
    assert len((EXAMPLES / "first.c").read_text().splitlines()) < 40


@pytest.fixture
def by_pkg_config(prefix, link_flags, tmp_path):
    """Builds a program, and gives it with the environment that it runs in."""

    def build(source, language, *options):
        env = {"PKG_CONFIG_PATH": f"{prefix}/{LIBRARIES}/pkgconfig", "LD_LIBRARY_PATH": f"{prefix}/{LIBRARIES}"}
        found = shlex.split(run("pkg-config", "--cflags", "--libs", "wavegrid", env=env).stdout)
        compiler = CACHE[f"CMAKE_{language}_COMPILER"]
        run(compiler, *WARNINGS, *link_flags, *options, source, *found, "-o", tmp_path / "program")
        return tmp_path / "program", env

    return build


@pytest.mark.parametrize("options", [["C", "-std=c99"], ["CXX", "-xc++", "-std=c++11"]], ids=["C", "C++"])
def test_the_example_builds_by_pkg_config(by_pkg_config, options):
    check_example(*by_pkg_config(EXAMPLES / "first.c", *options))


@pytest.mark.parametrize("number, printed", enumerate(["255 165 0", "2 1 2", "8 16"]))
def test_the_programs_in_the_docs(by_pkg_config, tmp_path, number, printed):
    page = (SOURCE / "docs/library.md").read_text()
    (tmp_path / "docs.c").write_text(re.findall(r"```c\n(.*?)```", page, re.DOTALL)[number])
    program, env = by_pkg_config(tmp_path / "docs.c", "C", "-std=c99")
    assert run(program, env=env, cwd=tmp_path).stdout == f"{printed}\n" and f"prints `{printed}`" in page


def test_the_example_builds_by_cmake(prefix, link_flags, tmp_path):
    run("cmake", "-S", EXAMPLES, "-B", tmp_path, "-G", CACHE["CMAKE_GENERATOR"], f"-DCMAKE_PREFIX_PATH={prefix}",
        f"-DCMAKE_C_COMPILER={CACHE['CMAKE_C_COMPILER']}", f"-DCMAKE_EXE_LINKER_FLAGS={shlex.join(link_flags)}")  # fmt: skip
    run("cmake", "--build", tmp_path)
    check_example(tmp_path / "first")


def test_the_deb(tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path, cwd=tmp_path)
    (package,) = tmp_path.glob("wavegrid_*.deb")
    depends = run("dpkg-deb", "--field", package, "Depends").stdout
    for name in "libvulkan1", "libglfw3", "libpng16", "libjansson4", "mesa-vulkan-drivers | vulkan-icd":
        assert name in depends
    assert "-dev" not in depends
    run("dpkg-deb", "--extract", package, tmp_path / "root")
    assert (tmp_path / "root/usr" / LIBRARIES / "libwavegrid.so.1").exists()
    assert "torus" in run(tmp_path / "root/usr/bin/wavegrid", "list").stdout
    if CACHE["WAVEGRID_PAGE"] == "ON":
        run(tmp_path / "root/usr/bin/wavegrid", "export", "-o", tmp_path / "wave.html")

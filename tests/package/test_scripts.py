"""scripts/run, on a make-believe machine: apt, dpkg, sudo and CMake are stand-ins that log their arguments."""

import re
import shutil
import subprocess

import pytest
from conftest import BUILD, SOURCE

STAND_INS = {
    "dpkg-query": '[[ " $MISSING " != *" ${!#} "* ]] && echo "installed "',
    "apt-cache": '[[ " $UNKNOWN " == *" $2 "* ]] || echo "  Candidate: 1.0"',
    "apt-get": 'echo "$*" >>"$WAVEGRID_BUILD/apt.log"; echo apt noise',
    "sudo": 'exec "$@"',
    "cmake": 'cp "$(command -v program)" "$WAVEGRID_BUILD/wavegrid"; echo build noise "$@"',
    "program": 'printf "[%s]" "$@"',
}


@pytest.fixture
def run(tmp_path):
    tools = tmp_path / "bin"
    tools.mkdir()
    for name in "bash", "env", "dirname", "nproc", "cp":
        (tools / name).symlink_to(shutil.which(name))
    for name, body in STAND_INS.items():
        (tools / name).write_text(f"#!/bin/bash\n{body}\n")
        (tools / name).chmod(0o755)

    def call(*args, status=0, **env):
        env = {"PATH": str(tools), "WAVEGRID_BUILD": str(tmp_path), **env}
        result = subprocess.run([SOURCE / "scripts/run", *args], cwd=tmp_path, env=env, capture_output=True, text=True)
        assert result.returncode == status, result.stderr
        return result

    return call


def test_arguments_and_standard_output_are_the_program_s(run, tmp_path):
    assert run("-e", "z = x * y", MISSING="ffmpeg xvfb").stdout == "[-e][z = x * y]"
    assert not (tmp_path / "apt.log").exists()


@pytest.mark.skipif(not (BUILD / "build.ninja").exists(), reason="it asks Ninja what a target builds")
def test_all_that_is_installed_gets_built(run):
    def ninja(*args):
        return subprocess.check_output(["ninja", "-C", BUILD, "-t", *args], text=True)

    target = re.search(r"--target (\S+)", run("list").stderr)[1]
    built = set(re.findall(r'label="([^"]+)"', ninja("graph", target)))
    buildable = set(re.findall(r"^(\S+): (?!phony|RERUN_CMAKE)", ninja("targets", "all"), re.MULTILINE))
    installed = set(re.findall(rf'"{re.escape(str(BUILD))}/([^"]+)"', (BUILD / "cmake_install.cmake").read_text()))
    installed = {name for name in installed if not (BUILD / name).is_symlink()}
    assert {"wavegrid", "wavegrid.1"} < installed & buildable <= built


def test_missing_packages_are_named_and_installed(run, tmp_path):
    result = run("list", MISSING="cmake pkgconf pkg-config spirv-tools-dev", UNKNOWN="pkgconf spirv-tools-dev")
    assert "cmake" in result.stderr and result.stdout == "[list]"
    update, install = (tmp_path / "apt.log").read_text().splitlines()
    assert update.endswith(" update") and install.endswith("--no-install-recommends cmake pkg-config")


def test_a_package_that_this_release_does_without_costs_nothing(run, tmp_path):
    run("list", MISSING="spirv-tools-dev", UNKNOWN="spirv-tools-dev")
    assert not (tmp_path / "apt.log").exists()


def test_a_release_that_is_too_old(run):
    assert "apt has no libshaderc-dev" in run(MISSING="libshaderc-dev", UNKNOWN="libshaderc-dev", status=3).stderr


def test_another_system_gets_the_list(run, tmp_path):
    (tmp_path / "bin/apt-get").unlink()
    result = run("list")
    assert "libvulkan-dev" in result.stderr and result.stdout == "[list]"


def test_no_display_gives_a_picture_under_a_free_name(run, tmp_path):
    assert run(DISPLAY=":9").stdout == "[]"
    result = run()
    assert "no display" in result.stderr and result.stdout == "[render][-o][wavegrid.png]"
    (tmp_path / "wavegrid.png").touch()
    assert run().stdout == "[render][-o][wavegrid-2.png]"

"""Machines that lack something, or are set up oddly."""

import json
import os
import resource
import subprocess

import pytest
from conftest import BUILD, CHECKED, DEVICE, PROGRAM, SOURCE
from machine import NO_DRIVER, capped, driver_within_caps, lavapipe_manifest, only_driver


@pytest.mark.parametrize("command", ["devices", "validate", "bench", "render -o a.png", "export -o a.csv"])
def test_no_driver(wavegrid, tmp_path, command):
    result = wavegrid(*command.split(), status=3, checked=False, env=NO_DRIVER)
    assert "mesa-vulkan-drivers" in result.stderr and result.stderr.count("wavegrid:") == 1
    assert result.stdout == "" and list(tmp_path.iterdir()) == []


def layer_manifest(library):
    layer = {"name": "VK_LAYER_KHRONOS_validation", "type": "GLOBAL", "library_path": library,
             "api_version": "1.3.0", "implementation_version": "1", "description": "broken"}  # fmt: skip
    return json.dumps({"file_format_version": "1.2.0", "layer": layer})


@pytest.mark.parametrize("listed", [False, True], ids=["not installed", "fails to load"])
def test_debug_without_the_layer(wavegrid, tmp_path, listed):
    if listed:
        (tmp_path / "layer.json").write_text(layer_manifest("/nonexistent/layer.so"))
    env = {"VK_LAYER_PATH": str(tmp_path)}
    result = subprocess.run([PROGRAM, "validate", *CHECKED], env={**os.environ, **env}, capture_output=True, text=True)
    assert result.returncode == 3 and "vulkan-validationlayers" in result.stderr
    wavegrid("validate", "-r", 1, checked=False, env=env)


def test_a_portability_driver_is_found(wavegrid, tmp_path):
    manifest = json.loads(lavapipe_manifest().read_text())
    manifest["ICD"]["is_portability_driver"] = True
    (tmp_path / "icd.json").write_text(json.dumps({**manifest, "file_format_version": "1.0.1"}))
    result = wavegrid("validate", "-r", 4, "--debug", checked=False, env=only_driver(tmp_path / "icd.json"))
    assert "PASSED" in result.stdout


def test_too_little_memory(wavegrid, tmp_path):
    # The points alone take 768 MiB, which a software driver gets from the host.
    args = ["render", "-r", 8192, "--renderer", "instanced", "--size", "16x16", "-o", "a.png"]
    assert "memory" in wavegrid(*args, status=3, checked=False, **capped(512, 20, driver_within_caps())).stderr
    assert list(tmp_path.iterdir()) == []


def run_into(stdout, *args, **options):
    result = subprocess.run([PROGRAM, *args], stdout=stdout, stderr=subprocess.PIPE, text=True, **options)
    assert result.returncode == 3 and "cannot write" in result.stderr, result.stderr


@pytest.mark.parametrize("args", [["--help"], ["--version"], ["list", "--json"], ["validate", "-r1", *CHECKED]])
def test_standard_output_that_takes_nothing(args):
    reader, writer = os.pipe()
    os.close(reader)
    run_into(writer, *args)
    os.close(writer)
    run_into(None, *args, preexec_fn=lambda: os.close(1))


def test_a_file_size_limit_is_an_error_and_not_a_signal(tmp_path):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    with open(tmp_path / "out.txt", "wb") as out:
        run_into(out, "list", preexec_fn=limit)
    (tmp_path / "s.ini").write_text("older")
    run_into(subprocess.DEVNULL, "--explain", "--save-scene", tmp_path / "s.ini", preexec_fn=limit)
    assert (tmp_path / "s.ini").read_text() == "older"


@pytest.fixture(scope="module")
def decimal_comma(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder / "de_DE"], check=True)
    env = {"LOCPATH": str(folder), "LC_ALL": "de_DE"}
    assert subprocess.check_output(["locale", "decimal_point"], env={**os.environ, **env}) == b",\n"
    return env


def test_the_program_ignores_a_decimal_comma_locale(wavegrid, tmp_path, decimal_comma):
    flags = ["-e", "z = a + 0.25", "--param", "a=1.5", "--u-range", "0.5:1", "-r", 1]
    result = wavegrid("export", *flags, "-o", "-", "--save-scene", "s.ini", env=decimal_comma)
    assert result.stdout == "x,y,z\n0.5,-1,1.75\n"
    assert "param = a=1.5\n" in (tmp_path / "s.ini").read_text()
    report = wavegrid("validate", "s.ini", "--tolerance", "0.5", "--json", env=decimal_comma).stdout
    assert json.loads(report)["tolerance"] == 0.5


def test_the_library_ignores_its_host_s_locale(decimal_comma):
    host = [BUILD / "tests/locale_host", DEVICE, SOURCE / "tests/data/version1.comp"]
    result = subprocess.run(host, env={**os.environ, **decimal_comma}, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    # The host prints with its own commas, which also shows that its locale was left in place.
    assert result.stdout.splitlines() == ["constant 3,75", "formula -0,25", "function -0,9", "kernel 2,5"]

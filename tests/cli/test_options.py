"""The command line, and the documents made from the table of options."""

import re
import subprocess

import pytest
from conftest import SOURCE
from machine import NO_DRIVER

COMMANDS = ["view", "plot", "render", "export", "validate", "bench", "kernel", "filter", "devices", "list"]


def flags_in(help_text):
    return set(re.findall(r"^  (?:-\w, )?(--[a-z-]+)", help_text, re.MULTILINE))


@pytest.mark.parametrize(
    "args, words",
    [
        ("--resolutoin 5", "Did you mean '--resolution'?"),
        ("--res 5", "Did you mean '--resolution'?"),
        ("-resolution 5", "Did you mean '--resolution'?"),
        ("--colour=viridis", "Did you mean '--color'?"),
        ("--frobnicate", "--help"),
        ("-z", "unknown flag '-z'"),
        ("valdiate", "Did you mean 'validate'?"),
        ("z=sin(x)", "goes after -e"),
        ("missing.ini", "cannot read scene file 'missing.ini'"),
        ("validate a.ini b.ini", "takes one scene file"),
        ("list extra", "takes no file"),
        ("kernel", "kernel file is missing"),
        ("filter", "image is missing"),
        ("-r", "--resolution needs a value"),
        ("bench --size --json", "--size needs a value: WxH"),
        ("list --json=yes", "takes no value"),
        ("--device=", "empty"),
        ("validate -o x.png", "--output does not apply to 'validate'"),
        ("kernel k.comp -r 4", "It is for: view, plot, render, export, validate, bench"),
        ("-f wave -e x", "keep one of the two"),
        ("--set a=1", "for a kernel"),
        ("-f rippel", "Did you mean 'ripple'?"),
        ("--renderer instance", "Did you mean 'instanced'?"),
        ("--axes of", "Did you mean 'off'?"),
        ("-r 0", "limit of 1"),
        ("-r -3", "limit of 1"),
        ("-r 2.5", "not a whole number"),
        ("-r 4294967297", "limit of 1,048,576"),
        ("-r 1,000", "without separators"),
        ("-r 1.000", "without separators"),
        ("--size 1920x1.000", "expected WxH"),
        ("-t 0,5", "not a number"),
        ("-t nan", "not a number"),
        ("-t 1e999", "not a number"),
        ("-t 1/0", "not a number"),
        ("-t x", "not a number"),
        ("--size 640", "expected WxH"),
        ("--size 0x480", "limit of 1"),
        ("--size 640x480x3", "expected WxH"),
        ("--eye 1,2", "expected X,Y,Z"),
        ("--eye 1,,2", "missing"),
        ("--fov 0", "above 0"),
        ("--fov 180", "limit"),
        ("--u-range 1", "expected A:B"),
        ("--u-range 0:0", "must differ"),
        ("--param a", "expected NAME=VALUE"),
        ("--param a=1:2", "expected NAME=VALUE"),
        ("--param a=1:3:2", "MIN must be below MAX"),
        ("--seed -1", "whole number"),
        ("--seed 18446744073709551616", "whole number"),
        ("--background 12345", "RRGGBB"),
        ("--hold -1", "limit of 0"),
        ("render -o a.png --frame-range 3:3", "holds no frame"),
        ("kernel k.comp --threads 1,2,3,4", "expected X[,Y[,Z]]"),
        ("validate --tolerance -1", "limit of 0"),
    ],
)
def test_bad_input_is_named_before_a_device_opens(wavegrid, args, words):
    result = wavegrid(*args.split(), status=2, checked=False, env=NO_DRIVER)
    assert words in result.stderr and result.stdout == ""


@pytest.mark.parametrize(
    "args",
    [
        "export -e -x^2 --u-range -pi:pi -r 2 --evaluate cpu -o -",
        "--output=- --formula=-x^2 --evaluate=CPU --resolution=2 --u-range=-pi:pi export",
        "-r2 -e-x^2 export -r 9 -r 4/2 -o - --u-range -tau/2:max(1,pi) --evaluate cpu --",
    ],
)
def test_flags_in_any_form_and_order(wavegrid, args):
    rows = wavegrid(*args.split(), checked=False).stdout.split()
    assert [float(x) for x in rows[1].split(",")] == pytest.approx([-3.14159265, -1, -9.8696044])
    assert len(rows) == 5


def test_named_values_ignore_case_and_hyphens(wavegrid):
    saved = wavegrid("-f", "MultiWave", "--evaluate", "Read-Back", "--explain", "--save-scene", "-").stdout
    assert "function = multi-wave\n" in saved and "evaluate = readback\n" in saved


def test_version_is_the_header_s(wavegrid):
    header = (SOURCE / "include/wavegrid/wavegrid.h").read_text()
    assert wavegrid("--version").stdout == f"wavegrid {re.search('WG_VERSION .([0-9.]+)', header)[1]}\n"


def test_each_command_s_help_lists_exactly_the_flags_it_takes(wavegrid):
    everything = flags_in(wavegrid("--help").stdout)
    seen = set()
    for command in COMMANDS:
        page = wavegrid(command, "--help", env=NO_DRIVER).stdout
        assert page.startswith(f"Usage: wavegrid {command}") and max(map(len, page.splitlines())) <= 100
        seen |= flags_in(page)
        other = min(everything - flags_in(page))
        assert "does not apply" in wavegrid(command, f"{other}=1", status=2).stderr
    assert seen == everything
    assert wavegrid("help", "bench").stdout == wavegrid("bench", "-h").stdout


def test_the_manual_page_and_the_docs_have_every_flag(wavegrid):
    page = subprocess.run(
        ["groff", "-man", "-Tascii", "-ww", "-P-cbou"],
        input=wavegrid("--generate", "man").stdout, capture_output=True, text=True, check=True,
    )  # fmt: skip
    assert page.stderr == ""
    flags = flags_in(wavegrid("--help").stdout)
    assert len(flags) > 50
    for document in page.stdout, (SOURCE / "docs/usage.md").read_text():
        assert flags - set(re.findall(r"--[a-z-]+", document)) == set()


@pytest.mark.parametrize(
    "typed, offered",
    [
        (["v"], ["view", "validate"]),
        (["bench", "--sw"], ["--sweep"]),
        (["render", "--sw"], []),
        (["-f", "mul"], ["multi-wave"]),
        (["render", "--renderer", "=", "p"], ["plain"]),
        (["--axes", "="], ["on", "off"]),
        (["--background", ""], ["transparent", "dark"]),
        (["render", "-o", ""], []),
    ],
)
def test_completion(wavegrid, typed, offered):
    script = wavegrid("--generate", "bash").stdout
    script += 'COMP_WORDS=(wavegrid "$@"); COMP_CWORD=$#; _wavegrid; echo "${COMPREPLY[@]}"'
    result = subprocess.run(["bash", "-c", script, "bash", *typed], capture_output=True, text=True, check=True)
    assert (result.stdout.split(), result.stderr) == (offered, "")


def test_explain_needs_no_device_and_keeps_out_of_data(wavegrid):
    explained = wavegrid("-e", "2x+y", "--explain", env=NO_DRIVER).stdout
    assert "vec3" in explained
    result = wavegrid("export", "-e", "2x+y", "--explain", "-r", 1, "--evaluate", "cpu", "-o", "-")
    assert result.stdout.startswith("x,y,z\n") and explained in result.stderr


def test_quiet_silences_notes_but_not_errors(wavegrid):
    args = ["export", "-e", "log(x + 2)", "-r", 1, "--evaluate", "cpu", "-o", "-"]
    assert "natural" in wavegrid(*args).stderr
    assert wavegrid(*args, "--quiet").stderr == ""
    assert wavegrid("-r", 0, "--quiet", status=2).stderr != ""

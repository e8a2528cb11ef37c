"""bench --suite."""

import json
import statistics

import pytest
from conftest import DEVICE, SOURCE

GROUPS = {group["name"]: group for group in json.loads((SOURCE / "assets/bench/suite.json").read_text())}
TINY = ["--size", "24x16", "-r", 64, "--frames", 1, "--samples", 1, "--shadows", "off"]


def test_every_case_is_a_valid_command(wavegrid):
    names = [name for group in GROUPS.values() for name in [group["name"], *(case["name"] for case in group["cases"])]]
    assert len(set(names)) == len(names)
    for group in GROUPS.values():
        for case in group["cases"]:
            both = {**group, **case}
            words = f"{case.get('flags', '')} {group.get('flags', '')}".replace("--sweep --frames 5", "").split()
            source = ["-e", both["formula"]] if "formula" in both else []
            scene = [SOURCE / "assets/bench" / both["scene"]] if "scene" in both else []
            assert wavegrid(*scene, *source, *words, "--explain", checked=False).stdout


def test_each_kind_of_case_is_measured(wavegrid, tmp_path):
    (tmp_path / "temp").mkdir()
    args = ["bench", "--suite", "--cases", "basic,ball,plot-cold,auto", *TINY, "-o", "suite.json"]
    result = wavegrid(*args, "--device", DEVICE, checked=False, env={"TMPDIR": str(tmp_path / "temp")})
    assert "targets do not apply" in result.stderr and not list((tmp_path / "temp").iterdir())
    groups = json.loads((tmp_path / "suite.json").read_text())["groups"]
    assert {name: group["unit"] for name, group in groups.items()} == {
        "basic": "ms", "implicit": "ms", "figure": "s", "auto": "times"
    }  # fmt: skip

    basic = groups["basic"]
    assert list(basic["cases"]) == ["wave", "multi-wave", "ripple", "sphere", "torus"]
    table = [line.split() for line in result.stdout.splitlines()]
    for name, row in basic["cases"].items():
        assert (row["details"]["cubes"], row["details"]["width"], row["target"], row["met"]) == (4096, 24, None, None)
        assert row["figure"] == row["details"]["frame_ms"]["median"] > 0
        assert [name, f"{row['figure']:.3f}", "ms"] in table
    figures = [row["figure"] for row in basic["cases"].values()]
    assert (basic["median"]["figure"], basic["worst"]["figure"]) == (statistics.median(figures), max(figures))

    command = groups["figure"]["cases"]["plot-cold"]
    assert command["details"] == {"cold": True, "seconds": [command["figure"]]}

    sweep = groups["auto"]["cases"]["sweep"]
    *sources, chosen = sweep["details"]["results"]
    assert [cell["source"] for cell in sources] == ["stored", "fused", "descent"] and chosen["auto"]
    quickest = min(
        cell["frame_ms"]["median"]
        for cell in [*sources, chosen]
        if cell is chosen or cell["source"] != chosen["source"]
    )
    assert sweep["figure"] == pytest.approx(chosen["frame_ms"]["median"] / quickest)


@pytest.mark.parametrize(
    "flags, message",
    [
        (["--suite", "--cases", "wave,galery"], "Did you mean 'gallery'"),
        (["--suite", "--sweep"], "--sweep does not apply to --suite"),
        (["--suite", "-f", "torus"], "--function does not apply to --suite"),
        (["--suite", SOURCE / "assets/gallery/heart.ini"], "has its own scenes"),
        (["--cases", "wave"], "needs --suite"),
    ],
)
def test_mistakes(wavegrid, flags, message):
    assert message in wavegrid("bench", *flags, status=2).stderr

"""Every surface of the gallery is whole and accurate, also after a long run."""

import json

import pytest
from conftest import SOURCE

NAMES = sorted(path.stem for path in SOURCE.glob("assets/gallery/*.ini"))
IMPLICIT = ["barth-sextic", "chmutov-octic", "gyroid", "heart", "kummer-quartic", "tanglecube"]


def test_the_reference_names_every_surface():
    page = (SOURCE / "docs/formulas.md").read_text() + (SOURCE / "docs/implicit.md").read_text()
    assert len(NAMES) >= 10
    assert [name for name in NAMES if f"`{name}`" not in page] == []


@pytest.mark.parametrize("name", [name for name in NAMES if name not in IMPLICIT])
def test_a_surface_validates(wavegrid, name):
    result = wavegrid("validate", "-f", name, "-r", 65, "--time", 1000000.3, "--json")
    report = json.loads(result.stdout)
    assert report["passed"] and report["points"] == 65 * 65
    assert report["holes"] == report["ill_conditioned"] == 0
    assert result.stderr == ""


@pytest.mark.parametrize("name", IMPLICIT)
def test_an_implicit_surface_validates(wavegrid, name):
    result = wavegrid("validate", "-f", name, "-r", 31, "--time", 1000000.3, "--json")
    report = json.loads(result.stdout)
    assert report["passed"] and report["points"] == 32**3
    assert report["rays"]["hits"] > 100 and report["rays"]["undecided"] == 0
    assert result.stderr == ""

"""Every command that was recorded from release 1.0 still gives its results. Reports may gain keys and entries."""

import json
import shlex
import shutil

import numpy as np
import pytest
from conftest import DEVICE, PROGRAM
from results import HERE, RECORD, commands, read_png, run

RECORDED = dict(json.loads(line) for line in RECORD.read_text(encoding="utf-8").splitlines())
SAVING = [(group, own) for group, own in commands() if own.startswith("--save-scene")]

# These keep their keys and types. Their values depend on the machine, on rounding, or are prose.
FREE = {"frame_ms", "passes_ms", "gpu_ms", "device", "devices", "device_memory_bytes", "description", "worst",
        "max_error"}  # fmt: skip
# Lists whose entries are found by name.
CATALOGUES = {"functions", "kernels", "color_maps"}
# Counts that depend on rounding, or on how a renderer divides its work. They stay zero, or above it.
COUNTS = {"wrong", "groups"}
# Bytes of an image, which a driver may round either way.
BYTES = {"filtered.png", "colors"}


def compare_shapes(new, old, where):
    assert type(new) is type(old), where
    if isinstance(old, dict):
        assert set(old) <= set(new), where
        for key in old:
            compare_shapes(new[key], old[key], (*where, key))
    elif isinstance(old, list) and old:
        compare_shapes(new[0], old[0], (*where, 0))


def compare(new, old, where=()):
    key = where[-1] if where else None
    assert type(new) is type(old), (where, new, old)
    if key in FREE:
        compare_shapes(new, old, where)
    elif key in CATALOGUES:
        compare({item["name"]: item for item in new}, {item["name"]: item for item in old}, (*where, "by name"))
    elif key in BYTES:
        assert np.shape(new) == np.shape(old) and np.abs(np.subtract(new, old)).max() <= 1, where
    elif key in COUNTS and isinstance(old, int):
        assert (new > 0) == (old > 0), where
    elif isinstance(old, dict):
        assert set(old) <= set(new), where
        for name in old:
            compare(new[name], old[name], (*where, name))
    elif isinstance(old, list):
        assert len(new) == len(old), where
        for index, pair in enumerate(zip(new, old)):
            compare(*pair, (*where, index))
    elif isinstance(old, float) and key != "tolerance":
        assert new == pytest.approx(old, rel=1e-5, abs=1e-5), where
    else:
        assert new == old, where


def hues(pixels):
    """Each channel's share of the light, which does not depend on how brightly a pixel is lit."""
    light = (pixels[:, :3] / 255) ** 2.2 + 1e-3
    return light / light.sum(axis=1, keepdims=True)


def compare_pictures(new, old):
    assert new.shape == old.shape
    covered, was_covered = new[..., 3] > 127, old[..., 3] > 127
    assert (covered != was_covered).sum() <= 0.03 * was_covered.sum(), "it covers other pixels"
    both = covered & was_covered
    assert np.abs(hues(new[both]) - hues(old[both])).max(axis=1).mean() < 0.05, "its colours have moved"


def check(command, expected, folder):
    results, kept, messages = run(PROGRAM, command, folder, DEVICE)
    assert results["status"] == expected["status"], messages
    compare(results, expected)
    for path in kept:
        if path.suffix == ".png":
            compare_pictures(read_png(path), read_png(HERE / "pictures" / path.name))


def test_every_command_is_recorded():
    assert list(RECORDED) == [f"{group} {own}".strip() for group, own in commands()]


@pytest.mark.parametrize("command", RECORDED)
def test_command(tmp_path, command):
    check(command, RECORDED[command], tmp_path)


@pytest.mark.parametrize("saver", ["release 1.0", "this build"])
@pytest.mark.parametrize("group, own", SAVING)
def test_a_saved_scene_gives_what_its_flags_gave(tmp_path, group, own, saver):
    name = shlex.split(own)[1]
    if saver == "this build":
        run(PROGRAM, f"{group} {own}", tmp_path / "first", DEVICE)
    shutil.copy((tmp_path / "first" if saver == "this build" else HERE / "saved") / name, tmp_path)
    expected = RECORDED[f"{group} {own}"]
    check(f"{group} {name}", {**expected, "written": [path for path in expected["written"] if path != name]}, tmp_path)


@pytest.mark.parametrize("spoil", [lambda p: np.roll(p, 1, axis=1), lambda p: p[..., [1, 2, 0, 3]], np.zeros_like])
def test_the_comparison_sees_a_moved_recoloured_or_empty_picture(spoil):
    for path in (HERE / "pictures").iterdir():
        with pytest.raises(AssertionError):
            compare_pictures(spoil(read_png(path)), read_png(path))

"""Each creation fails in turn, and the device is lost at each step in turn."""

import re

import pytest
from faulty import KERNELS, SMALL, assert_clean, count, desktop, faulty, layer, sweep  # noqa: F401 (fixtures)
from PIL import Image

PARABOLA = [KERNELS / "parabola.comp", "--threads", 37, "--buffer", "values=37", "--set", "a=2"]
WINDOW = ["--frames", 3, "--screenshot", "out@.png"]

# An @ becomes the run's number.
COMMANDS = {
    "plain": ["render", *SMALL, "--renderer", "plain", "--evaluate", "readback", "-o", "out@.png"],
    "instanced": ["render", *SMALL, "--shadows", "on", "--axes", "on", "-o", "out@.png"],
    "stored": ["render", *SMALL, "--renderer", "compute", "--source", "stored", "-o", "out@.png"],
    "descent": ["render", *SMALL, "--renderer", "compute", "--source", "descent", "-o", "out@.png"],
    "sheet": ["render", *SMALL, "--style", "surface", "--color", "(u, v, 1)", "-o", "out@.png"],
    "validate": ["validate", "-r", 9],
    "export": ["export", "-r", 9, "-o", "out@.npy"],
    "kernel surface": ["export", "--kernel", KERNELS / "wave.comp", "-r", 9, "-o", "out@.npy"],
    "kernel": ["kernel", *PARABOLA, "--save", "values=out@.csv"],
    "filter": ["filter", "photo.png", "-o", "out@.png"],
    "window": ["view", *SMALL, "--speed", 0, *WINDOW],
    "image window": ["filter", "photo.png", *WINDOW],
}
# Those above try every Vulkan call. These make more objects by the same calls, so one call for each is enough.
PICTURE = ["--size", "64x48", "--samples", 1, "-o", "out@.png"]
SHADED = ["--shadows", "on", "--evaluate", "gpu", *PICTURE]
BALL = ["x^2 + y^2 + z^2 = 0.6", "--x-range", "-1:1", "--y-range", "-1:1", "--z-range", "-1:1"]
BALLS = "min(" + ",".join(f"hypot(x - {k}/30, y, z) - 0.2" for k in range(26)) + ") = 0"  # enough to be pruned
LIFE = ["life", "--image", "now=8x8", "--image", "next=8x8"]
LONG_COMMANDS = {
    "figure": ["plot", "x y", "-r", 4, "--opacity", 0.5, "--contours", 2, "(1, 1, 1)", "--label", "P", *SHADED],
    "marks": ["plot", "(u, u, u)", "-r", 4, "(-y, x, 0)", "-r", 2, "--title", "F", *SHADED],
    "data": ["plot", "photo.png", "--kind", "image", "table.csv", "--kind", "points", *PICTURE],
    "doubles": ["export", "-e", "z = 20 + 1e-7 x y", "-r", 4, "-o", "out@.npy"],
    "implicit": ["render", "-e", *BALL, *SHADED],
    "implicit cubes": ["render", "-e", *BALL, "--style", "cubes", "-r", 4, "--renderer", "instanced", *SHADED],
    "pruned": ["render", "-e", BALLS, *BALL[1:], *PICTURE],
    "smooth descent": ["render", "--style", "surface", "-r", 9, "--source", "descent", *SHADED],
    "validate others": ["validate", "-e", *BALL, "-r", 4, "--add", "(-y, x, 0)", "-r", 2],
    "simulation": ["kernel", *LIFE, "--steps", 2, "--save", "now=out@.npy"],
    "simulation picture": ["render", "--kernel", *LIFE, "--time", 0.1, *PICTURE],
    "simulation page": ["export", "--kernel", *LIFE, "-o", "out@.html"],
    "simulation mesh": ["export", "--kernel", *LIFE, "--thickness", 0.1, "-o", "out@.stl"],
    "video": ["render", *SMALL, "--duration", 0.2, "--fps", 10, "-o", "out@.gif"],
    "bench": ["bench", *SMALL, "--frames", 2],
    "panel window": ["view", *SMALL, "--speed", 0, "--panel", "on", "--axes", "on", *WINDOW],
}
# These need their shaders' results, or are quick enough with them. The others draw nothing, to save time.
COMPUTED = ["validate", "export", "kernel", "doubles", "validate others", "simulation", "simulation mesh"]


def check_failure(messages, words):
    (complaint,) = re.findall(r"^wavegrid: .*cannot (?!hold).*", messages, re.MULTILINE)
    assert re.search(words, complaint), messages


@pytest.fixture(params=[*COMMANDS, *LONG_COMMANDS])
def command(request, faulty, tmp_path):
    """Runs a command once undisturbed, and gives a function that sweeps a fault over it."""
    args = {**COMMANDS, **LONG_COMMANDS}[request.param]
    env = request.getfixturevalue("desktop").env if "window" in request.param else {}
    Image.radial_gradient("L").resize((17, 33)).save(tmp_path / "photo.png")
    (tmp_path / "table.csv").write_text("1,2,3\n4,6,5\n")
    computed = request.param in COMPUTED
    base = "" if computed else "skip-shaders,"
    base += "main-calls," if request.param in LONG_COMMANDS else ""
    undisturbed = faulty(base, *(str(arg).replace("@", "0") for arg in args), env=env).stderr

    def output(number):
        return [path.read_bytes() if computed else "a file" for path in tmp_path.glob(f"out{number}.*")]

    def disturb(fault, event, words, validated):
        failures = 0
        runs = count(undisturbed, event)
        for number, status, messages in sweep(tmp_path, base + fault, runs, args, validated, env):
            assert_clean(messages)
            assert status in (0, 3), messages
            # Only a fault that strikes after all the work is done may pass unnoticed. The race finder can do without
            # its log, and says so.
            if status == 0:
                assert "injected" not in messages or re.search(
                    "at vkDeviceWaitIdle|races in main was left out", messages
                ), messages
                assert output(number) == output(0)
            else:
                check_failure(messages, words)
                assert output(number) == []
            failures += status == 3
        assert failures >= 2

    return disturb


def test_failures_get_a_message_and_leave_nothing_behind(command):
    command("fail-at", "creations", "memory", validated=True)
    # The validation layer does not know that a lost device's work is over, and would call its objects busy.
    command("lose-at", "device_uses", "device was lost", validated=False)


@pytest.mark.parametrize("command", ["descent"], indirect=True)
def test_failures_while_pipelines_are_built_on_threads(command):
    """With validation on, they are built one at a time."""
    command("fail-at", "creations", "memory", validated=False)


def test_the_layer_notices_objects_left_alive(wavegrid):
    messages = wavegrid("validate", "-r", 1, env=layer("ignore-destroy")).stderr
    assert re.search(r"error: \d+ of Buffer left alive", messages)

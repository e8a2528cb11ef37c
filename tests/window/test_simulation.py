"""A simulation in the window. Its one colour tells what it has been given."""

import re

import numpy as np
import pytest
from PIL import Image

# Red counts the steps, by `gain` each. Green and blue are where the left button was last down.
KERNEL = """#version 450
#pragma wavegrid image state=4x4
#pragma wavegrid step main over state
#pragma wavegrid show state
#pragma wavegrid set gain=2
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0, rgba8) uniform image2D state;
layout(push_constant) uniform Settings { vec4 mouse; int gain; };
void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    vec4 old = imageLoad(state, at);
    float count = mod(round(old.r * 255) + gain, 256);
    imageStore(state, at, vec4(count / 255, mouse.z > 0 ? mouse.xy : old.gb, 1));
}
"""
LOOK = [
    "--kernel",
    "count.comp",
    "--view",
    "top",
    "--projection",
    "orthographic",
    "--lighting",
    "off",
    "--background",
    "white",
]


def shown(view):
    """The colour, and the rows and columns that it covers."""
    pixels = np.asarray(Image.open(view.save("s")).convert("RGB")).astype(int)
    rows, columns = np.nonzero(pixels.min(axis=2) < 255)
    return pixels[int(rows.mean()), int(columns.mean())].tolist(), rows, columns


def paused_step(view):
    view.wait_title("paused at step")
    return int(re.search(r"step (\d+)", view.title())[1])


def test_steps_pointer_reload_and_reset(window, tmp_path):
    kernel = tmp_path / "count.comp"
    kernel.write_text(KERNEL)
    # No device takes a million steps a frame.
    view = window(*LOOK, "--size", "200x150", "--dt", 1e-9)
    view.wait_title("time slowed")
    view.key("space")
    steps = paused_step(view)
    view.drag((3, 3), (4, 3))
    assert steps > 0 and shown(view)[0] == [2 * steps % 256, 0, 0], "no step is skipped, and the camera takes none"

    view.key("r", "BackSpace", "period", "period", "period", "comma")
    colour, rows, columns = shown(view)
    assert colour == [6, 0, 0] and paused_step(view) == 3
    view.click(round(np.quantile(columns, 0.25)), round(np.quantile(rows, 0.75)))
    view.move(100, 75)
    view.key("period", "period")
    assert shown(view)[0] == pytest.approx([10, 64, 191], abs=4)

    kernel.write_text(KERNEL.replace("+ gain", "+ 50 * gain"))
    view.wait_message("reloaded")
    view.key("period")
    assert shown(view)[0][0] == 110 and paused_step(view) == 6
    kernel.write_text(KERNEL.replace("4x4", "8x8"))
    view.wait_message("starts again")
    view.key("period")
    assert shown(view)[0] == [2, 0, 0] and paused_step(view) == 1


def test_buttons_and_the_slider_of_a_uniform(window, tmp_path):
    (tmp_path / "count.comp").write_text(KERNEL)
    view = window(*LOOK, "--size", "420x300", "--speed", 0, "--panel", "on")
    if "this build has no panel" in view.messages():
        pytest.skip("built without Dear ImGui")
    reset, step, slider = (50, 185), (295, 185), 263
    view.click(*step)
    view.drag((200, slider), (400, slider))
    view.click(*step)
    assert shown(view)[0][0] == 2 + 10
    assert view.save_scene()["set"] == "gain=10"
    view.key("ctrl+z")
    view.click(*step)
    assert shown(view)[0][0] == 2 + 10 + 2
    view.click(*reset)
    view.click(*step)
    assert shown(view)[0][0] == 2


def test_the_state_outlasts_an_object_before_it(window, tmp_path):
    kernel, scene = tmp_path / "count.comp", tmp_path / "scene.ini"
    kernel.write_text(KERNEL)
    scene.write_text("version = 2\n[floor]\nformula = z = -1\nresolution = 2\n[count]\nkernel = count.comp\n")
    view = window(scene.name, *LOOK[2:], "--size", "200x150", "--speed", 0)
    view.key("period")
    view.wait_title("step 1")
    kernel.write_text(KERNEL.replace("+ gain", "+ 50 * gain"))
    scene.write_text("version = 2\n[count]\nkernel = count.comp\n")
    view.wait_title("| count.comp |")
    assert shown(view)[0][0] == 2 and paused_step(view) == 1, "running that step again would give 100"

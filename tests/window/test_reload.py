"""The window follows its scene file and its kernel file."""

STILL = ["--size", "200x150", "--speed", 0, "-r", 20]

KERNEL = """#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(push_constant) uniform Settings { uint resolution; float step; };
layout(binding = 0) buffer Points { vec3 points[]; };
void main() {
    uvec2 id = gl_GlobalInvocationID.xy;
    vec2 uv = vec2(id) * step - 1;
    if (id.x < resolution && id.y < resolution)
        points[id.x + id.y * resolution] = vec3(uv.x, HEIGHT, uv.y);
}
"""


def save_by_renaming(path, text):
    draft = path.with_suffix(".new")
    draft.write_text(text)
    draft.replace(path)


def test_a_scene_is_reloaded_and_a_broken_edit_keeps_the_last_good_one(window, rendered, tmp_path):
    scene = tmp_path / "scene.ini"
    scene.write_text("formula = z = x y\n")
    view = window(scene.name, *STILL)
    save_by_renaming(scene, "formula = y = 50 + x^2 - z^2\nu-range = 3:7\n")
    good = rendered(scene.name, *STILL)
    view.wait_picture(good)

    for broken, words in [
        ("\nformula = z = sin(x\n", "scene.ini:2"),
        ("colour-map = 3\n", "scene.ini:1"),
        ("\x1b[2J = 3\n", r"scene.ini:1: unknown key '\x1b[2J'"),
    ]:
        scene.write_text(broken)
        view.wait_title(f"error: {words}")
        view.wait_message(words)
        view.wait_picture(good)
    scene.unlink()
    save_by_renaming(scene, "function = ripple\n")
    view.wait_title("| ripple |")
    assert "error" not in view.title()
    view.wait_picture(rendered(scene.name, *STILL))


def test_a_reload_keeps_what_the_user_set_unless_the_file_changed_it(window, tmp_path):
    scene = tmp_path / "scene.ini"
    scene.write_text("formula = z = x y\nresolution = 10\n")
    view = window(scene.name, "--size", "200x150")
    view.drag((100, 70), (130, 80))
    view.key("Up", "period")
    before = view.save_scene()
    scene.write_text("formula = z = x y + x/9\nresolution = 10\n")
    view.wait_title("x/9")
    assert view.save_scene() == {**before, "formula": "z = x y + x/9"}

    scene.write_text("formula = z = x y\nresolution = 7\ntime = 3\neye = 4,4,4\n")
    view.wait_title("49 cubes")
    after = view.save_scene()
    assert (after["time"], after["eye"]) == ("3", "4,4,4")


def test_a_kernel_is_reloaded(window, rendered, tmp_path):
    kernel = tmp_path / "mine.comp"
    kernel.write_text(KERNEL.replace("HEIGHT", "uv.x * uv.y"))
    view = window("--kernel", kernel.name, *STILL)
    save_by_renaming(kernel, KERNEL.replace("HEIGHT", "abs(uv.x)"))
    good = rendered("--kernel", kernel.name, *STILL)
    view.wait_picture(good)
    kernel.write_text(KERNEL)
    view.wait_title("error")
    view.wait_message("mine.comp:9")
    view.wait_picture(good)


def test_a_kernel_is_reloaded_when_its_include_is_saved(window, rendered, tmp_path):
    (tmp_path / "mine.comp").write_text(KERNEL.replace("HEIGHT", '\n#include "height.glsl"\n'))
    (tmp_path / "height.glsl").write_text("uv.x * uv.y\n")
    view = window("--kernel", "mine.comp", *STILL)
    save_by_renaming(tmp_path / "height.glsl", "abs(uv.x)\n")
    view.wait_picture(rendered("--kernel", "mine.comp", *STILL))

"""Simulations in pictures, files of points and scenes."""

import json

import numpy as np
import pytest
from kernel_support import glsl, write
from PIL import Image

QUICK = ["--size", "96x96", "--samples", 1, "--shadows", "off", "--lighting", "off", "--background", "000000"]

BODIES = """struct Body { vec3 at; float heat; vec3 tint; };
buffer B { Body bodies[]; }; uniform U { float dt; };"""


def picture(path):
    return np.asarray(Image.open(path).convert("RGB")).astype(int)


def centre_of(pixels, color):
    rows, columns = np.nonzero(np.abs(pixels - color).max(-1) <= 1)
    assert len(rows), color
    return columns.mean(), rows.mean()


@pytest.fixture
def bodies(tmp_path):
    """Three particles, red, green and blue, which drift along y at 1 a second."""
    glsl(tmp_path, BODIES, "bodies[i].at.y += dt;", size=1)
    return ["--kernel", "test.comp", "--buffer", "bodies=3", "--fill", "bodies.at=(100 + n, 0, 0)", "--dt", 0.25,
            "--fill", "bodies.tint=(n == 0, n == 1, n == 2)", "--fill", "bodies.heat=n", "--show", "bodies.at"]  # fmt: skip


def test_points_are_those_after_the_rounded_number_of_steps(wavegrid, tmp_path, bodies):
    wavegrid("export", *bodies, "--time", 0.7, "-o", "points.npy", "--save-scene", "saved.ini")
    expected = [[100 + n, 0.75, 0] for n in range(3)]
    assert np.load(tmp_path / "points.npy").tolist() == expected
    wavegrid("export", "saved.ini", "-o", "again.csv")
    assert np.loadtxt(tmp_path / "again.csv", delimiter=",", skiprows=1).tolist() == expected


@pytest.mark.parametrize("renderer", ["instanced", "compute"])
def test_particles_are_framed_and_have_their_own_colours(wavegrid, tmp_path, bodies, renderer):
    wavegrid(
        "render", *bodies, "--color", "bodies.tint", "--view", "front", "--renderer", renderer, *QUICK, "-o", "a.png"
    )
    red, green, blue = (centre_of(picture(tmp_path / "a.png"), color) for color in 255 * np.eye(3))
    assert red[0] + 20 < green[0] < blue[0] - 20 and abs(green[0] - 47.5) < 2 and red[1] == green[1] == blue[1]


def test_a_shard_repeats_the_whole_run_beside_another_object(wavegrid, tmp_path, bodies):
    scene = [*bodies, "--color-by", "bodies.heat", "-r", 5, "--add", "(101 + u, v - 2, 0)", "-r", 4, "--color", "white",
             "--view", "front", *QUICK, "--samples", 2, "--fps", 4, "--duration", 1]  # fmt: skip
    wavegrid("render", *scene, "-o", "all_%d.png")
    wavegrid("render", *scene, "--frame-range", "3:4", "-o", "part_%d.png")
    first, last = picture(tmp_path / "all_0.png"), picture(tmp_path / "all_3.png")
    assert np.array_equal(picture(tmp_path / "part_3.png"), last)
    assert centre_of(first, [255, 255, 255]) == centre_of(last, [255, 255, 255])
    hottest = [253, 231, 37]  # the end of viridis
    assert centre_of(last, hottest)[1] < centre_of(first, hottest)[1] - 5


def test_an_image_lies_flat_and_upright_in_its_own_colours(wavegrid, tmp_path):
    write(
        tmp_path,
        "paint.compute",
        """#pragma kernel Paint
#pragma wavegrid image canvas=2x3:rgba8
RWTexture2D<float4> canvas;
[numthreads(8,8,1)] void Paint(uint3 id : SV_DispatchThreadID) { canvas[id.xy] = float4(id.x, id.y * 0.4, 0.2, 0); }
""",
    )
    wavegrid("render", "--kernel", "paint.compute", "--time", 0.1, *QUICK, "--lighting", "on", "-o", "a.png")
    found = np.array(
        [[centre_of(picture(tmp_path / "a.png"), [255 * x, 102 * y, 51]) for x in range(2)] for y in range(3)]
    )
    across, down = found[:, 1, 0] - found[:, 0, 0], np.diff(found[:, :, 1], axis=0)
    assert across.min() > 15 and np.abs(down - across.mean()).max() < 1.5


def test_heights_and_appended_points(wavegrid, tmp_path):
    write(
        tmp_path,
        "grow.compute",
        """#pragma kernel Grow
RWStructuredBuffer<float> level; AppendStructuredBuffer<float2> peaks;
[numthreads(1,1,1)] void Grow(uint3 id : SV_DispatchThreadID) { if (++level[id.x] > 7) peaks.Append(float2(id.x, 5)); }
""",
    )
    grow = [
        "--kernel",
        "grow.compute",
        "--buffer",
        "level=4x2",
        "--buffer",
        "peaks=50",
        "--fill",
        "level=n",
        "--dt",
        1,
        "-t",
        1,
    ]
    wavegrid("export", *grow, "--show", "level", "-o", "level.npy")
    row, column = np.mgrid[:2, :4]
    expected = np.stack([(column - 1.5) / 2, (0.5 - row) / 2, 4 * row + column + 1], -1)
    assert np.array_equal(np.load(tmp_path / "level.npy"), expected)
    wavegrid("export", *grow, "--show", "peaks", "-o", "peaks.npy")
    assert np.load(tmp_path / "peaks.npy").tolist() == [[7, 5, 0]]
    wavegrid("export", *grow, "--show", "level", "-o", "level.obj")
    lines = (tmp_path / "level.obj").read_text().splitlines()
    assert [sum(line.startswith(kind) for line in lines) for kind in ("v ", "f ")] == [8, 6]


def test_particles_become_balls_in_a_mesh(wavegrid, tmp_path, bodies):
    wavegrid("export", *bodies, "--color", "bodies.tint", "--thickness", 0.1, "-o", "balls.obj")
    lines = (tmp_path / "balls.obj").read_text().splitlines()
    vertices, colors = np.hsplit(np.array([line.split()[1:] for line in lines if line.startswith("v ")], float), 2)
    centres = np.round(vertices[:, :1]) * [1, 0, 0]
    assert set(centres[:, 0]) == {100, 101, 102}
    assert np.array_equal(colors, np.eye(3)[centres[:, 0].astype(int) - 100])
    np.testing.assert_allclose(np.linalg.norm(vertices - centres, axis=1), 0.1, atol=1e-4)


def test_a_saved_scene_finds_its_files_from_another_folder(wavegrid, tmp_path):
    glsl(tmp_path, "buffer B { vec2 at[]; };", "at[i] *= 2.0;", size=1, name="code/double.comp")
    write(tmp_path, "start.csv", "1,2\n3,4\n")
    (tmp_path / "scenes").mkdir()
    wavegrid(
        "export",
        "--kernel",
        "code/double.comp",
        "--buffer",
        "at=start.csv",
        "--init",
        "main",
        "-o",
        "first.csv",
        "--save-scene",
        "scenes/a.ini",
    )
    assert "buffer = at=../start.csv" in (tmp_path / "scenes/a.ini").read_text()
    assert wavegrid("export", "scenes/a.ini", "-o", "-").stdout == "x,y,z\n2,4,0\n6,8,0\n"
    assert (
        wavegrid("export", "scenes/a.ini", "--init", "main", "--init", "main", "-o", "-").stdout.split()[1] == "4,8,0"
    )
    assert "would overwrite" in wavegrid("export", "scenes/a.ini", "-o", "start.csv", status=2).stderr


def test_a_steady_frame_allocates_nothing(wavegrid, bodies):
    report = json.loads(wavegrid("bench", *bodies, *QUICK, "--fps", 4, "--frames", 4, "--json").stdout)
    assert report["allocations"] == 0 and report["cubes"] == 3


@pytest.mark.parametrize(("flags", "words"), [
    (["--show", "bodys"], "cannot show 'bodys': unknown buffer or image 'bodys'. Did you mean 'bodies'?"),
    (["--show", "bodies.heat"], "its 3 elements are no square"),
    (["--color", "bodies.hot"], "'hot' is not a member of the Body 'bodies', which has: at, heat, tint"),
    (["--kind", "heights"], "an element has 3 numbers"),
])  # fmt: skip
def test_what_cannot_be_shown_is_named(wavegrid, bodies, flags, words):
    assert words in wavegrid("render", *bodies, *flags, "-o", "a.png", status=2).stderr

"""What a mesh file holds besides one object's shape: colours, several objects, and what floats lose."""

import matplotlib
import numpy as np
import pytest
from machine import NO_DRIVER
from mesh_support import figure, mesh, tool  # noqa: F401

SCENE = """version = 2
resolution = 9
[floor]
formula = z = -2 + 0x y
[small ball]
formula = (cos u sin v, sin u sin v, cos v)
u-range = 0:2pi
v-range = 0:pi
color = orange
"""
FLOOR_FACES, BALL_FACES = 2 * 8 * 8, 2 * 8 * 7


def obj_lines(path, keyword):
    return [line.split()[1:] for line in path.read_text().splitlines() if line.startswith(keyword + " ")]


@pytest.mark.parametrize("name", ["viridis", "plasma"])
def test_a_map_runs_from_the_lowest_point_to_the_highest(mesh, name):
    made = mesh("-e", "z = x^2 + y^2", "-r", 21, "--color", name)
    assert np.abs(made.colors - 255 * matplotlib.colormaps[name](made.points[:, 2] / 2)[:, :3]).max() < 5


def test_a_colour_s_formula_has_the_variables_the_parameters_and_the_time(mesh):
    made = mesh(
        "-e", "(2u, v, u v)", "-r", 7, "--color", "(a u, z + t, sqrt(1 + v) - 1)", "--param", "a=0.5", "-t", 0.25
    )
    x, y, z = made.points.T
    assert np.abs(made.colors - 255 * np.column_stack([x / 4, z + 0.25, np.sqrt(1 + y) - 1]).clip(0, 1)).max() <= 0.51


def test_obj_holds_the_colours_that_were_asked_for(wavegrid, tmp_path):
    wavegrid("export", "-r", 3, "--color", "#ff8000", "-o", "a.obj")
    assert np.abs(255 * np.float64(obj_lines(tmp_path / "a.obj", "v"))[:, 3:] - [255, 128, 0]).max() < 0.1
    assert figure(tool("assimp", "info", tmp_path / "a.obj"), "Faces") == 8


@pytest.mark.parametrize("name", ["a.ply", "a.stl", "a.csv"])
def test_a_bad_colour_is_refused(wavegrid, name):
    assert "viridis" in wavegrid("export", "--color", "viridas", "-o", name, status=2).stderr


@pytest.mark.parametrize(
    "flag, value, name",
    [
        ("--color", "red", "a.stl"),
        ("--color", "red", "a.csv"),
        ("--sampling", "center", "a.ply"),
        ("--evaluate", "gpu", "a.ply"),
    ],
)
def test_a_flag_that_the_format_has_no_use_for_gets_a_note(wavegrid, flag, value, name):
    assert f"{flag} is ignored" in wavegrid("export", "-r", 3, flag, value, "-o", name).stderr


def test_a_formula_s_mesh_needs_no_driver(wavegrid):
    messages = wavegrid("export", "-f", "torus", "-o", "a.stl", env=NO_DRIVER).stderr
    assert messages.startswith("wavegrid: the mesh is closed") and messages.count("\n") == 1


def test_all_objects_go_into_one_file(wavegrid, tmp_path, mesh):
    (tmp_path / "scene.ini").write_text(SCENE)
    made = mesh("scene.ini")
    assert (len(made.faces), made.euler) == (FLOOR_FACES + BALL_FACES, 1 + 2)
    assert (made.corners[:FLOOR_FACES, :, 2] == -2).all()
    assert np.allclose(np.linalg.norm(made.corners[FLOOR_FACES:], axis=2), 1)
    assert (made.colors[made.faces[FLOOR_FACES:]] == [255, 165, 0]).all()
    assert "floor: the mesh has 32 open edges" in made.messages and "small ball: the mesh is closed" in made.messages

    wavegrid("export", "scene.ini", "-o", "all.obj")
    wavegrid("export", "scene.ini", "-o", "all.stl")
    assert obj_lines(tmp_path / "all.obj", "o") == [["floor"], ["small", "ball"]]
    faces = [[int(corner.split("/")[0]) - 1 for corner in face] for face in obj_lines(tmp_path / "all.obj", "f")]
    assert np.array_equal(np.float32(obj_lines(tmp_path / "all.obj", "v"))[faces][..., :3], made.corners)
    assert figure(tool("assimp", "info", tmp_path / "all.obj"), "Meshes") == 2
    assert figure(tool("admesh", "-e", tmp_path / "all.stl"), "Number of facets") == len(made.faces)
    assert len(mesh("scene.ini", "--object", "small ball").faces) == BALL_FACES


def test_an_object_without_area_is_left_out_with_a_note(mesh):
    made = mesh("-r", 4, "--add", "(u + v, u + v, 0)", "--add", "z = x y")
    assert (
        len(made.faces) == 18 and "object 1: it is left out of the mesh: its points lie along a curve" in made.messages
    )


def test_a_file_of_points_needs_one_object(wavegrid, tmp_path):
    (tmp_path / "scene.ini").write_text(SCENE)
    assert "--object" in wavegrid("export", "scene.ini", "-o", "a.npy", status=2).stderr
    wavegrid("export", "scene.ini", "--object", 1, "-o", "a.npy")
    assert (np.load(tmp_path / "a.npy")[..., 2] == -2).all()


@pytest.mark.parametrize("name", ["a.stl", "a.npy", "a.csv"])
@pytest.mark.parametrize(
    "args, axis",
    [(["z = sin(3y)", "--u-range", "1e6:1e6+1"], "x"), (["z = 20 + 1e-7 x y"], "z"), (["z = 20 + x y"], None)],
)
def test_a_note_says_when_floats_cannot_hold_the_shape(wavegrid, name, args, axis):
    messages = wavegrid("export", "-e", *args, "-r", 41, "-o", name).stderr
    assert f"floats cannot hold the exact shape: {axis} spans" in messages if axis else "float" not in messages


def test_triangles_that_floats_flatten_are_counted(mesh):
    made = mesh("-e", "z = 0x y", "--u-range", "8192:8193", "-r", 1100)
    assert f"cannot hold {2 * 1099**2 - len(made.faces):,} of the triangles" in made.messages

"""Binary glTF, read by NumPy, by assimp and by Khronos's validator."""

import json
import shutil
import struct
import subprocess

import numpy as np
import pytest
from conftest import BUILD
from mesh_support import figure, mesh, tool  # noqa: F401

SCENE = """version = 2
resolution = 9
[saddle "é" \\ </script>]
formula = z = x y + 3
color = viridis
[ball]
formula = (cos u sin v + 5, sin u sin v + 7, cos v)
u-range = 0:2pi
v-range = 0:pi
color = #ff8000
opacity = 0.25
[cube]
formula = max(abs(x), abs(y), abs(z)) < 0.7
"""
MARKS = [
    "--add",
    "(cos u, sin u, u/5)",
    "--add",
    "(1, 2, 3)",
    "--add",
    "vector((0, 0, 0), (1, 1, 1))",
    "--add",
    "(-y, x, z)",
]
PARTICLES = """#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer A { vec4 place[]; };
layout(binding = 1) buffer B { vec4 tint[]; };
layout(binding = 2) buffer C { float height[]; };
void main() {
    uint n = gl_GlobalInvocationID.x;
    place[n] = vec4(n, n % 3, n % 5, 0);
    tint[n] = vec4(n / 255.0, 1, 0, 1);
    height[n] = tan(0.9 * n);
}
"""
VALIDATE = """
const validator = require('gltf-validator'), fs = require('fs');
Promise.all(process.argv.slice(1).map(path => validator.validateBytes(new Uint8Array(fs.readFileSync(path)))))
    .then(reports => console.log(JSON.stringify(reports.map(report => report.issues))));
"""


def linear(srgb):
    srgb = np.asarray(srgb) / 255
    return np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        magic, version, size, json_size, _ = struct.unpack_from("<4sIII4s", data)
        assert (magic, version, size) == (b"glTF", 2, len(data))
        self.json, self.data = json.loads(data[20 : 20 + json_size]), data[28 + json_size :]
        self.names = [node["name"] for node in self.json["nodes"]]

    def read(self, index):
        accessor = self.json["accessors"][index]
        view = self.json["bufferViews"][accessor["bufferView"]]
        kind = np.dtype({5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]])
        shape = accessor["count"], {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        strides = view.get("byteStride", kind.itemsize), kind.itemsize
        return np.ndarray(shape, kind, self.data, view["byteOffset"] + accessor["byteOffset"], strides)

    def object(self, index):
        primitive = self.json["meshes"][self.json["nodes"][index]["mesh"]]["primitives"][0]
        found = {name: self.read(accessor) for name, accessor in primitive["attributes"].items()}
        found["faces"] = self.read(primitive["indices"]).reshape(-1, 3)
        return found | self.json["materials"][primitive["material"]]


@pytest.fixture
def glb(wavegrid, tmp_path):
    (tmp_path / "scene.ini").write_text(SCENE)

    def export(*args, name="a.glb"):
        messages = wavegrid("export", *args, "-o", name).stderr
        made = Glb(tmp_path / name)
        made.messages = messages
        return made

    return export


def y_up(vectors):
    return vectors[:, [0, 2, 1]] * [1, 1, -1]


def test_each_object_has_its_name_shape_normals_and_colours_with_y_up(glb, mesh, tmp_path):
    made = glb("scene.ini")
    assert made.names == ['saddle "é" \\ </script>', "ball", "cube"]
    for index in range(3):
        part, plain = made.object(index), mesh("scene.ini", "--object", index + 1)
        assert np.array_equal(part["POSITION"], y_up(plain.points)) and np.array_equal(part["faces"], plain.faces)
        assert np.array_equal(part["NORMAL"], y_up(plain.normals))
        colors = part.get("COLOR_0", 65535) / 65535 * np.array(part["pbrMetallicRoughness"]["baseColorFactor"])
        assert np.abs(colors[..., :3] - linear(plain.colors)).max() < 1e-4
        assert (colors[..., 3] == [1, 0.25, 1][index]).all() and (part["alphaMode"] == "BLEND") == (index == 1)
    report = tool("assimp", "info", tmp_path / "a.glb")
    assert figure(report, "Meshes") == 3 and "ball" in report
    assert figure(report, "Faces") == sum(len(made.object(index)["faces"]) for index in range(3))


def test_a_scene_that_has_y_up_is_not_turned(glb, mesh):
    assert np.array_equal(glb("-r", 5).object(0)["POSITION"], mesh("-r", 5).points)


def test_curves_points_and_arrows_are_there_as_they_are_drawn(glb):
    made = glb(*MARKS, "--lighting", "off")
    assert len(made.names) == 4 and "ignore" not in made.messages
    for part in map(made.object, range(4)):
        a, b, c = part["POSITION"][part["faces"]].swapaxes(0, 1)
        assert ((part["NORMAL"][part["faces"]] * np.cross(b - a, c - a)[:, None]).sum(axis=2) > 0).all()
        assert "KHR_materials_unlit" in part["extensions"]
    radii = np.linalg.norm(made.object(1)["POSITION"] - [1, 3, -2], axis=1)
    assert np.allclose(radii, radii[0], rtol=1e-4) and 0.02 < radii[0] < 0.2
    assert np.abs(made.object(2)["POSITION"] - [1, 1, -1]).sum(axis=1).min() < 1e-6
    wide, thin = (glb("-e", "(u, 0, 0)", "--width", width).object(0)["POSITION"][:, 1].max() for width in (12, 4))
    assert wide == pytest.approx(3 * thin)


def test_a_simulation_s_particles_and_heights_keep_their_own_colours(glb, tmp_path):
    (tmp_path / "a.comp").write_text(PARTICLES)
    run = ["--kernel", "a.comp", "--init", "main over 48", "--color", "tint", "--up", "y"]
    for name in "place", "tint", "height":
        run += ["--buffer", f"{name}=8x6"]
    balls = glb(*run, "--show", "place", "--thickness", 0.2).object(0)
    n = np.round(balls["POSITION"][:, 0])
    assert np.allclose(np.linalg.norm(balls["POSITION"] - np.column_stack([n, n % 3, n % 5]), axis=1), 0.2, atol=1e-5)
    assert len(set(n)) == 48 and np.abs(balls["COLOR_0"][:, 0] / 65535 - linear(n)).max() < 1e-4
    sheet = glb(*run, "--show", "height").object(0)
    assert len(sheet["faces"]) == 2 * 7 * 5
    assert np.abs(np.sort(sheet["COLOR_0"][:, 0]) / 65535 - linear(np.arange(48))).max() < 1e-4


def test_a_solid_s_walls_are_shaded_flat(glb):
    part = glb("-e", "z = x + 0y", "-r", 5, "--base", 1).object(0)
    a, b, c = part["POSITION"][part["faces"]].swapaxes(0, 1)
    normals = np.cross(b - a, c - a)
    assert np.allclose(part["NORMAL"][part["faces"]], (normals / np.linalg.norm(normals, axis=1)[:, None])[:, None])


def test_khronos_s_validator_finds_no_fault(glb, tmp_path):
    modules = BUILD / "node_modules"
    if not shutil.which("node") or not (modules / "gltf-validator").is_dir():
        pytest.skip("scripts/test installs the validator")
    runs = [
        ["scene.ini"],
        ["scene.ini", "--thickness", 1, "--base", 2, "--fit", 100, "--lighting", "off"],
        ["-f", "klein-bottle", "-r", 20, "--thickness", 0.05, "--name", b"caf\xe9".decode(errors="surrogateescape")],
        MARKS,
        ["-f", "barth-sextic", "-r", 30],
        ["-e", "1/x + sqrt(y)", "--z-range", "-3:3", "-r", 300],
    ]
    names = [f"{index}.glb" for index in range(len(runs))]
    for args, name in zip(runs, names):
        glb(*args, name=name)
    result = subprocess.run(
        ["node", "-e", VALIDATE, *(tmp_path / name for name in names)],
        cwd=BUILD,
        capture_output=True,
        text=True,
        check=True,
    )
    assert [(issues["numErrors"], issues["numWarnings"]) for issues in json.loads(result.stdout)] == [(0, 0)] * len(
        runs
    ), result.stdout

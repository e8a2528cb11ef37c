"""Reading the meshes that `export` writes, and checking what holds for all of them."""

import re
import subprocess

import numpy as np
import pytest


class Mesh:
    def __init__(self, path):
        header, body = path.read_bytes().split(b"end_header\n", 1)
        assert b"format binary_little_endian 1.0" in header
        vertex_count, face_count = map(int, re.findall(rb"element \w+ (\d+)", header))
        vertices = np.frombuffer(body, [("at", "<f4", 3), ("normal", "<f4", 3), ("rgb", "u1", 3)], vertex_count)
        faces = np.frombuffer(body, [("size", "u1"), ("corners", "<i4", 3)], offset=vertices.nbytes)
        assert len(faces) == face_count and (faces["size"] == 3).all()
        self.points, self.normals, self.colors = vertices["at"].astype(float), vertices["normal"], vertices["rgb"]
        self.faces = faces["corners"].astype(np.int64)
        self.corners = self.points[self.faces]
        a, b, c = self.corners.swapaxes(0, 1)
        self.face_normals = np.cross(b - a, c - a)
        self.area = np.linalg.norm(self.face_normals, axis=1).sum() / 2
        self.volume = (a * self.face_normals).sum() / 6

        starts, ends = self.faces.ravel(), np.roll(self.faces, -1, axis=1).ravel()
        edges, uses = np.unique(np.minimum(starts, ends) << 32 | np.maximum(starts, ends), return_counts=True)
        self.open_edges = (uses == 1).sum()
        self.rim = self.points[np.unique([edges[uses == 1] >> 32, edges[uses == 1] & 0xFFFFFFFF])]
        self.clashing_edges = len(starts) - len(np.unique(starts << 32 | ends))
        self.euler = vertex_count - len(uses) + face_count

        assert uses.max() <= 2
        assert np.isfinite(self.points).all() and (np.abs(self.face_normals).max(axis=1) > 0).all()
        assert np.array_equal(np.unique(self.faces), np.arange(vertex_count))
        assert np.allclose(np.linalg.norm(self.normals, axis=1), 1, atol=1e-5)


@pytest.fixture
def mesh(wavegrid, tmp_path):
    def export(*args):
        messages = wavegrid("export", *args, "-o", "mesh.ply").stderr
        made = Mesh(tmp_path / "mesh.ply")
        made.messages = messages
        said = re.findall(r"the mesh (?:is closed|has ([\d,]+) open edges)", messages)
        assert said and sum(int(count.replace(",", "") or 0) for count in said) == made.open_edges, messages
        return made

    return export


def tool(*command):
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=True).stdout


def figure(report, label):
    return float(re.search(rf"{label}\s*:\s*(\S+)", report)[1])

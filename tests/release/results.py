"""Runs the commands of commands.txt, and turns what each one writes into plain values."""

import json
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).resolve().parent
RECORD = HERE / "recorded.jsonl"
PLY_TYPES = {"float": "<f4", "uchar": "u1"}


def commands():
    """Each command as (the words of its group, its own words)."""
    found, group = [], ""
    for line in (HERE / "commands.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#") or not line:
            continue
        if line.endswith(":"):
            group = line[:-1]
        else:
            found.append((group, line))
    return found


def rounded(array):
    """Nested lists, with seven digits, and None for a hole."""
    if np.ndim(array) > 0:
        return [rounded(item) for item in array]
    return float(f"{array:.7g}") if np.isfinite(array) else None


def read_csv(data):
    lines = data.decode().splitlines()
    header = lines.pop(0) if lines[0][0].isalpha() else None
    return {"header": header, "rows": rounded([[float(cell) for cell in line.split(",")] for line in lines])}


def read_npy(path):
    array = np.load(path)
    columns = [array[name] for name in array.dtype.names] if array.dtype.names else [array]
    return {"type": str(array.dtype), "shape": list(array.shape), "values": [rounded(part) for part in columns]}


def measure(triangles):
    """What does not depend on the order of a mesh's vertices and faces. The sum of normals shows the winding."""
    a, b, c = np.asarray(triangles, float).transpose(1, 0, 2)
    normals = np.cross(b - a, c - a) / 2
    corners = np.concatenate([a, b, c])
    return {
        "triangles": len(a),
        "area": rounded(np.linalg.norm(normals, axis=1).sum()),
        "normal": rounded(normals.sum(axis=0)),
        "volume": rounded((a * normals).sum() / 3),
        "box": rounded([corners.min(axis=0), corners.max(axis=0)]),
    }


def read_ply(path):
    head, body = path.read_bytes().split(b"end_header\n")
    header = [line for line in head.decode().splitlines() if not line.startswith("comment")]
    words = [line.split() for line in header]
    count = next(int(line[2]) for line in words if line[:2] == ["element", "vertex"])
    vertex = np.dtype([(line[2], PLY_TYPES[line[1]]) for line in words if line[0] == "property" and len(line) == 3])
    vertices = np.frombuffer(body, vertex, count)
    faces = np.frombuffer(body, [("count", "u1"), ("corners", "<u4", 3)], offset=vertices.nbytes)
    points = np.stack([vertices[axis] for axis in "xyz"], axis=1)
    colors = sorted(vertices[["red", "green", "blue"]].tolist())
    return {"header": header, "colors": [list(color) for color in colors], **measure(points[faces["corners"]])}


def read_obj(path):
    lines = [line.split() for line in path.read_text().splitlines() if line and line[0] != "#"]
    points = np.array([line[1:4] for line in lines if line[0] == "v"], float)
    faces = np.array([[int(corner.split("/")[0]) - 1 for corner in line[1:]] for line in lines if line[0] == "f"])
    return {"normals": sum(line[0] == "vn" for line in lines), **measure(points[faces])}


def read_stl(path):
    facet = [("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")]
    return measure(np.frombuffer(path.read_bytes(), facet, offset=84)["corners"])


def read_png(path):
    with Image.open(path) as image:
        return np.array(image.convert("RGBA"))


def is_picture(words, path):
    return "render" in words and path.suffix == ".png"


READERS = {
    ".csv": lambda path: read_csv(path.read_bytes()),
    ".json": lambda path: json.loads(path.read_bytes()),
    ".npy": read_npy,
    ".obj": read_obj,
    ".ply": read_ply,
    ".png": lambda path: read_png(path).tolist(),
    ".stl": read_stl,
}


def read_output(words, data):
    if not data:
        return None
    if "--json" in words:
        return json.loads(data)
    return list(data) if "render" in words else read_csv(data)


def run(program, command, folder, device):
    """The command's results, and the paths of the pictures and scenes that it wrote, which are kept as files."""
    shutil.copytree(HERE / "inputs", folder, dirs_exist_ok=True)
    before = set(folder.iterdir())
    words = shlex.split(command)
    done = subprocess.run([program, "--device", device, *words], cwd=folder, capture_output=True, check=False)
    written = sorted(set(folder.iterdir()) - before)
    kept = [path for path in written if path.suffix == ".ini" or is_picture(words, path)]
    results = {
        "status": done.returncode,
        "output": read_output(words, done.stdout),
        "written": [path.name for path in written],
        "files": {path.name: READERS[path.suffix.lower()](path) for path in written if path not in kept},
    }
    return results, kept, done.stderr.decode(errors="replace")

"""What the tests of `kernel` and `filter` share."""

import io
import json
from pathlib import Path

import numpy as np

KERNELS = Path(__file__).resolve().parents[2] / "assets" / "kernels"


def write(folder, name, text):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def glsl(folder, declarations, body, size=4, name="test.comp"):
    """A kernel whose body has `i`, the thread's number. The declarations start on line 3."""
    return write(
        folder,
        name,
        f"#version 450\nlayout(local_size_x = {size}) in;\n{declarations}\n"
        f"void main() {{ uint i = gl_GlobalInvocationID.x; {body} }}\n",
    )


def numbers(result):
    return np.loadtxt(io.StringIO(result.stdout), delimiter=",")


def run_json(wavegrid, *args, **options):
    """The report of a run, with its messages under "notes"."""
    result = wavegrid("kernel", *args, "--json", **options)
    return {**json.loads(result.stdout), "notes": result.stderr}

"""A user's kernel in place of a formula. gpu/test_surface_kernel.c has the two examples frame by frame."""

import numpy as np
import pytest
from kernel_support import KERNELS, glsl, write
from PIL import Image

TWO_BUFFERS = """#pragma kernel Fill
RWStructuredBuffer<float3> positions, normals;
RWStructuredBuffer<float> heights;
int2 _RESOLUTION;
float4 _Time;
float lift;
[numthreads(4, 2, 1)]
void Fill(uint2 id : SV_DispatchThreadID) {
    if (any(id >= (uint2)_RESOLUTION) || all(id == uint2(1, 2)))
        return;
    uint k = id.x + id.y * _RESOLUTION.x;
    heights[k] += _Time.y + lift;
    normals[k] = 0;
    positions[k].xy += float2(id.x, heights[k]);
}
"""


def exported(wavegrid, folder, *flags):
    notes = wavegrid("export", *flags, "-r", 5, "-o", "points.npy").stderr
    return np.load(folder / "points.npy"), notes


def test_the_wave_kernel_draws_the_wave(wavegrid, tmp_path):
    look = [
        "-r",
        20,
        "-t",
        0.3,
        "--size",
        "96x64",
        "--eye",
        "2.6,2.2,3.4",
        "--target",
        "0,0,0",
        "--samples",
        1,
        "--shadows",
        "off",
        "--background",
        "transparent",
    ]
    wavegrid("render", *look, "-o", "function.png")
    wavegrid("render", *look, "-o", "kernel.png", "--kernel", KERNELS / "wave.compute")
    function, kernel = (np.asarray(Image.open(tmp_path / name), int) for name in ("function.png", "kernel.png"))
    assert (np.abs(function - kernel).max(2) > 2).sum() < 0.01 * (function[..., 3] > 0).sum()


def test_a_named_buffer_with_a_hole(wavegrid, tmp_path):
    kernel = write(tmp_path, "two.compute", TWO_BUFFERS)
    refusal = wavegrid("export", "--kernel", kernel, "-o", "points.npy", status=2).stderr
    assert all(word in refusal for word in ("--points-buffer", "positions", "normals"))
    points, notes = exported(
        wavegrid, tmp_path, "--kernel", kernel, "--points-buffer", "positions", "--set", "lift=10", "-t", 2
    )
    expected = np.tile([[i, 12.0, 0] for i in range(5)], (5, 1, 1))
    expected[2, 1] = np.nan
    np.testing.assert_array_equal(points, expected)
    assert "1 of 25 never written" in notes


@pytest.mark.parametrize(
    "body",
    [
        "if (i < p.length()) p[i] = vec3(i % resolution, i / resolution, step);",
        "uvec2 id = gl_GlobalInvocationID.xy; if (id.x < resolution) p[id.x + id.y * resolution] = vec3(id, step);",
    ],
    ids=["counts along x", "counts rows along y"],
)
def test_groups_that_are_one_row(wavegrid, tmp_path, body):
    kernel = glsl(
        tmp_path,
        "buffer P { vec3 p[]; }; layout(constant_id = 0) const uint resolution = 1;"
        "layout(push_constant) uniform U { float step; };",
        body,
    )
    points, notes = exported(wavegrid, tmp_path, "--kernel", kernel)
    np.testing.assert_allclose(points, [[[i, j, 0.4] for i in range(5)] for j in range(5)], rtol=1e-7)
    assert "never written" not in notes and "past the end" not in notes


def test_a_kernel_with_no_points(wavegrid):
    assert "3-vectors" in wavegrid("export", "--kernel", KERNELS / "parabola.comp", "-o", "p.npy", status=2).stderr

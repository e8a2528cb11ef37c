"""`wavegrid kernel`: the examples, buffers in and out, uniforms, SPIR-V and refusals."""

import json
import os
import queue
import subprocess
import threading

import numpy as np
import pytest
from conftest import CHECKED, PROGRAM
from kernel_support import KERNELS, glsl, numbers, run_json, write

FLOATS = "buffer Data { float values[]; };"


def test_the_parabola(wavegrid):
    result = wavegrid(
        "kernel",
        KERNELS / "parabola.comp",
        "--threads",
        37,
        "--buffer",
        "values=37",
        "--set",
        "a=2",
        "--print",
        "values",
    )
    assert result.stdout.split() == [str(2 * x * x) for x in range(37)]
    assert "'p', 'q' are not set, and so zero" in result.stderr
    assert "10x1x1 groups" in result.stderr and "GPU time" in result.stderr
    assert "never written" not in result.stderr and "past the end" not in result.stderr


def test_the_colour_table(wavegrid, tmp_path):
    wavegrid("kernel", KERNELS / "color-table.comp", "--threads", "256,256", "--save", "colors=table.npy")
    y, x = np.mgrid[:256, :256]
    expected = np.stack([x / 255, y / 255, np.ones_like(x)], -1).reshape(-1, 3)
    np.testing.assert_allclose(np.load(tmp_path / "table.npy"), expected, atol=2e-7)


def test_the_thread_ids(wavegrid):
    rows = numbers(wavegrid("kernel", KERNELS / "thread-ids.comp", "--groups", "5,3,2", "--print", "threads"))
    assert list(rows[27 + 50 * 13]) == [2, 1, 0, 7, 5, 0, 27, 13, 0, 57]
    ids = np.stack(np.mgrid[:6, :24, :50][::-1], -1).reshape(-1, 3)
    local = ids % (10, 8, 3)
    assert (rows == np.column_stack([ids // (10, 8, 3), local, ids, local @ (1, 10, 80)])).all()


def test_expected_values(wavegrid, tmp_path):
    run = [KERNELS / "parabola.comp", "--buffer", "values=3", "--set", "a=0.1", "--set", "p=1", "--set", "q=0"]
    write(tmp_path, "right.csv", "0.1\n0\n0.1\n")
    write(tmp_path, "near.csv", "0.1\n0.001\n0.1\n")
    write(tmp_path, "short.csv", "0.1\n0\n")
    write(tmp_path, "hole.csv", "0.1\nnan\n0.1\n")
    assert run_json(wavegrid, *run, "--expect", "values=right.csv", "--tolerance", 0)["passed"]
    report = run_json(
        wavegrid,
        *run,
        "--expect",
        "values=near.csv",
        "--expect",
        "values=short.csv",
        "--expect",
        "values=hole.csv",
        "--quiet",
        status=1,
    )
    assert [one["passed"] for one in report["expected"]] == [False] * 3
    assert "element 1: 0, expected 0.001" in report["notes"] and "but short.csv has 2" in report["notes"]
    wavegrid("kernel", *run, "--expect", "values=near.csv", "--tolerance", 0.002)


def test_integers_are_compared_exactly(wavegrid, tmp_path):
    kernel = glsl(tmp_path, "buffer Data { uint values[]; };", "values[i] = 1000000;", size=1)
    write(tmp_path, "near.csv", "1000001\n")
    wavegrid("kernel", kernel, "--threads", 1, "--expect", "values=near.csv", status=1)


def test_records_are_packed_whatever_their_stride(wavegrid, tmp_path):
    kernel = glsl(
        tmp_path,
        "struct Item { float mass; vec3 at; int tags[2]; mat2 turn; double fine; };\n"
        "layout(std140, set = 3, binding = 9) buffer Items { Item items[]; };",
        "items[i].at.z += items[i].mass; items[i].tags[1] *= -2; items[i].turn[1][0] = 0.5;"
        "items[i].fine += 1e-12lf;",
        size=2,
    )
    rows = np.arange(22.0).reshape(2, 11)
    np.savetxt(tmp_path / "in.csv", rows, delimiter=",")
    wavegrid("kernel", kernel, "--buffer", "items=in.csv", "--save", "Items=out.npy")
    saved = np.load(tmp_path / "out.npy")
    assert [saved.dtype[k].base.str for k in range(4)] == ["<f4", "<i4", "<f4", "<f8"]
    again = numbers(wavegrid("kernel", kernel, "--buffer", "items=out.npy", "--print", "items"))
    for result in np.column_stack([saved[name] for name in saved.dtype.names]), again:
        rows[:, 3] += rows[:, 0]
        rows[:, 5] *= -2
        rows[:, 8] = 0.5
        rows[:, 10] += 1e-12
        assert (result == rows).all()


def test_npy_as_numpy_saves_it(wavegrid, tmp_path):
    rows = np.arange(12).reshape(4, 3)
    record = np.zeros(4, np.dtype([("a", "u1"), ("b", "<f8", (2,))], align=True))
    record["a"], record["b"] = rows[:, 0], rows[:, 1:]
    arrays = [
        rows.astype(">f8"),
        np.asfortranarray(rows.reshape(2, 2, 3).astype("<f2")),
        -rows.astype("i1"),
        rows.ravel().astype(">u4"),
        rows % 2 == 0,
        record,
    ]
    expected = [rows, rows, -rows, rows, rows % 2 == 0, rows]
    kernel = glsl(
        tmp_path,
        "".join(f"buffer B{k} {{ vec3 b{k}[]; }};" for k in range(6)),
        "".join(f"b{k}[i] *= 2;" for k in range(6)),
    )
    flags = []
    for k, array in enumerate(arrays):
        np.save(tmp_path / f"{k}.npy", array)
        flags += ["--buffer", f"b{k}={k}.npy", "--print", f"b{k}"]
    assert (numbers(wavegrid("kernel", kernel, *flags)) == 2 * np.concatenate(expected)).all()


def test_every_kind_of_uniform(wavegrid, tmp_path):
    kernel = write(
        tmp_path,
        "test.glsl",
        """
        #extension GL_ARB_gpu_shader_int64 : require
        layout(local_size_x_id = 0) in;
        layout(constant_id = 1) const float scale = 7;
        layout(constant_id = 2) const bool negate = false;
        layout(constant_id = 3) const int untouched = 5;
        struct Light { vec3 color; int kind; };
        uniform Settings { bool on; Light light; mat2 turn; float weights[3]; uint64_t seed; } settings;
        layout(push_constant) uniform Push { ivec2 shift; };
        buffer Out { float values[10]; uint64_t seed; } result;
        void main() {
            result.values = float[](gl_WorkGroupSize.x, negate ? -scale : scale, untouched, float(settings.on),
                settings.light.color.b, settings.light.kind, settings.turn[1][0], settings.weights[1],
                settings.weights[2], shift.y);
            result.seed = settings.seed;
        }""",
    )
    sets = [
        "local_size_x=3",
        "scale=0.25",
        "negate=true",
        "on=true",
        "light.color=(1, 2, 3)",
        "light.kind=-4",
        "settings.turn=5,6,7,8",
        "weights=9,10",
        "seed=0xFFFFFFFFFFFFFFFF",
        "shift=11,-12",
    ]
    result = wavegrid(
        "kernel",
        kernel,
        "--groups",
        1,
        *(f"--set={one}" for one in sets),
        "--print",
        "values",
        "--print",
        "result.seed",
    )
    assert result.stdout.split() == ["3", "-0.25", "5", "1", "3", "-4", "7", "10", "0", "-12", str(2**64 - 1)]
    assert "not set" not in result.stderr and "never written" not in result.stderr


def test_shared_memory_and_atomics(wavegrid, tmp_path):
    kernel = glsl(
        tmp_path,
        "buffer In { uint data[]; }; buffer Out { uint total; }; shared uint part[8];",
        """
        uint k = gl_LocalInvocationID.x;
        part[k] = data[i];
        for (uint reach = 4; reach > 0; reach /= 2) { barrier(); if (k < reach) part[k] += part[k + reach]; }
        if (k == 0) atomicAdd(total, part[0]);""",
        size=8,
    )
    np.save(tmp_path / "in.npy", np.arange(64))
    report = run_json(wavegrid, kernel, "--buffer", "data=in.npy", "--print", "total")
    assert report["buffers"] == {"total": [63 * 64 // 2]} and not report["loops_cut"]


@pytest.mark.parametrize(
    "flags, name, uniform",
    [
        (["--target-env", "vulkan1.0"], "values", "a"),
        (["--target-env", "vulkan1.3", "-g"], "values", "a"),
        (["--target-env", "vulkan1.1", "-g0"], "binding0", "push.0"),
    ],
)
def test_spirv(wavegrid, tmp_path, flags, name, uniform):
    subprocess.run(
        ["glslangValidator", "--quiet", "-V", *flags, KERNELS / "parabola.comp", "-o", tmp_path / "p.spv"], check=True
    )
    report = run_json(
        wavegrid, "p.spv", "--buffer", f"{name}=5", "--groups", 1, "--set", f"{uniform}=2", "--print", name
    )
    assert report["buffers"][name] == [0, 2, 8, 18, 0] and report["unwritten"] == 1


def test_linked_spirv_with_two_entries(wavegrid, tmp_path):
    for name in "parabola", "wave":
        subprocess.run(
            [
                "glslangValidator",
                "--quiet",
                "-V",
                KERNELS / f"{name}.comp",
                "--source-entrypoint",
                "main",
                "-e",
                name,
                "-o",
                f"{name}.spv",
            ],
            cwd=tmp_path,
            check=True,
        )
    subprocess.run(
        ["spirv-link", "parabola.spv", "wave.spv", "-o", "both.spv", "--target-env", "vulkan1.0"],
        cwd=tmp_path,
        check=True,
    )
    report = run_json(
        wavegrid,
        "both.spv",
        "--entry",
        "parabola",
        "--groups",
        1,
        "--buffer",
        "values=5",
        "--set",
        "a=2",
        "--print",
        "values",
    )
    assert report["group_size"] == [4, 1, 1] and report["buffers"]["values"] == [0, 2, 8, 18, 0]


def test_damaged_spirv(wavegrid, tmp_path):
    subprocess.run(
        ["glslangValidator", "--quiet", "-V", KERNELS / "parabola.comp", "-o", tmp_path / "p.spv"], check=True
    )
    whole = (tmp_path / "p.spv").read_bytes()
    for content in b"", b"void main() {} // not SPIR-V", whole[:-40], whole[:12] + b"\x05\0\0\0" + whole[16:]:
        assert "SPIR-V" in wavegrid("kernel", write(tmp_path, "bad.spv", content), status=2).stderr


def test_info_needs_no_device(wavegrid):
    no_driver = {"VK_ICD_FILENAMES": "/nonexistent", "VK_DRIVER_FILES": "/nonexistent"}
    result = wavegrid("kernel", KERNELS / "wave.compute", "--info", "--json", env=no_driver)
    (entry,) = json.loads(result.stdout)["entries"]
    assert (entry["name"], entry["group_size"]) == ("Wave", [8, 8, 1])
    assert [(u["name"], u["type"]) for u in entry["uniforms"]] == [
        ("_Resolution", "uint"),
        ("_Step", "float"),
        ("_Time", "float"),
    ]
    assert [(b["name"], b["type"], b["count"]) for b in entry["buffers"]] == [("_Points", "float3", None)]


@pytest.mark.parametrize(
    "declarations, body, flags, words",
    [
        (FLOATS + "\nfloat broken = ;", "", [], ["test.comp:4:"]),
        ("uniform float time;", "", [], ["test.comp:3:", "in a block"]),
        (FLOATS, "values[i] = 1;", ["--entry", "other"], ["unknown entry 'other'", "main"]),
        (FLOATS, "values[i] = 1;", ["--buffer", "valeus=4"], ["unknown buffer 'valeus'", "'values'"]),
        (FLOATS, "values[i] = 1;", ["--buffer", "values=0"], ["at least 1"]),
        (FLOATS, "values[i] = 1;", ["--buffer", "values=1e13"], ["limit"]),
        (FLOATS, "values[i] = 1;", ["--buffer", "values=4", "--save", "values=out.txt"], [".csv or .npy"]),
        (
            FLOATS,
            "values[i] = 1;",
            ["--buffer", "values=4", "--groups", "1,70000"],
            ["along y", "maxComputeWorkGroupCount"],
        ),
        (FLOATS + "buffer In { float source[]; };", "values[i] = source[i];", ["--threads", 4], ["--buffer source="]),
        ("buffer B { float fixed4[4]; };", "fixed4[i] = 1;", ["--buffer", "fixed4=5"], ["at 4"]),
        (
            FLOATS + "uniform U { uint n; vec2 v; };",
            "values[n] = v.x;",
            ["--set", "mass=1"],
            ["unknown uniform", "n, v"],
        ),
        (FLOATS + "uniform U { uint n; };", "values[n] = 1;", ["--set", "n=-1"], ["'n'", "outside"]),
        (FLOATS + "uniform U { uint n; };", "values[n] = 1;", ["--set", "n=1.5"], ["not a whole number"]),
        (FLOATS + "uniform U { vec2 v; };", "values[i] = v.x;", ["--set", "v=1"], ["takes 2 numbers"]),
        (
            FLOATS + "layout(local_size_y = 512) in;",
            "values[i] = 1;",
            ["--groups", 1],
            ["2048", "maxComputeWorkGroupInvocations"],
        ),
        (
            FLOATS + "shared float big[100000];",
            "big[i] = 1; values[i] = big[0];",
            ["--groups", 1],
            ["maxComputeSharedMemorySize"],
        ),
        (
            FLOATS + "layout(push_constant) uniform P { mat4 m[3]; };",
            "values[i] = m[2][0][0];",
            ["--groups", 1],
            ["192 bytes"],
        ),
        (FLOATS + "uniform sampler3D fog;", "values[i] = texture(fog, vec3(0)).r;", [], ["'fog' is a 3D texture"]),
        (
            FLOATS + "uniform sampler2D photo;",
            "values[i] = texture(photo, vec2(0)).r;",
            ["--groups", 1],
            ["'photo'", "wavegrid filter"],
        ),
        ("buffer B { float v[]; } many[2];", "many[1].v[i] = 1;", [], ["'many' is an array of resources"]),
        (
            "layout(binding = 1) buffer A { float a[]; }; layout(binding = 1) buffer B { uint b[]; };",
            "a[i] = b[i];",
            [],
            ["share binding 1"],
        ),
        (
            "#extension GL_EXT_shader_explicit_arithmetic_types : require\n" + FLOATS,
            "values[i] = float(float16_t(i));",
            [],
            ["capability Float16"],
        ),
    ],
)
def test_refusals(wavegrid, tmp_path, declarations, body, flags, words):
    result = wavegrid("kernel", glsl(tmp_path, declarations, body), *flags, status=2)
    assert all(word in result.stderr for word in words), result.stderr


def test_the_limit_on_a_kernel_file(wavegrid, tmp_path):
    source = (KERNELS / "parabola.comp").read_bytes()
    wavegrid("kernel", write(tmp_path, "full.comp", source.ljust(2**20)), "--info")
    assert "1 MiB" in wavegrid("kernel", write(tmp_path, "over.comp", source.ljust(2**20 + 1)), status=2).stderr


def test_watch_follows_the_kernel_its_include_and_its_data(tmp_path):
    def save(name, text):
        os.replace(tmp_path / write(tmp_path, "new", text), tmp_path / name)

    def output_of_next_run():
        return "\n" + "".join(iter(lambda: "" if "watching" in (line := lines.get(timeout=300)) else line, ""))

    glsl(tmp_path, FLOATS + '\n#include "factor.glsl"', "values[i] *= FACTOR;", size=1)
    save("factor.glsl", "#define FACTOR 2\n")
    save("in.csv", "21\n")
    lines = queue.Queue()
    command = [PROGRAM, "kernel", "test.comp", "--watch", "--buffer", "values=in.csv", "--print", "values", *CHECKED]
    with subprocess.Popen(
        command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as process:
        reader = threading.Thread(target=lambda: [lines.put(line) for line in process.stdout])
        reader.start()
        try:
            assert "\n42\n" in output_of_next_run()
            save("factor.glsl", "\nnonsense;\n")
            assert "factor.glsl:2:" in output_of_next_run()
            save("factor.glsl", "#define FACTOR 3\n")
            assert "\n63\n" in output_of_next_run()
            write(tmp_path, "in.csv", "100\n")
            assert "\n300\n" in output_of_next_run()
        finally:
            process.kill()
            reader.join()

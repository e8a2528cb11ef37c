"""`wavegrid kernel` with passes, against NumPy."""

import numpy as np
import pytest
from kernel_support import glsl, numbers, run_json, write
from PIL import Image

HEAT = """
#pragma kernel Seed
#pragma kernel Diffuse
RWTexture2D<float> now, next;
const float rate = 0.25;
[numthreads(8,8,1)] void Seed(uint3 id : SV_DispatchThreadID) { now[id.xy] += id.x == 3 && id.y == 1 ? 9 : 0; }
[numthreads(8,8,1)] void Diffuse(uint3 id : SV_DispatchThreadID) {
    uint w, h;
    now.GetDimensions(w, h);
    uint2 p = id.xy, size = uint2(w, h);
    float around = now[(p + uint2(1, 0)) % size] + now[(p + uint2(w - 1, 0)) % size] +
                   now[(p + uint2(0, 1)) % size] + now[(p + uint2(0, h - 1)) % size];
    next[p] = now[p] + rate * (around - 4 * now[p]);
}
"""


def diffuse(u, rate):
    return u + rate * (sum(np.roll(u, by, axis) for by in (1, -1) for axis in (0, 1)) - 4 * u)


def test_heat_with_repeats_swaps_and_a_passes_own_uniform(wavegrid, tmp_path):
    write(tmp_path, "heat.compute", HEAT)
    u = np.random.default_rng(1).random((5, 11)).astype("f4")
    np.save(tmp_path / "start.npy", u)
    u[1, 3] += 9
    for _ in range(3):
        u = diffuse(diffuse(diffuse(diffuse(u, 0.1), 0.1), 0.1), 0.2)
    np.save(tmp_path / "expected.npy", u)
    report = run_json(wavegrid, "heat.compute", "--image", "now=start.npy", "--image", "next=11x5", "--set", "rate=0.1",
                      "--init", "Seed", "--step", "repeat 3 { Diffuse over next; swap now next }",
                      "--step", "Diffuse rate = 0.2; copy next now", "--steps", 3,
                      "--save", "now=out.npy", "--expect", "now=expected.npy", "--print", "now")  # fmt: skip
    assert report["steps"] == 3 and report["passed"] and "never written" not in report["notes"]
    np.testing.assert_allclose(np.load(tmp_path / "out.npy"), u, atol=1e-5)
    np.testing.assert_allclose(report["buffers"]["now"], u.ravel(), atol=1e-5)


def test_files_share_by_name_and_uniforms_are_filled_by_theirs(wavegrid, tmp_path):
    pragmas = (
        "#pragma wavegrid buffer total=3\n#pragma wavegrid dt 1/4\n#pragma wavegrid steps 4\n"
        "#pragma wavegrid step main; scale.comp by=2; scale.comp data=spare by=10 // the second is rebound\n"
        "#pragma wavegrid alias data=total\n#pragma wavegrid fill spare=n+1\n#pragma wavegrid buffer spare=2\n"
    )
    glsl(
        tmp_path,
        pragmas + "buffer T { float total[]; }; uniform U { float _Time, delta_time; uint Frame; };",
        "total[i] += i == 0 ? _Time : i == 1 ? delta_time : Frame * GAIN;",
        name="sub/add.comp",
    )
    glsl(
        tmp_path,
        "buffer D { float data[]; }; layout(push_constant) uniform P { float by; };",
        "data[i] *= by;",
        size=1,
        name="sub/scale.comp",
    )
    total = np.zeros(3)
    for frame in range(4):
        total = 2 * (total + [frame / 4, 1 / 4, frame * 3])
    report = run_json(wavegrid, "sub/add.comp", "-D", "GAIN=3", "--print", "data", "--print", "spare")
    assert report["buffers"] == {"total": list(total), "spare": [1e4, 2e4]}
    assert report["notes"].count("write past the end") == 1 and "in the pass 'main': 'total'" in report["notes"]


def test_append_buffers_take_their_counters_along(wavegrid, tmp_path):
    write(
        tmp_path,
        "list.compute",
        """
#pragma kernel Emit
#pragma kernel Count
#pragma kernel Take
AppendStructuredBuffer<uint> made; ConsumeStructuredBuffer<uint> waiting; RWStructuredBuffer<uint> sum;
StructuredBuffer<uint> many;
[numthreads(4,1,1)] void Emit(uint3 id : SV_DispatchThreadID) { if (id.x % 3 == 0) made.Append(id.x); }
[numthreads(1,1,1)] void Count() { sum[0] += 1000 * many[0]; }
[numthreads(1,1,1)] void Take() { InterlockedAdd(sum[0], waiting.Consume()); }
""",
    )
    found = run_json(wavegrid, "list.compute", "--buffer", "made=9", "--buffer", "waiting=9", "--buffer", "sum=1",
                     "--step", "clear made; Emit over 16; swap made waiting; Take over 6; Emit over 4; Count many=made.count", "--steps", 2,
                     "--print", "sum", "--print", "made.count", "--print", "waiting.count")["buffers"]  # fmt: skip
    assert found == {"sum": [2 * (sum(range(0, 16, 3)) + 2000)], "made.count": [2], "waiting.count": [0]}


def test_images_keep_their_formats_and_can_be_sampled(wavegrid, tmp_path):
    write(
        tmp_path,
        "many.comp",
        """#version 450
layout(local_size_x = 2, local_size_y = 2, local_size_z = 2) in;
layout(rgba32f) uniform image2D wide; layout(rgba32f) uniform image2D narrow; layout(rg16f) uniform image3D volume;
layout(r32ui) uniform uimage2D hits; uniform writeonly image2D picture; uniform sampler2D photo;
void main() {
    ivec3 p = ivec3(gl_GlobalInvocationID);
    imageStore(volume, p, imageLoad(volume, p) * 2.0);
    imageAtomicAdd(hits, ivec2(p.x, 0), 1u);
    if (p.z > 0) return;
    imageStore(wide, p.xy, vec4(2.5, -1, p.xy));
    imageStore(narrow, p.xy, vec4(2.5, -1, 0.2, 1));
    imageStore(picture, p.xy, textureLod(photo, vec2(0.5, (p.y + 0.5) / 2.0), 0.0));
}""",
    )
    photo = np.array([[[0, 100, 200], [200, 100, 0]], [[10, 20, 30], [30, 40, 50]]], "u1")
    Image.fromarray(photo).save(tmp_path / "photo.png")
    sizes = ["wide=2x2", "narrow=2x2:rgba8", "volume=2x2x4", "hits=2x1", "picture=2x2", "photo=photo.png"]
    saves = ["wide=wide.npy", "narrow=narrow.npy", "volume=volume.npy", "hits=hits.npy", "picture=picture.png"]
    wavegrid(
        "kernel",
        "many.comp",
        "--step",
        "main over volume",
        "--fill",
        "volume=(x + 10y + 100z, -1/3)",
        *(f"--image={size}" for size in sizes),
        *(f"--save={save}" for save in saves),
    )
    assert np.load(tmp_path / "wide.npy").tolist() == [[[2.5, -1, x, y] for x in range(2)] for y in range(2)]
    np.testing.assert_allclose(np.load(tmp_path / "narrow.npy"), np.tile([1, 0, 0.2, 1], (2, 2, 1)), atol=1e-7)
    z, y, x = np.mgrid[:4, :2, :2]
    volume = np.stack([x + 10 * y + 100 * z, np.full(x.shape, np.float16(-1 / 3))], -1)
    assert np.array_equal(np.load(tmp_path / "volume.npy"), 2 * volume)
    assert np.load(tmp_path / "hits.npy").tolist() == [[8, 8]]
    assert np.array_equal(Image.open(tmp_path / "picture.png"), np.repeat(photo.mean(1, keepdims=True), 2, 1))


def test_fills_reach_members_and_follow_the_seed(wavegrid, tmp_path):
    glsl(tmp_path, "struct Body { vec3 at; int kind; vec2 speed; }; buffer B { Body bodies[]; };", "bodies[i].kind++;")

    def fill(seed):
        return numbers(wavegrid("kernel", "test.comp", "--buffer", "bodies=40x25", "--steps", 0, "--seed", seed,
                                "--fill", "bodies.at=random()", "--fill", "bodies.kind=10 random() - 5",
                                "--fill", "bodies.speed.yx=(n, x - y)", "--print", "bodies"))  # fmt: skip

    bodies, n = fill(7), np.arange(1000)
    assert np.array_equal(bodies[:, 4:], np.stack([n % 40 - n // 40, n], 1))
    assert set(bodies[:, 3]) == set(range(-5, 5))
    assert 0 <= bodies[:, :3].min() < 0.01 and 0.99 < bodies[:, :3].max() <= 1
    assert np.abs(np.corrcoef(bodies[:, :4].T) - np.eye(4)).max() < 0.12
    assert np.array_equal(fill(7), bodies) and not np.array_equal(fill(8), bodies)


def split_mix(x):
    x = (x + 0x9E3779B97F4A7C15) % 2**64
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
    return x ^ x >> 31


def test_a_saved_seed_keeps_its_random_numbers(wavegrid, tmp_path):
    glsl(tmp_path, "buffer B { float temperatures[]; };", "temperatures[i]++;")
    wavegrid("kernel", "test.comp", "--buffer", "temperatures=50", "--steps", 0, "--seed", 7,
             "--fill", "temperatures=random()", "--save", "temperatures=t.npy")  # fmt: skip
    stream = split_mix(7)
    for byte in b"temperatures\0":
        stream = split_mix(stream ^ byte)
    stream = split_mix(split_mix(stream))
    expected = np.float32([(split_mix(stream + 4 * n) >> 12) / 2**52 for n in range(50)])
    assert np.array_equal(np.load(tmp_path / "t.npy").ravel(), expected)


def test_two_entries_run_in_turn(wavegrid, tmp_path):
    write(
        tmp_path,
        "two.compute",
        "#pragma kernel A\n#pragma kernel B\nRWStructuredBuffer<uint> o;\n"
        "[numthreads(1,1,1)] void A() { o[0] = 10; }\n[numthreads(1,1,1)] void B() { o[0] += 1; }\n",
    )
    released = wavegrid("kernel", "two.compute", "--entry", "A", "--entry", "B", "--threads", 1, "--print", "o")
    assert released.stdout == "1\n" and "--step 'A; B'" in released.stderr
    assert wavegrid("kernel", "two.compute", "--step", "A; B", "--threads", 1, "--print", "o").stdout == "11\n"


PAIR = "buffer A { float a[]; }; buffer B { float b[]; }; uniform U { float gain; };"


@pytest.mark.parametrize(("flags", "words"), [
    ("--buffer a=4 --buffer b=4|main over c", "in the pass 'main over c': unknown buffer or image 'c'"),
    ("--buffer a=4 --buffer b=5|main; swap a b", "in the pass 'swap a b': the sizes must be equal, but 'a' has 4 elements and 'b' has 5"),
    ("--buffer a=4|main", "in the pass 'main': the buffer 'b' has no size: give its length or its data (--buffer b=COUNT"),
    ("--buffer a=4 --image b=2x2|main", "'b' is a buffer: give its length"),
    ("--buffer a=4 --buffer b=4|mian", "in the pass 'mian': unknown entry 'mian'"),
    ("--buffer a=4 --buffer b=4|main gian=1", "in the pass 'main gian=1': unknown uniform 'gian'. Did you mean 'gain'?"),
    ("--buffer a=4 --buffer b=4|main main", "Passes are separated by ';'"),
    ("--buffer a=4 --buffer b=4|repeat 2 { main", "in the pass 'repeat 2': its '{' is not closed"),
    ("--buffer a=4 --buffer b=4|repeat 9999 { repeat 9999 { main } }", "limit of 1,048,576"),
    ("--buffer a=4 --buffer b=4 --fill a.y=1|main", "cannot fill 'a.y': 'y' is not a member of the float 'a'"),
    ("--buffer a=4 --buffer b=4 --fill a=1/(n-2)|main", "cannot fill 'a': it has no value where n is 2"),
    ("--buffer a=4 --buffer b=4 --fill a=q|main", "A fill can use n, x, y, z and random()."),
    ("--buffer a=4 --alias a=b --alias b=a|main", "leads round in a circle"),
    ("--buffer a=4 --alias b=a|main; copy a b", "'a' and 'b' are one resource"),
])  # fmt: skip
def test_bad_input_names_the_pass_and_the_resource(wavegrid, tmp_path, flags, words):
    glsl(tmp_path, PAIR, "a[i] = gain * b[i];")
    others, step = flags.split("|")
    assert words in wavegrid("kernel", "test.comp", *others.split(), "--step", step, status=2).stderr


def test_a_filter_takes_buffers_and_tells_what_it_does_to_an_image(wavegrid, tmp_path):
    write(
        tmp_path,
        "tint.comp",
        "layout(local_size_x = 1) in; buffer T { vec4 tint[]; }; layout(rgba32f) uniform image2D pic;\n"
        "void main() { imageStore(pic, ivec2(gl_GlobalInvocationID.xy), tint[0]); }",
    )
    write(tmp_path, "tint.csv", "1,0.2,0,0\n")
    Image.new("RGB", (2, 2)).save(tmp_path / "in.png")
    notes = wavegrid("filter", "in.png", "--kernel", "tint.comp", "--buffer", "tint=tint.csv", "-o", "out.png").stderr
    assert "'pic' is declared as rgba32f, but a filter overrules" in notes and "wholly transparent" in notes
    assert Image.open(tmp_path / "out.png").getpixel((1, 1)) == (255, 51, 0, 0)
    assert "--image pic=WxH" in wavegrid("kernel", "tint.comp", status=2).stderr

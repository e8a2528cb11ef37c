"""`wavegrid filter`. The decoders' many formats are in unit/test_image_read.c."""

import numpy as np
import pytest
from kernel_support import write
from PIL import Image, ImageOps

WEIGHTS = (0.2126, 0.7152, 0.0722)

COPY = """layout(local_size_x = 16, local_size_y = 16) in;
layout(rgba8) uniform readonly image2D source;
layout(rgba32f) uniform writeonly image2D destination;
void main() { ivec2 p = ivec2(gl_GlobalInvocationID); imageStore(destination, p, imageLoad(source, p)); }
"""


def noise(folder, width=17, height=33):
    pixels = np.random.default_rng(1).integers(0, 256, (height, width, 4), np.uint8)
    Image.fromarray(pixels).save(folder / "in.png")
    return pixels.astype(float)


@pytest.fixture
def filtered(wavegrid, tmp_path):
    def run(*flags, source="in.png"):
        run.notes = wavegrid("filter", source, "-o", "out.png", *flags).stderr
        return np.asarray(Image.open(tmp_path / "out.png").convert("RGBA"), float)

    return run


@pytest.mark.parametrize("size", [(1, 1), (17, 33)])
def test_gray(filtered, tmp_path, size):
    pixels = noise(tmp_path, *size)
    result = filtered()
    assert np.abs(result[..., :3] - (pixels[..., :3] @ WEIGHTS)[..., None]).max() <= 0.6
    assert (result[..., 3] == pixels[..., 3]).all() and filtered.notes == ""


def test_sobel(filtered, tmp_path):
    pixels = noise(tmp_path)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(pixels[..., :3] @ WEIGHTS, 1, "edge"), (3, 3))
    across = np.array([[-1, 0, 1], [-2, 0, 2], [-1, 0, 1]])
    edges = np.minimum(np.hypot((windows * across).sum((2, 3)), (windows * across.T).sum((2, 3))), 255)
    result = filtered("--kernel", "Sobel")
    assert np.abs(result[..., :3] - edges[..., None]).max() <= 0.6 and (result[..., 3] == pixels[..., 3]).all()


def test_storage_images_of_any_declared_format(filtered, tmp_path):
    pixels = noise(tmp_path)
    assert (filtered("--kernel", write(tmp_path, "copy.comp", COPY)) == pixels).all()
    assert f"{32 * 48 - 17 * 33} writes past the edge" in filtered.notes


@pytest.mark.parametrize(
    "declarations, body, expect",
    [
        (
            "Texture2D<float4> Source; RWTexture2D<float4> Result; float amount;",
            "Result[id.xy] = lerp(Source[id.xy], 1 - Source[id.xy], amount);",
            lambda p: 255 - p,
        ),
        (
            "Texture2D<float4> Source; SamplerState sampler_point_repeat; RWTexture2D<unorm float4> Result; int _Width; float _Height, amount;",
            "Result[id.xy] = Source.SampleLevel(sampler_point_repeat, (id.xy + 0.5 + float2(amount, 0)) / float2(_Width, _Height), 0);",
            lambda p: np.roll(p, -1, 1),
        ),
        (
            "RWTexture2D<float4> Result; float amount;",
            "Result[id.xy] = Result[id.xy].bgra * amount;",
            lambda p: p[..., [2, 1, 0, 3]],
        ),
        (
            "Texture2D<float4> Source; RWTexture2D<float> Result; float amount;",
            "uint w, h; Source.GetDimensions(w, h); Result[id.xy] = Source[uint2(w - 1 - id.x, id.y)].g * amount;",
            lambda p: np.dstack([p[:, ::-1, 1]] * 3 + [np.full(p.shape[:2], 255)]),
        ),
    ],
    ids=["loads", "samples", "in place", "one channel"],
)
def test_unity_filters(filtered, tmp_path, declarations, body, expect):
    pixels = noise(tmp_path)
    kernel = write(
        tmp_path,
        "f.compute",
        f"#pragma kernel CSMain\n{declarations}\n[numthreads(8, 8, 1)]\n"
        f"void CSMain(uint3 id : SV_DispatchThreadID) {{ {body} }}",
    )
    assert (filtered("--kernel", kernel, "--set", "amount=1") == expect(pixels)).all()


def test_pixels_never_written(filtered, tmp_path):
    noise(tmp_path, 16, 16)
    result = filtered("--kernel", write(tmp_path, "f.comp", COPY.replace("imageStore", "if (p.y != 3) imageStore")))
    assert "16 of 256 never written: the first is pixel (0, 3)" in filtered.notes and not result[3].any()


@pytest.mark.parametrize(
    "mode, orientation, options", [("RGB", 6, {"progressive": True}), ("L", 3, {}), ("CMYK", 7, {})]
)
def test_jpeg_as_pillow_reads_it(filtered, tmp_path, mode, orientation, options):
    pixels = noise(tmp_path).astype(np.uint8)
    picture = Image.fromarray(pixels, "CMYK") if mode == "CMYK" else Image.fromarray(pixels).convert(mode)
    exif = Image.Exif()
    exif[0x0112] = orientation
    picture.save(tmp_path / "really-jpeg.png", "JPEG", exif=exif, **options)
    expected = np.asarray(ImageOps.exif_transpose(Image.open(tmp_path / "really-jpeg.png")).convert("RGBA"))
    assert (
        np.abs(filtered("--kernel", write(tmp_path, "copy.comp", COPY), source="really-jpeg.png") - expected).max() <= 1
    )


def test_bad_input_leaves_an_older_file(wavegrid, tmp_path):
    noise(tmp_path)
    Image.new("1", (16385, 1)).save(tmp_path / "wide.png")
    write(tmp_path, "cut.png", (tmp_path / "in.png").read_bytes()[:-100])
    write(
        tmp_path,
        "two.comp",
        COPY.replace("source;", "source, mask;").replace("(source, p)", "(source, p) * imageLoad(mask, p)"),
    )
    write(tmp_path, "out.png", "older")
    for flags, words in [
        (["cut.png"], "cut short"),
        (["wide.png"], "16,384"),
        (["two.comp"], "neither a PNG nor a JPEG"),
        (["absent.png"], "No such file"),
        (["in.png", "--kernel", "grey"], "Did you mean 'gray'"),
        (["in.png", "--kernel", "two.comp"], "reads both 'source' and 'mask'"),
    ]:
        assert words in wavegrid("filter", *flags, "-o", "out.png", status=2).stderr
    assert ".png" in wavegrid("filter", "in.png", "-o", "out.jpg", status=2).stderr
    assert (tmp_path / "out.png").read_text() == "older"


def test_the_widest_image(filtered, tmp_path):
    Image.new("L", (16384, 1), 77).save(tmp_path / "in.png")
    assert (filtered() == np.full((1, 16384, 4), (77, 77, 77, 255))).all()

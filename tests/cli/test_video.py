"""Videos, read back with ffprobe, ffmpeg and Pillow."""

import json
import signal
import subprocess
from shutil import which

import numpy as np
import pytest
from machine import NO_DRIVER, NO_NAMELESS_FILES
from PIL import Image, ImageSequence

CLIP = ["-r", 6, "--size", "97x65", "--samples", 1, "--shadows", "off", "--fps", 10, "--duration", 0.6]
ACCURATE = ["-sws_flags", "accurate_rnd+full_chroma_int"]
ORANGE = (224, 96, 32)


def probe(path):
    command = ["ffprobe", "-v", "error", "-of", "json", "-count_frames", "-show_streams", f"file:{path}"]
    (stream,) = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["streams"]
    return stream


def decode(path, width, height, *decoder):
    command = ["ffmpeg", "-v", "error", *decoder, "-i", path, *ACCURATE]
    data = subprocess.run([*command, "-f", "rawvideo", "-pix_fmt", "rgba", "-"], capture_output=True, check=True)
    return np.frombuffer(data.stdout, np.uint8).reshape(-1, height, width, 4).astype(int)


def gif_frames(path):
    with Image.open(path) as gif:
        assert gif.info["loop"] == 0
        frames = [(np.asarray(f.convert("RGBA")), f.info["duration"]) for f in ImageSequence.Iterator(gif)]
    return np.stack([frame for frame, _ in frames]).astype(int), [delay for _, delay in frames]


@pytest.fixture
def drawn(wavegrid):
    """Makes the video, and gives the frames that went into it."""

    def draw(name, background):
        wavegrid("render", *CLIP, "--background", background, "-o", name)
        data = wavegrid("render", *CLIP, "--background", background, "-o", "-", text=False).stdout
        return np.frombuffer(data, np.uint8).reshape(6, 65, 97, 4).astype(int)

    return draw


def padded(frames):
    return np.pad(frames, [(0, 0), (0, 1), (0, 1), (0, 0)], "edge")


def with_halved_chroma(frames):
    """To yuv420p and back, with no codec between."""
    raw = ["-f", "rawvideo", "-pix_fmt", "rgba"]
    command = ["ffmpeg", "-v", "error", *raw, "-s", "98x66", "-i", "-", "-vf", "format=yuv420p", *ACCURATE, *raw, "-"]
    data = subprocess.run(command, input=frames.astype(np.uint8).tobytes(), capture_output=True, check=True)
    return np.frombuffer(data.stdout, np.uint8).reshape(frames.shape)


def with_256_colours(frames):
    strip = Image.fromarray(np.vstack(frames[..., :3]).astype(np.uint8))
    return np.asarray(strip.quantize(256).convert("RGBA")).reshape(frames.shape)


def assert_same_clip(decoded, frames, unavoidable_loss):
    """Compression may add one level in 255, on average, to what the format itself loses."""
    tolerance = np.abs(unavoidable_loss(frames) - frames).mean() + 1
    errors = np.abs(decoded[:, None] - frames[None]).mean(axis=(2, 3, 4))
    assert list(errors.argmin(axis=1)) == list(range(6)) and errors.diagonal().mean() < tolerance
    assert np.abs(decoded[:, -1, -1, :3] - ORANGE).max() <= 4


def test_an_mp4_suits_browsers_and_keeps_its_colours(drawn, tmp_path):
    frames = drawn("clip.mp4", "e06020")
    wanted = {
        "codec_name": "h264",
        "pix_fmt": "yuv420p",
        "width": 98,
        "height": 66,
        "r_frame_rate": "10/1",
        "color_space": "bt709",
        "color_primaries": "bt709",
        "color_transfer": "iec61966-2-1",
        "color_range": "tv",
        "nb_read_frames": "6",
    }
    assert wanted.items() <= probe(tmp_path / "clip.mp4").items()
    data = (tmp_path / "clip.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    assert_same_clip(decode(tmp_path / "clip.mp4", 98, 66), padded(frames), with_halved_chroma)


def ffmpeg_without(word, folder):
    """The environment for an ffmpeg that fails if its arguments hold the word."""
    (folder / "ffmpeg").write_text(f'#!/bin/sh\ncase "$*" in *{word}*) exit 8 ;; esac\nexec {which("ffmpeg")} "$@"\n')
    (folder / "ffmpeg").chmod(0o755)
    return {"PATH": str(folder)}


def test_an_mp4_needs_no_particular_encoder(wavegrid, tmp_path):
    """Fedora's ffmpeg has OpenH264 in place of x264."""
    wavegrid("render", *CLIP, "-o", "clip.mp4", env=ffmpeg_without("x264", tmp_path))
    assert probe(tmp_path / "clip.mp4")["codec_name"] == "h264"


@pytest.mark.parametrize("name", ["clip.mp4", "clip.gif"])
def test_a_draft_with_a_name_reaches_ffmpeg_by_that_name(wavegrid, tmp_path, name):
    """On macOS, /dev/fd/3 has one offset however often it is opened, so moving an MP4's index would spoil it."""
    folder = tmp_path / "-a b:%d"
    folder.mkdir()
    wavegrid(
        "render", *CLIP, f"--output={folder.name}/{name}", env=NO_NAMELESS_FILES | ffmpeg_without("/dev/fd", tmp_path)
    )
    wavegrid("render", *CLIP, "-o", name)
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {name: (tmp_path / name).read_bytes()}


def test_a_webm_keeps_its_colours(drawn, tmp_path):
    frames = drawn("clip.webm", "e06020")
    assert probe(tmp_path / "clip.webm")["codec_name"] == "vp9"
    assert_same_clip(decode(tmp_path / "clip.webm", 98, 66), padded(frames), with_halved_chroma)


def test_a_gif_loops_with_a_palette_of_its_own(drawn, tmp_path):
    frames = drawn("clip.gif", "e06020")
    decoded, delays = gif_frames(tmp_path / "clip.gif")
    assert delays == [100] * 6
    assert_same_clip(decoded, frames, with_256_colours)
    assert [path.name for path in tmp_path.iterdir()] == ["clip.gif"]


def test_a_gif_is_no_faster_than_browsers_play(wavegrid, tmp_path):
    assert "50 frames" in wavegrid("render", *CLIP, "--fps", 60, "--duration", 0.2, "-o", "fast.gif").stderr
    assert gif_frames(tmp_path / "fast.gif")[1] == [20] * 10


def test_transparency_is_kept_where_the_format_has_it(wavegrid, drawn, tmp_path):
    alpha = drawn("clear.gif", "transparent")[..., 3]
    assert np.array_equal(gif_frames(tmp_path / "clear.gif")[0][..., 3], alpha)
    wavegrid("render", *CLIP, "--background", "transparent", "-o", "clear.webm")
    assert np.abs(decode(tmp_path / "clear.webm", 98, 66, "-c:v", "libvpx-vp9")[:, :65, :97, 3] - alpha).mean() < 2
    assert "no transparency" in wavegrid("render", *CLIP, "--background", "transparent", "-o", "clear.mp4").stderr
    wavegrid("render", *CLIP, "-o", "dark.mp4")
    assert (tmp_path / "clear.mp4").read_bytes() == (tmp_path / "dark.mp4").read_bytes()


def test_a_name_stays_a_name(wavegrid, tmp_path):
    name = "-y pipe:1 %03d $(touch x) 'é';.MP4"
    wavegrid("render", *CLIP, f"--output={name}")
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert probe(tmp_path / name)["nb_read_frames"] == "6"


def test_a_missing_ffmpeg_is_found_out_first(wavegrid, tmp_path):
    result = wavegrid("render", "-o", "clip.mp4", status=3, env={**NO_DRIVER, "PATH": str(tmp_path)})
    assert "need ffmpeg" in result.stderr and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "script, words",
    [
        ("echo 'Unknown encoder' >&2; exit 8", "status 8: Unknown encoder"),
        ("/bin/cat >/dev/null; echo half >/dev/fd/3; echo 'No trailer' >&2; exit 1", "status 1: No trailer"),
        ("kill -KILL $$", "signal"),
        ("exit 0", "stopped taking frames"),
    ],
)
def test_a_dying_ffmpeg_gives_its_reason(wavegrid, tmp_path, script, words):
    (tmp_path / "ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
    (tmp_path / "ffmpeg").chmod(0o755)
    (tmp_path / "clip.mp4").write_text("older")
    more_than_a_pipe_holds = ["--size", "320x200"]
    result = wavegrid(
        *["render", *CLIP, *more_than_a_pipe_holds, "-o", "clip.mp4"],
        status=3,
        env={"PATH": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN),  # as some job runners leave it
    )
    assert words in result.stderr
    assert (tmp_path / "clip.mp4").read_text() == "older" and len(list(tmp_path.iterdir())) == 2

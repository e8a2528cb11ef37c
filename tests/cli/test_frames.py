"""Pictures, sequences and raw frames from `render`."""

import fcntl
import os
import pty
import re
import shlex
import subprocess

import numpy as np
import pytest
from conftest import CHECKED, PROGRAM, SOURCE
from machine import NO_DRIVER
from PIL import Image

SMALL = ["-r", 12, "--size", "48x32", "--samples", 1, "--shadows", "off"]


def pixels(path):
    return np.asarray(Image.open(path).convert("RGBA"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def raw(wavegrid, *args):
    data = wavegrid("render", *SMALL, *args, "-o", "-", text=False).stdout
    return np.frombuffer(data, np.uint8).reshape(-1, 32, 48, 4)


def test_frame_k_is_the_picture_at_its_time(wavegrid, tmp_path):
    camera = ["--eye", "3,2,4", "--target", "0,0,0", "--background", "transparent"]
    clip = [*camera, "-t", 0.25, "--speed", 2, "--fps", 8, "--duration", 1]
    wavegrid("render", *SMALL, *clip, "-o", "f_%04d.png")
    assert sorted(contents(tmp_path)) == [f"f_{k:04}.png" for k in range(8)]
    frames = np.stack([pixels(tmp_path / f"f_{k:04}.png") for k in range(8)])
    assert len({frame.tobytes() for frame in frames}) == 8
    assert set(frames[..., 3].ravel()) == {0, 255}
    assert np.array_equal(raw(wavegrid, *clip), frames)
    assert np.array_equal(raw(wavegrid, *camera, "-t", 0.25 + 3 * 2 / 8), frames[3:4])
    wavegrid("render", *SMALL, *clip, "--frame-range", "5:6", "-o", "one.png")
    assert np.array_equal(pixels(tmp_path / "one.png"), frames[5])


def test_an_orbit_turns_the_eye_once(wavegrid):
    still = ["--speed", 0, "-t", 0.2, "--target", "0,0,0", "--background", "transparent"]
    frames = raw(wavegrid, *still, "--eye", "3,2,4", "--orbit", 2, "--fps", 2)
    assert len(frames) == 4
    quarter_turn = raw(wavegrid, *still, "--eye", "4,2,-3")[0]
    differing = (frames[..., 3] != quarter_turn[..., 3]).sum(axis=(1, 2))
    assert differing[1] <= 1 and np.delete(differing, 1).min() > 20


def test_the_documented_parallel_recipe_matches_the_whole_run(wavegrid, tmp_path):
    (recipe,) = re.findall(r"^parallel (?:.*\\\n)*.*", (SOURCE / "docs/output.md").read_text(), re.MULTILINE)
    scene = "morph = random\nhold = 0.2\ntransition = 0.3\norbit = 3\nresolution = 300\nsize = 24x16\nsamples = 2\n"
    (tmp_path / "clip.ini").write_text(scene + "shadows = off\nduration = 1.5\nfps = 6\n")
    (tmp_path / "frames").mkdir()
    (tmp_path / "whole").mkdir()
    # The same recipe, for a clip of 9 frames in place of 600.
    smaller = recipe.replace("+ 100", "+ 5").replace("seq 0 100 599", "seq 0 5 8")
    smaller = smaller.replace("wavegrid", shlex.join([str(PROGRAM), *CHECKED]))
    subprocess.run(
        ["bash", "-c", smaller], cwd=tmp_path, env={**os.environ, "PARALLEL_HOME": str(tmp_path)}, check=True
    )
    wavegrid("render", "clip.ini", "-o", "whole/%04d.png")
    assert len(contents(tmp_path / "whole")) == 9
    assert contents(tmp_path / "frames") == contents(tmp_path / "whole")


def test_skip_existing_draws_only_what_is_missing(wavegrid, tmp_path):
    command = ["render", *SMALL, "--fps", 5, "--duration", 1, "-o", "%d.png", "--skip-existing"]
    wavegrid(*command)
    whole = contents(tmp_path)
    (tmp_path / "0.png").write_bytes(b"kept")
    (tmp_path / "1.png").unlink()
    (tmp_path / "4.png").write_bytes(b"")
    assert "3 of 5" in wavegrid(*command).stderr
    assert contents(tmp_path) == {**whole, "0.png": b"kept"}
    wavegrid(*command, env=NO_DRIVER)


@pytest.mark.parametrize(
    "name, made",
    [("%s%n 100%% %03d.png", "%s%n 100% 007.png"), ("50%done%20d%%.png", "50%done%20d%%.png")],
)
def test_only_a_number_is_put_into_a_name(wavegrid, tmp_path, name, made):
    (tmp_path / "%d").mkdir()
    wavegrid("render", *SMALL, "--frame-range", "7:8", "-o", f"%d/{name}")
    assert list(contents(tmp_path / "%d")) == [made]


def test_a_scene_saved_for_a_clip_still_gives_a_picture(wavegrid, tmp_path):
    (tmp_path / "clip.ini").write_text("duration = 3\n")
    wavegrid("render", "clip.ini", *SMALL, "-o", "still.PNG")
    assert np.array_equal(pixels(tmp_path / "still.PNG"), raw(wavegrid)[0])


def test_frames_that_wait_in_a_pipe_are_not_drawn_over(wavegrid):
    clip = ["--fps", 20, "--duration", 1]
    reader, writer = os.pipe()
    fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 1 << 18)
    command = [PROGRAM, "render", *map(str, SMALL + clip), "-o", "-", *CHECKED]
    subprocess.run(command, stdout=writer, check=True, timeout=600)
    os.close(writer)
    with os.fdopen(reader, "rb") as pipe:
        waiting = np.frombuffer(pipe.read(), np.uint8).reshape(20, -1)
    assert len({frame.tobytes() for frame in waiting}) == 20
    assert np.array_equal(waiting[19], raw(wavegrid, *clip, "--frame-range", "19:20").ravel())


def test_a_terminal_gets_a_bar_and_no_raw_frames(tmp_path):
    screen, terminal = pty.openpty()
    command = [PROGRAM, "render", *map(str, SMALL), "--duration", "1e6", "-o", "-", *CHECKED]
    refused = subprocess.run(command, stdout=terminal, stderr=subprocess.PIPE, text=True, check=False)
    assert refused.returncode == 2 and "terminal" in refused.stderr
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        try:
            while b" left" not in shown:
                shown += os.read(screen, 200)
        finally:
            process.kill()
    os.close(screen)
    assert re.search(rb"\rRendering \[-+\] +0% [\d:]+ left", shown)


@pytest.mark.parametrize(
    "args, status, words",
    [
        ([], 2, "-o FILE"),
        (["-o", "clip.avi"], 2, ".mp4"),
        (["-o", "a.png", "--duration", 1], 2, "%04d"),
        (["-o", "%d_%d.png"], 2, "2 places"),
        (["-o", "%d.png", "--duration", 1, "--frame-range", "60:70"], 2, "last frame, which is 59"),
        (["-o", "%d.png", "--frame-range", "5:5"], 2, "frame-range"),
        (["-o", "%d.png", "--duration", "1e30"], 2, "limit"),
        (["-o", "a.mp4", "--fps", 5000], 2, "--fps"),
        (["-o", "a.png", "--renderer", "plain", "-r", 9000], 2, "8,192"),
        (["-o", "missing/a.png"], 3, "cannot write 'missing/a.png'"),
        (["-o", "missing/%02d.png"], 3, "cannot write 'missing/00.png'"),
        (["-o", "missing/a.gif"], 3, "cannot write 'missing/a.gif'"),
    ],
)
def test_mistakes_are_found_before_a_device_is_opened(wavegrid, tmp_path, args, status, words):
    assert words in wavegrid("render", *args, status=status, env=NO_DRIVER).stderr
    assert not list(tmp_path.iterdir())

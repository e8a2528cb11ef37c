"""Runs that are cut short leave older files whole, and nothing else behind."""

import os
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import pytest
from conftest import CHECKED, PROGRAM
from machine import file_size_limit
from PIL import Image

PICTURE = ["-r", "30", "--size", "160x120", "--samples", "1", "--shadows", "off"]
ENDLESS = ["render", *PICTURE, "--duration", "1e5"]


def wait_for(condition, what):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)


def default_signals():
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)


@pytest.fixture
def start(tmp_path):
    started = []

    def run(*args, **options):
        command = [PROGRAM, *args, *CHECKED]
        started.append(subprocess.Popen(command, cwd=tmp_path, preexec_fn=default_signals, **options))
        return started[-1]

    yield run
    for process in started:
        process.kill()
        process.wait()


def is_writing(process, folder):
    """Whether a file that it has open in the folder, perhaps with no name, has something in it."""
    assert process.poll() is None
    for link in Path(f"/proc/{process.pid}/fd").iterdir():
        with suppress(OSError):
            if os.readlink(link).startswith(f"{folder}/") and link.stat().st_size > 0:
                return True
    return False


def programs_in(folder):
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.readlink(process / "cwd") == str(folder):
                found.append((process / "comm").read_text().strip())
    return found


def assert_untouched(folder, name):
    assert {path.name: path.read_bytes() for path in folder.iterdir()} == {name: b"older"}


@pytest.mark.parametrize(
    "args, name, number",
    [
        (ENDLESS, "clip.mp4", signal.SIGINT),
        (ENDLESS, "clip.mp4", signal.SIGKILL),
        (ENDLESS, "clip.gif", signal.SIGTERM),
        (["export", "-r", "4000"], "points.csv", signal.SIGINT),
        (["export", "-r", "4000"], "points.csv", signal.SIGKILL),
        (["export", "-r", "1500"], "mesh.obj", signal.SIGTERM),
    ],
)
def test_a_signal_leaves_no_part_of_a_file_and_no_process(start, tmp_path, args, name, number):
    (tmp_path / name).write_bytes(b"older")
    process = start(*args, "-o", name)
    wait_for(lambda: is_writing(process, tmp_path), "the first bytes")
    assert ("ffmpeg" in programs_in(tmp_path)) == (args is ENDLESS)
    process.send_signal(number)
    assert process.wait(300) == -number
    wait_for(lambda: not programs_in(tmp_path), "ffmpeg to end")
    assert_untouched(tmp_path, name)


def test_a_stuck_ffmpeg_does_not_hold_up_ctrl_c(start, tmp_path):
    (tmp_path / "ffmpeg").write_text("#!/bin/sh\n/usr/bin/head -c 1 >/dev/fd/3\nexec /bin/sleep 1000\n")
    (tmp_path / "ffmpeg").chmod(0o755)
    process = start(*ENDLESS, "--size", "640x480", "-o", "clip.mp4", env={**os.environ, "PATH": str(tmp_path)})
    wait_for(lambda: is_writing(process, tmp_path), "the first byte")
    process.send_signal(signal.SIGINT)
    assert process.wait(300) == -signal.SIGINT
    wait_for(lambda: not programs_in(tmp_path), "ffmpeg to end")
    assert os.listdir(tmp_path) == ["ffmpeg"]


def test_an_interrupted_sequence_has_whole_frames_only(start, tmp_path):
    process = start(*ENDLESS, "-o", "%05d.png")
    wait_for((tmp_path / "00003.png").exists, "some frames")
    process.send_signal(signal.SIGINT)
    assert process.wait(300) == -signal.SIGINT
    for path in tmp_path.iterdir():
        assert path.suffix == ".png"
        Image.open(path).load()


def test_a_closed_pipe_ends_raw_frames(start):
    process = start(*ENDLESS, "-o", "-", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    process.stdout.read(100)
    process.stdout.close()
    with process.stderr:
        assert b"cannot write to standard output: Broken pipe" in process.stderr.read()
    assert process.wait(300) == 3


@pytest.mark.parametrize("name", ["picture.png", "clip.mp4", "clip.webm", "clip.gif"])
def test_running_out_of_room_keeps_the_older_file(wavegrid, tmp_path, name):
    (tmp_path / name).write_bytes(b"older")
    length = [] if name.endswith(".png") else ["--duration", 0.3, "--fps", 10]
    result = wavegrid("render", *PICTURE, *length, "-o", name, status=3, **file_size_limit(1500))
    assert f"cannot write '{name}'" in result.stderr and "File too large" in result.stderr
    assert_untouched(tmp_path, name)


@pytest.mark.parametrize(
    "name, side", [("p.npy", 32768), ("p.csv", 32768), ("p.csv", 300), ("m.stl", 32768), ("m.ply", 300)]
)
def test_an_export_that_cannot_fit_is_refused_at_the_start(wavegrid, tmp_path, name, side):
    (tmp_path / name).write_bytes(b"older")
    result = wavegrid("export", "-r", side, "--evaluate", "cpu", "-o", name, status=3, **file_size_limit(1 << 20))
    assert "it needs about" in result.stderr and "1.0 MiB" in result.stderr
    assert_untouched(tmp_path, name)


@pytest.mark.parametrize("command, name", [("export", "p.npy"), ("export", "m.obj"), ("render", "a.png")])
def test_a_full_disk_is_named(wavegrid, tmp_path, command, name):
    (tmp_path / name).symlink_to("/dev/full")
    args = PICTURE if command == "render" else ["--evaluate", "cpu"]
    assert "No space left" in wavegrid(command, *args, "-o", name, status=3).stderr

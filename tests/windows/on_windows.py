"""What is particular to Windows. scripts/test-windows runs these, and CTest does not."""

import os
import re
import shutil
import signal
import subprocess

import numpy as np
import pytest
from conftest import CHECKED, PROGRAM, SOURCE
from desktop import Window, wait_for
from PIL import Image
from wine import FOLDER, UNZIPPED, WINE

TINY = ["-r", 2, "--evaluate", "cpu"]
PICTURE = ["-r", 6, "--size", "64x48", "--samples", 1, "--shadows", "off"]
CONTROL_C_EXIT = 0xC000013A % 256  # as much of Windows's status as Linux passes on


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def test_the_zip_needs_only_windows_and_a_driver():
    system = {"kernel32", "user32", "gdi32", "shell32", "imm32", "msvcrt", "vulkan-1"}
    for name in ("wavegrid.exe", "wavegrid-lesson.exe", "libwavegrid.dll"):
        tables = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", UNZIPPED / name], text=True)
        assert {"vulkan-1"} <= set(re.findall(r"dll name: (.*)\.dll", tables.lower())) <= system
    exported = set(re.findall(r"^\t\[ *\d+\] (\w+)$", tables, re.MULTILINE))
    headers = "".join(path.read_text() for path in (UNZIPPED / "include/wavegrid").iterdir())
    assert exported == set(re.findall(r"^WG_API [^(]*?(\w+)\(", headers, re.MULTILINE))
    for line in (UNZIPPED / "licences/versions.txt").read_text().splitlines():
        assert "copyright" in (UNZIPPED / f"licences/{line.split()[0]}.txt").read_text().lower()


def test_the_librarys_example_runs(tmp_path):
    subprocess.run([WINE, UNZIPPED / "first.exe"], cwd=tmp_path, check=True)


def test_arguments_and_paths_are_unicode(wavegrid, tmp_path):
    folder = tmp_path / "Δ 図 😀"
    folder.mkdir()
    (folder / "ž.ini").write_text("formula = z = x·y + π\n", encoding="utf-16")
    wavegrid("export", windows_path(folder / "ž.ini"), *TINY, "-o", "Δ 図 😀\\é.csv")
    data = (folder / "é.csv").read_bytes()
    x, y, z = np.loadtxt(folder / "é.csv", delimiter=",", skiprows=1).T
    assert np.allclose(z, x * y + np.pi) and b"\r" not in data
    assert wavegrid("export", "-e", "z = x·y + π", *TINY, "-o", "-", text=False).stdout == data
    assert "'図.ini'" in wavegrid("export", "図.ini", "-o", "-", status=2).stderr


def test_a_formula_is_no_pattern_for_files(wavegrid, tmp_path):
    (tmp_path / "x-y").touch()
    result = wavegrid("export", "-e", "x*y", *TINY, "-o", "-")
    assert result.stdout == wavegrid("export", "-e", "(x)(y)", *TINY, "-o", "-").stdout


def test_a_path_may_be_longer_than_260_characters(wavegrid, tmp_path):
    folder = tmp_path / ("a" * 150) / ("b" * 150)
    folder.mkdir(parents=True)
    wavegrid("export", *TINY, "-o", windows_path(folder / "p.csv"))
    assert os.listdir(folder) == ["p.csv"]


def test_a_scene_finds_its_files_across_backslashes_and_drives(wavegrid, tmp_path):
    for folder in ("kernels", "scenes"):
        (tmp_path / folder).mkdir()
    shutil.copy(SOURCE / "assets/kernels/wave.comp", tmp_path / "kernels")
    export = ["export", "-r", 2, "-o", "-"]
    points = wavegrid(*export, "--kernel", "kernels\\wave.comp", "--save-scene", "scenes\\s.ini").stdout
    assert "kernel = ../kernels/wave.comp\n" in (tmp_path / "scenes/s.ini").read_text()
    assert wavegrid(*export, "scenes\\s.ini", "--save-scene", "C:\\s.ini").stdout == points
    assert f"kernel = Z:{tmp_path}/kernels/wave.comp\n" in (FOLDER / "prefix/drive_c/s.ini").read_text()
    assert wavegrid(*export, "C:\\s.ini").stdout == points


def test_names_that_differ_in_case_are_one_file(wavegrid, tmp_path):
    assert "are one file" in wavegrid("export", *TINY, "-o", "é.csv", "--save-scene", "É.CSV", status=2).stderr
    (tmp_path / "data.csv").write_text("x,y,z\n1,2,3\n")
    assert "which this run reads" in wavegrid("plot", "data.csv", "-o", "DATA.csv", status=2).stderr


def test_the_shell_may_not_append_output_to_an_input(tmp_path):
    (tmp_path / "s.ini").write_text("resolution = 2\n")
    command = [WINE, "cmd", "/c", "wavegrid export s.ini -o - >> s.ini"]
    env = {**os.environ, "WINEPATH": windows_path(UNZIPPED)}
    result = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, check=False)
    assert "which this run reads" in result.stderr and (tmp_path / "s.ini").read_text() == "resolution = 2\n"


@pytest.mark.parametrize(
    ("name", "cause"),
    [("a?.csv", "cannot contain"), ("ab:c.csv", "cannot contain"), ("none\\a.csv", "No such file")],
)
def test_a_name_that_windows_forbids_is_refused(wavegrid, tmp_path, name, cause):
    message = wavegrid("export", *TINY, "-o", name, status=3).stderr
    assert f"cannot write '{name}'" in message and cause in message
    assert not os.listdir(tmp_path)


def test_the_shader_cache_is_in_local_application_data(wavegrid, monkeypatch):
    monkeypatch.delenv("WAVEGRID_CACHE", raising=False)
    (local,) = FOLDER.glob("prefix/drive_c/users/*/AppData/Local")
    shutil.rmtree(local / "wavegrid", ignore_errors=True)
    wavegrid("render", *PICTURE, "-e", "z = x y", "-o", "a.png")
    assert os.listdir(local / "wavegrid")


def test_nul_takes_output_and_is_not_replaced(wavegrid, tmp_path):
    wavegrid("export", *TINY, "-o", "a.csv", "--save-scene", "NUL")
    assert os.listdir(tmp_path) == ["a.csv"]


@pytest.mark.parametrize(
    "args, name",
    [(["export", "-r", 4000], "points.csv"), (["render", *PICTURE, "--duration", 1e5], "clip.gif")],
)
def test_ctrl_c_leaves_the_older_file_and_nothing_else(tmp_path, args, name):
    (tmp_path / name).write_bytes(b"older")
    with subprocess.Popen([PROGRAM, *map(str, args), "-o", name, *CHECKED], cwd=tmp_path) as process:
        try:
            wait_for(lambda: len(os.listdir(tmp_path)) > 1, "the draft")
            process.send_signal(signal.SIGINT)
            assert process.wait(120) == CONTROL_C_EXIT
        finally:
            process.kill()
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {name: b"older"}


def test_ffmpeg_gets_an_awkward_folder_unchanged(wavegrid, tmp_path):
    folder = tmp_path / "a & b %PATH% ^ 図"
    folder.mkdir()
    wavegrid("render", *PICTURE, "--duration", 0.3, "--fps", 10, "-o", windows_path(folder / "clip.gif"))
    assert os.listdir(folder) == ["clip.gif"] and Image.open(folder / "clip.gif").n_frames == 3


def test_a_failing_ffmpeg_gives_its_reason(wavegrid, tmp_path):
    (tmp_path / "clip.mp4").write_text("older")
    result = wavegrid("render", *PICTURE, "-o", "clip.mp4", status=3, env={"FFMPEG_FAILS": "1"}, text=False)
    assert b"status 8: Unknown encoder\nUnknown" in result.stderr
    assert os.listdir(tmp_path) == ["clip.mp4"] and (tmp_path / "clip.mp4").read_text() == "older"


def test_an_ffmpeg_in_the_current_folder_is_not_run(wavegrid, tmp_path):
    shutil.copy(FOLDER / "tools/ffmpeg.exe", tmp_path)
    assert "need ffmpeg" in wavegrid("render", *PICTURE, "-o", "a.mp4", status=3, env={"WINEPATH": ";."}).stderr


def test_the_window_draws_takes_a_formula_and_saves(wine_desktop, wavegrid, tmp_path):
    view = Window(
        wine_desktop, tmp_path, ["--size", "900x560", "--speed", 0, "-r", 30, "--panel", "on", "-e", "z = x y"]
    )
    try:
        view.find()
        view.click(220, 103)
        view.key("ctrl+a")
        view.type("z = sin(3x) cos(3y) / 2")
        view.wait_title("| z = sin(3x) cos(3y) / 2 |")
        view.click(130, 21)
        view.wait_message("saved wavegrid-001.ini")
        look = ["--size", "900x560", "--samples", 1, "--shadows", "off"]
        wavegrid("render", "wavegrid-001.ini", *look, "-o", "expected.png")
        view.key("Tab")
        view.wait_picture(np.asarray(Image.open(tmp_path / "expected.png")))
        view.close()
    finally:
        view.kill()


def test_the_lesson_opens_its_window(wine_desktop, tmp_path):
    view = Window(wine_desktop, tmp_path, [UNZIPPED / "wavegrid-lesson.exe"], checked=False, program=WINE)
    try:
        view.find("")
        view.wait_pixels(lambda shown: len(np.unique(shown.reshape(-1, 3), axis=0)) > 100, "the wave")
        view.close()
    finally:
        view.kill()

"""Compiled shaders on disk. Whatever state the cache is in, the picture is the one drawn without it."""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import pytest
from conftest import CHECKED, PROGRAM
from machine import file_size_limit

Draw = Callable[..., bytes]

SMALL = ["-r", "9", "--size", "32x24", "--samples", "1", "--shadows", "off", "-o", "-"]
FORMULA = "z = sin(3x) y"
MEBIBYTE = 1 << 20


@pytest.fixture
def draw(wavegrid: Callable[..., subprocess.CompletedProcess]) -> Draw:
    def run(cache: object, formula: str = FORMULA, env: dict[str, str] | None = None, **options: object) -> bytes:
        env = {"WAVEGRID_CACHE": str(cache), **(env or {})}
        result = wavegrid("render", "-e", formula, *SMALL, env=env, text=False, **options)
        assert result.stderr == b"" and len(set(result.stdout)) > 20
        return result.stdout

    return run


def entries(folder: Path) -> dict[str, tuple[int, bytes]]:
    return {path.name: (path.stat().st_mtime_ns, path.read_bytes()) for path in folder.iterdir()}


def test_a_second_run_compiles_nothing_and_another_formula_does(draw: Draw, tmp_path: Path) -> None:
    cache = tmp_path / "new/café"
    expected = draw("off")
    assert not list(tmp_path.iterdir())
    assert draw(cache) == expected
    first = entries(cache)
    assert first and draw(cache) == expected and entries(cache) == first
    other = FORMULA.replace("3", "4")
    assert draw(cache, other) == draw("off", other) != expected
    assert entries(cache).items() > first.items()


def test_it_is_in_the_users_folder_for_caches(draw: Draw, tmp_path: Path) -> None:
    draw("off", env={"XDG_CACHE_HOME": str(tmp_path), "MESA_SHADER_CACHE_DISABLE": "true"})
    assert not (tmp_path / "wavegrid").exists()
    draw("", env={"XDG_CACHE_HOME": str(tmp_path), "MESA_SHADER_CACHE_DISABLE": "true"})
    assert entries(tmp_path / "wavegrid")


def test_a_damaged_entry_is_replaced(draw: Draw, tmp_path: Path) -> None:
    expected = draw(tmp_path / "cache")
    draw(tmp_path / "other", "z = x y")
    path, foreign = (max((tmp_path / name).iterdir(), key=os.path.getsize) for name in ("cache", "other"))
    whole = path.read_bytes()
    middle = len(whole) // 2
    flipped = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
    for damaged in b"", whole[:middle], flipped, foreign.read_bytes():
        path.write_bytes(damaged)
        assert draw(tmp_path / "cache") == expected and path.read_bytes() == whole


def test_a_cache_that_cannot_be_written_is_done_without(draw: Draw, tmp_path: Path) -> None:
    cache = tmp_path / "cache"
    expected = draw(cache)
    for path in cache.iterdir():
        path.unlink()
        os.mkfifo(path)
    assert draw(cache) == expected
    (tmp_path / "file").write_text("mine")
    assert draw(tmp_path / "file") == expected and (tmp_path / "file").read_text() == "mine"
    assert draw(tmp_path / "full", **file_size_limit(16)) == expected
    assert not entries(tmp_path / "full")


def test_the_oldest_entries_make_way_and_other_files_stay(draw: Draw, tmp_path: Path) -> None:
    old = [tmp_path / f"{k:016x}.wgcache" for k in range(100)]
    others = [tmp_path / name for name in ("notes.txt", "a.wgcache", f"{0:016x}.wgcache.old")]
    for age, path in enumerate(old + others):
        with path.open("wb") as file:
            file.truncate(MEBIBYTE)
        os.utime(path, (1e9 - age, 1e9 - age))
    draw(tmp_path)
    kept = [path.exists() for path in old]
    assert kept == sorted(kept, reverse=True) and sum(kept) > 32
    assert sum(path.stat().st_size for path in set(tmp_path.iterdir()) - set(others)) <= 64 * MEBIBYTE
    assert all(path.exists() for path in others)


def test_processes_may_share_it(draw: Draw, tmp_path: Path) -> None:
    command = [PROGRAM, "render", "-e", FORMULA, *SMALL, *CHECKED]
    env = {**os.environ, "WAVEGRID_CACHE": str(tmp_path / "shared")}
    runs = [subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE) for _ in range(4)]
    assert [run.communicate(timeout=600) for run in runs] == [(draw(tmp_path / "alone"), b"")] * 4
    assert entries(tmp_path / "shared").keys() == entries(tmp_path / "alone").keys()


def test_a_plot_of_a_new_formula_compiles_one_shader(
    wavegrid: Callable[..., subprocess.CompletedProcess], tmp_path: Path
) -> None:
    def plot(formula: str, *flags: str) -> bytes:
        env = {"WAVEGRID_CACHE": str(tmp_path)}
        return wavegrid("plot", formula, *SMALL, "--renderer", "compute", *flags, env=env, text=False).stdout

    first = plot("x y")
    count = len(entries(tmp_path))
    second = plot("sin(x) cos(y)")
    assert len(entries(tmp_path)) == count + 1
    assert second == plot("sin(x) cos(y)", "--source", "fused") != first

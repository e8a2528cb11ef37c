"""Runs the program in processes that are forked from one that has everything loaded. See launcher/launcher.c."""

import os
import signal
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# The compilers in a run make millions of small allocations. These keep them from costing page faults and locks.
MALLOC = {"hugetlb": 1, "top_pad": 16 << 20, "trim_threshold": 256 << 20, "tcache_count": 4000, "arena_max": 1}

# For the tests' small pictures, lavapipe's LLVM would spend longer on optimising a shader than running it takes.
QUICK_COMPILER = {"GALLIVM_PERF": "nopt"}


def encode(*lists: Sequence[object]) -> bytes:
    return b"".join(os.fsencode(str(word)) + b"\0" for words in lists for word in (len(words), *words))


def read_all(descriptor: int, text: bool) -> str | bytes:
    with open(descriptor, "r" if text else "rb") as pipe:
        return pipe.read()


class Launcher:
    def __init__(self, program: Path) -> None:
        env = {**os.environ, "GLIBC_TUNABLES": ":".join(f"glibc.malloc.{key}={value}" for key, value in MALLOC.items())}
        self.process = subprocess.Popen([program, "--serve"], env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdin and self.process.stdout
        self.requests, self.answers = self.process.stdin, self.process.stdout

    def close(self) -> None:
        self.process.communicate()

    def start(self, command: list[str], cwd: Path, env: dict[str, str], outputs: Sequence[int]) -> int:
        paths = [f"/proc/{os.getpid()}/fd/{descriptor}" for descriptor in outputs]
        self.requests.write(encode([cwd], paths, command, [f"{key}={value}" for key, value in env.items()]))
        self.requests.flush()
        return int(self.answers.readline())

    def run(
        self, command: list[str], cwd: Path, env: dict[str, str], text: bool, timeout: float
    ) -> subprocess.CompletedProcess:
        """As subprocess.run does with capture_output."""
        readers, writers = zip(os.pipe(), os.pipe())
        child = self.start(command, cwd, {**QUICK_COMPILER, **env}, writers)
        for writer in writers:
            os.close(writer)
        with ThreadPoolExecutor(2) as pool:
            try:
                output, messages = pool.map(read_all, readers, (text, text), timeout=timeout)
            except BaseException:
                os.kill(child, signal.SIGKILL)
                raise
            finally:
                status = int(self.answers.readline())
        return subprocess.CompletedProcess(command, os.waitstatus_to_exitcode(status), output, messages)

"""A private X desktop for tests, and the program's window on it, driven as a user would."""

import os
import runpy
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from PIL import ImageGrab

COMMON = runpy.run_path(str(Path(__file__).resolve().parent.parent / "conftest.py"))
PATIENCE = float(os.environ.get("WAVEGRID_TEST_PATIENCE", 120))  # seconds; only a failing test waits this long


def wait_for(condition, what, explain=lambda: ""):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}\n{explain()}"
        time.sleep(0.04)
    return value


@contextmanager
def background(command, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Desktop:
    """`env` is what a program needs in its environment to show up here."""

    def __init__(self, display):
        self.display = display
        self.env = {"DISPLAY": display, "WAYLAND_DISPLAY": "", "XDG_SESSION_TYPE": "x11", "LC_ALL": "C.UTF-8"}

    def tool(self, *command, check=True):
        result = subprocess.run(
            list(map(str, command)), env={**os.environ, **self.env}, capture_output=True, text=True, check=False
        )
        assert result.returncode == 0 or not check, f"{command}: {result.stderr}"
        return result.stdout.strip()


@contextmanager
def open_desktop(size="1600x1200"):
    """Xvfb on a free display, with openbox."""
    reader, writer = os.pipe()
    server = ["Xvfb", "-displayfd", str(writer), "-screen", "0", f"{size}x24", "-nolisten", "tcp", "-noreset"]
    with background(server, pass_fds=[writer]):
        os.close(writer)
        with os.fdopen(reader) as announcement:
            number = announcement.readline().strip()
        assert number, "Xvfb did not start"
        desktop = Desktop(f":{number}")
        manager = ["openbox", "--sm-disable", "--config-file", str(Path(__file__).resolve().with_name("openbox.xml"))]
        with background(manager, env={**os.environ, **desktop.env}):
            wait_for(lambda: "0x" in desktop.tool("xprop", "-root", "_NET_SUPPORTING_WM_CHECK"), "openbox")
            yield desktop


class Window:
    """The program, running in `folder`. Places are in the window's own pixels."""

    def __init__(self, desktop, folder, args, env=None, checked=True, program=COMMON["PROGRAM"]):
        self.desktop, self.folder, self.id = desktop, folder, None
        self.log = folder / "messages.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [str(program), *map(str, args), *(COMMON["CHECKED"] if checked else [])],
                cwd=folder,
                env={**os.environ, **desktop.env, **(env or {})},
                stdout=log,
                stderr=log,
            )

    def wait(self, condition, what):
        def alive_and_true():
            assert self.process.poll() is None, f"the program ended before {what}\n{self.messages()}"
            return condition()

        return wait_for(alive_and_true, what, lambda: f"{self.id and self.title()}\n{self.messages()}")

    def find(self, title=" fps"):
        """Waits until the window has the keyboard and has shown a frame."""

        def active():
            found = self.desktop.tool("xdotool", "getactivewindow", check=False)
            owner = found and self.desktop.tool("xdotool", "getwindowpid", found, check=False)
            return owner == str(self.process.pid) and found

        self.id = self.wait(active, "the window")
        self.wait(lambda: title in self.title() or "flips" in self.title(), "the first frame")
        return self

    def messages(self):
        return self.log.read_text(errors="replace")

    def title(self):
        return self.desktop.tool("xdotool", "getwindowname", self.id)

    def wait_title(self, words, present=True):
        self.wait(lambda: (words in self.title()) == present, f"a title {'with' if present else 'without'} {words!r}")

    def wait_message(self, words, count=1):
        self.wait(lambda: self.messages().count(words) >= count, f"the message {words!r}")

    def box(self):
        lines = self.desktop.tool("xwininfo", "-id", self.id).splitlines()
        facts = dict(line.strip().split(":", 1) for line in lines if ":" in line)
        return [int(facts[k]) for k in ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")]

    def pixels(self):
        """What is on the screen, as rows of R, G, B."""
        x, y, width, height = self.box()
        grabbed = ImageGrab.grab((x, y, x + width, y + height), xdisplay=self.desktop.display)
        return np.asarray(grabbed.convert("RGB")).astype(int)

    def wait_pixels(self, condition, what):
        return self.wait(lambda: condition(shown := self.pixels()) and [shown], what)[0]

    def wait_picture(self, expected):
        self.wait_pixels(lambda shown: np.array_equal(shown, expected[..., :3]), "the expected picture")

    def xdotool(self, *args):
        self.desktop.tool("xdotool", *args)

    def key(self, *keys):
        self.xdotool("key", *keys)

    def type(self, text):
        self.xdotool("type", "--", text)

    def move(self, x, y):
        left, top, _, _ = self.box()
        self.xdotool("mousemove", left + x, top + y)

    def click(self, x, y, button=1, times=1):
        self.move(x, y)
        self.xdotool("click", "--repeat", times, "--delay", 5, button)

    def drag(self, start, end, button=1):
        self.move(*start)
        self.xdotool("mousedown", button)
        self.move(*end)
        self.xdotool("mouseup", button)

    def resize(self, width, height):
        self.xdotool("windowsize", self.id, width, height)
        self.wait(lambda: self.box()[2:] == [width, height], "the new size")

    def minimise(self):
        self.xdotool("windowminimize", self.id)
        self.wait(lambda: "Iconic" in self.desktop.tool("xprop", "-id", self.id, "WM_STATE"), "minimising")

    def restore(self):
        self.xdotool("windowactivate", "--sync", self.id)

    def save(self, key):
        """Presses a key that saves a file, and returns that file's path."""
        before = self.messages().count(": saved ")
        self.key(key)
        self.wait_message(": saved ", before + 1)
        return self.folder / self.messages().rsplit(": saved ", 1)[1].split()[0]

    def save_scene(self):
        """The saved scene's keys and values, but for those left to "auto"; of a repeated key, the last."""
        lines = self.save("ctrl+shift+s").read_text().splitlines()
        pairs = [line.split(" = ", 1) for line in lines if " = " in line and not line.startswith("#")]
        return {key: value for key, value in pairs if value != "auto"}

    def finish(self):
        """Waits for a clean exit."""
        status = self.process.wait(PATIENCE)
        assert "Vulkan validation" not in self.messages(), self.messages()
        assert status == 0, self.messages()

    def close(self):
        """Closes it as the window manager's button does. A second click discards unsaved work."""
        if self.process.poll() is None:
            self.desktop.tool("wmctrl", "-i", "-c", self.id)
            self.desktop.tool("wmctrl", "-i", "-c", self.id, check=False)
        self.finish()

    def kill(self):
        self.process.kill()
        self.process.wait()

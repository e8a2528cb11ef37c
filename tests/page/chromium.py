"""Headless Chromium, driven through the DevTools protocol on a pipe."""

import base64
import io
import json
import os
import re
import select
import subprocess
import time

import numpy as np
from PIL import Image

FLAGS = [
    "--headless", "--remote-debugging-pipe", "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic",
    "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND", "--no-proxy-server", "--disable-gpu-watchdog", "--disable-extensions",
    "--disable-accelerated-2d-canvas", "--disable-gpu-compositing", "--hide-scrollbars",
]  # fmt: skip


def decode_png(data):
    return np.array(Image.open(io.BytesIO(data)).convert("RGBA")).astype(int)


class Browser:
    """One browser with one tab. `requests` and `complaints` are those since the page was opened."""

    def __init__(self, folder, *flags):
        self.downloads = folder / "downloads"
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        command = ["chromium", *FLAGS, *flags, *as_root, f"--user-data-dir={folder / 'profile'}", "about:blank"]
        # Chromium reads descriptor 3 and writes 4.
        self.process = subprocess.Popen(["sh", "-c", 'exec nice "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", *command], bufsize=0,
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)  # fmt: skip
        self.unread, self.last_id, self.session = b"", 0, None
        self.requests, self.complaints, self.is_loaded = [], [], False
        self.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))
        target = self.send("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.send("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        for domain in "Page", "Runtime", "Network", "Log":
            self.send(f"{domain}.enable")

    def close(self):
        self.process.stdin.close()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], 300)[0], "Chromium does not answer"
            more = self.process.stdout.read(1 << 20)
            assert more, "Chromium has ended"
            self.unread += more
        line, self.unread = self.unread.split(b"\0", 1)
        message = json.loads(line)
        event, details = message.get("method"), message.get("params")
        self.is_loaded |= event == "Page.loadEventFired"
        if event == "Network.requestWillBeSent":
            self.requests.append(details["request"]["url"])
        elif event == "Runtime.exceptionThrown":
            self.complaints.append(details["exceptionDetails"])
        elif event == "Log.entryAdded" and "Performance" not in details["entry"]["text"]:
            self.complaints.append(details["entry"]["text"])
        return message

    def send(self, method, **params):
        self.last_id += 1
        session = {"sessionId": self.session} if self.session and not method.startswith("SystemInfo") else {}
        self.process.stdin.write(
            json.dumps({"id": self.last_id, "method": method, "params": params, **session}).encode() + b"\0"
        )
        while (answer := self.receive()).get("id") != self.last_id:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def run(self, body, *values):
        """Runs the body of an async function, in which `$` finds an element and `page` is the started page."""
        code = f"""(async (...values) => {{
            const $ = selector => document.querySelector(selector), page = await window.wavegrid?.catch(() => null);
            {body}
        }})(...{json.dumps(values)})"""
        answer = self.send("Runtime.evaluate", expression=code, awaitPromise=True, returnByValue=True, userGesture=True)
        assert "exceptionDetails" not in answer, answer["exceptionDetails"]
        return answer["result"].get("value")

    def wait_for(self, condition):
        self.run(
            f"""for (const end = Date.now() + 120000; !({condition});) {{
                         if (Date.now() > end) throw new Error("timed out");
                         await new Promise(resolve => setTimeout(resolve, 20));
                     }}"""
        )

    def wait_for_load(self):
        while not self.is_loaded:
            self.receive()
        self.is_loaded = False

    def navigate(self, url):
        self.is_loaded = False
        self.send("Page.navigate", url=url)
        self.wait_for_load()

    def open(self, path, fragment="#paused=0", size=(400, 300), density=1, is_phone=False):
        self.navigate("about:blank")
        self.send(
            "Emulation.setDeviceMetricsOverride",
            width=size[0],
            height=size[1],
            deviceScaleFactor=density,
            mobile=is_phone,
        )
        self.send("Emulation.setTouchEmulationEnabled", enabled=is_phone, maxTouchPoints=2)
        self.requests, self.complaints = [], []
        self.navigate(path.as_uri() + fragment)
        self.run("")

    def picture(self):
        """The finished picture, as RGBA."""
        address = self.run("return (await page.player.snapshot()).toDataURL()")
        return decode_png(base64.b64decode(address.split(",")[1]))

    def cpu_seconds(self):
        """Of all the browser's processes that are still running."""
        return sum(process["cpuTime"] for process in self.send("SystemInfo.getProcessInfo")["processInfo"])

    def screenshot(self):
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])

    def text(self, selector):
        return self.run("return $(values[0]).textContent", selector)

    def press(self, key, shift=False):
        codes = {
            "Enter": 13,
            "Tab": 9,
            " ": 32,
            "Home": 36,
            "ArrowLeft": 37,
            "ArrowUp": 38,
            "ArrowRight": 39,
            "End": 35,
        }
        details = {"key": key, "windowsVirtualKeyCode": codes.get(key, 0), "modifiers": 8 * shift}
        self.send(
            "Input.dispatchKeyEvent",
            type="keyDown",
            text={"Enter": "\r"}.get(key, key if len(key) == 1 else ""),
            **details,
        )
        self.send("Input.dispatchKeyEvent", type="keyUp", **details)

    def enter(self, selector, text):
        """Types over what a field holds, and presses Enter."""
        self.run("$(values[0]).focus(); $(values[0]).select()", selector)
        self.send("Input.insertText", text=text)
        self.press("Enter")

    def download(self, button, name):
        self.run("$(values[0]).click()", button)
        end = time.monotonic() + 120
        while not (self.downloads / name).exists():
            assert time.monotonic() < end, f"{name} was not saved"
            time.sleep(0.05)
        return self.downloads / name


def block_of(path, name):
    """The bytes of a page's scene, attachments or module."""
    return base64.b64decode(re.search(f'<script id="{name}"[^>]*>([^<]*)<', path.read_text(encoding="utf-8"))[1])

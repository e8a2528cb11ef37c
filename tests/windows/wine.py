"""A pytest plugin, for scripts/test-windows: it starts Wine, and skips the tests that are not about Windows."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from desktop import background, open_desktop, wait_for

FOLDER = Path(os.environ["WAVEGRID_BUILD"])
UNZIPPED = FOLDER / "Moje věci/wavegrid"
WINE = "/usr/lib/wine/wine64"

# Each reason, with patterns for the tests' names.
SKIPPED = {
    "needs Linux's named pipes, devices, descriptors or links": [
        "that_is_a_pipe",
        "dangling_link",
        "standard_output_by_name",
        "standard_output_may_not_be_an_input",
        "a_terminal_gets",
        "full_disk",
        "/dev/stdout",
    ],
    "needs Linux's resource limits or /proc": [
        "test_limits.py",
        "memory_does_not_grow",
        "larger_than_the_memory_allowed",
        "too_little_memory",
        "file_size_limit",
        "running_out_of_room",
        "cannot_fit",
        "cache_that_cannot_be_written",
    ],
    "needs Linux's signals": ["a_signal_leaves", "interrupted_sequence"],
    "needs a shell script for ffmpeg": ["stuck_ffmpeg", "dying_ffmpeg", "particular_encoder", "draft_with_a_name"],
    "needs a colon in a file's name": ["a_name_stays_a_name"],
    "needs Linux's PATH, home folder or TMPDIR": ["a_missing_ffmpeg", "users_folder_for_caches", "each_kind_of_case"],
    "needs Linux's locales": ["locale"],
    "needs the validation layer": ["debug_without_the_layer"],
}


def pytest_collection_modifyitems(items):
    for item in items:
        for reason, patterns in SKIPPED.items():
            if any(re.search(pattern, item.nodeid) for pattern in patterns):
                item.add_marker(pytest.mark.skip(reason))


@pytest.fixture(scope="session", autouse=True)
def wine_desktop():
    """Wine needs a display for Vulkan. Notepad keeps its desktop up, which saves most of a second a command."""
    with open_desktop() as desktop:
        os.environ.update(
            desktop.env,
            WINEPREFIX=str(FOLDER / "prefix"),
            WINELOADER=WINE,
            WINEPATH=f"Z:{FOLDER}/tools",
            GALLIVM_PERF="nopt",
            WINEDEBUG="-all",
            WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=",
        )
        subprocess.run([WINE, "wineboot"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
        with background([WINE, "notepad"]):
            # Or a test's command would start the desktop, which would then hold that test's pipes open.
            wait_for(lambda: "Notepad" in desktop.tool("wmctrl", "-l", check=False), "Wine's desktop")
            yield desktop
        subprocess.run(["/usr/lib/wine/wineserver", "--kill"], check=False)

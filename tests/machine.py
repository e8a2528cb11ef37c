"""Ways to run the program on a machine that lacks something."""

import os
import resource
from pathlib import Path

import pytest
from conftest import BUILD, SANITIZED

SWIFTSHADER = Path("/usr/lib/chromium/vk_swiftshader_icd.json")


def lavapipe_manifest() -> Path:
    manifests = Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json")
    return next(path for path in manifests if "i386" not in path.read_text())


def only_driver(manifest):
    """The environment in which the Vulkan loader sees this driver alone."""
    return {"VK_ICD_FILENAMES": str(manifest), "VK_DRIVER_FILES": str(manifest)}


def driver_within_caps():
    """Newer lavapipes keep device memory in a file, which escapes the cap on memory."""
    if SANITIZED:
        return only_driver(lavapipe_manifest())
    if not SWIFTSHADER.exists():
        pytest.skip("needs SwiftShader, which comes with Chromium")
    return only_driver(SWIFTSHADER)


# A run that gets as far as opening a device then ends with status 3.
NO_DRIVER = only_driver("/nonexistent/driver.json")


def preloading(name):
    return {
        "LD_PRELOAD": str(BUILD / f"tests/faults/lib{name}.so"),
        "ASAN_OPTIONS": f"{os.environ.get('ASAN_OPTIONS', '')}:verify_asan_link_order=0",
    }


# As on macOS, where a file that is being written needs a temporary name.
NO_NAMELESS_FILES = preloading("no_nameless_files")


def file_size_limit(size):
    """Options for the `wavegrid` fixture."""
    return {
        "preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY)),
        "env": {"MESA_SHADER_CACHE_DISABLE": "true", **preloading("uncapped_memory_files")},
    }


def capped(mebibytes, cpu_seconds, env=None):
    """Options for the `wavegrid` fixture. Processor time, unlike the clock, does not depend on other work."""
    env = dict(env or {})
    # ASan reserves terabytes of addresses, so it keeps the cap itself. It can refuse an allocation only by its size.
    if SANITIZED:
        cpu_seconds *= 10
        env["ASAN_OPTIONS"] = (
            f"{os.environ.get('ASAN_OPTIONS', '')}:allocator_may_return_null=1"
            f":max_allocation_size_mb={mebibytes // 5}:hard_rss_limit_mb={2 * mebibytes + 512}"
        )

    def limit():
        resource.setrlimit(resource.RLIMIT_CPU, (cpu_seconds, cpu_seconds))
        if not SANITIZED:
            resource.setrlimit(resource.RLIMIT_DATA, (mebibytes << 20, mebibytes << 20))

    # Each of lavapipe's threads has a stack, which counts.
    return {"preexec_fn": limit, "env": {**env, "LP_NUM_THREADS": "2"}}

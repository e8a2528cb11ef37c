"""Ways to run the program on a machine that lacks something."""

import os
import resource

from conftest import BUILD

SANITIZED = "WAVEGRID_SANITIZE:BOOL=ON" in (BUILD / "CMakeCache.txt").read_text(encoding="utf-8")


def only_driver(manifest):
    """The environment in which the Vulkan loader sees this driver alone."""
    return {"VK_ICD_FILENAMES": str(manifest), "VK_DRIVER_FILES": str(manifest)}


# A run that gets as far as opening a device then ends with status 3.
NO_DRIVER = only_driver("/nonexistent/driver.json")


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

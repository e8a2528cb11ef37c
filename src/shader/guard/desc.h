// Which checks are put into a kernel, besides those on its indices and its loops.
#pragma once

#include "shader/guard/sites.h"
#include "shader/spirv/interface.h"

typedef struct guard_desc {
    bool counts;               // count stray accesses, and mark what is written
    bool probes_loops;         // find out whether the driver ended a loop early
    bool prints;               // log the calls of printf, which are otherwise dropped
    bool logs_accesses;        // log the accesses that may race
    bool has_clock;            // shaders can read the device's clock
    guard_sites *sites;        // gets those of this kernel added
    const image_form *formats; // for each resource; NULL for a filter, whose pixels are also counted
} guard_desc;

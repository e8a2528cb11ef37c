// Finding out whether the driver ended a loop early.
#pragma once

#include "shader/guard/builder.h"

// Emits `outer_entry`.
void guard_probe_loops(guard *g);

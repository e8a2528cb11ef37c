// `wavegrid kernel` for a simulation. The session's buffers are then its resources.
#pragma once

#include "app/kernel/session.h"

// Opens and prepares the file: as a simulation, in `sim`, if the flags or its pragmas make it one, and else
// as a single kernel. It needs no device.
wg_status session_load(session *s, wg_error *error);

wg_status sim_session_run(session *s, wg_context *context, wg_error *error);

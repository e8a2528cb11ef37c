// `wavegrid kernel` for a simulation. The session's buffers are then its resources.
#pragma once

#include "app/kernel/session.h"

// Leaves `sim` NULL if the flags and the file ask for one plain run. Close the session even after a failure.
wg_status sim_session_open(session *s, wg_error *error);

// Runs the start and the steps, and fetches the resources that flags name.
wg_status sim_session_run(session *s, wg_context *context, wg_error *error);

// Whether one step of a simulation can differ from the last.
#pragma once

#include "sim/program.h"

// A note if it cannot, which is nearly always for want of a swap.
wg_status sim_note_missing_feedback(const sim_program *program, const wg_notes *notes, wg_error *error);

// Noticing that a simulation has blown up, or has left its frame.
#pragma once

#include "core/text.h"
#include "scene/box.h"
#include "sim/state.h"
#include "sim/view.h"

// A note if the steps have made some of a resource's downloaded elements NaN or infinite.
void sim_note_lost(const sim_state *state, size_t resource, const uint8_t *packed, const wg_notes *notes);

// Gives that note once, for what is shown. Call it for every picture: it looks seldom enough to cost little.
wg_status sim_watch(sim_state *state, const sim_view *view, const wg_notes *notes, wg_error *error);

// For a picture with nothing in it. It adds nothing if most of what is shown lies in the frame.
wg_status sim_explain_blank(sim_state *state, const sim_view *view, const box *frame, text *reason,
                            wg_error *error);

// Moving a resource between the device and the host, where its elements have no padding.
#pragma once

#include "sim/state.h"

// These wait for the device. `packed` holds count x element_size bytes.
wg_status sim_download(sim_state *state, size_t resource, void *packed, wg_error *error);
wg_status sim_upload(sim_state *state, size_t resource, const void *packed, wg_error *error);

// Gives every resource its start values.
wg_status sim_upload_start(sim_state *state, wg_error *error);

// These are GPU_COPY commands.
void sim_record_clear(const sim_state *state, size_t resource, gpu_commands *commands);
void sim_record_copy(const sim_state *state, size_t from, size_t to, gpu_commands *commands);

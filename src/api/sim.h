// What the program needs of simulations beyond the public functions.
#pragma once

#include "scene/scene.h"
#include "sim/load.h"
#include "sim/uniforms.h"

// The request that an object's options make. Its path is the object's kernel.
sim_request sim_request_of(const scene *scene, const object *object);

// wg_sim_create in two halves, of which the first needs no device. Destroy the simulation even after a
// failure.
wg_status sim_open(const sim_request *request, wg_sim **sim, wg_error *error);
wg_status sim_begin(wg_sim *sim, wg_context *context, wg_error *error);

// Runs further steps, and fills in the times of one as kernel_time does.
wg_status sim_time_steps(wg_sim *sim, uint32_t repeats, wg_run_result *result, wg_error *error);

const sim_program *sim_program_of(const wg_sim *sim);

static inline double sim_dt(const sim_program *program) {
    return program->dt;
}

// A note if the steps have left NaN or infinity in what wg_sim_read gave of a resource.
void sim_check_values(const wg_sim *sim, size_t index, const void *data);

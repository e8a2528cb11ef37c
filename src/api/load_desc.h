// What loading a model needs beyond its scene.
#pragma once

#include "scene/model.h"
#include "sim/recipe.h"

typedef struct load_desc {
    wg_notes notes;
    wg_notes kernel_files; // gets the path of each file that a kernel reads
    double time_limit;
    uint64_t kernel_revision; // another value makes the kernels and the data be read again
    data_reader data;         // its revision is not used
    sim_reader *read_start;   // for the files from which a simulation starts; may be NULL
    bool keeps_state;         // a simulation goes on over changes that leave its resources alike

    // In place of the scene's own parameters, unless NULL.
    const param *params;
    size_t param_count;
} load_desc;

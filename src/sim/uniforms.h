// The uniforms of all passes, in one array of bytes.
#pragma once

#include "sim/program.h"

bool uniform_is_constant(const wg_kernel *kernel, const char *name);

// Gives each pass its blocks, and fills them from the settings.
wg_status uniforms_lay_out(sim_program *program, const wg_notes *notes, wg_error *error);

// Changes a setting for all passes but those that have their own. A failure changes nothing.
wg_status uniforms_set(sim_program *program, wg_setting setting, wg_error *error);

// Whether that could change it, which takes a name that is no specialisation constant.
bool uniforms_can_set(const sim_program *program, const char *name);

// Writes the time and the like for one step into a copy of the program's uniforms.
void uniforms_drive(const sim_program *program, uint64_t step, const double pointer[4], uint8_t *uniforms);

bool sim_reads_pointer(const sim_program *program);

// A number or a vector that the passes use, and that is not filled by its name.
typedef struct sim_uniform {
    const char *name;
    size_t count;
    double values[4];
    bool is_integer;
} sim_uniform;

// False past the last.
bool sim_uniform_at(const sim_program *program, size_t index, sim_uniform *uniform);

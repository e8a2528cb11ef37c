// `wavegrid kernel --vary`: one timed run for each combination of values.
#pragma once

#include "app/kernel/session.h"

typedef struct vary_desc {
    settings *settings; // its macros and uniforms are changed meanwhile
    wg_notes files;
    // Runs a session that has been loaded.
    wg_status (*run)(void *user, session *s, wg_error *error);
    void *user;
} vary_desc;

wg_status vary_run(const vary_desc *desc, bool *passed, wg_error *error);

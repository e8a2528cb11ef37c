// The suite's cases. assets/bench/suite.json lists groups, and a case has what its group says unless it says
// otherwise:
//     measure               "frame", "command" or "sweep"
//     target                the most that the figure should be; a group may have a median_target too
//     target_device         "gpu" or "software"
//     formula, scene        the text for -e, or a scene file beside suite.json
//     flags                 separated by spaces; the case's come before the group's
//     command, runs, cold   which command to time, how often, and whether all caches are off
#pragma once

#include "app/report.h"
#include "app/settings.h"
#include "core/embedded.h"
#include "core/list.h"

typedef struct suite_case {
    const json_t *group, *own;
} suite_case;

typedef struct command_line {
    LIST(char *) words;
    pool pool;
} command_line;

typedef struct suite_plan {
    json_t *groups;
    LIST(const char *) chosen; // the names after --cases
    LIST(const char *) passed; // the user's flags, which follow each case's own
    const char *frames;        // the same, for cases that time frames
    bool changes_cases;        // so the targets do not hold
    pool pool;
} suite_plan;

// Free the plan also after a failure.
wg_status suite_plan_make(const settings *settings, suite_plan *plan, wg_error *error);
void suite_plan_free(suite_plan *plan);

// NULL if neither the case nor its group has the key.
const json_t *case_value(const suite_case *one, const char *key);
const char *case_text(const suite_case *one, const char *key);
bool case_says(const suite_case *one, const char *key, const char *value);

// Whether --cases names it or its group.
bool case_is_named(const suite_plan *plan, const suite_case *one);

// NULL if it has none.
const embedded_file *case_scene(const suite_case *one);

// Adds the case's flags, and then the user's.
void case_add_flags(const suite_plan *plan, const suite_case *one, command_line *line);

void command_line_add(command_line *line, const char *word);
void command_line_free(command_line *line);

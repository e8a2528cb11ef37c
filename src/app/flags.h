// The commands, and their flags: the program's own options around those of a scene.
#pragma once

#include "app/settings.h"

// In the order that help lists them; NULL past the last.
const option *flag_at(size_t index);

#define FOR_EACH_FLAG(each)                                                                                  \
    for (const option *(each) = flag_at(0); each; (each) = flag_at(flag_index(each) + 1))

size_t flag_index(const option *flag);

// NULL if there is none of exactly this name.
const option *flag_named(const char *name);

bool flag_applies(const option *flag, command command);

static inline bool flag_is_of_scene(const option *flag) {
    return flag->group != GROUP_COMMAND && flag->group != GROUP_GENERAL;
}

// Whether the command line has it. What a scene file says does not count.
bool flag_was_given(const settings *settings, const char *name);

typedef struct command_info {
    const char *name;
    const char *operands;
    const char *input; // what its one operand is; NULL if it has none
    const char *summary;
    const char *example;
} command_info;

extern const command_info command_table[COMMAND_COUNT];

static inline bool command_has_scene(command command) {
    return command <= COMMAND_BENCH;
}

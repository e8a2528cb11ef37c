// The one table behind flags, scene files, help, the manual page and shell completion.
#pragma once

#include "app/settings.h"

typedef struct option option;

// How one kind of value goes from text to a field of the settings, and back.
typedef struct value_type {
    // `value` lasts as long as the settings.
    wg_status (*read)(const option *option, const char *value, void *field, settings *owner, wg_error *error);
    // Adds the field's value number `index`, or returns false if it has no such value.
    bool (*write)(const option *option, const void *field, size_t index, text *out);
} value_type;

extern const value_type value_switch, value_on_off, value_toggle, value_choice, value_text, value_number,
    value_positive, value_count, value_seed, value_range, value_point, value_size, value_axes,
    value_frame_range, value_background, value_param, value_pair, value_name;

typedef enum option_group {
    GROUP_COMMAND,
    GROUP_SURFACE, // this group and the next are the keys of a scene file
    GROUP_PICTURE,
    GROUP_GENERAL,
    GROUP_COUNT
} option_group;

enum option_traits {
    OPTION_FILE = 1 << 0,       // its value is a path
    OPTION_FORMULA = 1 << 1,    // ';' and '#' are part of its value
    OPTION_SOURCE = 1 << 2,     // it gives the surface, so it excludes the others that do
    OPTION_OF_SURFACE = 1 << 3, // it means nothing once the window switches to another function
    OPTION_OF_KERNEL = 1 << 4,  // it means nothing without a kernel
    OPTION_AUTO = 1 << 5        // "auto" zeroes the field
};

struct option {
    const char *name;
    const char *argument; // what help calls the value; NULL for a switch, or to list the choices
    const char *initial;  // the default, as a value; NULL leaves the field zero
    const char *help;
    const value_type *type;
    size_t offset, size;            // of the field in `settings`
    const char *const *choices;     // by enum value, ended by NULL
    const char *(*suggest)(size_t); // names to complete, NULL past the last
    double minimum, maximum;
    option_group group;
    unsigned commands; // a bit for each command that takes it
    unsigned traits;
    char letter;
};

extern const option options[];
extern const size_t option_count;
extern const char *const option_group_titles[GROUP_COUNT];

// NULL if there is none of exactly this name.
const option *option_named(const char *name);

static inline bool option_applies(const option *option, command command) {
    return option->commands >> command & 1U;
}

static inline bool option_in_scene(const option *option) {
    return option->group == GROUP_SURFACE || option->group == GROUP_PICTURE;
}

wg_status option_read(const option *option, const char *value, settings *settings, wg_error *error);
bool option_write(const option *option, const scene *scene, size_t index, text *out);

// Back to its default.
wg_status option_reset(const option *option, settings *settings, wg_error *error);

// "N", "WxH" or "on|off"; nothing for a switch.
void option_add_argument(const option *option, text *out);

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

// ---- Values on their way from the command line or a scene file to the settings ----

typedef struct assignment {
    const option *option;
    const char *value;
    unsigned line; // 0 for a flag
} assignment;

typedef struct assignment_list {
    assignment *items; // release with free()
    size_t count, capacity;
} assignment_list;

wg_status assignment_add(assignment_list *list, assignment added, wg_error *error);

// Sets the command and its operand from the settings' argv, and lists the flags.
wg_status arguments_read(settings *settings, assignment_list *flags, wg_error *error);

// An option is a row of a table: it ties a name and a kind of value to a field of some struct.
#pragma once

#include "core/pool.h"
#include "core/text.h"

// ---- The fields that are more than one number or string ----

enum { MAX_PARAMS = 256, MAX_PAIRS = 256 };

typedef enum toggle { TOGGLE_DEFAULT, TOGGLE_ON, TOGGLE_OFF } toggle;

typedef struct optional_range {
    bool given;
    double ends[2];
} optional_range;

typedef struct optional_point {
    bool given;
    double at[3];
} optional_point;

typedef struct optional_count {
    bool given;
    uint32_t value;
} optional_count;

typedef struct picture_size {
    uint32_t width, height;
} picture_size;

typedef struct background {
    wg_background kind;
    uint32_t color; // 0xRRGGBB, with WG_BACKGROUND_COLOR
} background;

typedef struct param {
    const char *name;
    double value;
    bool has_limits;
    double minimum, maximum; // of its slider
    double step;             // of its slider; 0 for none
} param;

typedef struct param_list {
    size_t count;
    param items[MAX_PARAMS];
} param_list;

// Repeatable NAME=VALUE. A copy of the list shares its items.
typedef struct pair_list {
    size_t count;
    wg_setting *items; // `value` is NULL where the option takes a name alone
} pair_list;

// ---- Options ----

typedef struct option option;

// How one kind of value goes from text to a field, and back.
typedef struct value_type {
    // Text that the field needs is copied to `pool`.
    wg_status (*read)(const option *option, const char *value, void *field, pool *pool, wg_error *error);
    // Adds the field's value number `index`, or returns false if it has no such value.
    bool (*write)(const option *option, const void *field, size_t index, text *out);
    bool is_list; // it may have more than one value
} value_type;

extern const value_type value_switch, value_on_off, value_toggle, value_shader_on_off, value_choice,
    value_text, value_statements, value_object_name, value_number, value_positive, value_count, value_seed,
    value_range, value_point, value_size, value_axes, value_count_range, value_background, value_param,
    value_pair, value_macro, value_any_pair, value_name, value_caption, value_optional_count;

// The struct that holds the field, and the heading under which help and scene files list the option.
typedef enum option_group {
    GROUP_COMMAND, // the program's own
    GROUP_OBJECT,  // in `object`
    GROUP_SCENE,   // in `scene`
    GROUP_PICTURE, // in `scene` too
    GROUP_GENERAL, // the program's own
    GROUP_COUNT
} option_group;

enum option_traits {
    OPTION_FILE = 1 << 0,         // its value is a path
    OPTION_FORMULA = 1 << 1,      // ';' and '#' are part of its value
    OPTION_LINES = 1 << 2,        // in a file, all its lines make one value
    OPTION_SOURCE = 1 << 3,       // it says what the object is, so it excludes the others that do
    OPTION_OF_SOURCE = 1 << 4,    // it means nothing once the object becomes another function
    OPTION_OF_KERNEL = 1 << 5,    // it means nothing without a kernel
    OPTION_OF_FUNCTION = 1 << 6,  // as a default, it is meant for the built-in functions
    OPTION_AUTO = 1 << 7,         // "auto" zeroes the field
    OPTION_SPARSE = 1 << 8,       // it is saved only when it differs from its default
    OPTION_VERSION_2 = 1 << 9,    // version 1 of scene files did not have it; it is sparse too
    OPTION_OWN_IF_AUTO = 1 << 10, // "auto" leaves it to a built-in function's own scene
    OPTION_IN_SECTIONS = 1 << 11  // it belongs to the scene, but may stand beside the object that needs it
};

struct option {
    const char *name;
    const char *argument; // what help calls the value; NULL for a switch, or to list the choices
    const char *initial;  // the default, as a value; NULL leaves the field zero
    const char *help;
    const value_type *type;
    size_t offset, size;            // of the field
    const char *const *choices;     // by enum value, ended by NULL
    const char *(*suggest)(size_t); // names to complete, NULL past the last
    double minimum, maximum;
    option_group group;
    unsigned traits;
    unsigned commands; // in the program's own table, a bit for each command that takes it
    char letter;
};

// For writing rows.
#define OPTION_FIELD(holder, member, kind)                                                                   \
    .offset = offsetof(holder, member), .size = sizeof(((holder *)NULL)->member), .type = &value_##kind
#define CHOICES(...) .choices = ((const char *const[]){__VA_ARGS__, NULL})
#define BETWEEN(low, high) .minimum = (low), .maximum = (high)

// `holder` is the struct that the option's group names.
wg_status option_read(const option *option, const char *value, void *holder, pool *pool, wg_error *error);
bool option_write(const option *option, const void *holder, size_t index, text *out);

// Back to its default.
wg_status option_reset(const option *option, void *holder, pool *pool, wg_error *error);

// "N", "WxH" or "on|off"; nothing for a switch.
void option_add_argument(const option *option, text *out);

// Builds the settings in layers: the defaults, the built-in function's scene, the scene file, the flags.
#include "app/scene_file.h"

#include "core/file.h"
#include "core/names.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FUNCTIONS = 256, MORPHING_FUNCTIONS = 5 };

struct kept_string {
    struct kept_string *next;
    char bytes[];
};

const char *settings_keep(settings *settings, const char *string) {
    const size_t size = strlen(string) + 1;
    struct kept_string *kept = malloc(sizeof *kept + size);
    if (!kept)
        return NULL;
    memcpy(kept->bytes, string, size);
    kept->next = settings->strings;
    settings->strings = kept;
    return kept->bytes;
}

void settings_destroy(settings *settings) {
    while (settings && settings->strings) {
        struct kept_string *next = settings->strings->next;
        free(settings->strings);
        settings->strings = next;
    }
    free(settings);
}

static wg_status cite(const settings *settings, const assignment *given, wg_status status, wg_error *error) {
    if (status != WG_OK && given->line)
        error_prefix(error, "%s:%u: %s: ", settings->input, given->line, given->option->name);
    else if (status != WG_OK)
        error_prefix(error, "--%s: ", given->option->name);
    return status;
}

// The file's line for the line of the formula that a message names; 0 if it names none.
static unsigned long formula_line(const settings *settings, const char *message) {
    const char *named = strstr(message, " (line ");
    if (!named || named > message + strcspn(message, "\n") || !settings->formula_lines)
        return 0;
    const char *next = settings->formula_lines;
    for (unsigned long line = strtoul(named + strlen(" (line "), NULL, 10); line > 1 && *next; line--)
        next = strchr(next, ' ') + 1;
    return strtoul(next, NULL, 10);
}

void settings_cite(const settings *settings, const char *key, const char *value, wg_error *error) {
    const ptrdiff_t index = option_named(key) - options;
    if (!error || !value || value != settings->given[index].value || !settings->given[index].line)
        return;
    const unsigned long line = strcmp(key, "formula") == 0 ? formula_line(settings, error->message) : 0;
    error_prefix(error, "%s:%lu: ", settings->input, line ? line : settings->given[index].line);
}

static wg_status apply(settings *settings, const assignment *given, wg_error *error) {
    TRY(cite(settings, given, option_read(given->option, given->value, settings, error), error));
    settings->given[given->option - options].value = given->value;
    settings->given[given->option - options].line = given->line;
    return WG_OK;
}

// ---- Built-in functions ----

static wg_status find_function(const char *typed, size_t *index, wg_error *error) {
    const char *names[MAX_FUNCTIONS];
    size_t count = 0;
    for (; count < MAX_FUNCTIONS && wg_function_name(count); count++)
        names[count] = wg_function_name(count);
    return names_find("function", typed, names, count, index, error);
}

// Sets what a function's scene asks for or, with `undo`, takes it back. What the user chose stands.
static wg_status use_function_scene(settings *settings, const char *name, bool undo, wg_error *error) {
    const char *source = wg_function_scene(name);
    assignment_list keys = {0};
    wg_status status = source ? scene_parse(source, name, settings, &keys, error) : WG_OK;
    for (size_t k = 0; status == WG_OK && k < keys.count; k++) {
        const option *option = keys.items[k].option;
        if ((option->traits & OPTION_SOURCE) || settings->given[option - options].value)
            continue;
        status = undo ? option_reset(option, settings, error)
                      : option_read(option, keys.items[k].value, settings, error);
    }
    free(keys.items);
    return status;
}

wg_status settings_select_function(settings *settings, const char *name, wg_error *error) {
    size_t index = 0;
    TRY(find_function(name, &index, error));
    if (settings->scene.function)
        TRY(use_function_scene(settings, settings->scene.function, true, error));
    for (const option *option = options; option < options + option_count; option++) {
        if (option->traits & OPTION_OF_SURFACE) {
            settings->given[option - options].value = NULL;
            TRY(option_reset(option, settings, error));
        }
    }
    settings->scene.function = wg_function_name(index);
    if (index >= MORPHING_FUNCTIONS)
        settings->scene.morph = WG_MORPH_OFF;
    return use_function_scene(settings, settings->scene.function, false, error);
}

// ---- The layers ----

// The function, formula or kernel that a layer gives; NULL if it gives none.
static wg_status find_source(const settings *settings, const assignment_list *layer,
                             const assignment **source, wg_error *error) {
    *source = NULL;
    for (size_t k = 0; k < layer->count; k++) {
        const assignment *given = &layer->items[k];
        if (!(given->option->traits & OPTION_SOURCE))
            continue;
        if (*source && (*source)->option != given->option)
            return cite(
                settings, given,
                fail_input(error, "'%s' gives the surface too: keep one of the two", (*source)->option->name),
                error);
        *source = given;
    }
    return WG_OK;
}

static wg_status apply_source(settings *settings, const assignment *source, wg_error *error) {
    if (!source)
        return settings_select_function(settings, "wave", error);
    if (source->option != option_named("function"))
        return apply(settings, source, error);
    return cite(settings, source, settings_select_function(settings, source->value, error), error);
}

// Whether a key of the scene file belongs to a surface that a flag has replaced.
static bool is_left_behind(const settings *settings, const option *key) {
    if (key->traits & OPTION_OF_KERNEL)
        return !settings->scene.kernel;
    return key == option_named("morph") && !settings->scene.function;
}

static wg_status apply_layer(settings *settings, const assignment_list *layer, bool replaced,
                             wg_error *error) {
    for (size_t k = 0; k < layer->count; k++) {
        const assignment *given = &layer->items[k];
        if ((given->option->traits & OPTION_SOURCE) || (replaced && is_left_behind(settings, given->option)))
            continue;
        if ((given->option->traits & OPTION_OF_KERNEL) && command_has_scene(settings->command) &&
            !settings->scene.kernel)
            return cite(settings, given, fail_input(error, "it is for a kernel; a formula takes 'param'"),
                        error);
        TRY(apply(settings, given, error));
    }
    return WG_OK;
}

static wg_status apply_layers(settings *settings, const assignment_list *keys, const assignment_list *flags,
                              wg_error *error) {
    const assignment *in_file = NULL;
    const assignment *in_flags = NULL;
    TRY(find_source(settings, keys, &in_file, error));
    TRY(find_source(settings, flags, &in_flags, error));
    if (in_flags || command_has_scene(settings->command))
        TRY(apply_source(settings, in_flags ? in_flags : in_file, error));
    TRY(apply_layer(settings, keys, in_flags != NULL, error));
    return apply_layer(settings, flags, false, error);
}

static wg_status apply_scene_and_flags(settings *settings, const char *source, const assignment_list *flags,
                                       wg_error *error) {
    assignment_list keys = {0};
    wg_status status = source ? scene_parse(source, settings->input, settings, &keys, error) : WG_OK;
    if (status == WG_OK)
        status = apply_layers(settings, &keys, flags, error);
    free(keys.items);
    return status;
}

// ---- The command line ----

static wg_status fail_not_for_command(const option *option, command asked, wg_error *error) {
    text takers = {0};
    for (command other = 0; other < COMMAND_COUNT; other++)
        if (option_applies(option, other))
            text_printf(&takers, "%s%s", takers.length ? ", " : "", command_table[other].name);
    error_set(error, WG_BAD_INPUT, "--%s does not apply to '%s'. It is for: %s.", option->name,
              command_table[asked].name, text_string(&takers));
    text_free(&takers);
    return WG_BAD_INPUT;
}

static wg_status check_command_line(const settings *settings, const assignment_list *flags, wg_error *error) {
    for (size_t k = 0; k < flags->count; k++)
        if (!option_applies(flags->items[k].option, settings->command))
            return fail_not_for_command(flags->items[k].option, settings->command, error);
    const command_info *command = &command_table[settings->command];
    if (command->input && !command_has_scene(settings->command) && !settings->input)
        return fail_input(error, "the %s is missing: wavegrid %s %s", command->input, command->name,
                          command->operands);
    return WG_OK;
}

static wg_status apply_command_line(settings *settings, const assignment_list *flags, wg_error *error) {
    for (size_t k = 0; k < flags->count; k++)
        if (flags->items[k].option->group == GROUP_GENERAL)
            TRY(apply(settings, &flags->items[k], error));
    if (settings->help || settings->version || settings->generate)
        return WG_OK;
    TRY(check_command_line(settings, flags, error));
    text source = {0};
    wg_status status = WG_OK;
    if (command_has_scene(settings->command) && settings->input)
        status = file_read_text(settings->input, "scene file", SCENE_MAX_BYTES, &source, error);
    if (status == WG_OK)
        status = apply_scene_and_flags(settings, source.data, flags, error);
    text_free(&source);
    return status;
}

static wg_status create_defaults(settings **created, wg_error *error) {
    *created = calloc(1, sizeof **created);
    if (!*created)
        return fail_memory(error);
    for (const option *option = options; option < options + option_count; option++)
        TRY(option_reset(option, *created, error));
    (*created)->tolerance = -1;
    return WG_OK;
}

static wg_status keep_if_ok(settings **loaded, wg_status status) {
    if (status != WG_OK) {
        settings_destroy(*loaded);
        *loaded = NULL;
    }
    return status;
}

wg_status settings_load(int argc, char **argv, settings **loaded, wg_error *error) {
    assignment_list flags = {0};
    wg_status status = create_defaults(loaded, error);
    if (status == WG_OK) {
        (*loaded)->argc = argc;
        (*loaded)->argv = argv;
        status = arguments_read(*loaded, &flags, error);
    }
    if (status == WG_OK)
        status = apply_command_line(*loaded, &flags, error);
    free(flags.items);
    return keep_if_ok(loaded, status);
}

wg_status settings_from_scene(const char *source, const char *path, settings **loaded, wg_error *error) {
    wg_status status = create_defaults(loaded, error);
    if (status == WG_OK) {
        (*loaded)->input = path;
        status = apply_scene_and_flags(*loaded, source, &(assignment_list){0}, error);
    }
    return keep_if_ok(loaded, status);
}

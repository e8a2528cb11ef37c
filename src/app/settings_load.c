#include "app/settings_load.h"

#include "app/arguments.h"
#include "app/commands.h"
#include "app/flags.h"
#include "app/ignored_flags.h"
#include "app/output/frame_plan.h"
#include "core/file.h"
#include "scene/edit.h"
#include "scene/load.h"

#include <stdlib.h>

void settings_destroy(settings *settings) {
    if (settings)
        pool_free(&settings->pool);
    free(settings);
}

// ---- From flags to objects ----

// Where the flags of a scene go. -e, -f and --kernel all name one object, and each --add starts another.
typedef struct grouping {
    assignment_list list;
    size_t current, main; // sections; 0 before there is one
    const wg_notes *notes;
} grouping;

static const assignment *find_in_section(const assignment_list *list, const option *option, size_t section) {
    FOR_EACH_ASSIGNMENT (item, list)
        if (item->option == option && item->section == section)
            return item;
    return NULL;
}

static void note_repeat(const settings *settings, const grouping *groups, const option *flag) {
    if (!find_in_section(&groups->list, flag, groups->current))
        return;
    if (flag->traits & OPTION_SOURCE)
        note(groups->notes, "only the last --%s counts.%s", flag->name,
             command_has_scene(settings->command)
                 ? " For several objects, write --add in front of each further one."
                 : "");
    else if (flag == scene_option("entry"))
        note(groups->notes, "only the last --entry counts. %s",
             command_has_scene(settings->command)
                 ? "For several objects, write --add FILE --entry NAME for each."
                 : "To run several in turn, write them as passes: --step 'A; B'.");
}

// Passes add to those of the same flag before them, and together they replace a scene file's.
static wg_status append_passes(settings *settings, const grouping *groups, assignment *flag,
                               wg_error *error) {
    const unsigned of_passes = OPTION_LINES | OPTION_OF_KERNEL;
    const char *earlier = NULL;
    FOR_EACH_ASSIGNMENT (item, &groups->list)
        earlier = item->option == flag->option && item->section == flag->section ? item->value : earlier;
    if (!earlier || (flag->option->traits & of_passes) != of_passes)
        return WG_OK;
    text all = {0};
    text_printf(&all, "%s\n%s", earlier, flag->value);
    flag->value = all.failed ? NULL : pool_keep(&settings->pool, all.data);
    text_free(&all);
    return flag->value ? WG_OK : fail_memory(error);
}

static wg_status group_flag(settings *settings, grouping *groups, assignment flag, wg_error *error) {
    if (flag.option == flag_named("add")) {
        flag.option = scene_source_for(flag.value);
        groups->current = groups->list.sections + 1;
    } else if (flag.option->traits & OPTION_SOURCE) {
        groups->current = groups->main = groups->main ? groups->main : groups->list.sections + 1;
    }
    note_repeat(settings, groups, flag.option);
    flag.section = groups->current;
    TRY(append_passes(settings, groups, &flag, error));
    return assignment_add(&groups->list, flag, error);
}

static bool is_command_option(const char *key) {
    return flag_named(key) != NULL;
}

static wg_status load_scene(settings *settings, const grouping *groups, wg_error *error) {
    text source = {0};
    wg_status status = WG_OK;
    if (settings->input)
        status = file_read_text(settings->input, "scene file", SCENE_MAX_BYTES, &source, error);
    if (status == WG_OK && settings->input && source.data[strspn(source.data, " \t\n")] == '\0')
        note(groups->notes, "the scene file '%s' is empty", settings->input);
    const scene_layers layers = {
        .file = {source.data, settings->input, .is_command_option = is_command_option},
        .overrides = &groups->list,
        .replaces_objects = groups->main > 0,
        .notes = groups->notes};
    if (status == WG_OK)
        status = scene_load(&settings->scene, &layers, error);
    text_free(&source);
    if (status != WG_OK || !settings->object)
        return status;
    status = scene_find_object(&settings->scene, settings->object, &settings->scene.only, error);
    settings->scene.only++;
    return assignment_cite(&groups->list, &(assignment){.option = flag_named("object")}, status, error);
}

// A command without a scene borrows a few of an object's options for its kernel.
static wg_status read_kernel_flags(settings *settings, const assignment_list *list, wg_error *error) {
    FOR_EACH_ASSIGNMENT (item, list) {
        void *holder =
            item->option->group == GROUP_OBJECT ? (void *)&settings->scene.defaults : &settings->scene;
        const wg_status status = option_read(item->option, item->value, holder, &settings->pool, error);
        TRY(assignment_cite(list, item, status, error));
    }
    return WG_OK;
}

static wg_status apply_scene_flags(settings *settings, const assignment_list *flags, wg_error *error) {
    const wg_notes notes = app_notes(settings);
    grouping groups = {.notes = &notes};
    wg_status status = WG_OK;
    FOR_EACH_ASSIGNMENT (flag, flags)
        if (status == WG_OK && (flag_is_of_scene(flag->option) || flag->option == flag_named("add")))
            status = group_flag(settings, &groups, *flag, error);
    if (status == WG_OK)
        status = command_has_scene(settings->command) ? load_scene(settings, &groups, error)
                                                      : read_kernel_flags(settings, &groups.list, error);
    assignments_free(&groups.list);
    if (status == WG_OK && command_has_scene(settings->command))
        note_ignored_flags(settings, &notes);
    return status;
}

// ---- The program's own flags ----

static wg_status fail_not_for_command(const option *flag, command asked, wg_error *error) {
    text takers = {0};
    for (command other = 0; other < COMMAND_COUNT; other++)
        if (flag_applies(flag, other))
            text_printf(&takers, "%s%s", takers.length ? ", " : "", command_table[other].name);
    error_set(error, WG_BAD_INPUT, "--%s does not apply to '%s'. It is for: %s.", flag->name,
              command_table[asked].name, text_string(&takers));
    text_free(&takers);
    return WG_BAD_INPUT;
}

static wg_status check_command_line(settings *settings, const assignment_list *flags, wg_error *error) {
    FOR_EACH_ASSIGNMENT (flag, flags) {
        if (!flag_applies(flag->option, settings->command))
            return fail_not_for_command(flag->option, settings->command, error);
        settings->given[flag_index(flag->option)] = true;
    }
    const command_info *command = &command_table[settings->command];
    if (command->input && !command_has_scene(settings->command) && !settings->input)
        return fail_input(error, "the %s is missing: wavegrid %s %s", command->input, command->name,
                          command->operands);
    return WG_OK;
}

static wg_status apply_group(settings *settings, const assignment_list *flags, option_group group,
                             wg_error *error) {
    FOR_EACH_ASSIGNMENT (flag, flags)
        if (flag->option->group == group)
            TRY(assignment_cite(flags, flag,
                                option_read(flag->option, flag->value, settings, &settings->pool, error),
                                error));
    return WG_OK;
}

// `plot` is one of three other commands, by its output, with other defaults.
static wg_status become_plot(settings *settings, const assignment_list *flags, wg_error *error) {
    const char *output = settings->output;
    settings->is_plot = true;
    settings->command = !output ? COMMAND_VIEW : frame_plan_takes(output) ? COMMAND_RENDER : COMMAND_EXPORT;
    FOR_EACH_ASSIGNMENT (flag, flags)
        if (!flag_applies(flag->option, settings->command))
            return fail_input(error, "--%s does not apply when plot %s", flag->option->name,
                              !output                               ? "opens a window, as it does without -o"
                              : settings->command == COMMAND_RENDER ? "writes pictures"
                                                                    : "writes this kind of file");
    return scene_set(&settings->scene, WG_ALL_OBJECTS, scene_option("defaults"), "plot", error);
}

static wg_status apply_command_line(settings *settings, assignment_list *flags, wg_error *error) {
    TRY(scene_init(&settings->scene, &settings->pool, error));
    TRY(arguments_read(settings, flags, error));
    TRY(apply_group(settings, flags, GROUP_GENERAL, error));
    if (settings->help || settings->version || settings->generate)
        return WG_OK;
    TRY(check_command_line(settings, flags, error));
    TRY(apply_group(settings, flags, GROUP_COMMAND, error));
    if (settings->command == COMMAND_PLOT)
        TRY(become_plot(settings, flags, error));
    return apply_scene_flags(settings, flags, error);
}

wg_status settings_load(int argc, char **argv, settings **loaded, wg_error *error) {
    settings *made = *loaded = calloc(1, sizeof *made);
    if (!made)
        return fail_memory(error);
    made->argc = argc;
    made->argv = argv;
    made->tolerance = -1;
    assignment_list flags = {0};
    const wg_status status = apply_command_line(made, &flags, error);
    assignments_free(&flags);
    if (status != WG_OK) {
        settings_destroy(made);
        *loaded = NULL;
    }
    return status;
}

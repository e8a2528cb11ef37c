#include "app/cli/suite/cases.h"

#include "app/arguments.h"
#include "app/flags.h"
#include "core/names.h"
#include "core/strings.h"
#include "os/path.h"

extern const embedded_file suite_files[];

static const embedded_file *find_file(const char *name) {
    for (const embedded_file *file = suite_files; name && file->path; file++)
        if (strcmp(path_name(file->path), name) == 0)
            return file;
    return NULL;
}

static const char *name_of(const json_t *item) {
    return json_string_value(json_object_get(item, "name"));
}

// ---- The plan ----

static wg_status choose_cases(suite_plan *plan, const char *typed, wg_error *error) {
    LIST(const char *) names = {0};
    for (size_t g = 0; g < json_array_size(plan->groups); g++) {
        const json_t *group = json_array_get(plan->groups, g);
        const json_t *cases = json_object_get(group, "cases");
        LIST_ADD(names, name_of(group));
        for (size_t k = 0; k < json_array_size(cases); k++)
            LIST_ADD(names, name_of(json_array_get(cases, k)));
    }
    char *copy = string_copy(typed);
    wg_status status = copy && !names.failed ? WG_OK : fail_memory(error);
    for (char *rest = copy; rest && names.items && status == WG_OK;) {
        size_t index = 0;
        status = names_find("case", string_split(&rest, ','), names.items, names.count, &index, error);
        if (status == WG_OK)
            LIST_ADD(plan->chosen, names.items[index]);
    }
    free(copy);
    free(names.items);
    return status;
}

static wg_status pass_flag(suite_plan *plan, const assignment *flag, wg_error *error) {
    const option *option = flag->option;
    const bool is_frames = option == flag_named("frames");
    if (option == flag_named("suite") || option == flag_named("cases") || option == flag_named("output") ||
        option == flag_named("json") || option == flag_named("quiet"))
        return WG_OK;
    if (option->traits & OPTION_SOURCE || (option->group == GROUP_COMMAND && !is_frames))
        return fail_input(error, "--%s does not apply to --suite, which has its own scenes", option->name);
    text word = {0};
    text_printf(&word, "--%s%s%s", option->name, option->type == &value_switch ? "" : "=", flag->value);
    const char *kept = word.failed ? NULL : pool_keep(&plan->pool, word.data);
    text_free(&word);
    if (is_frames)
        plan->frames = kept;
    else
        LIST_ADD(plan->passed, kept);
    plan->changes_cases |= flag_is_of_scene(option);
    return kept ? WG_OK : fail_memory(error);
}

static wg_status pass_flags(suite_plan *plan, const settings *loaded, wg_error *error) {
    settings again = {.argc = loaded->argc, .argv = loaded->argv};
    assignment_list flags = {0};
    wg_status status = arguments_read(&again, &flags, error);
    FOR_EACH_ASSIGNMENT (flag, &flags)
        if (status == WG_OK)
            status = pass_flag(plan, flag, error);
    assignments_free(&flags);
    return status;
}

wg_status suite_plan_make(const settings *settings, suite_plan *plan, wg_error *error) {
    *plan = (suite_plan){.groups = json_loads(find_file("suite.json")->data, 0, NULL)};
    if (!plan->groups)
        return fail_memory(error);
    if (settings->input)
        return fail_input(error, "unexpected '%.200s': --suite has its own scenes, which --cases picks from",
                          settings->input);
    if (settings->cases)
        TRY(choose_cases(plan, settings->cases, error));
    TRY(pass_flags(plan, settings, error));
    return plan->chosen.failed || plan->passed.failed ? fail_memory(error) : WG_OK;
}

void suite_plan_free(suite_plan *plan) {
    json_decref(plan->groups);
    free(plan->chosen.items);
    free(plan->passed.items);
    pool_free(&plan->pool);
}

// ---- One case ----

const json_t *case_value(const suite_case *one, const char *key) {
    const json_t *own = json_object_get(one->own, key);
    return own ? own : json_object_get(one->group, key);
}

const char *case_text(const suite_case *one, const char *key) {
    return json_string_value(case_value(one, key));
}

bool case_says(const suite_case *one, const char *key, const char *value) {
    return case_text(one, key) && strcmp(case_text(one, key), value) == 0;
}

bool case_is_named(const suite_plan *plan, const suite_case *one) {
    for (size_t k = 0; k < plan->chosen.count; k++)
        if (plan->chosen.items[k] == name_of(one->own) || plan->chosen.items[k] == name_of(one->group))
            return true;
    return false;
}

const embedded_file *case_scene(const suite_case *one) {
    return find_file(case_text(one, "scene"));
}

static void add_part(command_line *line, const char *start, size_t length) {
    char *word = pool_allocate(&line->pool, length + 1);
    line->words.failed |= !word;
    if (word)
        LIST_ADD(line->words, memcpy(word, start, length));
}

void command_line_add(command_line *line, const char *word) {
    add_part(line, word, strlen(word));
}

static void add_words(command_line *line, const json_t *holder) {
    for (const char *rest = json_string_value(json_object_get(holder, "flags")); rest && *rest;) {
        const size_t length = strcspn(rest, " ");
        add_part(line, rest, length);
        rest += length + strspn(rest + length, " ");
    }
}

void case_add_flags(const suite_plan *plan, const suite_case *one, command_line *line) {
    if (case_text(one, "formula")) {
        command_line_add(line, "-e");
        command_line_add(line, case_text(one, "formula"));
    }
    add_words(line, one->own);
    add_words(line, one->group);
    for (size_t k = 0; k < plan->passed.count; k++)
        command_line_add(line, plan->passed.items[k]);
    if (plan->frames && !case_says(one, "measure", "command"))
        command_line_add(line, plan->frames);
}

void command_line_free(command_line *line) {
    free(line->words.items);
    pool_free(&line->pool);
}

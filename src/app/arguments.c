#include "app/arguments.h"

#include "app/flags.h"
#include "core/file.h"
#include "core/names.h"
#include "os/files.h"
#include "scene/edit.h"

#include <string.h>

// The option that "--name", "--name=value", "-x" or "-xvalue" means. `attached` is that value, or NULL.
static const option *match_flag(const char *word, const char **attached) {
    const bool is_long = word[1] == '-';
    const size_t length = is_long ? strcspn(word, "=") : 2;
    *attached = word[length] ? word + length + (word[length] == '=') : NULL;
    FOR_EACH_FLAG (option) {
        if (is_long ? strlen(option->name) == length - 2 && strncmp(option->name, word + 2, length - 2) == 0
                    : option->letter == word[1])
            return option;
    }
    return NULL;
}

static wg_status fail_unknown_flag(const char *word, wg_error *error) {
    char typed[128] = "";
    const size_t length = strcspn(word, "=");
    memcpy(typed, word, length < sizeof typed ? length : sizeof typed - 1);
    const char *names[MAX_FLAGS];
    size_t count = 0;
    FOR_EACH_FLAG (flag)
        names[count++] = flag->name;
    const char *nearest = names_nearest(typed, names, count);
    if (nearest)
        return fail_input(error, "unknown flag '%s'. Did you mean '--%s'?", typed, nearest);
    return fail_input(error, "unknown flag '%s'. 'wavegrid --help' lists the flags.", typed);
}

// A value may start with '-', as -pi:pi does, but a flag in its place means that it was forgotten.
static bool is_long_flag(const char *word) {
    const char *attached = NULL;
    return strncmp(word, "--", 2) == 0 && match_flag(word, &attached);
}

static wg_status fail_no_value(const option *option, wg_error *error) {
    text argument = {0};
    option_add_argument(option, &argument);
    error_set(error, WG_BAD_INPUT, "--%s needs a value: %s", option->name, text_string(&argument));
    text_free(&argument);
    return WG_BAD_INPUT;
}

static wg_status read_flag(const settings *settings, int *next, assignment_list *flags, wg_error *error) {
    const char *word = settings->argv[(*next)++];
    const char *value = NULL;
    const option *option = match_flag(word, &value);
    // "-resolution" is a long flag short of a hyphen, not -r with the value "esolution".
    if (!option || flag_named(word + 1))
        return fail_unknown_flag(word, error);
    if (option->type == &value_switch) {
        if (value)
            return fail_input(error, "--%s takes no value", option->name);
        value = "";
    } else if (!value) {
        if (*next == settings->argc || is_long_flag(settings->argv[*next]))
            return fail_no_value(option, error);
        value = settings->argv[(*next)++];
    }
    return assignment_add(flags, (assignment){.option = option, .value = value}, error);
}

// The first operand names the command, unless it can only be the window's scene file.
static wg_status read_first_operand(settings *settings, const char *word, wg_error *error) {
    const char *names[COMMAND_COUNT];
    for (size_t k = 0; k < COMMAND_COUNT; k++)
        names[k] = command_table[k].name;
    size_t index = 0;
    settings->command_named = names_find("command", word, names, COMMAND_COUNT, &index, error) == WG_OK;
    settings->command = (command)index;
    if (settings->command_named)
        return WG_OK;
    settings->input = word;
    if (file_exists(word))
        return WG_OK;
    if (strpbrk(word, "=^*("))
        return fail_input(error, "'%.200s' is not a command or a file. A formula goes after -e.", word);
    return strpbrk(word, "./") ? WG_OK : WG_BAD_INPUT;
}

static wg_status read_operand(settings *settings, const char *word, wg_error *error) {
    const command_info *command = &command_table[settings->command];
    if (!settings->command_named && !settings->input) {
        if (strcmp(word, "help") != 0)
            return read_first_operand(settings, word, error);
        settings->help = true;
    } else if (!command->input) {
        return fail_input(error, "unexpected '%.200s': %s takes no file", word, command->name);
    } else if (settings->input) {
        return fail_input(error,
                          "unexpected '%.200s': %s takes one %s, and has '%.200s'. A value with spaces "
                          "needs quotes.",
                          word, command->name, command->input, settings->input);
    } else {
        settings->input = word;
    }
    return WG_OK;
}

// So that -x^2 and -exp(x) can be plotted, a short flag there takes only digits or -o's file without a space.
static bool is_negative_formula(const settings *settings, const char *word) {
    const char *attached = NULL;
    if (settings->command != COMMAND_PLOT || word[1] == '-' || word[1] == 'o' || flag_named(word + 1))
        return false;
    return !match_flag(word, &attached) || (attached && attached[strspn(attached, "0123456789.")]);
}

static bool is_scene_file(const char *word) {
    return path_has_extension(word, ".ini") ||
           (scene_source_for(word) == scene_option("formula") && strchr(word, '.') && file_exists(word));
}

// Each operand of `plot` is an object, as if --add stood before it.
static wg_status place_operand(settings *settings, const char *word, assignment_list *flags,
                               wg_error *error) {
    if (settings->command == COMMAND_PLOT && !is_scene_file(word))
        return assignment_add(flags, (assignment){.option = flag_named("add"), .value = word}, error);
    return read_operand(settings, word, error);
}

wg_status arguments_read(settings *settings, assignment_list *flags, wg_error *error) {
    bool flags_ended = false;
    for (int next = 1; next < settings->argc;) {
        const char *word = settings->argv[next];
        if (flags_ended || word[0] != '-' || word[1] == '\0' || is_negative_formula(settings, word)) {
            TRY(place_operand(settings, word, flags, error));
            next++;
        } else if (strcmp(word, "--") == 0) {
            flags_ended = true;
            next++;
        } else {
            TRY(read_flag(settings, &next, flags, error));
        }
    }
    return WG_OK;
}

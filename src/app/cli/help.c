#include "app/cli/help.h"

#include <string.h>

enum { MEANING_COLUMN = 32, LINE_WIDTH = 100 };

const char *const help_exit_statuses[4] = {
    "The command succeeded",
    "A check did not pass",
    "A flag, formula, scene, kernel or image is bad, or exceeds a limit",
    "A driver, the display, memory or ffmpeg is missing, the device was lost, or a write failed",
};

void help_add_flag(const option *option, text *out) {
    if (option->letter)
        text_printf(out, "-%c, ", option->letter);
    text_printf(out, "--%s%s", option->name, option->type == &value_switch ? "" : " ");
    option_add_argument(option, out);
}

static bool group_implies(option_group group, command taker) {
    return group == GROUP_GENERAL || (group != GROUP_COMMAND && command_has_scene(taker));
}

void help_add_meaning(const option *option, command topic, text *out) {
    text_add(out, option->help);
    if (option->initial)
        text_printf(out, " (default: %s)", option->initial);
    bool is_implied = true;
    for (command taker = 0; taker < COMMAND_COUNT; taker++)
        is_implied &= flag_applies(option, taker) == group_implies(option->group, taker);
    if (topic != COMMAND_COUNT || is_implied)
        return;
    const char *separator = " [";
    for (command taker = 0; taker < COMMAND_COUNT; taker++) {
        if (flag_applies(option, taker)) {
            text_printf(out, "%s%s", separator, command_table[taker].name);
            separator = ", ";
        }
    }
    text_add(out, "]");
}

// The term, and beside it the meaning, wrapped between words.
static void add_row(const char *term, const char *meaning, text *out) {
    text_printf(out, "  %s", term);
    size_t column = 2 + strlen(term);
    if (column + 2 > MEANING_COLUMN)
        column = LINE_WIDTH;
    while (*meaning) {
        const size_t length = strcspn(meaning, " ");
        if (column + 1 + length > LINE_WIDTH) {
            text_add(out, "\n");
            column = 0;
        }
        const size_t gap = column < MEANING_COLUMN ? MEANING_COLUMN - column : 1;
        text_printf(out, "%*s%.*s", (int)gap, "", (int)length, meaning);
        column += gap + length;
        meaning += length + strspn(meaning + length, " ");
    }
    text_add(out, "\n");
}

static void add_option(const option *option, command topic, text *out) {
    text flag = {0};
    text meaning = {0};
    help_add_flag(option, &flag);
    help_add_meaning(option, topic, &meaning);
    add_row(text_string(&flag), text_string(&meaning), out);
    out->failed |= flag.failed || meaning.failed;
    text_free(&flag);
    text_free(&meaning);
}

static void add_options(command topic, text *out) {
    option_group shown = GROUP_COUNT;
    FOR_EACH_FLAG (option) {
        if (topic != COMMAND_COUNT && !flag_applies(option, topic))
            continue;
        // A command without a scene borrows a few of an object's options for its kernel.
        const bool is_borrowed =
            topic != COMMAND_COUNT && !command_has_scene(topic) && flag_is_of_scene(option);
        const option_group group = is_borrowed ? GROUP_COMMAND : option->group;
        if (group != shown)
            text_printf(out, "\n%s:\n", option_group_titles[group]);
        shown = group;
        add_option(option, topic, out);
    }
}

static void add_overview(text *out) {
    text_add(out, "Usage: wavegrid [COMMAND] [FILE] [OPTIONS]\n\n"
                  "Formulas in motion, computed on the GPU.\n\nCommands:\n");
    for (const command_info *command = command_table; command < command_table + COMMAND_COUNT; command++)
        text_printf(out, "  %-8s %-21s%s\n", command->name, command->operands, command->summary);
    text_add(out, "\n'wavegrid COMMAND --help' shows one command's options, with an example.\n");
    add_options(COMMAND_COUNT, out);
    text_add(out, "\nExit status:\n");
    for (size_t k = 0; k < COUNT_OF(help_exit_statuses); k++)
        text_printf(out, "  %zu  %s\n", k, help_exit_statuses[k]);
}

void help_format(command topic, text *out) {
    if (topic == COMMAND_COUNT) {
        add_overview(out);
        return;
    }
    const command_info *command = &command_table[topic];
    text_printf(out, "Usage: wavegrid %s %s%s[OPTIONS]\n\n%s.\n", command->name, command->operands,
                command->operands[0] ? " " : "", command->summary);
    add_options(topic, out);
    text_printf(out, "\nExample:\n  %s\n", command->example);
}

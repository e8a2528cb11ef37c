// The completion script for bash: functions that hold the table's words, and one that picks among them.
#include "app/cli/help.h"
#include "core/strings.h"

#include <string.h>

static const char picker[] =
    "_wavegrid() {\n"
    "    local word=${COMP_WORDS[COMP_CWORD]} flag=${COMP_WORDS[COMP_CWORD - 1]} command='' words='' k\n"
    "    # Bash splits --flag=value at the equals sign.\n"
    "    if [[ $word == = ]]; then\n"
    "        word=''\n"
    "    elif [[ $flag == = ]]; then\n"
    "        flag=${COMP_WORDS[COMP_CWORD - 2]}\n"
    "    fi\n"
    "    for ((k = COMP_CWORD - 1; k > 0; k--)); do\n"
    "        if [[ \" $_wavegrid_commands \" == *\" ${COMP_WORDS[k]} \"* ]]; then\n"
    "            command=${COMP_WORDS[k]}\n"
    "        fi\n"
    "    done\n"
    "    if ! _wavegrid_values \"$flag\"; then\n"
    "        if [[ $word == -* ]]; then\n"
    "            _wavegrid_flags \"${command:-view}\"\n"
    "        elif [[ -z $command ]]; then\n"
    "            words=$_wavegrid_commands\n"
    "        fi\n"
    "    fi\n"
    "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
    "}\n\n"
    "# Where no word fits, bash offers file names.\n"
    "complete -o default -F _wavegrid wavegrid\n";

// The lower-case words of an argument such as "RRGGBB|transparent" are values; the rest are placeholders.
static void add_values(const option *option, text *out) {
    text argument = {0};
    option_add_argument(option, &argument);
    char *rest = option->suggest ? NULL : argument.data;
    for (const char *word = string_split(&rest, '|'); word; word = string_split(&rest, '|'))
        if (word[strspn(word, "abcdefghijklmnopqrstuvwxyz")] == '\0')
            text_printf(out, " %s", word);
    for (size_t k = 0; option->suggest && option->suggest(k); k++)
        text_printf(out, " %s", option->suggest(k));
    text_free(&argument);
}

static void add_value_function(text *out) {
    text_add(out, "_wavegrid_values() {\n    case $1 in\n");
    FOR_EACH_FLAG (option) {
        if (option->type == &value_switch)
            continue;
        text_printf(out, "    --%s", option->name);
        if (option->letter)
            text_printf(out, " | -%c", option->letter);
        text_add(out, ") words='");
        add_values(option, out);
        text_add(out, "' ;;\n");
    }
    text_add(out, "    *) return 1 ;;\n    esac\n}\n\n");
}

static void add_flag_function(text *out) {
    text_add(out, "_wavegrid_flags() {\n    case $1 in\n");
    for (command taker = 0; taker < COMMAND_COUNT; taker++) {
        text_printf(out, "    %s) words='", command_table[taker].name);
        FOR_EACH_FLAG (option)
            if (flag_applies(option, taker))
                text_printf(out, " --%s", option->name);
        text_add(out, "' ;;\n");
    }
    text_add(out, "    esac\n}\n\n");
}

void completion_format(text *out) {
    text_add(out, "# Bash completion for wavegrid, from 'wavegrid --generate bash'.\n\n_wavegrid_commands='");
    for (command each = 0; each < COMMAND_COUNT; each++)
        text_printf(out, "%s%s", each ? " " : "", command_table[each].name);
    text_add(out, "'\n\n");
    add_value_function(out);
    add_flag_function(out);
    text_add(out, picker);
}

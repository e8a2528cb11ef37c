// The manual page, in roff.
#include "app/cli/help.h"

// Starts with a character of no width, so that no text is taken for a request.
static void add_line(const char *plain, text *out) {
    text_add(out, "\\&");
    for (; *plain; plain++) {
        if (*plain == '-')
            text_add(out, "\\-");
        else if (*plain == '\\')
            text_add(out, "\\e");
        else if (*plain == '\'')
            text_add(out, "\\(aq");
        else if (*plain == '^')
            text_add(out, "\\(ha");
        else
            text_add_bytes(out, plain, 1);
    }
    text_add(out, "\n");
}

// Frees both texts.
static void add_entry(text *term, text *meaning, text *out) {
    text_add(out, ".TP\n.B\n");
    add_line(text_string(term), out);
    text_add(meaning, ".");
    add_line(text_string(meaning), out);
    out->failed |= term->failed || meaning->failed;
    text_free(term);
    text_free(meaning);
}

static void add_reference(text *out) {
    text term = {0};
    text meaning = {0};
    text_add(out, ".SH COMMANDS\n");
    for (const command_info *command = command_table; command < command_table + COMMAND_COUNT; command++) {
        text_printf(&term, "%s%s%s", command->name, command->operands[0] ? " " : "", command->operands);
        text_add(&meaning, command->summary);
        add_entry(&term, &meaning, out);
    }
    text_add(out, ".SH OPTIONS\nA list in square brackets names the commands that take an option.\n");
    FOR_EACH_FLAG (option) {
        if (option == flag_at(0) || option->group != flag_at(flag_index(option) - 1)->group)
            text_printf(out, ".SS %s\n", option_group_titles[option->group]);
        help_add_flag(option, &term);
        help_add_meaning(option, COMMAND_COUNT, &meaning);
        add_entry(&term, &meaning, out);
    }
    text_add(out, ".SH EXIT STATUS\n");
    for (size_t k = 0; k < COUNT_OF(help_exit_statuses); k++) {
        text_printf(&term, "%zu", k);
        text_add(&meaning, help_exit_statuses[k]);
        add_entry(&term, &meaning, out);
    }
}

void manual_format(text *out) {
    text_add(out,
             ".TH WAVEGRID 1 \"\" \"Wavegrid " WG_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
             ".SH NAME\nwavegrid \\- formulas in motion, computed on the GPU\n"
             ".SH SYNOPSIS\n.B wavegrid\n[\\fICOMMAND\\fR] [\\fIFILE\\fR] [\\fIOPTIONS\\fR]\n"
             ".SH DESCRIPTION\n"
             "Wavegrid evaluates a formula or a compute kernel on a grid of points with Vulkan, and draws\n"
             "the points as cubes or as a smooth surface.\n"
             "Results go to standard output, and messages to standard error.\n"
             "A number may be a constant formula, such as 2pi.\n");
    add_reference(out);
    text_add(out, ".SH SCENE FILES\n"
                  "A scene file holds lines of the form \\fIkey\\fR = \\fIvalue\\fR.\n"
                  "The keys are the long options of an object, the scene and the picture.\n"
                  "After the line \\fBversion = 2\\fR, each [\\fIsection\\fR] is an object of that name.\n"
                  "Several \\fBformula\\fR lines are the statements of one formula.\n"
                  "Options on the command line override the file.\n"
                  ".SH ENVIRONMENT\n.TP\n.B WAVEGRID_CACHE\n"
                  "The folder that keeps compiled shaders between runs, or \\fBoff\\fR.\n"
                  "The default is \\fIwavegrid\\fR in your folder for caches.\n"
                  ".SH EXAMPLES\n.nf\n");
    for (const command_info *command = command_table; command < command_table + COMMAND_COUNT; command++)
        add_line(command->example, out);
    text_add(out, ".fi\n.SH SEE ALSO\n.BR ffmpeg (1).\n"
                  "The full manual is installed in \\fIshare/doc/wavegrid\\fR.\n");
}

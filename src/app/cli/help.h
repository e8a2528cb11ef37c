// What the table of options says, for people and for their shell. Each adds a whole document.
#pragma once

#include "app/flags.h"

// The flags of one command, or with COMMAND_COUNT those of all.
void help_format(command topic, text *out);

void manual_format(text *out);
void completion_format(text *out);

// ---- Shared by the help and the manual ----

// "-r, --resolution N"
void help_add_flag(const option *option, text *out);

// What the option does, its default and, with COMMAND_COUNT, the commands that take it.
void help_add_meaning(const option *option, command topic, text *out);

extern const char *const help_exit_statuses[4];

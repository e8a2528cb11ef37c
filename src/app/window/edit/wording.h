// Messages as the panel shows them: they name its controls where the terminal's name flags.
#pragma once

#include "core/text.h"

// What the panel calls the control of a scene's option; NULL if it has none.
const char *control_name(const char *option);

// Adds the message to `out`: "Raise --resolution" becomes "Raise Resolution". A flag that has no control
// becomes its key in a scene file. Text that the message quotes stays as it is.
void message_name_controls(const char *message, text *out);

// Whether a line of a message only points into the line above it.
bool is_caret_line(const char *line);

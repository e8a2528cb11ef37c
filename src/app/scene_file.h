// The text of scene files.
#pragma once

#include "app/options.h"

enum { SCENE_VERSION = 1, SCENE_MAX_BYTES = 1 << 20 };

#define SCENE_NO_BREAK_SPACE "\u00A0"

// Lists the keys and values of `source`, which is UTF-8. Errors name `path` and the line. The values last as
// long as `owner`, the formula's lines are joined into one, and a kernel's path is made to hold from here.
wg_status scene_parse(const char *source, const char *path, settings *owner, assignment_list *keys,
                      wg_error *error);

// Adds the value that the text after a key's '=' stands for: without blanks around it, quotes or a comment.
void scene_unquote(const option *option, const char *written, text *value);

// Adds text that scene_unquote reads as exactly `value`.
void scene_quote(const option *option, const char *value, text *written);

// How a value is written after a key's '='.
#pragma once

#include "scene/options/option.h"

#define SCENE_NO_BREAK_SPACE "\u00A0"

// Adds the value that the text stands for: without blanks around it, quotes or a comment. `option` may be
// NULL.
void scene_unquote(const option *option, const char *written, text *value);

// Adds text that scene_unquote reads as exactly `value`.
void scene_quote(const option *option, const char *value, text *written);

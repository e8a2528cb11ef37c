// Single colours as people write them.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Reads a CSS name, "#rgb", "#rrggbb" or "rrggbb" as 0xRRGGBB. If it is none of these, `rgb` stays as it is.
bool color_from_text(const char *text, uint32_t *rgb);

enum { CSS_COLOR_COUNT = 148 };
const char *css_color_name(size_t index);

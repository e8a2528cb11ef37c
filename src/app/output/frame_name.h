// The names of a sequence's files, from a pattern such as "wave_%04d.png".
//
// The number's place is %d or %0Nd in the last part of the path, and then %% there is a percent sign. All
// else is taken as it stands.
#pragma once

#include "core/text.h"

// How many places for a number the path has. A pattern has one.
size_t frame_name_places(const char *path);

void frame_name_format(const char *pattern, uint32_t frame, text *out);

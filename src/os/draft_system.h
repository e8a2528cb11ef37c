// The steps of draft_publish that each system does in its own way.
#pragma once

#include <stdbool.h>

struct draft;

// Gives a nameless file a temporary name.
bool draft_ensure_temporary(struct draft *file);

// Renames the closed file, in one step.
bool draft_replace_target(const struct draft *file);

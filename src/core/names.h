// Matching the names that people type.
#pragma once

#include "core/error.h"

// Ignores ASCII letter case, hyphens and underscores: "MultiWave" is "multi-wave".
bool names_equal(const char *a, const char *b);

// The name that `typed` was most likely meant to be, or NULL if none is close.
const char *names_nearest(const char *typed, const char *const *names, size_t count);

// Finds `typed` by names_equal. If it is missing, the error calls it an unknown `kind`, suggests the
// nearest name and lists them all.
wg_status names_find(const char *kind, const char *typed, const char *const *names, size_t count,
                     size_t *index, wg_error *error);

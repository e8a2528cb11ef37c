// The numbers that kernels hold, in memory of any alignment.
#pragma once

#include "core/number.h"

static inline size_t scalar_size(wg_scalar type) {
    return type >= WG_FLOAT64 ? 8 : 4;
}

static inline bool scalar_is_real(wg_scalar type) {
    return type == WG_FLOAT32 || type == WG_FLOAT64;
}

// "float", "uint" and so on.
const char *scalar_name(wg_scalar type);

double scalar_load(wg_scalar type, const void *from);

// WG_BAD_INPUT if the type cannot hold the value, rounding of reals aside.
wg_status scalar_store(wg_scalar type, double value, void *to, wg_error *error);

// Also takes true and false, and integers in hexadecimal or with all 64 bits.
wg_status scalar_parse(wg_scalar type, const char *text, void *to, wg_error *error);

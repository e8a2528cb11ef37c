#include "core/scalar.h"

#include "core/strings.h"

#include <errno.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef union scalar {
    float f32;
    int32_t i32;
    uint32_t u32;
    double f64;
    int64_t i64;
    uint64_t u64;
} scalar;

const char *scalar_name(wg_scalar type) {
    static const char *const names[] = {"float", "int", "uint", "double", "int64_t", "uint64_t"};
    return names[type];
}

double scalar_load(wg_scalar type, const void *from) {
    scalar value = {.u64 = 0};
    memcpy(&value, from, scalar_size(type));
    switch (type) {
    case WG_FLOAT32:
        return value.f32;
    case WG_INT32:
        return value.i32;
    case WG_UINT32:
        return value.u32;
    case WG_FLOAT64:
        return value.f64;
    case WG_INT64:
        return (double)value.i64;
    default:
        return (double)value.u64;
    }
}

static wg_status check_fit(wg_scalar type, double value, wg_error *error) {
    // From 2^53 on, a double may already have lost an integer's last digits. A float takes what rounds to it.
    static const double ranges[][2] = {
        [WG_FLOAT32] = {-0x1.fffffefffffffp127, 0x1.fffffefffffffp127},
        [WG_INT32] = {INT32_MIN, INT32_MAX},
        [WG_UINT32] = {0, UINT32_MAX},
        [WG_FLOAT64] = {-DBL_MAX, DBL_MAX},
        [WG_INT64] = {1 - 0x1p53, 0x1p53 - 1},
        [WG_UINT64] = {0, 0x1p53 - 1},
    };
    char shown[NUMBER_TEXT_SIZE];
    if (scalar_is_real(type) && !isfinite(value))
        return WG_OK;
    if (!scalar_is_real(type) && value != floor(value))
        return fail_input(error, "%s is not a whole number, as %s needs", number_format(value, shown),
                          scalar_name(type));
    if (value < ranges[type][0] || value > ranges[type][1])
        return fail_input(error, "%s is outside what can be read as %s (%.16g to %.16g)",
                          number_format(value, shown), scalar_name(type), ranges[type][0], ranges[type][1]);
    return WG_OK;
}

wg_status scalar_store(wg_scalar type, double value, void *to, wg_error *error) {
    TRY(check_fit(type, value, error));
    scalar stored = {.f64 = value};
    if (type == WG_FLOAT32)
        stored.f32 = (float)value;
    else if (type == WG_INT32 || type == WG_UINT32)
        stored.u32 = (uint32_t)(int64_t)value;
    else if (type != WG_FLOAT64)
        stored.i64 = (int64_t)value;
    memcpy(to, &stored, scalar_size(type));
    return WG_OK;
}

static bool parse_integer(wg_scalar type, const char *text, scalar *value) {
    const int base = strpbrk(text, "xX") ? 16 : 10;
    char *end = NULL;
    errno = 0;
    if (type == WG_UINT64 && !strchr(text, '-'))
        value->u64 = strtoull(text, &end, base);
    else if (type != WG_UINT64)
        value->i64 = strtoll(text, &end, base);
    return end && end != text && *end == '\0' && errno == 0;
}

wg_status scalar_parse(wg_scalar type, const char *text, void *to, wg_error *error) {
    scalar whole = {.u64 = 0};
    if (!scalar_is_real(type) && parse_integer(type, text, &whole)) {
        if (scalar_size(type) < sizeof whole)
            return scalar_store(type, (double)whole.i64, to, error);
        memcpy(to, &whole, sizeof whole);
        return WG_OK;
    }
    double value = caseless_equal(text, "true");
    if (value == 0 && !caseless_equal(text, "false") && !number_parse(text, &value))
        return fail_input(error, "'%.80s' is not a number", text);
    return scalar_store(type, value, to, error);
}

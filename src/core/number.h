// Numbers as text with a decimal point, whatever the locale; and arithmetic on sizes.
#pragma once

#include "core/error.h"

#include <math.h>
#include <string.h>

// C11 itself does not name these.
#ifndef M_PI
#define M_E 2.71828182845904523536
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#endif

double c_strtod(const char *text, const char **end);

// True if all of `text`, blanks aside, is one finite decimal number.
bool number_parse(const char *text, double *value);

// The fewest digits that read back as exactly `value`. Returns `out`.
enum { NUMBER_TEXT_SIZE = 32 };
const char *number_format(double value, char out[NUMBER_TEXT_SIZE]);

// 1234567 as "1,234,567". Returns `out`.
const char *count_format(uint64_t count, char out[NUMBER_TEXT_SIZE]);

// False if the product does not fit.
static inline bool size_multiply(size_t a, size_t b, size_t *product) {
    return !__builtin_mul_overflow(a, b, product);
}

static inline uint32_t divide_up(uint32_t count, uint32_t size) {
    return count / size + (count % size != 0);
}

static inline uint32_t greatest_common_divisor(uint32_t a, uint32_t b) {
    return b == 0 ? a : greatest_common_divisor(b, a % b);
}

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// The SplitMix64 finaliser: a seeded random number that needs no state.
static inline uint64_t hash64(uint64_t x) {
    x += 0x9E3779B97F4A7C15U;
    x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9U;
    x = (x ^ (x >> 27)) * 0x94D049BB133111EBU;
    return x ^ (x >> 31);
}

// Folds bytes into a running hash, to tell whether something has changed. It is no defence against forgery.
static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count) {
    hash = hash64(hash ^ hash64(count));
    for (size_t done = 0; done < count; done += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + done, MIN(sizeof word, count - done));
        hash = hash64(hash ^ word);
    }
    return hash;
}

// A simulation's random numbers are seeded by this, so its results must not change.
static inline uint64_t hash_string(uint64_t hash, const char *string) {
    do
        hash = hash64(hash ^ (uint8_t)*string);
    while (*string++);
    return hash;
}

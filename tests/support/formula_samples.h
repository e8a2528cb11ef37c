// Formulas for tests: a table with known values, the built-in functions, and seeded random ones.
#pragma once

#include "formula/formula.h"

// A row of tests/data/formula_cases.tsv.
typedef struct formula_case {
    char text[128];
    double x, y, time;
    double expected; // NaN for a hole
    bool is_refused;
} formula_case;

// Release the cases with free().
formula_case *read_formula_cases(size_t *count);

// Fails the test if the text is refused. It may use the parameters a and k.
formula *parse_or_fail(const char *source);
extern const double sample_params[2];

// Without parameters.
formula *parse_plain(const char *source);

// The reference at one point.
void evaluate_point(const formula *parsed, double u, double v, double time, double point[3]);

// Whether a step of the point just evaluated is above `most` in size, or below its reciprocal.
bool leaves_range(const formula_evaluator *evaluator, double most);

// Fails the test unless `actual` is a hole where `expected` is, and within the tolerance of it elsewhere.
void check_value(const char *source, double actual, double expected, double tolerance);

enum { BUILT_IN_COUNT = 5 };
extern const char *const built_in_names[BUILT_IN_COUNT];

// From its scene in assets/functions.
formula *parse_built_in(size_t index);

// Written in C from the mathematical definitions.
void built_in_point(size_t index, double u, double v, double t, double point[3]);

// From 0 to below 1.
double random_unit(uint64_t *seed);

// Adds an expression in x, y, t, a and k that may use any function.
void random_expression(uint64_t *seed, int depth, text *out);

// Adds an expression in the same names that is one of the forms beyond plain arithmetic: a special function,
// a sum, a derivative, or a real part of something made of vectors or complex numbers.
void random_language(uint64_t *seed, int depth, text *out);

// Adds a periodic function of an expression in the operations that time is followed through.
void random_phase(uint64_t *seed, int depth, text *out);

// How often a property is tried: `usual`, times WAVEGRID_TEST_EFFORT if that is set.
size_t test_rounds(size_t usual);

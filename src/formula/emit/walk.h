// The walk that all kinds of GLSL share: a line for each step of a program, from the patterns in the table of
// operations. Step k is the variable nk; dk says whether it is defined, and gk has its flags. No text of the
// user's gets here.
#pragma once

#include "formula/compiled.h"

// One kind of arithmetic in GLSL.
typedef struct back_end {
    const char *type;                          // of a value that varies
    const char *scalar, *wide;                 // the types of a uniform, and of one in three parts
    const char *read;                          // the macro that gives a uniform by its index
    void (*constant)(text *out, double value); // writes a scalar; a hole may become any number

    bool is_bounds;      // it takes the rows' patterns for bounds
    const char *promote; // for bounds: the function that makes a `type` of a scalar
    bool has_flags;      // for bounds: it tracks holes, jumps and poles, as in shaders/formula/flags.glsl
    bool has_axes;       // for bounds: input 0 varies with s alone, and input 1 with t alone
} back_end;

typedef struct glsl_body {
    const back_end *back_end;
    const program *program;    // one of the formula's lowered ones
    size_t first_uniform;      // of the formula
    const char *const *inputs; // an expression of the back end's type for each
    // Patterns in which $k, #k and @k are about output k
    const char *results;   // whole lines
    const char *condition; // what else must hold for the function to return true; may be NULL
} glsl_body;

// Writes a function from after its opening brace to its end. It returns whether the outputs are defined; for
// bounds, whether they may be.
void emit_body(const formula *parsed, const glsl_body *body, text *out);

// For back ends in floats.
void emit_float(text *out, double value);

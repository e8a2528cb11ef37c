// Changes to HLSL text that get round the faults of glslang.
#pragma once

#include "shader/hlsl/tokens.h"

// Copies a text from its start to its end, with changes on the way.
typedef struct rewriter {
    const char *copied; // up to here
    text *out;
} rewriter;

// Puts `with` for the `length` characters at `at`, which must lie after all earlier changes.
static inline void rewrite(rewriter *r, const char *at, size_t length, const char *with) {
    text_add_bytes(r->out, r->copied, (size_t)(at - r->copied));
    text_add(r->out, with);
    r->copied = at + length;
}

// Each of these adds preprocessed text to `out`, changed to get round one fault of glslang's.
typedef void hlsl_repair(const char *source, text *out);

// It leaves a `static` global without an initialiser undefined, where HLSL makes it zero; and it takes
// `const static` for a variable.
void hlsl_correct_statics(const char *source, text *out);

// It works out % wrongly wherever it knows both operands. This hides the value of one.
void hlsl_prevent_remainder_folding(const char *source, text *out);

// It makes invalid SPIR-V for reading M._m03_m13. This calls wg_pick of matrix_swizzle.hlsl instead.
void hlsl_call_for_swizzles(const char *source, text *out);

// It fills a matrix with rubbish if that is cast from an integer literal.
void hlsl_correct_matrix_casts(const char *source, text *out);

// It refuses to assign to a loose uniform. As in Unity, each thread gets a copy that it may change.
void hlsl_copy_uniforms(const char *source, text *out);

// It makes invalid SPIR-V for a function that takes a buffer. This gives each such function a copy for each
// buffer that it is given, which uses that buffer by name. Line numbers are lost.
void hlsl_bind_buffer_parameters(const char *source, text *out);

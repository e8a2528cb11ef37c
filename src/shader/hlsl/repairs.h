// Changes to HLSL text that get round the faults of glslang.
#pragma once

#include "shader/hlsl/operands.h"
#include "shader/spirv/edit.h"

// A factor that only the driver can tell is 1, so that glslang works nothing out ahead of it.
#define HIDDEN_ONE "int(countbits(1u))"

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
// buffer that it is given, which uses that buffer by name.
void hlsl_bind_buffer_parameters(const char *source, text *out);

// It reads 0xffffffff and 4294967295 as -1, and does not know `unsigned`.
void hlsl_correct_words(const char *source, text *out);

// It converts the right side of `k *= 0.5` to the type of the left before it multiplies.
void hlsl_expand_assignments(const char *source, text *out);

// It takes `*` between matrices for mul. The first prepares the text, and the second replaces an instruction
// of the result if that is such a product, or gives the reason why it cannot.
void hlsl_mark_products(const char *source, text *out);
bool hlsl_correct_product(spirv_editor *editor, const spirv_instruction *it, const char **refusal);

// It refuses a sign before a bool. This turns `-x` into `-(1 * x)`.
void hlsl_promote_under_signs(const char *source, text *out);

// It ends a loop's variable with the loop, where Unity's compiler keeps it to the end of the block.
void hlsl_widen_loop_scope(const char *source, text *out);

// It makes a zero of a global that is const but not static, which is a uniform. One that has an initialiser
// stays that constant unless `desc` sets it.
void hlsl_make_const_uniforms(const char *source, const wg_kernel_desc *desc, text *out);

// It takes every function of the entry's name for the entry.
void hlsl_rename_overloads(const char *source, const char *entry, text *out);

// Puts in front the paragraphs of unity_helpers.hlsl that the text needs.
void hlsl_add_unity_helpers(const char *source, const char *helpers, text *out);

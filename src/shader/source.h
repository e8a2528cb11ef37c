// A user's GLSL or HLSL text, with the files that it includes, on its way through shaderc.
#pragma once

#include "shader/name_list.h"

#include <shaderc/shaderc.h>

// The kernel's text as UTF-8, with blanks for its comments, so that lines keep their numbers.
wg_status source_read(const wg_kernel_desc *desc, text *source, wg_error *error);

// Adds a string of the compiled kernel to `out` as it was meant.
void source_restore_escapes(const char *string, text *out);

// As source_read, but the lines `#pragma wavegrid`, which are no business of a compiler, are kept.
wg_status source_read_with_pragmas(const wg_kernel_desc *desc, text *source, wg_error *error);

// If `line` is a directive that starts with `words`, such as "pragma kernel", what follows them; or NULL.
const char *source_directive(const char *line, const char *words);

// The start of the next line; NULL after the last.
const char *source_next_line(const char *line);

enum { SOURCE_MAX_MACROS = 512 };

typedef struct source_compiler {
    const wg_kernel_desc *desc;
    shaderc_compiler_t handle;
    shaderc_compile_options_t options;
    const char *(*built_in_include)(
        const char *name);     // may give the text of an include that is not on the disk
    bool has_built_in_include; // it has given one
    name_list included_once;
    size_t include_count;
    bool mentions[SOURCE_MAX_MACROS]; // for each of the caller's macros: some text has its name
} source_compiler;

// Close the compiler even after a failure, and do not move it in between.
wg_status source_compiler_open(source_compiler *compiler, const wg_kernel_desc *desc, wg_error *error);
void source_compiler_close(source_compiler *compiler);

// Ends one compilation's record of what it included. Only one that was cut short needs this.
void source_forget_includes(source_compiler *compiler);

// ---- The caller's macros ----

// For the main text. If that has a constant of a macro's name, the value becomes its initialiser.
wg_status source_define_macros(source_compiler *compiler, text *source, wg_error *error);
bool source_has_macro(const source_compiler *compiler, const char *name, size_t length);

// Blanks each #define of one of them, so that the caller's value counts. For each included text.
void source_overrule_defines(source_compiler *compiler, text *source);

// Lists those that some text has mentioned, and notes the others.
wg_status source_list_macros(const source_compiler *compiler, name_list *used, wg_error *error);

// ---- Compiling ----

// These add the SPIR-V, or the text after preprocessing, to `out`. Errors cite the user's file and line.
wg_status source_compile(source_compiler *compiler, const text *source, const char *entry, text *out,
                         wg_error *error);
wg_status source_preprocess(source_compiler *compiler, const text *source, text *out, wg_error *error);

#include "shader/hlsl/isolated.h"

#include "os/isolate.h"

#include <string.h>

typedef struct trial {
    source_compiler *compiler;
    const text *source;
    const char *entry;
    size_t length; // of the part to compile
} trial;

// Gives the compiler's error, if any.
static void compile_part(const void *user, void *error) {
    const trial *trial = user;
    text start = {0}, out = {0};
    text_add_bytes(&start, trial->source->data, trial->length);
    if (trial->length < trial->source->length)
        text_add(&start, " )"); // makes sure of an error at the cut
    if (!start.failed)
        (void)source_compile(trial->compiler, &start, trial->entry, &out, error);
    text_free(&start);
    text_free(&out);
}

// Compiles the text's first `length` bytes, without calling the caller's callbacks.
static isolated_outcome try_prefix(const trial *whole, size_t length, wg_error *said) {
    trial part = *whole;
    part.length = length;
    *said = (wg_error){0};
    source_compiler *compiler = whole->compiler;
    const wg_kernel_desc *desc = compiler->desc;
    wg_kernel_desc silent = *desc;
    silent.notes = silent.files = (wg_notes){0};
    compiler->desc = &silent;
    const isolated_outcome outcome = run_isolated(compile_part, &part, said, sizeof *said);
    compiler->desc = desc;
    source_forget_includes(compiler);
    return outcome;
}

// A crash loses the compiler's messages. The longest start of the text that survives still has them: its
// first error is either the mistake itself, or the cut, which lies where the crash was.
static void find_error_before_crash(const trial *trial, wg_error *before_crash) {
    for (size_t good = 0, bad = trial->source->length; bad - good > 1;) {
        const size_t middle = good + (bad - good) / 2;
        wg_error said;
        const isolated_outcome result = try_prefix(trial, middle, &said);
        if (result == ISOLATED_UNKNOWN)
            return;
        if (result == ISOLATED_SURVIVED)
            *before_crash = said;
        *(result == ISOLATED_SURVIVED ? &good : &bad) = middle;
    }
}

static wg_status explain_crash(const trial *trial, wg_error *error) {
    wg_error before_crash = {0};
    find_error_before_crash(trial, &before_crash);
    const char *line = strstr(before_crash.message, ": error: ");
    const char *path = trial->compiler->desc->path;
    const char *advice =
        "glslang, the HLSL compiler, crashes on this file. Look for a typing mistake or an unknown name";
    if (!line)
        return fail_input(error, "cannot compile '%s':\n%s.", path, advice);
    while (line > before_crash.message && line[-1] != '\n')
        line--;
    return fail_input(error, "cannot compile '%s':\n%.*s\n%s at that line or above it.", path,
                      (int)strcspn(line, "\n"), line, advice);
}

wg_status hlsl_compile_isolated(source_compiler *compiler, const text *source, const char *entry, text *out,
                                wg_error *error) {
    const trial trial = {compiler, source, entry, source->length};
    wg_error said;
    if (try_prefix(&trial, source->length, &said) == ISOLATED_CRASHED)
        return explain_crash(&trial, error);
    return source_compile(compiler, source, entry, out, error);
}

#include "os/files.h"
#include "os/path.h"
#include "shader/source.h"

#include <stdlib.h>
#include <string.h>

// Files that include each other end at these, and so do files that each include the next twice.
enum { MAX_INCLUDE_DEPTH = 32, MAX_INCLUDES = 1024, MAX_PARENT_FOLDERS = 16 };

typedef struct include {
    shaderc_include_result result;
    text path, content;
    wg_error error;
} include;

static void join_path(text *path, const char *from, size_t parents, const char *name) {
    text_free(path);
    text_add_bytes(path, from, path_is_absolute(name) ? 0 : (size_t)(path_name(from) - from));
    for (size_t k = 0; k < parents; k++)
        text_add(path, "../");
    for (; *name; name++)
        text_add_bytes(path, *name == '\\' ? "/" : name, 1);
}

// Beside the including file; or, for a path from the root of a Unity project, in a folder above it. Unity
// also reads a leading slash that way.
static bool find_include(text *path, const char *from, const char *typed) {
    const char *name = typed + (file_exists(typed) ? 0 : strspn(typed, "/\\"));
    const bool is_from_root =
        name != typed || strncmp(name, "Assets", 6) == 0 || strncmp(name, "Packages", 8) == 0;
    for (size_t parents = 0; parents <= (is_from_root ? MAX_PARENT_FOLDERS : 0); parents++) {
        join_path(path, from, parents, name);
        if (file_exists(text_string(path)))
            return true;
    }
    join_path(path, from, 0, name);
    return false;
}

// glslang does not know `#pragma once`.
static wg_status apply_pragma_once(source_compiler *compiler, include *file) {
    for (const char *line = file->content.data; line; line = source_next_line(line)) {
        if (!source_directive(line, "pragma once"))
            continue;
        memset(file->content.data + (line - file->content.data), ' ', strcspn(line, "\n"));
        char *real_path = path_resolve(file->path.data);
        if (!real_path)
            return fail_memory(&file->error);
        if (name_list_has(&compiler->included_once, real_path))
            file->content.length = 0;
        else
            name_list_add(&compiler->included_once, real_path, strlen(real_path));
        free(real_path);
        break;
    }
    return name_list_check(&compiler->included_once, &file->error);
}

static wg_status read_include(source_compiler *compiler, const char *name, const char *from, size_t depth,
                              include *file) {
    if (depth > MAX_INCLUDE_DEPTH || ++compiler->include_count > MAX_INCLUDES)
        return fail_input(&file->error, "too many includes: does '%s' include itself?", name);
    const bool found = find_include(&file->path, from, name);
    TRY(text_check(&file->path, &file->error));
    const wg_kernel_desc desc = {
        .path = file->path.data,
        .source = !found && compiler->built_in_include ? compiler->built_in_include(name) : NULL,
        .files = compiler->desc->files};
    compiler->has_built_in_include |= desc.source != NULL;
    TRY(source_read(&desc, &file->content, &file->error));
    source_overrule_defines(compiler, &file->content);
    return apply_pragma_once(compiler, file);
}

// To shaderc, an empty name means that the content is an error message.
static shaderc_include_result *open_include(void *user, const char *name, int type, const char *from,
                                            size_t depth) {
    static const shaderc_include_result no_memory = {"", 0, "out of memory", sizeof "out of memory" - 1,
                                                     NULL};
    (void)type;
    include *file = calloc(1, sizeof *file);
    if (!file)
        return (shaderc_include_result *)&no_memory;
    if (read_include(user, name, from, depth, file) == WG_OK)
        file->result = (shaderc_include_result){file->path.data, file->path.length, file->content.data,
                                                file->content.length, file};
    else
        file->result =
            (shaderc_include_result){"", 0, file->error.message, strlen(file->error.message), file};
    return &file->result;
}

static void close_include(void *user, shaderc_include_result *result) {
    (void)user;
    include *file = result->user_data;
    if (!file)
        return;
    text_free(&file->path);
    text_free(&file->content);
    free(file);
}

wg_status source_compiler_open(source_compiler *compiler, const wg_kernel_desc *desc, wg_error *error) {
    *compiler = (source_compiler){.desc = desc,
                                  .handle = shaderc_compiler_initialize(),
                                  .options = shaderc_compile_options_initialize()};
    if (!compiler->handle || !compiler->options)
        return fail_memory(error);
    shaderc_compile_options_set_generate_debug_info(compiler->options); // so that checks can cite lines
    shaderc_compile_options_set_auto_bind_uniforms(compiler->options, true);
    shaderc_compile_options_set_include_callbacks(compiler->options, open_include, close_include, compiler);
    return WG_OK;
}

void source_compiler_close(source_compiler *compiler) {
    shaderc_compile_options_release(compiler->options);
    shaderc_compiler_release(compiler->handle);
}

void source_forget_includes(source_compiler *compiler) {
    name_list_free(&compiler->included_once);
    compiler->include_count = 0;
}

static int length_without_blank_end(const char *message) {
    size_t length = strlen(message);
    while (length > 0 && strchr(" \n", message[length - 1]))
        length--;
    return (int)length;
}

static wg_status read_result(source_compiler *compiler, shaderc_compilation_result_t result,
                             const wg_notes *notes, text *out, wg_error *error) {
    source_forget_includes(compiler);
    if (!result)
        return fail_memory(error);
    const char *message = shaderc_result_get_error_message(result);
    const int length = length_without_blank_end(message);
    wg_status status = WG_OK;
    if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success) {
        status = fail_input(error, "cannot compile '%s':\n%.*s%s", compiler->desc->path, length, message,
                            length ? "" : "the compiler gives no reason");
    } else {
        if (length > 0)
            note(notes, "%.*s", length, message);
        text_add_bytes(out, shaderc_result_get_bytes(result), shaderc_result_get_length(result));
        status = text_check(out, error);
    }
    shaderc_result_release(result);
    return status;
}

wg_status source_compile(source_compiler *compiler, const text *source, const char *entry, text *out,
                         wg_error *error) {
    shaderc_compilation_result_t result =
        shaderc_compile_into_spv(compiler->handle, source->data, source->length, shaderc_compute_shader,
                                 compiler->desc->path, entry, compiler->options);
    return read_result(compiler, result, &compiler->desc->notes, out, error);
}

wg_status source_preprocess(source_compiler *compiler, const text *source, text *out, wg_error *error) {
    shaderc_compilation_result_t result = shaderc_compile_into_preprocessed_text(
        compiler->handle, source->data, source->length, shaderc_compute_shader, compiler->desc->path, "main",
        compiler->options);
    return read_result(compiler, result, NULL, out, error);
}

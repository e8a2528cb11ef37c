#include "shader/compile.h"

#include "core/embedded.h"
#include "core/file.h"
#include "core/number.h"
#include "core/strings.h"

#include <shaderc/shaderc.h>
#include <stdlib.h>
#include <string.h>

static const char *find_source(const char *path) {
    char full_path[256];
    c_snprintf(full_path, sizeof full_path, "shaders/%s", path);
    const embedded_file *file = embedded_find(full_path);
    return file ? file->data : NULL;
}

typedef struct include {
    shaderc_include_result result;
    char name[128];
} include;

// To shaderc, an empty name means that the content is an error message.
static const shaderc_include_result no_memory = {"", 0, "out of memory", sizeof "out of memory" - 1, NULL};

static shaderc_include_result *open_include(void *user, const char *name, int type, const char *from,
                                            size_t depth) {
    (void)type;
    (void)from;
    (void)depth;
    const shader_desc *desc = user;
    include *opened = calloc(1, sizeof *opened);
    if (!opened)
        return (shaderc_include_result *)&no_memory;
    const char *content = strcmp(name, "generated.glsl") == 0 ? desc->generated : find_source(name);
    if (content)
        c_snprintf(opened->name, sizeof opened->name, "%s", name);
    else
        content = "no such embedded shader";
    opened->result =
        (shaderc_include_result){opened->name, strlen(opened->name), content, strlen(content), NULL};
    return &opened->result;
}

static void close_include(void *user, shaderc_include_result *result) {
    (void)user;
    if (result != &no_memory)
        free(result);
}

// The driver optimises anyway, so spirv-opt would only delay the first frame.
static void set_options(shaderc_compile_options_t options, const shader_desc *desc) {
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_2);
    shaderc_compile_options_set_include_callbacks(options, open_include, close_include, (void *)desc);
    if (desc->generated)
        shaderc_compile_options_add_macro_definition(options, "GENERATED", strlen("GENERATED"), "1", 1);
    for (const char *name = desc->defines; name && *name;) {
        const size_t length = strcspn(name, " ");
        if (length > 0)
            shaderc_compile_options_add_macro_definition(options, name, length, "1", 1);
        name += length + (name[length] == ' ');
    }
}

static shaderc_shader_kind stage_of(const char *path) {
    if (path_has_extension(path, ".vert"))
        return shaderc_vertex_shader;
    return path_has_extension(path, ".frag") ? shaderc_fragment_shader : shaderc_compute_shader;
}

static wg_status read_result(shaderc_compilation_result_t result, const char *path, text *spirv,
                             wg_error *error) {
    if (!result)
        return fail_memory(error);
    if (shaderc_result_get_compilation_status(result) != shaderc_compilation_status_success)
        return fail_system(error, "cannot compile Wavegrid's own shader %s: %s", path,
                           shaderc_result_get_error_message(result));
    text_add_bytes(spirv, shaderc_result_get_bytes(result), shaderc_result_get_length(result));
    return text_check(spirv, error);
}

wg_status shader_compile(const shader_desc *desc, text *spirv, wg_error *error) {
    const char *source = desc->source ? desc->source : find_source(desc->path);
    if (!source)
        return fail_system(error, "the shader %s is missing from this build", desc->path);
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    shaderc_compilation_result_t result = NULL;
    if (compiler && options) {
        set_options(options, desc);
        result = shaderc_compile_into_spv(compiler, source, strlen(source), stage_of(desc->path), desc->path,
                                          "main", options);
    }
    const wg_status status = read_result(result, desc->path, spirv, error);
    shaderc_result_release(result);
    shaderc_compile_options_release(options);
    shaderc_compiler_release(compiler);
    return status;
}

uint64_t shader_id(const shader_desc *desc) {
    const char *const parts[] = {WG_VERSION, desc->path, desc->source, desc->generated, desc->defines};
    uint64_t id = 0;
    for (size_t k = 0; k < COUNT_OF(parts); k++)
        id = parts[k] ? hash_bytes(id, parts[k], strlen(parts[k])) : hash64(id);
    for (const embedded_file *file = embedded_files; file->path; file++)
        if (starts_with(file->path, "shaders/") && !path_has_extension(file->path, ".spv"))
            id = hash_bytes(hash_string(id, file->path), file->data, file->size);
    return id;
}

void shader_warm_up(void *unused) {
    (void)unused;
    text spirv = {0};
    (void)shader_compile(&(shader_desc){.path = "empty.comp", .source = "#version 450\nvoid main() {}\n"},
                         &spirv, NULL);
    text_free(&spirv);
}

shader_session *shader_session_open(void) {
    return shaderc_compiler_initialize();
}

void shader_session_close(shader_session *session) {
    shaderc_compiler_release(session);
}

#include "shader/user_shader.h"

#include "core/file.h"
#include "shader/hlsl/hlsl.h"

#include <string.h>

typedef enum language { GLSL, HLSL, SPIRV } language;

typedef struct user_file {
    language language;
    text content;
    name_list entries;
} user_file;

static wg_status find_language(const wg_kernel_desc *desc, language *found, wg_error *error) {
    static const struct {
        const char *extension;
        language language;
    } table[] = {{".comp", GLSL}, {".glsl", GLSL}, {".compute", HLSL}, {".hlsl", HLSL}, {".spv", SPIRV}};
    if (!desc->path)
        return fail_input(error, "a kernel needs a path, whose extension gives its language");
    for (size_t k = 0; k < COUNT_OF(table); k++) {
        *found = table[k].language;
        if (path_has_extension(desc->path, table[k].extension) && !(*found == SPIRV && desc->source))
            return WG_OK;
    }
    return fail_input(error,
                      "cannot tell the language of '%s': a kernel's name ends in .comp or .glsl (GLSL), "
                      ".compute or .hlsl (HLSL), or .spv",
                      desc->path);
}

static wg_status parse_checked(const char *path, const text *bytes, spirv *module, wg_error *error) {
    wg_status status = spirv_validate(bytes->data, bytes->length, true, error);
    if (status == WG_OK)
        status = spirv_parse(bytes->data, bytes->length, module, error);
    if (status != WG_OK)
        error_prefix(error, "%s: ", path);
    return status;
}

static wg_status read_binary(const wg_kernel_desc *desc, user_file *file, wg_error *error) {
    note(&desc->files, "%s", desc->path);
    TRY(file_refuse_stream(desc->path, "kernel file", error));
    TRY(file_read(desc->path, "kernel file", WG_MAX_KERNEL_BYTES, &file->content, error));
    spirv module = {0};
    const wg_status status = parse_checked(desc->path, &file->content, &module, error);
    for (size_t k = 0; status == WG_OK && k < module.count; k++) {
        const spirv_instruction *it = &module.instructions[k];
        if (spirv_is_compute_entry(it))
            name_list_add(&file->entries, spirv_entry_name(it), strlen(spirv_entry_name(it)));
    }
    spirv_free(&module);
    return status;
}

static wg_status read_file(const wg_kernel_desc *desc, user_file *file, wg_error *error) {
    TRY(find_language(desc, &file->language, error));
    TRY(file->language == SPIRV ? read_binary(desc, file, error) : source_read(desc, &file->content, error));
    if (file->language == GLSL && hlsl_is_likely(&file->content))
        file->language = HLSL;
    if (file->language == GLSL)
        name_list_add(&file->entries, "main", strlen("main"));
    if (file->language == HLSL)
        hlsl_find_entries(&file->content, &file->entries);
    TRY(name_list_check(&file->entries, error));
    if (file->entries.count == 0)
        return fail_input(error, "'%s' has no compute kernel%s", desc->path,
                          file->language == HLSL ? ": it needs '#pragma kernel NAME' and [numthreads(...)]"
                                                 : "");
    return WG_OK;
}

static wg_status choose_entry(const wg_kernel_desc *desc, const name_list *entries, size_t *index,
                              wg_error *error) {
    if (desc->entry)
        return name_list_find(entries, "entry", desc->entry, index, error);
    if (entries->count == 1)
        return WG_OK;
    text names = {0};
    name_list_join(entries, &names);
    error_set(error, WG_BAD_INPUT, "'%s' has several entries; choose the entry to run: %s", desc->path,
              text_string(&names));
    text_free(&names);
    return WG_BAD_INPUT;
}

static bool states_version(const text *source) {
    for (const char *line = source->data; line; line = source_next_line(line))
        if (source_directive(line, "version"))
            return true;
    return false;
}

static wg_status compile_glsl(source_compiler *compiler, const text *source, text *out, wg_error *error) {
    shaderc_compile_options_set_target_env(compiler->options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_2);
    if (!states_version(source))
        shaderc_compile_options_set_forced_version_profile(compiler->options, 450, shaderc_profile_none);
    const wg_status status = source_compile(compiler, source, "main", out, error);
    if (status == WG_BAD_INPUT && error && strstr(error->message, "non-opaque uniforms outside a block"))
        error_set(error, status, "%s\nVulkan wants uniforms in a block: uniform Settings { float time; };",
                  error->message);
    return status;
}

static wg_status compile(const wg_kernel_desc *desc, user_file *file, const char *entry, user_shader *shader,
                         wg_error *error) {
    source_compiler compiler;
    text compiled = {0};
    wg_status status = source_compiler_open(&compiler, desc, error);
    if (status == WG_OK)
        status = source_define_macros(&compiler, &file->content, error);
    if (status == WG_OK && file->language == HLSL)
        status = hlsl_compile(&compiler, &file->content, entry, &compiled,
                              (hlsl_globals){&shader->declared, &shader->initialised}, error);
    else if (status == WG_OK)
        status = compile_glsl(&compiler, &file->content, &compiled, error);
    if (status == WG_OK)
        status = source_list_macros(&compiler, &shader->macros, error);
    source_compiler_close(&compiler);
    text_free(&file->content);
    file->content = compiled;
    return status;
}

static wg_status load(const wg_kernel_desc *desc, user_file *file, user_shader *shader, wg_error *error) {
    TRY(read_file(desc, file, error));
    size_t index = 0;
    TRY(choose_entry(desc, &file->entries, &index, error));
    const char *entry = file->entries.names[index];
    if (file->language == SPIRV && desc->macro_count > 0)
        note(&desc->notes, "'%s' is compiled already, so macros change nothing in it", desc->path);
    if (file->language != SPIRV)
        TRY(compile(desc, file, entry, shader, error));
    TRY(parse_checked(desc->path, &file->content, &shader->module, error));
    TRY(spirv_choose_entry(&shader->module, entry, error));
    return file->language == HLSL ? hlsl_correct_code(&shader->module, desc->path, error) : WG_OK;
}

wg_status user_shader_load(const wg_kernel_desc *desc, user_shader *shader, wg_error *error) {
    *shader = (user_shader){0};
    user_file file = {0};
    const wg_status status = load(desc, &file, shader, error);
    text_free(&file.content);
    name_list_free(&file.entries);
    return status;
}

static wg_status copy_names(const name_list *original, name_list *copy, wg_error *error) {
    for (size_t k = 0; k < original->count; k++)
        name_list_add(copy, original->names[k], strlen(original->names[k]));
    return name_list_check(copy, error);
}

wg_status user_shader_copy(const user_shader *original, user_shader *copy, wg_error *error) {
    *copy = (user_shader){0};
    const spirv *module = &original->module;
    TRY(copy_names(&original->declared, &copy->declared, error));
    TRY(copy_names(&original->initialised, &copy->initialised, error));
    TRY(spirv_parse(module->words, module->word_count * sizeof *module->words, &copy->module, error));
    return spirv_choose_entry(&copy->module, spirv_entry_name(module->entry), error);
}

wg_status user_shader_entries(const wg_kernel_desc *desc, name_list *entries, wg_error *error) {
    user_file file = {0};
    const wg_status status = read_file(desc, &file, error);
    text_free(&file.content);
    *entries = file.entries;
    return status;
}

void user_shader_free(user_shader *shader) {
    spirv_free(&shader->module);
    name_list_free(&shader->declared);
    name_list_free(&shader->initialised);
    name_list_free(&shader->macros);
}

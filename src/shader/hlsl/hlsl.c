#include "shader/hlsl/hlsl.h"

#include "core/embedded.h"
#include "shader/hlsl/isolated.h"
#include "shader/hlsl/repairs.h"
#include "shader/spirv/edit.h"

// ---- Reading the text ----

static void find_functions_with_numthreads(const char *source, name_list *entries) {
    int depth = 0;
    bool wanted = false;
    for (token word = next_token((token){source, 0}); word.length; word = next_token(word)) {
        depth += bracket_change(word);
        wanted |= token_is(word, "numthreads");
        if (wanted && depth == 0 && is_name_character(*word.at) && token_is(next_token(word), "(")) {
            name_list_add(entries, word.at, word.length);
            wanted = false;
        }
    }
}

void hlsl_find_entries(const text *source, name_list *entries) {
    for (const char *line = source->data; line; line = source_next_line(line)) {
        const char *name = source_directive(line, "pragma kernel");
        if (name && is_name_character(*name))
            name_list_add(entries, name, token_at(name).length);
    }
    if (entries->count == 0)
        find_functions_with_numthreads(source->data, entries);
}

bool hlsl_is_likely(const text *source) {
    name_list entries = {0};
    find_functions_with_numthreads(source->data, &entries);
    const bool found = entries.count > 0;
    name_list_free(&entries);
    return found && !strstr(source->data, "local_size_");
}

// A global is a name before one of ; , [ : = outside all brackets but those of a cbuffer.
static void find_declared(const char *source, hlsl_globals globals) {
    int depth = 0;
    bool is_private = false, in_cbuffer_head = false;
    token previous = {source, 0};
    for (token word = next_token(previous); word.length; previous = word, word = next_token(word)) {
        if (!(in_cbuffer_head && token_is(word, "{")) && depth + bracket_change(word) >= 0)
            depth += bracket_change(word);
        in_cbuffer_head = token_is(word, "cbuffer") || (in_cbuffer_head && !token_is(word, "{"));
        if (depth > 0)
            continue;
        is_private |= token_is(word, "static") || token_is(word, "groupshared") || token_is(word, "typedef");
        is_private &= !token_is(word, ";") && !(token_is(word, "}") && !token_is(next_token(word), ";"));
        if (!token_is_name(word) || is_private || in_cbuffer_head || token_is(previous, ":") ||
            !strchr(";,[:=", *next_token(word).at))
            continue;
        name_list_add(globals.declared, word.at, word.length);
        if (token_is(next_token(word), "="))
            name_list_add(globals.initialised, word.at, word.length);
    }
}

// ---- Compiling ----

// Defines the first `most` of the words up to the end of the line, each a NAME or a NAME=VALUE.
static void define_words(const source_compiler *compiler, const char *at, size_t most) {
    for (at += strspn(at, " \t;"); *at && *at != '\n' && most > 0; at += strspn(at, " \t;"), most--) {
        const size_t length = strcspn(at, " \t\n;");
        const size_t name_length = strcspn(at, " \t\n;=");
        const bool has_value = name_length < length;
        if (strspn(at, "_") < name_length && !source_has_macro(compiler, at, name_length))
            shaderc_compile_options_add_macro_definition(compiler->options, at, name_length,
                                                         has_value ? at + name_length + 1 : "1",
                                                         has_value ? length - name_length - 1 : 1);
        at += length;
    }
}

static bool names_a_macro(const source_compiler *compiler, const char *line) {
    const char *end = line + strcspn(line, "\n");
    for (token word = token_at(line); word.at < end; word = token_at(word.at + word.length))
        if (source_has_macro(compiler, word.at, word.length))
            return true;
    return false;
}

// Unity takes the first keyword of each multi_compile, unless another is chosen.
static void define_from_pragmas(const source_compiler *compiler, const text *source, const char *entry) {
    bool seen = false;
    for (const char *line = source->data; line; line = source_next_line(line)) {
        const char *name = source_directive(line, "pragma kernel");
        if (name && !seen && token_is(token_at(name), entry)) {
            define_words(compiler, name + strlen(entry), SIZE_MAX);
            seen = true;
        }
        const char *keywords = source_directive(line, "pragma multi_compile");
        if (keywords || (keywords = source_directive(line, "pragma multi_compile_local")) != NULL)
            define_words(compiler, keywords, names_a_macro(compiler, keywords) ? 0 : 1);
    }
}

static const char *embedded_text(const char *path) {
    const embedded_file *file = embedded_find(path);
    return file ? file->data : "";
}

static const char *unity_include(const char *name) {
    const bool is_known = strcmp(name, "UnityCG.cginc") == 0 || strcmp(name, "HLSLSupport.cginc") == 0 ||
                          strcmp(name, "UnityShaderVariables.cginc") == 0;
    return is_known ? embedded_text("shaders/kernel/unity_include.hlsl") : NULL;
}

// Vulkan 1.1, because for later versions glslang's HLSL half lists an entry's variables wrongly.
static void set_hlsl_options(shaderc_compile_options_t options) {
    shaderc_compile_options_set_source_language(options, shaderc_source_language_hlsl);
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_1);
}

static bool can_compile_hlsl(void) {
    const wg_kernel_desc desc = {.path = "probe.hlsl"};
    source_compiler compiler;
    text source = {0}, out = {0};
    text_add(&source, embedded_text("shaders/kernel/probe.hlsl"));
    bool works = source_compiler_open(&compiler, &desc, NULL) == WG_OK;
    if (works) {
        set_hlsl_options(compiler.options);
        works = source_compile(&compiler, &source, "main", &out, NULL) == WG_OK;
    }
    source_compiler_close(&compiler);
    text_free(&source);
    text_free(&out);
    return works;
}

// For a missing function glslang may only warn, and make an empty shader.
static bool has_function(const char *source, const char *entry) {
    name_list functions = {0};
    find_functions_with_numthreads(source, &functions);
    const bool found = name_list_has(&functions, entry) || functions.failed;
    name_list_free(&functions);
    return found;
}

// Puts the repaired text in place of the old, and leaves it empty. Returns whether they differ.
static bool take_repaired(text *source, text *repaired) {
    repaired->failed |= source->failed;
    const bool changed = strcmp(text_string(source), text_string(repaired)) != 0;
    text_free(source);
    *source = *repaired;
    *repaired = (text){0};
    return changed;
}

static bool apply_repair(hlsl_repair *repair, text *source) {
    text repaired = {0};
    repair(text_string(source), &repaired);
    return take_repaired(source, &repaired);
}

static bool repair_declarations(const source_compiler *compiler, const char *entry, text *source) {
    text repaired = {0};
    hlsl_make_const_uniforms(text_string(source), compiler->desc, &repaired);
    bool changed = take_repaired(source, &repaired);
    hlsl_rename_overloads(text_string(source), entry, &repaired);
    changed |= take_repaired(source, &repaired);
    if (!compiler->has_built_in_include)
        return changed;
    hlsl_add_unity_helpers(text_string(source), embedded_text("shaders/kernel/unity_helpers.hlsl"),
                           &repaired);
    return take_repaired(source, &repaired) || changed;
}

static bool repair_expressions(text *source) {
    static hlsl_repair *const repairs[] = {
        hlsl_correct_words,      hlsl_correct_statics,           hlsl_correct_matrix_casts,
        hlsl_expand_assignments, hlsl_prevent_remainder_folding, hlsl_mark_products};
    bool changed = false;
    for (size_t k = 0; k < COUNT_OF(repairs); k++)
        changed |= apply_repair(repairs[k], source);
    if (!apply_repair(hlsl_call_for_swizzles, source))
        return changed;
    text whole = {0};
    text_printf(&whole, "%s#line 1\n%s", embedded_text("shaders/kernel/matrix_swizzle.hlsl"),
                text_string(source));
    return take_repaired(source, &whole);
}

static bool made_invalid_code(const wg_error *error) {
    return strstr(error->message, "failed to optimize") != NULL;
}

static bool assigns_to_uniform(const wg_error *error) {
    return strstr(error->message, "can't modify a uniform") != NULL;
}

static wg_status compile_text(source_compiler *compiler, const text *source, const char *entry, text *out,
                              wg_error *error) {
    *error = (wg_error){0};
    TRY(text_check(source, error));
    return hlsl_compile_isolated(compiler, source, entry, out, error);
}

// The repairs that change more than an expression are made only when the compiler's error calls for them.
static wg_status compile_repaired(source_compiler *compiler, const text *whole, const char *expanded,
                                  const char *entry, text *out, wg_error *error) {
    text source = {0};
    text_add(&source, expanded);
    bool changed = repair_declarations(compiler, entry, &source);
    changed |= repair_expressions(&source);
    wg_status status = compile_text(compiler, changed ? &source : whole, entry, out, error);
    // A sign before a bool has no message of its own.
    if (strstr(error->message, ": Expected") && apply_repair(hlsl_promote_under_signs, &source))
        status = compile_text(compiler, &source, entry, out, error);
    if (strstr(error->message, "unknown variable") && apply_repair(hlsl_widen_loop_scope, &source))
        status = compile_text(compiler, &source, entry, out, error);
    // A write to a uniform through an `out` parameter shows only as invalid code.
    if ((assigns_to_uniform(error) || made_invalid_code(error)) && apply_repair(hlsl_copy_uniforms, &source))
        status = compile_text(compiler, &source, entry, out, error);
    // If this fails too, the earlier error stands, since it is about the user's own text.
    if (made_invalid_code(error) && apply_repair(hlsl_bind_buffer_parameters, &source) &&
        compile_text(compiler, &source, entry, out, &(wg_error){0}) == WG_OK)
        status = WG_OK;
    text_free(&source);
    return status;
}

static wg_status explain_failure(const char *path, const char *entry, const wg_error *cause,
                                 wg_error *error) {
    if (made_invalid_code(cause))
        return fail_input(
            error,
            "cannot compile '%s': glslang, the HLSL compiler, mistranslates something in it. Known causes:\n"
            "  a buffer chosen at run time: use the global by name\n"
            "  a matrix of integers: use one of floats\n"
            "  an intrinsic given a matrix, or mad or modf given integers: give it floats, a row at a time\n"
            "  a cbuffer's member or a uniform array as an 'out' argument: copy it to a 'static' variable\n"
            "Or compile it with 'dxc -spirv -T cs_6_0 -E %s' and run the .spv",
            path, entry);
    error_set(error, cause->status, "%s%s", cause->message,
              assigns_to_uniform(cause) ? "\nTo change a member of a cbuffer, copy it to a 'static' variable"
                                        : "");
    return cause->status;
}

static wg_status compile_expanded(source_compiler *compiler, const text *whole, const char *expanded,
                                  const char *entry, text *out, wg_error *error) {
    wg_error cause = {0};
    const bool works = compile_repaired(compiler, whole, expanded, entry, out, &cause) == WG_OK;
    if ((works || strstr(cause.message, "Entry point not found")) && !has_function(expanded, entry))
        return fail_input(error,
                          "'%s' names the kernel '%s', but has no such function with [numthreads(...)]",
                          compiler->desc->path, entry);
    return works ? WG_OK : explain_failure(compiler->desc->path, entry, &cause, error);
}

static wg_status preprocess_and_compile(source_compiler *compiler, const text *whole, const char *entry,
                                        text *out, hlsl_globals globals, wg_error *error) {
    TRY(text_check(whole, error));
    text expanded = {0};
    wg_status status = source_preprocess(compiler, whole, &expanded, error);
    if (status == WG_OK)
        status = compile_expanded(compiler, whole, text_string(&expanded), entry, out, error);
    find_declared(text_string(&expanded), globals);
    text_free(&expanded);
    TRY(status);
    TRY(name_list_check(globals.initialised, error));
    return name_list_check(globals.declared, error);
}

wg_status hlsl_compile(source_compiler *compiler, const text *source, const char *entry, text *out,
                       hlsl_globals globals, wg_error *error) {
    set_hlsl_options(compiler->options);
    define_from_pragmas(compiler, source, entry);
    compiler->built_in_include = unity_include;
    text whole = {0};
    text_printf(&whole, "%s#line 1\n%s", embedded_text("shaders/kernel/unity_prelude.hlsl"), source->data);
    apply_repair(hlsl_correct_words, &whole); // the preprocessor refuses a literal of over 32 bits
    const wg_status status = preprocess_and_compile(compiler, &whole, entry, out, globals, error);
    text_free(&whole);
    if (status == WG_BAD_INPUT && !can_compile_hlsl())
        return fail_system(
            error,
            "this build's shaderc cannot compile HLSL. Compile '%s' with 'dxc -spirv -T cs_6_0 "
            "-E %s' and run the .spv, or write it in GLSL",
            compiler->desc->path, entry);
    return status;
}

// ---- Correcting the result ----

// Vulkan leaves OpSRem undefined for negative numbers, so integers go by way of a division.
static bool correct_remainder(spirv_editor *editor, const spirv_instruction *it) {
    if (it->op != SpvOpFMod && it->op != SpvOpSMod)
        return false;
    const uint32_t dividend = it->words[3], divisor = it->words[4];
    if (it->op == SpvOpFMod) {
        EMIT(editor, SpvOpFRem, it->type, it->result, dividend, divisor);
        return true;
    }
    const uint32_t quotient = VALUE(editor, SpvOpSDiv, it->type, dividend, divisor);
    const uint32_t product = VALUE(editor, SpvOpIMul, it->type, quotient, divisor);
    EMIT(editor, SpvOpISub, it->type, it->result, dividend, product);
    return true;
}

typedef struct corrector {
    spirv_editor editor;
    const char *refusal;
} corrector;

static bool correct(void *user, const spirv_instruction *it) {
    corrector *c = user;
    return correct_remainder(&c->editor, it) || hlsl_correct_product(&c->editor, it, &c->refusal);
}

wg_status hlsl_correct_code(spirv *module, const char *path, wg_error *error) {
    corrector c = {spirv_edit_begin(module), NULL};
    spirv_edit_each(&c.editor, correct, &c);
    spirv corrected;
    const wg_status status = spirv_edit_finish(&c.editor, &corrected, error);
    spirv_free(module);
    *module = corrected;
    TRY(status);
    return c.refusal ? fail_input(error, "cannot compile '%s': %s", path, c.refusal) : WG_OK;
}

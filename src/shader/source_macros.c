// Macros that the caller defines for a user's kernel.
#include "shader/hlsl/operands.h"
#include "shader/source.h"

#include <ctype.h>
#include <string.h>

static size_t name_length(const char *at) {
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_')
        length++;
    return length;
}

static wg_status check_macro(const wg_setting *macro, wg_error *error) {
    if (!macro->name || !macro->value)
        return fail_input(error, "a macro needs a name and a value");
    if (!*macro->name || isdigit((unsigned char)*macro->name) || macro->name[name_length(macro->name)])
        return fail_input(error, "'%.200s' cannot name a macro: use letters, digits and underscores",
                          macro->name);
    if (strpbrk(macro->value, "\r\n\\") || strstr(macro->value, "/*"))
        return fail_input(error,
                          "the value of the macro '%.200s' must be one line, with no backslash or comment",
                          macro->name);
    return WG_OK;
}

// The "=" of the first `const ... NAME =`; a token of no length if there is none.
static token find_initialiser(const char *source, const char *name) {
    bool is_const = false;
    token word = next_token((token){source, 0});
    for (; word.length; word = next_token(word)) {
        is_const = token_is(word, "const") || (is_const && !token_is_one_of(word, "; {"));
        const token next = next_token(word);
        if (is_const && token_is(word, name) && token_is(next, "=") && next.at[1] != '=')
            return next;
    }
    return word;
}

// A macro would spoil the declaration of a constant of its name, so that gets the value instead.
static bool overrule_constant(const wg_setting *macro, text *source) {
    const token equals = find_initialiser(text_string(source), macro->name);
    if (!equals.length)
        return false;
    const char *end = end_of_expression(equals).at;
    text changed = {.failed = source->failed};
    text_printf(&changed, "%.*s %s", (int)(equals.at + 1 - source->data), source->data, macro->value);
    for (const char *at = equals.at; at < end; at++)
        text_add(&changed, *at == '\n' ? "\n" : "");
    text_add(&changed, end);
    text_free(source);
    *source = changed;
    return true;
}

wg_status source_define_macros(source_compiler *compiler, text *source, wg_error *error) {
    const wg_kernel_desc *desc = compiler->desc;
    if (desc->macro_count > (desc->macros ? SOURCE_MAX_MACROS : 0))
        return fail_input(error, "a kernel needs as many macros as it counts, and at most %d",
                          SOURCE_MAX_MACROS);
    for (size_t k = 0; k < desc->macro_count; k++) {
        const wg_setting *macro = &desc->macros[k];
        TRY(check_macro(macro, error));
        if (!overrule_constant(macro, source))
            shaderc_compile_options_add_macro_definition(compiler->options, macro->name, strlen(macro->name),
                                                         macro->value, strlen(macro->value));
    }
    TRY(text_check(source, error));
    source_overrule_defines(compiler, source);
    return WG_OK;
}

static size_t find_macro(const wg_kernel_desc *desc, const char *name, size_t length) {
    size_t k = 0;
    while (k < desc->macro_count &&
           (strncmp(desc->macros[k].name, name, length) != 0 || desc->macros[k].name[length]))
        k++;
    return k;
}

bool source_has_macro(const source_compiler *compiler, const char *name, size_t length) {
    return find_macro(compiler->desc, name, length) < compiler->desc->macro_count;
}

// A backslash carries a directive on to the next line.
static void blank_directive(char *at) {
    for (bool goes_on = true; goes_on && *at; at++) {
        const size_t length = strcspn(at, "\n");
        goes_on = length > 0 && at[length - 1] == '\\' && at[length];
        memset(at, ' ', length);
        at += length;
    }
}

void source_overrule_defines(source_compiler *compiler, text *source) {
    for (const char *line = source->data; line; line = source_next_line(line)) {
        const char *name = source_directive(line, "define");
        if (name && source_has_macro(compiler, name, name_length(name)))
            blank_directive(source->data + (line - source->data));
    }
    for (const char *at = text_string(source); *at;) {
        const size_t length = name_length(at);
        if (length > 0 && source_has_macro(compiler, at, length))
            compiler->mentions[find_macro(compiler->desc, at, length)] = true;
        at += length ? length : 1;
    }
}

wg_status source_list_macros(const source_compiler *compiler, name_list *used, wg_error *error) {
    const wg_kernel_desc *desc = compiler->desc;
    for (size_t k = 0; k < desc->macro_count; k++) {
        const char *name = desc->macros[k].name;
        if (compiler->mentions[k])
            name_list_add(used, name, strlen(name));
        else
            note(&desc->notes, "'%s' does not use the macro '%s', so defining it changes nothing", desc->path,
                 name);
    }
    return name_list_check(used, error);
}

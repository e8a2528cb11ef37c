// A kernel gets only the helpers that it lacks, so that it is free to have its own of the same names.
#include "shader/hlsl/repairs.h"

static bool declares(const char *source, token name) {
    token previous = token_at(";");
    for (token word = next_token((token){source, 0}); word.length; previous = word, word = next_token(word))
        if (same_token(word, name) && token_is_name(previous) && ends_operand(previous))
            return true;
    return false;
}

static bool mentions(const char *source, token name) {
    for (token word = next_token((token){source, 0}); word.length; word = next_token(word))
        if (same_token(word, name))
            return true;
    return false;
}

// Later paragraphs are decided first, as they may call for this one.
static void add_paragraphs(const char *paragraph, const char *source, text *added) {
    const char *end = strstr(paragraph, "\n\n");
    if (end)
        add_paragraphs(end + 2, source, added);
    const token name = next_token(token_at(paragraph));
    if (declares(source, name) || !(mentions(source, name) || mentions(text_string(added), name)))
        return;
    text whole = {.failed = added->failed};
    text_printf(&whole, "%.*s\n%s", (int)(end ? (size_t)(end - paragraph) : strlen(paragraph)), paragraph,
                text_string(added));
    text_free(added);
    *added = whole;
}

void hlsl_add_unity_helpers(const char *source, const char *helpers, text *out) {
    text added = {0};
    const char *first = strstr(helpers, "\n\n");
    if (first)
        add_paragraphs(first + 2, source, &added);
    text_printf(out, "%s%s%s", text_string(&added), added.length ? "#line 1\n" : "", source);
    out->failed |= added.failed;
    text_free(&added);
}

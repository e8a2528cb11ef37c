#include "web/branchless.h"

#include "core/strings.h"

#include <string.h>

// From the one that binds least.
static const struct {
    const char *sign, *call;
} operators[] = {{"?", " one_of("}, {"||", " either_of("}, {"&&", " both_of("}};

// The length of what stands between two operands here, or 0. Other operators count as parts of an operand.
static size_t separator_length(const char *at) {
    switch (*at) {
    case '#':
        return strcspn(at, "\n");
    case '&':
    case '|':
        return at[1] == *at ? 2 : 0;
    case ' ':
        return starts_with(at, " return ") ? strlen(" return ") : 0;
    case '=':
        return at[1] != '=' && !strchr("<>=!", at[-1]);
    default:
        return strchr("?:,;{})]", *at) != NULL;
    }
}

static void insert(text *out, size_t offset, const char *string) {
    const size_t length = strlen(string);
    text_add(out, string);
    if (out->failed)
        return;
    memmove(out->data + offset + length, out->data + offset, out->length - length - offset);
    memcpy(out->data + offset, string, length); // NOLINT(bugprone-not-null-terminated-result): in mid-text
}

// Each of these returns where it stopped.
// NOLINTBEGIN(misc-no-recursion): as deep as the brackets of our own shaders

static const char *add_list(const char *at, text *out);

static const char *add_operand(const char *at, text *out) {
    while (*at && separator_length(at) == 0) {
        if (starts_with(at, "//")) {
            at += strcspn(at, "\n");
            continue;
        }
        const bool opens = *at == '(' || *at == '[';
        text_add_bytes(out, at++, 1);
        at = opens ? add_list(at, out) : at;
    }
    return at;
}

static const char *add_expression(const char *at, size_t level, text *out) {
    if (level == COUNT_OF(operators))
        return add_operand(at, out);
    const size_t start = out->length;
    at = add_expression(at, level + 1, out);
    if (!starts_with(at, operators[level].sign))
        return at;
    insert(out, start, operators[level].call);
    for (size_t left = *at == '?' ? 2 : 1; left > 0 && *at; left--) {
        text_add(out, ",");
        at = add_expression(at + separator_length(at), level, out);
    }
    text_add(out, ")");
    return at;
}

// Up to the bracket that closes it, or the end.
static const char *add_list(const char *at, text *out) {
    for (bool is_closed = false; !is_closed;) {
        at = add_expression(at, 0, out);
        if (!*at)
            break;
        is_closed = *at == ')' || *at == ']';
        text_add_bytes(out, at, separator_length(at));
        at += separator_length(at);
    }
    return at;
}

// NOLINTEND(misc-no-recursion)

void branchless_add(const char *glsl, text *out) {
    add_list(glsl, out);
}

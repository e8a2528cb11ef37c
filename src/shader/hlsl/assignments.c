// Turns `k *= 0.5` into `k = k * (0.5)`, since glslang would first make the 0.5 an integer. An index that may
// have an effect is worked out once: `a[n++] /= x` becomes `a[wg_index0 = (n++)] = a[wg_index0] / (x)`.
//
// Types are told from names alone. A name that is declared in several ways may be any of them, which at worst
// changes an assignment that was right already.
#include "shader/hlsl/repairs.h"

enum { MAX_DEPTH = 256 };

typedef enum number_kind { SIGNED = 1, UNSIGNED = 2, REAL = 4, ANY_KIND = 7 } number_kind;

typedef struct declarations {
    name_list by_kind[3];      // the names that may be of each kind
    name_list planes, volumes; // images, whose index is a vector
} declarations;

typedef struct expander {
    rewriter r;
    declarations declared;
    text indices; // their declarations
    size_t index_count;
} expander;

static unsigned kind_of_type(token type) {
    if (is_real_type(type))
        return REAL;
    if (!is_integer_type(type))
        return ANY_KIND;
    return memchr(type.at, 'u', type.length) || *type.at == 'd' ? UNSIGNED : SIGNED;
}

static void declare(declarations *declared, token type, token name) {
    for (;; name = next_token(name)) {
        for (size_t k = 0; k < COUNT_OF(declared->by_kind); k++)
            if (kind_of_type(type) >> k & 1U && !token_is_in(name, &declared->by_kind[k]))
                name_list_add(&declared->by_kind[k], name.at, name.length);
        name = end_of_expression(name);
        if (!token_is(name, ",") || !token_is_name(next_token(name)) ||
            token_is_name(next_token(next_token(name))))
            return;
    }
}

// The ">" of `vector<int, 2>` or `RWTexture2D<unorm float4>`, with the type of its elements. If no such list
// follows `word`, that is both.
static token skip_template(token word, token *element) {
    *element = word;
    if (!token_is(next_token(word), "<"))
        return word;
    token first = next_token(next_token(word)), last = first;
    while (is_name_character(*last.at) || token_is(last, ","))
        last = next_token(last);
    if (!token_is(last, ">"))
        return word;
    *element = token_is_one_of(first, "unorm snorm") ? next_token(first) : first;
    return last;
}

static void find_declarations(const char *source, declarations *declared) {
    for (token word = next_token((token){source, 0}); word.length; word = next_token(word)) {
        token type;
        const token name = next_token(skip_template(word, &type));
        if (!token_is_name(type) || !ends_operand(type) || !token_is_name(name) ||
            !strchr("=;,):[(", *next_token(name).at))
            continue;
        declare(declared, type, name);
        if (token_is_one_of(word, "RWTexture2D RWTexture1DArray"))
            name_list_add(&declared->planes, name.at, name.length);
        if (token_is_one_of(word, "RWTexture3D RWTexture2DArray"))
            name_list_add(&declared->volumes, name.at, name.length);
    }
}

// 0 for a name that the text does not declare.
static unsigned kind_of_name(const declarations *declared, token name) {
    unsigned kind = 0;
    for (size_t k = 0; k < COUNT_OF(declared->by_kind); k++)
        kind |= (unsigned)token_is_in(name, &declared->by_kind[k]) << k;
    return kind;
}

static bool is_swizzle(token word) {
    return strspn(word.at, "xyzwrgba") == word.length || *word.at == '_';
}

// Of a name with its indices and members. The last member decides, but what looks like a swizzle may be one.
static unsigned kind_of_chain(const declarations *declared, token word, token last) {
    unsigned kind = kind_of_name(declared, word);
    for (; word.at < last.at; word = next_token(closing_bracket(word))) {
        const token member = next_token(word);
        if (token_is(word, "."))
            kind = kind_of_name(declared, member) | (is_swizzle(member) ? kind : 0);
    }
    return kind ? kind : ANY_KIND;
}

static unsigned kind_of_literal(token word) {
    const bool is_hexadecimal = tolower((unsigned char)word.at[1]) == 'x';
    if (*word.at == '.' || word.at[word.length] == '.' ||
        (!is_hexadecimal && strspn(word.at, "0123456789uUlL") < word.length))
        return REAL;
    return tolower((unsigned char)word.at[word.length - 1]) == 'u' ? UNSIGNED : SIGNED;
}

// All the kinds that its operands may be.
static unsigned kind_of_expression(const declarations *declared, token word, const char *end) {
    unsigned kind = 0;
    for (; word.at < end; word = next_token(word)) {
        if (is_integer_type(word) || is_real_type(word)) {
            kind |= kind_of_type(word);
        } else if (token_is_name(word)) {
            const token last = end_of_operand(word);
            kind |= kind_of_chain(declared, word, last);
            word = last;
        } else if (isdigit((unsigned char)*word.at) ||
                   (*word.at == '.' && isdigit((unsigned char)word.at[1]))) {
            kind |= kind_of_literal(word);
        }
    }
    return kind;
}

static bool may_have_effect(token opening) {
    const token last = closing_bracket(opening);
    for (token word = opening; word.at < last.at; word = next_token(word))
        if ((token_is_one_of(word, "+ -") && word.at[1] == *word.at) || token_is(word, "=") ||
            (token_is_name(word) && !is_integer_type(word) && token_is(next_token(word), "(")))
            return true;
    return false;
}

// Adds the target to `again` as it is to be read the second time.
static void keep_indices(expander *e, token word, token sign, text *again) {
    for (token previous = word; word.at < sign.at; previous = word, word = next_token(word)) {
        const token last = closing_bracket(word);
        if (token_is(word, "[") && may_have_effect(word)) {
            const char *size = token_is_in(previous, &e->declared.planes)    ? "2"
                               : token_is_in(previous, &e->declared.volumes) ? "3"
                                                                             : "";
            text_printf(&e->indices, "static uint%s wg_index%zu = 0; ", size, e->index_count);
            rewrite(&e->r, word.at + 1, 0, "");
            text_printf(e->r.out, "wg_index%zu = (", e->index_count);
            rewrite(&e->r, last.at, 0, ")");
            text_printf(again, "[wg_index%zu]", e->index_count++);
            word = last;
            continue;
        }
        for (;; word = next_token(word)) { // on one line, so that later lines keep their numbers
            text_printf(again, "%.*s%s", (int)word.length, word.at,
                        isspace((unsigned char)word.at[word.length]) ? " " : "");
            if (word.at >= last.at)
                break;
        }
    }
}

static bool needs_expanding(const declarations *declared, token target, token sign, const char *end) {
    const unsigned left = token_is_name(target) ? kind_of_chain(declared, target, sign) : ANY_KIND;
    const unsigned right = kind_of_expression(declared, next_token(next_token(sign)), end);
    const bool signs_matter = token_is_one_of(sign, "/ %") && left & SIGNED && right & UNSIGNED;
    return (left & (SIGNED | UNSIGNED) && right & REAL) || signs_matter;
}

// The operator of `target op= ...`, if that is what starts here.
static bool find_sign(token target, token *sign) {
    *sign = next_token(end_of_operand(target));
    if (token_is(target, "(") && !token_is_one_of(next_token(closing_bracket(target)), ". [") &&
        sign->at != next_token(closing_bracket(target)).at)
        return false;
    return token_is_one_of(*sign, "+ - * / %") && sign->at[1] == '=';
}

static void expand_up_to(expander *e, token previous, const char *end, int depth) {
    for (token word = next_token(previous); word.length && word.at < end;
         previous = word, word = next_token(word)) {
        token sign;
        const bool is_call = token_is_name(word) && token_is(next_token(word), "(");
        const bool may_be_target = token_is(word, "(") ? !ends_operand(previous)
                                                       : token_is_name(word) && ends_operand(word) &&
                                                             !is_call && !token_is(previous, ".");
        if (!may_be_target || depth == MAX_DEPTH || !find_sign(word, &sign))
            continue;
        const token equals = next_token(sign), after = end_of_expression(equals);
        if (!needs_expanding(&e->declared, word, sign, after.at))
            continue;
        text again = {0};
        keep_indices(e, word, sign, &again);
        rewrite(&e->r, sign.at, 2, "");
        text_printf(e->r.out, "= %s %c (", text_string(&again), *sign.at);
        e->r.out->failed |= again.failed;
        text_free(&again);
        expand_up_to(e, equals, after.at, depth + 1);
        rewrite(&e->r, after.at, 0, ")");
        word = after;
    }
}

static void free_list(name_list *list, text *out) {
    out->failed |= list->failed;
    name_list_free(list);
}

void hlsl_expand_assignments(const char *source, text *out) {
    text body = {0};
    expander e = {.r = {source, &body}};
    find_declarations(source, &e.declared);
    expand_up_to(&e, (token){source, 0}, source + strlen(source), 0);
    text_printf(out, "%s%s%s%s", text_string(&e.indices), e.index_count ? "\n#line 1\n" : "",
                text_string(&body), e.r.copied);
    out->failed |= body.failed || e.indices.failed;
    text_free(&body);
    text_free(&e.indices);
    for (size_t k = 0; k < COUNT_OF(e.declared.by_kind); k++)
        free_list(&e.declared.by_kind[k], out);
    free_list(&e.declared.planes, out);
    free_list(&e.declared.volumes, out);
}

// Turns `a % b` into `a * ONE % b`, where only the driver can tell that ONE is 1. So every remainder reaches
// the SPIR-V, and hlsl_correct_code. Otherwise glslang folds that of floats to the dividend, and its
// optimiser folds that of integers with the divisor's sign.
#include "shader/hlsl/repairs.h"

// glslang itself folds integer constants rightly, and an array's size may need it to: so those are left
// alone.
typedef struct scope {
    name_list constants, variables;
} scope;

typedef struct scopes {
    scope file, function;
} scopes;

static void scope_free(scope *names, text *out) {
    out->failed |= names->constants.failed || names->variables.failed;
    name_list_free(&names->constants);
    name_list_free(&names->variables);
    *names = (scope){0};
}

static bool is_integer_constant(const scopes *in, token word) {
    if (isdigit((unsigned char)*word.at))
        return strspn(word.at, "0123456789uUlL") >= word.length || tolower((unsigned char)word.at[1]) == 'x';
    if (!token_is_name(word))
        return *word.at != '.';
    return token_is_one_of(word, "int uint min max abs") ||
           (!token_is_in(word, &in->function.variables) &&
            (token_is_in(word, &in->function.constants) || token_is_in(word, &in->file.constants)));
}

static bool is_constant_expression(const scopes *in, token word) {
    for (const token end = end_of_expression(word); word.at < end.at; word = next_token(word))
        if (!is_integer_constant(in, word))
            return false;
    return true;
}

// Notes the names that a declaration such as `const int a = 1, b = a + 1` declares. `name` is the first.
static void declare(scopes *in, scope *into, token name, bool is_const_integer) {
    while (token_is_name(name)) {
        const token after = next_token(name), end = end_of_expression(after);
        const bool is_constant =
            is_const_integer && token_is(after, "=") && is_constant_expression(in, after);
        name_list_add(is_constant ? &into->constants : &into->variables, name.at, name.length);
        if (!token_is(end, ",") || token_is_name(next_token(next_token(end))))
            break;
        name = next_token(end);
    }
}

static void follow_declarations(scopes *in, token word, bool is_const, int depth) {
    const token next = next_token(word);
    if (token_is_name(word) && token_is_name(next) && !token_is_one_of(word, "return case else") &&
        strchr("=;,):[", *next_token(next).at))
        declare(in, depth == 0 ? &in->file : &in->function, next,
                is_const && token_is_one_of(word, "int uint"));
}

enum { MAX_DEPTH = 256 };

// A `%=` gets its hidden factor around the divisor, whose end is still to come.
typedef struct level {
    token start; // of the expression that is being read at this depth of brackets
    const char *divisor_end;
} level;

static void prevent_folding(rewriter *r, const scopes *in, token sign, level *at) {
    if (sign.at[1] != '=') {
        if (!is_constant_expression(in, at->start))
            rewrite(r, sign.at, 0, " * " HIDDEN_ONE " ");
    } else if (!at->divisor_end) {
        rewrite(r, sign.at, 2, "%= " HIDDEN_ONE " * (");
        at->divisor_end = end_of_expression(sign).at;
    }
}

void hlsl_prevent_remainder_folding(const char *source, text *out) {
    rewriter r = {source, out};
    scopes in = {0};
    level levels[MAX_DEPTH] = {{next_token((token){source, 0}), NULL}};
    bool is_const = false;
    int depth = 0;
    for (token word = levels[0].start; word.length; word = next_token(word)) {
        if (levels[depth].divisor_end && levels[depth].divisor_end == word.at) {
            rewrite(&r, word.at, 0, ")");
            levels[depth].divisor_end = NULL;
        }
        const int change = bracket_change(word);
        depth += depth + change >= 0 && depth + change < MAX_DEPTH ? change : 0;
        if (change > 0 || token_is_one_of(word, "; , = : } case return"))
            levels[depth].start = next_token(word);
        if (depth == 0 && token_is_one_of(word, "; }"))
            scope_free(&in.function, out);
        follow_declarations(&in, word, is_const, depth);
        is_const = token_is(word, "const");
        if (token_is(word, "%"))
            prevent_folding(&r, &in, word, &levels[depth]);
    }
    text_add(out, r.copied);
    scope_free(&in.function, out);
    scope_free(&in.file, out);
}

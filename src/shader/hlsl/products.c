// In HLSL, `*` multiplies matrices component by component, and only mul gives their product. glslang compiles
// both to the product. So each mul is marked, by a factor that only the driver can tell is 1; and in the
// compiled code, every product of matrices without that mark is replaced.
#include "shader/hlsl/repairs.h"

enum { MARK_BITS = 16384, MAX_DEPTH = 256 };
#define MARK "int(countbits(16384u))"

typedef struct marker {
    rewriter r;
    name_list matrices, constants; // names, also of types; the second are those declared const
    bool has_own_mul;              // which gives a struct
} marker;

static bool names_matrix(const marker *m, token word) {
    return is_matrix_type(word) || token_is_in(word, &m->matrices);
}

static void find_matrices(const char *source, marker *m) {
    bool is_const = false;
    for (token word = next_token((token){source, 0}); word.length; word = next_token(word)) {
        is_const = token_is_one_of(word, "const typedef") || (is_const && !token_is_one_of(word, "; { ("));
        token name = next_token(word);
        m->has_own_mul |= token_is_name(word) && ends_operand(word) && token_is(name, "mul") &&
                          !is_real_type(word) && !is_integer_type(word);
        if (!names_matrix(m, word))
            continue;
        if (token_is(name, "<"))
            while (name.length && !token_is(name, ">"))
                name = next_token(name);
        for (name = token_is(name, ">") ? next_token(name) : name;
             token_is_name(name) && !is_matrix_type(name);) {
            name_list_add(&m->matrices, name.at, name.length);
            if (is_const)
                name_list_add(&m->constants, name.at, name.length);
            name = end_of_expression(name);
            if (!token_is(name, ",") || token_is_name(next_token(next_token(name))))
                break;
            name = next_token(name);
        }
    }
}

static bool mentions_matrix(const marker *m, token word, token last) {
    for (; word.at < last.at; word = next_token(word))
        if (names_matrix(m, word))
            return true;
    return false;
}

// glslang would multiply two of these itself, before there is code to replace.
static bool may_be_constant_matrix(const marker *m, token word) {
    for (const token last = end_of_operand(word); word.length && word.at <= last.at; word = next_token(word))
        if (is_matrix_type(word) || token_is_in(word, &m->constants))
            return true;
    return false;
}

static void mark_up_to(marker *m, token previous, const char *end, int depth) {
    for (token word = next_token(previous); word.length && word.at < end;
         previous = word, word = next_token(word)) {
        if (token_is(word, "*") && word.at[1] != '=' && may_be_constant_matrix(m, next_token(word)))
            rewrite(&m->r, word.at, 0, " * " HIDDEN_ONE " ");
        const bool is_declared = token_is_name(previous) && ends_operand(previous);
        if (!token_is(word, "mul") || !token_is(next_token(word), "(") || is_declared ||
            token_is(previous, "."))
            continue;
        const token last = closing_bracket(next_token(word));
        m->r.out->failed |= depth == MAX_DEPTH;
        if (depth == MAX_DEPTH || (m->has_own_mul && !mentions_matrix(m, word, last)))
            continue;
        rewrite(&m->r, word.at, 0, "(");
        mark_up_to(m, word, last.at, depth + 1);
        rewrite(&m->r, last.at + last.length, 0, " * " MARK ")");
        word = last;
    }
}

void hlsl_mark_products(const char *source, text *out) {
    marker m = {.r = {source, out}};
    find_matrices(source, &m);
    mark_up_to(&m, (token){source, 0}, source + strlen(source), 0);
    text_add(out, m.r.copied);
    out->failed |= m.matrices.failed || m.constants.failed;
    name_list_free(&m.matrices);
    name_list_free(&m.constants);
}

// ---- The compiled code ----

static bool is_mark(const spirv *module, uint32_t id) {
    const spirv_instruction *it = spirv_definition(module, id);
    while (it->op == SpvOpConvertSToF || it->op == SpvOpBitcast)
        it = spirv_definition(module, it->words[3]);
    uint32_t bits = 0;
    return it->op == SpvOpBitCount && spirv_constant(module, it->words[3], &bits) && bits == MARK_BITS;
}

static bool is_marked(const spirv *module, const spirv_instruction *product) {
    for (const spirv_instruction *it = product; it->op != SpvOpFunctionEnd; it++)
        if (it->op == SpvOpMatrixTimesScalar && it->words[3] == product->result &&
            is_mark(module, it->words[4]))
            return true;
    return false;
}

bool hlsl_correct_product(spirv_editor *editor, const spirv_instruction *it, const char **refusal) {
    const spirv *module = editor->module;
    if (it->op != SpvOpMatrixTimesMatrix || is_marked(module, it))
        return false;
    if (spirv_type_of(module, it->words[3])->result != it->type ||
        spirv_type_of(module, it->words[4])->result != it->type) {
        *refusal = "'*' multiplies matrices component by component, so they must have one shape; mul gives "
                   "their product";
        return false;
    }
    const spirv_instruction *type = spirv_definition(module, it->type);
    uint32_t operands[2 + 4] = {it->type, it->result};
    for (uint32_t k = 0; k < type->words[3]; k++) {
        const uint32_t left = VALUE(editor, SpvOpCompositeExtract, type->words[2], it->words[3], k);
        const uint32_t right = VALUE(editor, SpvOpCompositeExtract, type->words[2], it->words[4], k);
        operands[2 + k] = VALUE(editor, SpvOpFMul, type->words[2], left, right);
    }
    spirv_emit(editor, SpvOpCompositeConstruct, operands, 2 + type->words[3]);
    return true;
}

// Looking names up, also those that run together: xy, 2pix, sinx.
#include "core/strings.h"
#include "formula/parse/parser.h"

#include <string.h>

enum { LONGEST_PIECE = 24 };

static void note_function(parser *p, const symbol *function) {
    const bool is_log = function->op == OP_LN && function->length == strlen("log");
    p->readings |= (unsigned)is_log << READ_LOG | (unsigned)(function->op == OP_ACOT) << READ_ACOT;
    const symbol *rest =
        function->name[0] == 'a' ? scope_find(p, function->name + 1, function->length - 1) : NULL;
    if (rest && rest->kind == SYMBOL_FUNCTION && scope_find(p, "a", 1))
        p->readings |= 1U << READ_INVERSE;
}

static token word_of(parser *p, symbol *s, uint32_t at, uint32_t end) {
    token word = {.kind = TOKEN_VALUE, .at = at, .end = end, .op = s->op, .value = s->value, .symbol = s};
    if (symbol_is_function(s))
        word.kind = s->kind == SYMBOL_FUNCTION ? TOKEN_FUNCTION : TOKEN_HELPER_FUNCTION;
    if (s->kind == SYMBOL_FUNCTION)
        note_function(p, s);
    if (s->kind == SYMBOL_VARIABLE && p->is_constant)
        complain(p, at, "a constant is needed here, so '%.*s' cannot be used\n%s", (int)s->length, s->name,
                 given_advice(p));
    if (s->kind == SYMBOL_PARAM && !p->in_definitions)
        p->formula->uses_param[(size_t)p->graph->nodes[s->value].value] = true;
    s->used_at = MIN(s->used_at, at);
    return word;
}

// ---- Names with a subscript ----

// log_2 and log_{10}
static bool add_log_with_base(parser *p, const token *name) {
    const char *spelt = token_name(p, name);
    double base = 0;
    if (!starts_with(spelt, "log_") || !number_parse(spelt + strlen("log_"), &base) || base <= 1)
        return false;
    const operation op = base == 2 ? OP_LOG2 : base == 10 ? OP_LOG10 : OP_LN;
    const token word = {
        .kind = TOKEN_FUNCTION, .at = name->at, .end = name->end, .op = op, .number = op == OP_LN ? base : 0};
    token_add(p, &p->words, word);
    return true;
}

// Which of the helper's arguments, or for a value which variable, `letters` starts with; or -1.
static int take_variable(const parser *p, const symbol *helper, const char **letters) {
    const bool is_value = helper->kind == SYMBOL_HELPER;
    int found = -1;
    size_t longest = 0;
    for (unsigned k = 0; k < (is_value ? VARIABLE_COUNT + 1 : helper->arity); k++) {
        const char *name = !is_value            ? token_name(p, &helper->arguments[2 * (size_t)k])
                           : k < VARIABLE_COUNT ? variable_names[k]
                                                : "t";
        if (starts_with(*letters, name) && strlen(name) > longest) {
            found = (int)k;
            longest = strlen(name);
        }
    }
    *letters += longest;
    return found;
}

// f_x and f_xy
static bool add_partial_derivative(parser *p, const token *name) {
    const char *spelt = token_name(p, name);
    const char *letters = strrchr(spelt, '_');
    symbol *helper = letters && letters[1] ? scope_find_any(p, spelt, (size_t)(letters++ - spelt)) : NULL;
    if (!helper || (helper->kind != SYMBOL_HELPER && helper->kind != SYMBOL_HELPER_FUNCTION))
        return false;
    token word = word_of(p, helper, name->at, name->end);
    while (*letters) {
        const int k = take_variable(p, helper, &letters);
        if (k < 0 || word.derivative_count == MAX_DERIVATIVES)
            return false;
        word.derivatives[word.derivative_count++] = (uint8_t)k;
        if (helper->kind == SYMBOL_HELPER) {
            const node_id by =
                k < VARIABLE_COUNT ? graph_leaf(p->graph, OP_INPUT, k) : graph_leaf(p->graph, OP_TIME, 0);
            word.value = derivative_by(p, name, word.value, by, by);
        }
    }
    token_add(p, &p->words, word);
    return true;
}

// ---- Names that run together ----

// What the `length` letters at `rest`, in this name, mean.
typedef symbol *finder(parser *p, const token *name, const char *rest, size_t length);

static symbol *find_usual(parser *p, const token *name, const char *rest, size_t length) {
    (void)name;
    return scope_find(p, rest, length);
}

// Without a bracket, gamma is more likely a parameter that was forgotten; and re^x is r e^x.
static symbol *find_any(parser *p, const token *name, const char *rest, size_t length) {
    symbol *found = scope_find_any(p, rest, length);
    const bool has_power = !rest[length] && is_operator(name + 1, OP_POW);
    const bool is_called = !rest[length] && (name[1].kind == TOKEN_OPEN || name[1].kind == TOKEN_PRIME);
    if (found && found->kind == SYMBOL_FUNCTION &&
        ((found->op == OP_GAMMA && !is_called) || (found->op == OP_RE && has_power)))
        return NULL;
    return found;
}

static symbol *longest_prefix(parser *p, finder *find, const token *name, const char *rest) {
    symbol *found = NULL;
    for (size_t length = string_length_within(rest, LONGEST_PIECE); length > 0 && !found; length--)
        found = find(p, name, rest, length);
    return found;
}

static token number_in_name(const char *digits, uint32_t at) {
    token number = {.kind = TOKEN_NUMBER, .at = at, .end = at};
    for (; is_digit(*digits) && number.end - at < 15; digits++, number.end++)
        number.number = 10 * number.number + (*digits - '0');
    return number;
}

// Many words can be spelt from known names. So that a mistyped one is not taken for a product, e must carry a
// power (xe^x, but not sine), digits must follow a function (sin2x, but not x2), and a function that got an
// argument cannot have a bracket too (cost, but not cost(x)). Unless it `adds` the words, this only looks.
static bool read_pieces(parser *p, finder *find, const token *name, bool adds) {
    const char *spelt = token_name(p, name);
    bool follows_function = false;
    bool has_argument = false;
    for (uint32_t done = 0, length = 0; spelt[done]; done += length) {
        const uint32_t at = name->at + done;
        const bool is_number = is_digit(spelt[done]) && follows_function;
        symbol *piece = is_number ? NULL : longest_prefix(p, find, name, spelt + done);
        if (!piece && !is_number)
            return false;
        const token number = number_in_name(spelt + done, at);
        length = piece ? (uint32_t)piece->length : number.end - at;
        const bool has_power = !spelt[done + length] && is_operator(name + 1, OP_POW);
        if (piece && piece->kind == SYMBOL_CONSTANT && piece->name[0] == 'e' &&
            (follows_function || !has_power))
            return false;
        if (adds)
            token_add(p, &p->words, piece ? word_of(p, piece, at, MIN(at + length, name->end)) : number);
        follows_function = piece && symbol_is_function(piece);
        has_argument = has_argument || follows_function;
    }
    return follows_function || !has_argument || name[1].kind != TOKEN_OPEN || name[1].at != name->end;
}

static bool add_whole(parser *p, finder *find, const token *name) {
    symbol *whole = find(p, name, token_name(p, name), strlen(token_name(p, name)));
    if (whole)
        token_add(p, &p->words, word_of(p, whole, name->at, name->end));
    return whole != NULL;
}

static bool add_pieces(parser *p, finder *find, const token *name) {
    return !name->is_whole && read_pieces(p, find, name, false) && read_pieces(p, find, name, true);
}

// The first comma directly inside a bracket, or else the bracket's end.
static const token *first_comma(const parser *p, const token *open) {
    const token *t = open + 1;
    while (t->kind != TOKEN_COMMA && t->kind != TOKEN_CLOSE)
        t = token_after(p, t);
    return t;
}

// With a, r and g defined, arg(z) is a product. With several arguments it can only be a call.
static bool add_product(parser *p, const token *name) {
    const symbol *function = scope_find_any(p, token_name(p, name), strlen(token_name(p, name)));
    const bool looks_called = function && symbol_is_function(function) && name[1].kind == TOKEN_OPEN;
    if ((looks_called && first_comma(p, name + 1)->kind == TOKEN_COMMA) || !add_pieces(p, find_usual, name))
        return false;
    p->readings |= (unsigned)looks_called << READ_LETTERS;
    return true;
}

static void add_name(parser *p, const token *name) {
    const borrowed_function *borrowed = dialect_find(name->dialect, token_name(p, name));
    if (starts_with(p->source + name->at, "\\int") && !is_letter(p->source[name->at + 4]) &&
        !scope_find(p, "int", 3))
        complain(p, name->at,
                 "integrals are not supported\nA sum can come close to one: sum(f(k/100)/100, k, 1, 100).");
    if (borrowed) {
        token_add(p, &p->words,
                  (token){.kind = TOKEN_FUNCTION,
                          .at = name->at,
                          .end = name->end,
                          .op = borrowed->op,
                          .borrowed = borrowed});
        return;
    }
    if (add_whole(p, find_usual, name) || add_log_with_base(p, name) || add_product(p, name))
        return;
    if (!add_whole(p, find_any, name) && !add_partial_derivative(p, name) && !add_pieces(p, find_any, name))
        complain_of_name(p, name);
}

// ---- random() ----

static bool is_random_call(const parser *p, const token *t) {
    return p->desc->signature && p->desc->signature->random_count > 0 && t->kind == TOKEN_NAME &&
           strcmp(token_name(p, t), "random") == 0 && t[1].kind == TOKEN_OPEN && t[2].kind == TOKEN_CLOSE;
}

// The calls take the random inputs in turn, and then the lower halves of their bits.
static void add_random_call(parser *p, const token *name) {
    const size_t inputs = p->desc->signature->random_count;
    size_t call = 0;
    for (const token *t = p->tokens.items; t < name; t++)
        call += is_random_call(p, t);
    if (call >= 2 * inputs)
        complain(p, name->at, "one formula can call random() at most %zu times\nUse fewer.", 2 * inputs);
    node_id value = p->inputs[signature_named_inputs(p->desc->signature) + call % inputs];
    if (call >= inputs)
        value = join(p, OP_MOD, join(p, OP_MUL, graph_constant(p->graph, 0x1p26), value), NODE_ONE);
    token_add(p, &p->words, (token){.kind = TOKEN_VALUE, .at = name->at, .end = name[2].end, .value = value});
}

// ---- Indices ----

static void declare(parser *p, const token *name, const token *until) {
    if (p->index_count == MAX_INDICES) {
        complain(p, name->at,
                 "a statement has at most %d sums and products\nGive some of them names: a = ...",
                 MAX_INDICES);
        return;
    }
    const char *spelt = token_name(p, name);
    p->indices[p->index_count++] = (symbol){.name = spelt,
                                            .length = strlen(spelt),
                                            .kind = SYMBOL_INDEX,
                                            .value = new_placeholder(p),
                                            .declared_at = name->at,
                                            .until = until->at};
}

// In sum(TERM, k, ...) and diff(TERM, s = ...), the term comes before the name that it uses.
static void declare_index(parser *p, operation op, const token *open, const token *end) {
    if (op != OP_DIFF && open[1].kind == TOKEN_NAME && open[2].kind == TOKEN_ASSIGN) {
        const token *until = open;
        while (until < end && until->kind != TOKEN_CLOSE && until->kind != TOKEN_COMMA)
            until = token_after(p, until);
        declare(p, open + 1, until);
        return;
    }
    const token *comma = first_comma(p, open);
    const token *name = comma + 1 + (op != OP_DIFF && comma[1].kind == TOKEN_OPEN);
    if (comma->kind == TOKEN_COMMA && name->kind == TOKEN_NAME &&
        (op != OP_DIFF || name[1].kind == TOKEN_ASSIGN))
        declare(p, name, name + 1);
}

void look_up_words(parser *p, const token *first, const token *end) {
    p->words.count = 0;
    p->next = 0;
    p->has_compared = false;
    p->index_count = 0;
    for (const token *t = first; t < end && p->status == WG_OK; t++) {
        p->looking_at = t->at;
        if (is_random_call(p, t)) {
            add_random_call(p, t);
            t += 2;
        } else if (t->kind == TOKEN_NAME) {
            add_name(p, t);
        } else {
            token_add(p, &p->words, *t);
        }
        const token *word = p->status == WG_OK ? &p->words.items[p->words.count - 1] : end;
        if (word->kind == TOKEN_FUNCTION && t[1].kind == TOKEN_OPEN &&
            (operation_is(word->op, IS_LOOP) || word->op == OP_DIFF))
            declare_index(p, word->op, t + 1, end);
    }
    p->looking_at = NOWHERE;
    token_add(p, &p->words, (token){.kind = TOKEN_END, .at = end->at, .end = end->at});
}

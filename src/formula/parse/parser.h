// The state that the steps of parsing share. The first failure is kept; after it every step sees the end of
// the text and gives NODE_ZERO, so that callers need not check.
#pragma once

#include "formula/compiled.h"
#include "formula/parse/token.h"

enum { MAX_HELPER_ARGUMENTS = 8, MAX_INDICES = 64, NOWHERE = 1 << 30 };

// Until the formula's kind is known, variable k is input k.
typedef enum variable {
    VARIABLE_U,
    VARIABLE_V,
    VARIABLE_X,
    VARIABLE_Y,
    VARIABLE_Z,
    VARIABLE_THETA,
    VARIABLE_PHI,
    VARIABLE_R,
    VARIABLE_COUNT
} variable;

extern const char *const variable_names[VARIABLE_COUNT];

typedef enum symbol_kind {
    SYMBOL_CONSTANT,
    SYMBOL_VARIABLE,
    SYMBOL_PARAM,
    SYMBOL_HELPER,
    SYMBOL_INDEX, // of a sum, or the variable that a derivative binds
    SYMBOL_FUNCTION,
    SYMBOL_HELPER_FUNCTION
} symbol_kind;

typedef struct symbol {
    const char *name; // need not end in a NUL
    size_t length;
    symbol_kind kind;
    node_id value;               // for a helper function, its body
    operation op;                // a built-in function
    node_id first;               // a helper function's first placeholder; the others follow it
    unsigned arity;              // of a helper function
    bool yields;                 // the user may take the name for something else
    bool is_shared;              // a helper from the definitions
    uint32_t used_at;            // first in the text, or NOWHERE
    const token *arguments;      // a helper function's names, with commas between
    uint32_t declared_at, until; // where an index is named, and where it stops being known
    bool is_out_of_reach;        // an index, while the text outside its term is parsed
} symbol;

static inline bool symbol_is_function(const symbol *s) {
    return s->kind == SYMBOL_FUNCTION || s->kind == SYMBOL_HELPER_FUNCTION;
}

// Readings that other tools do not share. Each is noted once.
typedef enum reading {
    READ_LOG,
    READ_QUOTIENT,
    READ_EXPONENT,
    READ_BARE_ARGUMENT,
    READ_BARE_BRACKET,
    READ_ROOT,
    READ_ATAN,
    READ_ACOT,
    READ_INVERSE,
    READ_ANGLES,
    READ_PERCENT,
    READ_ROUND,
    READ_T_AS_VARIABLE,
    READ_CALL_AS_HEIGHT,
    READ_CONDITION,
    READ_REAL_Z,
    READ_RADIUS_AS_HEIGHT,
    READ_R_AS_X,
    READ_LETTERS,
    READ_BARS,
    READ_LAST_COORDINATE,
    READ_GRAPH_AS_FIELD,
    READ_FIELD_AS_SURFACE,
    READ_COUNT
} reading;

// The state that does not pass through a bracket.
typedef struct enclosure {
    unsigned open_bars;
    bool is_comparing; // on the right side of a comparison
    bool may_equate;   // = means ==
} enclosure;

typedef struct parser {
    formula *formula;
    graph *graph;
    const formula_desc *desc;
    const char *source;
    bool in_definitions;
    bool is_color, is_constant;
    wg_error *error;
    wg_status status;
    unsigned readings;       // a bit for each
    char product_advice[96]; // completes READ_BARE_BRACKET

    token_list tokens; // the whole text
    text names;        // one after another, each with its NUL

    formula_kind colored_kind; // of the object that a colour is for

    symbol *symbols, *fallbacks; // open addressing
    size_t symbol_capacity;
    symbol arguments[MAX_HELPER_ARGUMENTS]; // of the function being defined
    unsigned argument_count;
    symbol indices[MAX_INDICES]; // of the statement
    unsigned index_count;
    uint32_t looking_at;        // the place of the name that is being looked up
    node_id inputs[MAX_INPUTS]; // what a signature's names stand for

    unsigned serial;  // tells placeholders, bindings and sums apart
    size_t copied;    // nodes visited to expand helper functions
    uint32_t *places; // by node: where it was typed
    uint32_t place_count, place_capacity;
    node_id first_own_node; // earlier ones come from other texts

    token_list words; // one statement's right side, with the names looked up
    uint32_t next;
    unsigned depth; // of nesting other than in brackets
    enclosure inside;
    bool has_compared;
    bool has_closed_condition; // the last bracket held one
    bool bar_is_or;            // after a condition
} parser;

// ---- messages.c ----

// Fails with the cause, the text around byte `at`, a caret, and the fix. A newline in the format comes
// between cause and fix. Returns NODE_ZERO.
node_id complain(parser *p, uint32_t at, const char *format, ...) PRINTF_LIKE(3);

// Complains of a decimal comma, if the text seems to have one. If not, returns false.
bool complain_of_decimal_comma(parser *p, const token *first, const token *end);

void complain_of_memory(parser *p);

// For the bracket that follows the words `first` to `last`, which are a function's bare argument.
void advise_product(parser *p, const token *function, const token *first, const token *last);

void note_readings(const parser *p, const wg_notes *notes);

// ---- lexer.c ----

// Splits the parser's source into its tokens, of which the last is a TOKEN_END.
void lex(parser *p);

// Adds a name to the parser's names in its Latin spelling. False if it is not one name.
bool lex_name(parser *p, const char *name);

void token_add(parser *p, token_list *list, token added);

static inline const char *token_name(const parser *p, const token *name) {
    return text_string(&p->names) + name->name;
}

// The next token that is not inside this one's bracket.
static inline const token *token_after(const parser *p, const token *t) {
    return t->kind == TOKEN_OPEN ? &p->tokens.items[t->partner + 1] : t + 1;
}

// ---- build.c ----

// Says that the nodes made since the last call were typed at this token. Gives `id`.
node_id placed(parser *p, const token *at, node_id id);

node_id substitute(parser *p, const token *at, node_id value, const node_id *from, const node_id *to,
                   size_t count);
node_id expand_helper(parser *p, const token *name, const node_id *arguments);

// The same value, marked so that a derivative can be taken by it.
node_id new_binding(parser *p, node_id value);

// The derivative of `value` by `variable`, where that has the value `place`.
node_id derivative_by(parser *p, const token *at, node_id value, node_id variable, node_id place);

// As types_resolve, with a complaint for an error.
node_id resolve_with(parser *p, node_id typed, node_id from, node_id to);

static inline node_id resolve(parser *p, node_id typed) {
    return resolve_with(p, typed, NODE_ZERO, NODE_ZERO);
}

// ---- scope.c ----

// Defines the built-in names, and the parameters and a signature's inputs, which stand first in the parser's
// names.
void scope_open(parser *p);

// Forgets which names were used so far.
void scope_forget_uses(parser *p);

// NULL if the name is unknown. The second also looks among the fallbacks.
symbol *scope_find(parser *p, const char *name, size_t length);
symbol *scope_find_any(parser *p, const char *name, size_t length);

// A definition may hide a function or a helper, but no constant, parameter or variable that is in use.
bool scope_is_free(parser *p, const token *name);

// Complains unless the name is free.
void scope_define(parser *p, const token *name, symbol meaning);

void scope_save(parser *p);
void scope_restore(parser *p);

// Restores the saved names. The helpers defined since then become fallbacks, with `to` in place of `from`.
void scope_keep_helpers(parser *p, node_id from, node_id to);

void scope_put_fallback(parser *p, const char *name, node_id value);

// ---- dialect.c ----

typedef struct borrowed_function {
    const char *name;
    unsigned dialects;
    operation op; // one with as many arguments, which is also the meaning if there is no `build`
    node_id (*build)(parser *p, const node_id *arguments);
} borrowed_function;

// NULL if the prefix does not change what the name means.
const borrowed_function *dialect_find(unsigned dialect, const char *name);

// Marks the readings that differ in the language that the text's prefixes come from.
void dialect_check(parser *p);

// ---- unknown.c and words.c ----

static inline size_t signature_named_inputs(const formula_signature *signature) {
    return signature->input_count - signature->random_count;
}

// What the formula may use, if its signature says so. If this is NULL, an unknown name could be a parameter.
static inline const char *given_advice(const parser *p) {
    return p->desc->signature ? p->desc->signature->advice : NULL;
}

void complain_of_name(parser *p, const token *name);

// Makes the tokens from `first` to before `end` the parser's words.
void look_up_words(parser *p, const token *first, const token *end);

// ---- expression.c, call.c and calculus.c ----

node_id parse_expression(parser *p);
node_id parse_sum(parser *p);
node_id parse_product(parser *p);
node_id parse_primary(parser *p);
node_id parse_power(parser *p);

// An expression directly inside a bracket.
node_id parse_enclosed(parser *p, bool may_equate);

// One expression, or a list of them with commas between.
node_id parse_list(parser *p, bool may_equate);

// What follows a ^.
node_id parse_exponent(parser *p);

// The 2x of sin 2x.
node_id parse_bare_argument(parser *p, const token *function);

// Each starts at the word that names it.
node_id parse_call(parser *p);
node_id parse_root(parser *p);
node_id parse_fraction(parser *p);
node_id parse_brackets(parser *p);

// Each starts after the function's name.
node_id parse_loop(parser *p, const token *function);
node_id parse_derivative(parser *p, const token *function);
node_id parse_gradient(parser *p, const token *function);

// A helper function of these arguments, with the derivatives that its name asks for.
node_id call_helper(parser *p, const token *name, const node_id *arguments);

// Passes the next word if it is of this kind, and complains if not.
void expect(parser *p, token_kind kind);

// Counts one more level of nesting, which the caller takes off `depth` afterwards.
void nest(parser *p);

static inline const token *peek(const parser *p) {
    return &p->words.items[p->status == WG_OK ? p->next : p->words.count - 1];
}

static inline const token *take(parser *p) {
    const token *taken = peek(p);
    p->next += taken->kind != TOKEN_END;
    return taken;
}

static inline bool accept_word(parser *p, token_kind kind) {
    return peek(p)->kind == kind && take(p);
}

static inline bool is_operator(const token *word, operation op) {
    return word->kind == TOKEN_OPERATOR && word->op == op;
}

static inline node_id join(parser *p, operation op, node_id a, node_id b) {
    return graph_add(p->graph, op, a, b, NODE_ZERO);
}

static inline node_id origin_of_space(parser *p) {
    return graph_list(p->graph, &(node_tuple){{NODE_ZERO, NODE_ZERO, NODE_ZERO}, 3});
}

// Stands for an argument, until a value takes its place.
static inline node_id new_placeholder(parser *p) {
    return graph_leaf(p->graph, OP_ARGUMENT, ++p->serial);
}

// A comparison, or several that "and" and "or" have joined.
static inline bool is_condition(const parser *p, node_id id) {
    const node *nodes = p->graph->nodes;
    const node *n = &nodes[id];
    const node_id last = n->op != OP_IF            ? id
                         : n->args[2] == NODE_ZERO ? n->args[1]
                         : n->args[1] == NODE_ONE  ? n->args[2]
                                                   : id;
    return operation_is(nodes[last].op, IS_COMPARISON);
}

// ---- outcome.c and kinds.c ----

// What the statements gave.
typedef struct outcome {
    node_id value;    // a bare expression, a list or an equation; or without one, the last helper
    const char *name; // of that value; may be empty
    bool has_value, is_equation;
    const token *list_name; // of the last list that was given one
    node_id list;
    node_tuple coordinates;
    unsigned axes; // bit k: coordinate k was defined
    uint32_t at;
} outcome;

static inline bool wants_equation(const parser *p) {
    return !p->is_color && (p->desc->read_as == FORMULA_AS_IMPLICIT || p->desc->read_as == FORMULA_AS_SOLID);
}

outcome parse_statements(parser *p);

// Fills in the formula's kind, inputs and typed node, and gives its outputs.
node_tuple choose_kind(parser *p, const outcome *result);

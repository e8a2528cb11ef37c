// The state that the steps of parsing share. The first failure is kept; after it every step sees the end of
// the text and gives NODE_ZERO, so that callers need not check.
#pragma once

#include "formula/compiled.h"
#include "formula/parse/token.h"

enum { MAX_HELPER_ARGUMENTS = 8, NOWHERE = 1 << 30 };

// Until the formula's kind is known, variable k is input k.
typedef enum variable {
    VARIABLE_U,
    VARIABLE_V,
    VARIABLE_X,
    VARIABLE_Y,
    VARIABLE_Z,
    VARIABLE_THETA,
    VARIABLE_PHI,
    VARIABLE_COUNT
} variable;

extern const char *const variable_names[VARIABLE_COUNT];

typedef enum symbol_kind {
    SYMBOL_CONSTANT,
    SYMBOL_VARIABLE,
    SYMBOL_PARAM,
    SYMBOL_HELPER,
    SYMBOL_FUNCTION,
    SYMBOL_HELPER_FUNCTION
} symbol_kind;

typedef struct symbol {
    const char *name; // need not end in a NUL
    size_t length;
    symbol_kind kind;
    node_id value;    // for a helper function, its body
    operation op;     // a built-in function
    node_id first;    // a helper function's first placeholder; the others follow it
    unsigned arity;   // of a helper function
    bool yields;      // the user may take the name for something else
    bool is_shared;   // a helper from the definitions
    uint32_t used_at; // first in the text, or NOWHERE
} symbol;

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
    READ_COUNT
} reading;

typedef struct parser {
    formula *formula;
    graph *graph;
    const formula_desc *desc;
    const char *source;
    bool in_definitions;
    bool is_color, is_constant;
    wg_error *error;
    wg_status status;
    unsigned readings; // a bit for each

    token_list tokens; // the whole text
    text names;        // one after another, each with its NUL

    symbol *symbols; // open addressing
    size_t symbol_capacity;
    symbol arguments[MAX_HELPER_ARGUMENTS]; // of the function being defined
    unsigned argument_count;
    node_id inputs[MAX_INPUTS]; // what a signature's names stand for
    unsigned placeholder_count;
    size_t copied; // nodes visited to expand helper functions

    token_list words; // one statement's right side, with the names looked up
    uint32_t next;
    unsigned depth; // of nesting other than in brackets
    unsigned open_bars;
    bool has_compared;
} parser;

// ---- messages.c ----

// Fails with the cause, the text around byte `at`, a caret, and the fix. A newline in the format comes
// between cause and fix. Returns NODE_ZERO.
node_id complain(parser *p, uint32_t at, const char *format, ...) PRINTF_LIKE(3);

// Complains of a decimal comma, if the text seems to have one. If not, returns false.
bool complain_of_decimal_comma(parser *p, const token *first, const token *end);

void complain_of_memory(parser *p);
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

// ---- scope.c ----

// Defines the built-in names, and the parameters and a signature's inputs, which stand first in the parser's
// names.
void scope_open(parser *p);

// Forgets which names were used so far.
void scope_forget_uses(parser *p);

// NULL if the name is unknown.
symbol *scope_find(parser *p, const char *name, size_t length);

// Complains if the name is taken.
void scope_define(parser *p, const token *name, symbol meaning);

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

// ---- words.c ----

// Makes the tokens from `first` to before `end` the parser's words.
void look_up_words(parser *p, const token *first, const token *end);

// ---- expression.c and call.c ----

node_id parse_expression(parser *p);
node_id parse_sum(parser *p);
node_id parse_primary(parser *p);
node_id parse_power(parser *p);

// What follows a ^.
node_id parse_exponent(parser *p);

// The 2x of sin 2x.
node_id parse_bare_argument(parser *p);

// Each starts at the word that names it.
node_id parse_call(parser *p);
node_id parse_root(parser *p);
node_id parse_fraction(parser *p);
node_id parse_brackets(parser *p);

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

// Stands for an argument, until a value takes its place.
static inline node_id new_placeholder(parser *p) {
    return graph_leaf(p->graph, OP_ARGUMENT, p->placeholder_count++);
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

// ---- statement.c and kinds.c ----

// What the statements gave.
typedef struct outcome {
    node_id value; // a bare expression, a list or an equation
    bool has_value, is_equation;
    node_tuple coordinates;
    unsigned axes; // bit k: coordinate k was defined
    uint32_t at;
} outcome;

static inline bool wants_equation(const parser *p) {
    return p->desc->read_as == FORMULA_AS_IMPLICIT || p->desc->read_as == FORMULA_AS_SOLID;
}

outcome parse_statements(parser *p);

// Fills in the formula's kind, inputs and typed node, and gives its outputs.
node_tuple choose_kind(parser *p, const outcome *result);

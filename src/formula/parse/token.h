// The words of a formula, whichever notation they came in.
#pragma once

#include "core/list.h"
#include "core/strings.h"
#include "formula/graph/graph.h"

enum { MAX_DERIVATIVES = 8 };

typedef enum token_kind {
    TOKEN_END, // of a statement
    TOKEN_NUMBER,
    TOKEN_NAME,
    TOKEN_OPERATOR,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_BAR,
    TOKEN_COMMA,
    TOKEN_ASSIGN,
    TOKEN_QUESTION,
    TOKEN_COLON,
    TOKEN_AND,
    TOKEN_OR,
    TOKEN_NOT,
    TOKEN_DEGREES,
    TOKEN_PRIME,
    TOKEN_COMPONENT, // .x, .y or .z
    TOKEN_ROOT,      // √, ∛ or \sqrt
    TOKEN_FRACTION,  // \frac or \binom
    TOKEN_BLANK,     // dropped by the lexer
    // What a name becomes once it is looked up
    TOKEN_VALUE,
    TOKEN_FUNCTION,
    TOKEN_HELPER_FUNCTION
} token_kind;

typedef enum bracket {
    BRACKET_ROUND,
    BRACKET_SQUARE,
    BRACKET_BRACE,
    BRACKET_ANGLE, // <a, b, c>
    BRACKET_CASES, // \{ condition : value, otherwise \}
    BRACKET_ABS,
    BRACKET_FLOOR,
    BRACKET_CEIL
} bracket;

// The library that a prefix names.
enum {
    DIALECT_NUMPY = 1 << 0,
    DIALECT_MATH_MODULE = 1 << 1, // math. of Python and Go
    DIALECT_MATH_CLASS = 1 << 2,  // Math. of JavaScript, Java and C#
    DIALECT_UNITY = 1 << 3,
    DIALECT_CPP = 1 << 4
};

typedef struct token {
    token_kind kind;
    uint32_t at, end; // bytes of the text

    operation op;          // an operator, root or function
    bracket bracket;       // an opening or closing one
    uint32_t partner;      // the index of the token that closes an opening one
    double number;         // a number; a component; or the base of log_b, if not 0
    uint32_t name;         // where a name starts in the parser's `names`
    bool is_whole;         // a name that cannot be several run together
    unsigned dialect;      // of the prefix before it, or 0
    node_id value;         // a value
    struct symbol *symbol; // a name
    uint8_t derivatives[MAX_DERIVATIVES], derivative_count; // a function: by which of its arguments
    const struct borrowed_function *borrowed;               // a function with its library's meaning
} token;

// One that only groups.
static inline bool is_plain_bracket(const token *t) {
    return t->bracket == BRACKET_ROUND || t->bracket == BRACKET_SQUARE || t->bracket == BRACKET_BRACE;
}

typedef LIST(token) token_list;

typedef struct spelling {
    const char *text;
    token_kind kind;
    int detail; // the operation, bracket or dialect
} spelling;

// The sign or LaTeX command that `source` starts with, or NULL.
const spelling *spelling_find(const char *source);

// The Latin name of the Greek letter that `source` starts with, or NULL. Each is two bytes long.
const char *spelling_greek(const char *source);

// If `source` starts with one of the ten `digits`, passes it and gives its value; if not, -1.
int spelling_digit(const char **source, const char *const digits[10]);
extern const char *const superscript_digits[10];
extern const char *const subscript_digits[10];

// One statement: its head, its arguments and its value.
#pragma once

#include "formula/parse/parser.h"

typedef struct statement {
    const token *name;      // NULL for a bare expression or list
    const token *arguments; // of a function: names, with commas between
    unsigned arity;
    const token *body, *end;
    bool is_equation; // its = follows no name, as in x^2 + y^2 = 1
} statement;

statement read_statement(parser *p, const token *first);

// 0 to 2 for x, y and z, or for a colour's r, g and b; otherwise -1.
int axis_of(const parser *p, const statement *s);

// Whether the statement is a list, or one coordinate of a formula that defines x.
bool is_parametric(const parser *p, const statement *s);

node_id parse_equation(parser *p, const token *first, const token *end);

// The value of a statement without arguments, of a function that is the result or a coordinate, and of any
// other.
node_id parse_body(parser *p, const statement *s);
node_id parse_result_function(parser *p, const statement *s);
symbol parse_helper_function(parser *p, const statement *s);

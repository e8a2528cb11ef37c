// Just enough reading of HLSL to find where expressions end, and to tell the built-in types.
#pragma once

#include "shader/hlsl/tokens.h"

// Scalars, vectors and matrices. A bool counts as an integer.
bool is_integer_type(token word);
bool is_real_type(token word);
bool is_matrix_type(token word);

// Whether a sign after this token has two operands.
bool ends_operand(token word);

// The first token after the expression that starts at `word`.
token end_of_expression(token word);

// The last token of the operand that starts at `word`, with its signs, casts, calls, indices and members.
token end_of_operand(token word);

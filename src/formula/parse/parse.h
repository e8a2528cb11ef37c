// From text to the real expressions of a formula.
#pragma once

#include "formula/compiled.h"

// The signature of text without variables or time.
extern const formula_signature constant_signature;

// Fills in the formula's kind, inputs and typed node. With `outputs` NULL it reads the definitions alone.
wg_status parse_text(formula *parsed, const formula_desc *desc, node_tuple *outputs, wg_error *error);

// The kinds of object that a list makes: parametric surfaces, curves, points, arrows and fields.
#pragma once

#include "formula/parse/parser.h"

// Complains unless it has so many values. `fix` is a sentence.
node_id resolve_list(parser *p, const outcome *result, node_id typed, size_t wanted, const char *fix);

// Each fills in the formula as choose_kind does.
node_tuple make_parametric(parser *p, const outcome *result, node_id typed);
node_tuple make_of_list(parser *p, const outcome *result, node_id typed);

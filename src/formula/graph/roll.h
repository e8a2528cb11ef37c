// Turns terms that differ only in their numbers into a loop over a table of those numbers. A driver then
// compiles one sine for a sum of a thousand.
#pragma once

#include "formula/graph/graph.h"

// Replaces each of the lowered roots. A sum's terms change their order, so it may round otherwise. Sums and
// products are always looked into, and chains of min or max if `rolls_extremes`.
void graph_roll(graph *g, node_id *roots, size_t root_count, bool rolls_extremes);

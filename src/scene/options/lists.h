// The options whose values are lists.
#pragma once

#include "scene/options/option.h"

// The nearest value to which its slider can move.
double param_snap(const param *param, double value);

// NULL if the list has none of this name.
param *param_find(param_list *params, const char *name);

// Gives the list items of its own, with room for MAX_PAIRS.
wg_status pair_list_detach(pair_list *list, pool *pool, wg_error *error);

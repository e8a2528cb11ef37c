// What a table of numbers stands for.
#pragma once

#include "formula/formula.h"
#include "scene/data/dataset.h"

// Fills all of a zeroed dataset but its id and bounds. It may take the table's values, and leave NULL there.
wg_status dataset_arrange(dataset *data, data_table *table, formula_reading kind, const wg_notes *notes,
                          wg_error *error);

// An object that is numbers from a file: heights on a grid, or points.
#pragma once

#include "core/cache.h"
#include "formula/formula.h"
#include "scene/data/dataset.h"

struct dataset;

// File formats are beyond this tier, so the model's owner reads them. A table is freed even after a failure.
typedef struct data_reader {
    wg_status (*read)(void *user, const char *path, const wg_notes *notes, data_table *table,
                      wg_error *error);
    void *user;
    uint64_t revision; // another value makes the files be read again

    // In place of `read`: gives a dataset that is ready, and whose arrays outlast the model.
    wg_status (*lend)(void *user, const char *path, formula_reading kind, struct dataset *data,
                      wg_error *error);
} data_reader;

// Reads the file as `kind` asks, unless the cache has it. The cache owns the result.
wg_status dataset_find(const data_reader *reader, const char *path, formula_reading kind, cache *cache,
                       const wg_notes *notes, const dataset **found, wg_error *error);

// An image has its value as z. NaN at a hole, and past the last point.
vec3 dataset_point(const dataset *data, uint32_t column, uint32_t row);

// Whether the name ends as that of a data file does.
bool path_is_data(const char *path);

// A grid's points as CSV or .npy, a band of rows at a time.
#pragma once

#include "api/model.h"
#include "api/points.h"
#include "core/file.h"

typedef struct export_source {
    wg_context *context; // NULL if no device is needed
    const shape *shape;
    uint32_t side;
    double time;
    wg_evaluation evaluation;
    wg_progress progress;
} export_source;

// Writes `count` rows to `points`.
static inline wg_status export_evaluate(const export_source *source, uint32_t first_row, uint32_t count,
                                        float *points, wg_error *error) {
    const wg_evaluate_desc desc = {.struct_size = sizeof desc,
                                   .time = source->time,
                                   .evaluation = source->evaluation,
                                   .first_row = first_row,
                                   .row_count = count};
    return shape_evaluate(source->context, source->shape, &desc, points, (size_t)count * source->side * 3,
                          error);
}

// What a few rows, spread over the grid, say of the whole.
typedef struct export_estimate {
    uint64_t csv_bytes;
    uint64_t defined_points;
} export_estimate;

wg_status export_estimate_size(const export_source *source, export_estimate *estimate, wg_error *error);

typedef enum points_format { POINTS_CSV, POINTS_NPY } points_format;

#define POINTS_CSV_HEADER "x,y,z\n"

// The least that the file can take; for .npy, all but its header.
uint64_t export_points_least_size(points_format format, uint32_t side);

wg_status export_points(const export_source *source, points_format format, output_file *file, uint64_t *holes,
                        wg_error *error);

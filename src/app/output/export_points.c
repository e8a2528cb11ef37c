#include "app/output/export_points.h"
#include "app/output/relay.h"
#include "core/number.h"
#include "media/float_text.h"
#include "media/npy_write.h"
#include "media/room.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    BAND_POINTS = 1 << 18, // few enough to stay in the processor's cache
    CSV_LANES = 8,
    NPY_LANES = 3,
    POINT_SIZE = sizeof(float[3]),
    MIN_LINE_SIZE = sizeof "0,0,0",
    MAX_LINE_SIZE = 3 * (FLOAT_TEXT_MAX + 1),
    SAMPLE_ROWS = 31
};

// A job's buffer holds its points, and after them their text. Its number counts the points.
typedef struct points_writer {
    output_file *file;
    points_format format;
    atomic_uint_least64_t holes;
} points_writer;

static size_t count_holes(const float *points, size_t count) {
    size_t holes = 0;
    for (size_t k = 0; k < count; k++)
        holes += isnan(points[3 * k]) != 0;
    return holes;
}

static size_t format_lines(const float *points, size_t count, char *out) {
    char *end = out;
    for (size_t k = 0; k < count; k++)
        end = float_text_triple(points + 3 * k, ',', end);
    return (size_t)(end - out);
}

static char *band_text(const relay_job *job) {
    return (char *)job->buffer.bytes + (size_t)job->number * POINT_SIZE;
}

static wg_status prepare_band(void *user, relay_job *job, wg_error *error) {
    (void)error;
    points_writer *writer = user;
    writer->holes += count_holes(job->buffer.bytes, job->number);
    job->size = writer->format == POINTS_CSV ? format_lines(job->buffer.bytes, job->number, band_text(job))
                                             : (size_t)job->number * POINT_SIZE;
    return WG_OK;
}

static wg_status write_band(void *user, relay_job *job, wg_error *error) {
    const points_writer *writer = user;
    const void *bytes = writer->format == POINTS_CSV ? band_text(job) : job->buffer.bytes;
    return output_write(writer->file, bytes, job->size, error);
}

static wg_status evaluate_bands(const export_source *source, uint32_t band_rows, relay *bands,
                                wg_error *error) {
    for (uint32_t row = 0; row < source->side; row += band_rows) {
        TRY(progress_report(&source->progress, (double)row / source->side, error));
        relay_job *job = NULL;
        TRY(relay_next(bands, &job, error));
        const uint32_t count = MIN(band_rows, source->side - row);
        TRY(export_evaluate(source, row, count, job->buffer.bytes, error));
        job->number = count * source->side;
        relay_submit(bands);
    }
    return WG_OK;
}

static wg_status sample_rows(const export_source *source, float *points, export_estimate *estimate,
                             wg_error *error) {
    const uint32_t side = source->side;
    export_estimate sum = {0};
    for (uint32_t k = 0; k < SAMPLE_ROWS; k++) {
        TRY(export_evaluate(source, (2 * k + 1) * side / (2 * SAMPLE_ROWS), 1, points, error));
        sum.csv_bytes += format_lines(points, side, (char *)points + (size_t)side * POINT_SIZE);
        sum.defined_points += side - count_holes(points, side);
    }
    *estimate =
        (export_estimate){sum.csv_bytes * side / SAMPLE_ROWS, sum.defined_points * side / SAMPLE_ROWS};
    return WG_OK;
}

wg_status export_estimate_size(const export_source *source, export_estimate *estimate, wg_error *error) {
    float *points = calloc(source->side, POINT_SIZE + MAX_LINE_SIZE);
    if (!points)
        return fail_memory(error);
    const wg_status status = sample_rows(source, points, estimate, error);
    free(points);
    return status;
}

uint64_t export_points_least_size(points_format format, uint32_t side) {
    return (uint64_t)side * side * (format == POINTS_CSV ? MIN_LINE_SIZE : POINT_SIZE);
}

static wg_status start_csv(const export_source *source, output_file *file, wg_error *error) {
    export_estimate estimate = {0};
    if (output_room(file) < (uint64_t)source->side * source->side * MAX_LINE_SIZE)
        TRY(export_estimate_size(source, &estimate, error));
    TRY(output_require_room(file, estimate.csv_bytes, error));
    return output_write(file, POINTS_CSV_HEADER, strlen(POINTS_CSV_HEADER), error);
}

static wg_status start_npy(const export_source *source, output_file *file, wg_error *error) {
    output_reserve(file, export_points_least_size(POINTS_NPY, source->side));
    const size_t shape[] = {source->side, source->side, 3};
    return npy_write_header(file, NPY_FLOAT32, shape, COUNT_OF(shape), error);
}

wg_status export_points(const export_source *source, points_format format, output_file *file, uint64_t *holes,
                        wg_error *error) {
    const bool is_csv = format == POINTS_CSV;
    TRY(is_csv ? start_csv(source, file, error) : start_npy(source, file, error));
    const uint32_t band_rows = MIN(divide_up(BAND_POINTS, source->side), source->side);
    const size_t bytes_a_point = is_csv ? POINT_SIZE + MAX_LINE_SIZE : POINT_SIZE;
    points_writer writer = {.file = file, .format = format};
    const relay_desc desc = {
        .buffer_size = (size_t)band_rows * source->side * bytes_a_point,
        .lanes = is_csv ? CSV_LANES : NPY_LANES,
        .in_parallel = prepare_band,
        .in_order = write_band,
        .user = &writer,
    };
    relay *bands = NULL;
    TRY(relay_create(&desc, &bands, error));
    const wg_status status = relay_finish(bands, evaluate_bands(source, band_rows, bands, error), error);
    *holes = writer.holes;
    return status;
}

#include "app/output/export_cells.h"

#include "core/progress.h"
#include "media/float_text.h"
#include "media/npy_write.h"
#include "media/room.h"
#include "mesh/implicit/centres.h"

typedef struct cell_writer {
    output_file *file;
    uint64_t count;
} cell_writer;

static wg_status count_cells(void *user, const float *points, size_t count, wg_error *error) {
    (void)points;
    (void)error;
    ((cell_writer *)user)->count += count;
    return WG_OK;
}

static wg_status write_floats(void *user, const float *points, size_t count, wg_error *error) {
    return output_write(((cell_writer *)user)->file, points, count * sizeof(float[3]), error);
}

static wg_status write_lines(void *user, const float *points, size_t count, wg_error *error) {
    cell_writer *writer = user;
    writer->count += count;
    for (size_t k = 0; k < count; k++) {
        char line[3 * (FLOAT_TEXT_MAX + 1)];
        TRY(output_write(writer->file, line, (size_t)(float_text_triple(points + 3 * k, ',', line) - line),
                         error));
    }
    return WG_OK;
}

static wg_status write_csv(const cell_lattice *lattice, cell_writer *writer, const wg_progress *progress,
                           wg_error *error) {
    TRY(output_write(writer->file, POINTS_CSV_HEADER, strlen(POINTS_CSV_HEADER), error));
    return lattice_walk_centres(lattice, &(centre_sink){write_lines, writer, progress}, error);
}

// The header needs the count, so the cells are found twice.
static wg_status write_npy(const cell_lattice *lattice, cell_writer *writer, const wg_progress *progress,
                           wg_error *error) {
    progress_part half;
    TRY(lattice_walk_centres(
        lattice, &(centre_sink){count_cells, writer, progress_part_open(&half, progress, 0, 0.5)}, error));
    TRY(output_require_room(writer->file, writer->count * sizeof(float[3]), error));
    TRY(npy_write_header(writer->file, NPY_FLOAT32, (const size_t[]){(size_t)writer->count, 3}, 2, error));
    return lattice_walk_centres(
        lattice, &(centre_sink){write_floats, writer, progress_part_open(&half, progress, 0.5, 0.5)}, error);
}

wg_status export_cells(const cell_lattice *lattice, points_format format, output_file *file,
                       const wg_progress *progress, uint64_t *count, wg_error *error) {
    cell_writer writer = {.file = file};
    const wg_status status =
        (format == POINTS_CSV ? write_csv : write_npy)(lattice, &writer, progress, error);
    *count = writer.count;
    return status;
}

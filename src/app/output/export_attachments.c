#include "app/output/export_attachments.h"

#include "app/output/export_points.h"
#include "web/handover.h"

#include <stdlib.h>

enum { MOST_POINTS = PAGE_GRID_SIDE * PAGE_GRID_SIDE };

// Which of `all` things stands for one of fewer. It keeps both ends.
static size_t spread(size_t index, size_t kept, size_t all) {
    return kept < 2 ? 0 : (size_t)llround((double)index * (double)(all - 1) / (double)(kept - 1));
}

static void add_header(attachment *header, const char *name, size_t bytes, text *out) {
    c_snprintf(header->name, sizeof header->name, "%s", name);
    header->size = sizeof *header + bytes;
    text_add_bytes(out, header, sizeof *header);
}

// A kernel may rely on its resolution, so it runs as it is, and its grid is thinned afterwards.
wg_status attach_still(wg_context *context, const shape *shape, double time, text *out, const wg_notes *notes,
                       wg_error *error) {
    if (shape->shown.kind == FORMULA_AS_IMAGE)
        return fail_input(error, "a page cannot hold a simulation's image; draw one channel of it as "
                                 "heights, or render a picture");
    if (shape->shown.paint != PAINT_NONE)
        note(notes, "the page leaves out the colours that '%s' gives the points", shape->shown.value_name);
    const uint32_t side = shape->surface.resolution;
    const export_source source = {context, shape, side, time, shape->object.evaluation, {0}};
    attachment header = {.columns = MIN(side, PAGE_GRID_SIDE), .extent = *shape->extent};
    header.rows = header.columns;
    const size_t bytes = 3 * sizeof(float) * header.columns * header.rows;
    add_header(&header, shape->name, bytes + bytes % 8, out);

    float *row = calloc(side, 3 * sizeof *row);
    wg_status status = row ? WG_OK : fail_memory(error);
    for (uint32_t k = 0; status == WG_OK && k < header.rows; k++) {
        status = export_evaluate(&source, (uint32_t)spread(k, header.rows, side), 1, row, error);
        for (uint32_t column = 0; column < header.columns; column++)
            text_add_bytes(out, row + 3 * spread(column, header.columns, side), 3 * sizeof *row);
    }
    free(row);
    text_add_bytes(out, (char[8]){0}, bytes % 8);
    if (status == WG_OK)
        note(notes, "a page cannot run kernels, so it holds this one's result at time %g as a still", time);
    return status;
}

static attachment describe_data(const dataset *data, formula_reading kind) {
    attachment header = {.columns = data->columns,
                         .rows = data->rows,
                         .extent.box = data->bounds,
                         .is_data = true,
                         .is_grid = data->is_grid,
                         .has_coordinates = data->has_coordinates,
                         .has_axes = data->x != NULL,
                         .kind = kind,
                         .count = data->count};
    if (data->count <= MOST_POINTS)
        return header;
    // A long, narrow grid keeps its short side.
    const double shrinking = sqrt((double)MOST_POINTS / (double)data->count);
    header.rows =
        data->is_grid ? MIN(MAX((uint32_t)(shrinking * data->rows), 2), data->rows) : PAGE_GRID_SIDE;
    header.columns = data->is_grid ? MIN(MOST_POINTS / header.rows, data->columns) : PAGE_GRID_SIDE;
    header.count = (uint64_t)header.columns * header.rows;
    return header;
}

void attach_data(const shape *shape, const char *name, text *out, const wg_notes *notes) {
    const dataset *data = shape->surface.data;
    attachment header = describe_data(data, shape->object.kind);
    const size_t count = (size_t)header.count;
    const size_t each = data->x ? 1 : 3;
    add_header(&header, name, sizeof(double) * (each * count + (data->x ? header.columns + header.rows : 0)),
               out);
    for (size_t k = 0; data->x && k < header.columns; k++)
        text_add_bytes(out, data->x + spread(k, header.columns, data->columns), sizeof(double));
    for (size_t k = 0; data->x && k < header.rows; k++)
        text_add_bytes(out, data->y + spread(k, header.rows, data->rows), sizeof(double));
    for (size_t k = 0; k < count; k++) {
        const size_t row = spread(k / header.columns, header.rows, data->rows);
        const size_t in_grid =
            row * data->columns + spread(k % header.columns, header.columns, data->columns);
        const size_t place = data->is_grid ? in_grid : spread(k, count, data->count);
        text_add_bytes(out, data->values + each * place, each * sizeof(double));
    }
    char all[NUMBER_TEXT_SIZE];
    char kept[NUMBER_TEXT_SIZE];
    if (count < data->count)
        note(notes, "the page thins the data from %s points to %s, which a browser can draw",
             count_format(data->count, all), count_format(count, kept));
}

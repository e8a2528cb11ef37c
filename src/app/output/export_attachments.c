#include "app/output/export_attachments.h"

#include "api/shown_points.h"
#include "app/output/export_points.h"
#include "web/handover.h"

#include <stdlib.h>

enum { MOST_POINTS = PAGE_GRID_SIDE * PAGE_GRID_SIDE };

// Which of `all` things stands for one of fewer. It keeps both ends.
static size_t spread(size_t index, size_t kept, size_t all) {
    return kept < 2 ? 0 : (size_t)llround((double)index * (double)(all - 1) / (double)(kept - 1));
}

// Pads the attachment that starts at `start`, and fills in its name and size.
static void finish(size_t start, const char *name, text *out) {
    text_add_bytes(out, (char[8]){0}, 8 - out->length % 8);
    if (out->failed)
        return;
    attachment *head = (attachment *)(out->data + start);
    c_snprintf(head->name, sizeof head->name, "%s", name);
    head->size = out->length - start;
}

// Adds what the attachment keeps of a grid with this many columns and rows.
static void add_thinned(const attachment *head, const void *grid, size_t each, size_t columns, size_t rows,
                        text *out) {
    for (size_t row = 0; row < head->rows; row++) {
        const char *start = (const char *)grid + each * columns * spread(row, head->rows, rows);
        for (size_t column = 0; column < head->columns; column++)
            text_add_bytes(out, start + each * spread(column, head->columns, columns), each);
    }
}

// ---- Stills ----

static wg_status add_kernel_points(wg_context *context, const shape *shape, const attachment *head,
                                   double time, text *out, wg_error *error) {
    const uint32_t side = shape->surface.resolution;
    const export_source source = {context, shape, side, time, shape->object.evaluation, {0}};
    float *row = calloc(side, 3 * sizeof *row);
    wg_status status = row ? WG_OK : fail_memory(error);
    for (uint32_t k = 0; status == WG_OK && k < head->rows; k++) {
        status = export_evaluate(&source, (uint32_t)spread(k, head->rows, side), 1, row, error);
        add_thinned(&(attachment){.columns = head->columns, .rows = 1}, row, 3 * sizeof *row, side, 1, out);
    }
    free(row);
    return status;
}

static wg_status add_shown_points(wg_context *context, const shape *shape, const attachment *head,
                                  double time, text *out, wg_error *error) {
    const surface *grid = &shape->surface;
    shown_points shown;
    const wg_status status = shown_points_read(context, shape, time, &shown, error);
    if (status == WG_OK)
        add_thinned(head, shown.places, sizeof *shown.places, grid->resolution, grid->rows, out);
    if (status == WG_OK && shown.paint)
        add_thinned(head, shown.paint, sizeof(uint32_t), grid->resolution, grid->rows, out);
    free(shown.places);
    return status;
}

// A kernel may rely on its resolution, so it runs as it is, and its grid is thinned afterwards.
wg_status attach_still(wg_context *context, const shape *shape, double time, text *out, const wg_notes *notes,
                       wg_error *error) {
    const size_t start = out->length;
    const uint32_t columns = MIN(shape->surface.resolution, PAGE_GRID_SIDE);
    const double share = (double)columns / shape->surface.resolution;
    const still header = {
        .head = {.columns = columns, .rows = (uint32_t)ceil(share * surface_side(&shape->surface, 1) - 1e-6)},
        .extent = *shape->extent,
        .is_simulation = shape->sim != NULL,
        .is_flat = shape->shown.is_flat,
        .is_sheet = shape_is_sheet(shape),
        .kind = shape->shown.kind,
        .paint = shape->shown.paint};
    text_add_bytes(out, &header, sizeof header);
    TRY((shape->sim ? add_shown_points : add_kernel_points)(context, shape, &header.head, time, out, error));
    const char *const words[] = {shape->object.color, shape->object.color_by, shape->shown.value_name};
    for (size_t k = 0; k < COUNT_OF(words); k++)
        text_add_bytes(out, words[k] ? words[k] : "", words[k] ? strlen(words[k]) + 1 : 1);
    finish(start, shape->name, out);
    note(notes, "a page cannot run kernels, so it holds this one's result at time %g as a still", time);
    return WG_OK;
}

// ---- Data ----

static attachment fit_data(const dataset *data) {
    attachment header = {.columns = data->columns, .rows = data->rows, .is_data = true};
    if (data->count <= MOST_POINTS)
        return header;
    // A long, narrow grid keeps its short side.
    const double shrinking = sqrt((double)MOST_POINTS / (double)data->count);
    header.rows =
        data->is_grid ? MIN(MAX((uint32_t)(shrinking * data->rows), 2), data->rows) : PAGE_GRID_SIDE;
    header.columns = data->is_grid ? MIN(MOST_POINTS / header.rows, data->columns) : PAGE_GRID_SIDE;
    return header;
}

void attach_data(const shape *shape, const char *name, text *out, const wg_notes *notes) {
    const dataset *data = shape->surface.data;
    const size_t start = out->length;
    const attachment head = fit_data(data);
    const size_t count = MIN(data->count, (size_t)head.columns * head.rows);
    const attached_data header = {.head = head,
                                  .bounds = data->bounds,
                                  .value_range = {data->value_range[0], data->value_range[1]},
                                  .kind = shape->object.kind,
                                  .count = (uint32_t)count,
                                  .is_grid = data->is_grid,
                                  .is_image = data->is_image,
                                  .has_coordinates = data->has_coordinates,
                                  .has_axes = data->x != NULL,
                                  .has_colors = data->colors != NULL};
    text_add_bytes(out, &header, sizeof header);
    for (size_t k = 0; data->x && k < head.columns; k++)
        text_add_bytes(out, data->x + spread(k, head.columns, data->columns), sizeof(double));
    for (size_t k = 0; data->x && k < head.rows; k++)
        text_add_bytes(out, data->y + spread(k, head.rows, data->rows), sizeof(double));
    const size_t each = (data->x ? 1 : 3) * sizeof(double);
    if (data->is_grid)
        add_thinned(&head, data->values, each, data->columns, data->rows, out);
    else
        add_thinned(&(attachment){.columns = (uint32_t)count, .rows = 1}, data->values, each, data->count, 1,
                    out);
    if (data->colors)
        add_thinned(&head, data->colors, sizeof *data->colors, data->columns, data->rows, out);
    finish(start, name, out);
    char all[NUMBER_TEXT_SIZE];
    char kept[NUMBER_TEXT_SIZE];
    if (count < data->count)
        note(notes, "the page thins the data from %s points to %s, which a browser can draw",
             count_format(data->count, all), count_format(count, kept));
}

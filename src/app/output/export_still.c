#include "app/output/export_still.h"

#include "app/output/export_points.h"
#include "web/handover.h"

#include <stdlib.h>

// Keeps both ends.
static uint32_t spread(uint32_t index, uint32_t kept, uint32_t all) {
    return kept < 2 ? 0 : (uint32_t)lround((double)index * (all - 1) / (kept - 1));
}

// A kernel may rely on its resolution, so it runs as it is, and its grid is thinned afterwards.
wg_status export_still(wg_context *context, const shape *shape, double time, text *out, wg_error *error) {
    const uint32_t side = shape->surface.resolution;
    const export_source source = {context, shape, side, time, shape->object.evaluation, {0}};
    still header = {.columns = MIN(side, page_most_resolution(shape)), .extent = *shape->extent};
    header.rows = header.columns;
    memcpy(header.name, shape->name, sizeof header.name);
    const size_t bytes = 3 * sizeof(float) * header.columns * header.rows;
    header.size = sizeof header + bytes + bytes % 8;
    text_add_bytes(out, &header, sizeof header);

    float *row = calloc(side, 3 * sizeof *row);
    wg_status status = row ? WG_OK : fail_memory(error);
    for (uint32_t k = 0; status == WG_OK && k < header.rows; k++) {
        status = export_evaluate(&source, spread(k, header.rows, side), 1, row, error);
        for (uint32_t column = 0; column < header.columns; column++)
            text_add_bytes(out, row + (size_t)3 * spread(column, header.columns, side), 3 * sizeof *row);
    }
    free(row);
    text_add_bytes(out, (char[8]){0}, bytes % 8);
    return status == WG_OK ? text_check(out, error) : status;
}

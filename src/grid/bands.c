#include "grid/bands.h"

#include "core/number.h"
#include "grid/readback.h"

#include <stdlib.h>

enum { ROWS_BEFORE = 1, ROWS_AFTER = 2 };

// A band is evaluated in one submission, so it stays short even where a binding could be larger.
static const VkDeviceSize largest_band = (VkDeviceSize)256 << 20;

static wg_status create_bands(gpu *gpu, grid_bands *bands, uint32_t resolution, uint32_t all_rows,
                              wg_error *error) {
    const VkDeviceSize most_bytes = MIN(gpu->limits.maxStorageBufferRange, largest_band);
    const VkDeviceSize row_bytes = resolution * (POINT_BYTES + (bands->has_colors ? sizeof(uint32_t) : 0));
    const uint32_t most_rows = (uint32_t)(most_bytes / row_bytes);
    if (most_rows < MIN(all_rows, ROWS_BEFORE + 1 + ROWS_AFTER))
        return fail_system(error, "this device's storage buffers are too small for resolution %u",
                           resolution);
    const uint32_t rows = most_rows >= all_rows ? all_rows : most_rows - ROWS_BEFORE - ROWS_AFTER;
    bands->items = calloc(divide_up(all_rows, rows), sizeof *bands->items);
    if (!bands->items)
        return fail_memory(error);
    for (uint32_t first = 0; first < all_rows; first += rows) {
        grid_band *band = &bands->items[bands->count++];
        band->end_row = MIN(first + rows, all_rows);
        band->stored =
            (grid_tile){.first_row = first - MIN(first, ROWS_BEFORE), .columns = resolution, .stride = 1};
        band->stored.rows = MIN(band->end_row + ROWS_AFTER, all_rows) - band->stored.first_row;
        const gpu_buffer_desc desc = {"points", band->stored.rows * row_bytes,
                                      VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GPU_MEMORY_DEVICE};
        TRY(gpu_buffer_create(gpu, &desc, &band->points, error));
    }
    bands->resolution = resolution;
    bands->rows = all_rows;
    return WG_OK;
}

wg_status bands_resize(gpu *gpu, grid_bands *bands, uint32_t resolution, uint32_t rows, bool has_colors,
                       wg_error *error) {
    if (bands->resolution == resolution &&
        (resolution == 0 || (bands->rows == rows && bands->has_colors == has_colors)))
        return WG_OK;
    gpu_wait_idle(gpu);
    bands_destroy(gpu, bands);
    bands->has_colors = has_colors;
    const wg_status status = resolution ? create_bands(gpu, bands, resolution, rows, error) : WG_OK;
    if (status != WG_OK)
        bands_destroy(gpu, bands);
    return status;
}

void bands_destroy(gpu *gpu, grid_bands *bands) {
    for (uint32_t k = 0; k < bands->count; k++)
        gpu_buffer_destroy(gpu, &bands->items[k].points);
    gpu_buffer_destroy(gpu, &bands->upload);
    free(bands->items);
    *bands = (grid_bands){0};
}

const grid_band *bands_find(const grid_bands *bands, uint32_t row) {
    return &bands->items[row / bands->items[0].end_row];
}

wg_status bands_fill_from_host(grid *grid, grid_bands *bands, const surface *surface, double time,
                               wg_evaluation evaluation, wg_error *error) {
    const uint32_t most = MIN(grid_rows_per_trip(grid->gpu, bands->resolution), bands->rows);
    const gpu_buffer_desc desc = {"points to upload", (size_t)most * bands->resolution * POINT_BYTES, 0,
                                  GPU_MEMORY_UPLOAD};
    TRY(gpu_buffer_ensure(grid->gpu, &desc, &bands->upload, error));
    for (const grid_band *band = bands->items; band < bands->items + bands->count; band++) {
        for (uint32_t done = 0; done < band->stored.rows; done += most) {
            const grid_tile rows =
                grid_rows(surface, band->stored.first_row + done, MIN(most, band->stored.rows - done));
            TRY(grid_evaluate(grid, surface, time, evaluation, &rows, bands->upload.mapped, error));
            TRY(grid_upload(grid, &bands->upload, &band->points, (size_t)done * rows.columns * POINT_BYTES,
                            grid_tile_bytes(&rows), error));
        }
    }
    return WG_OK;
}

static void paint_rows(const image_paint *paint, const grid_tile *rows, uint8_t *bytes) {
    for (uint32_t row = rows->first_row; row < rows->first_row + rows->rows; row++) {
        for (uint32_t column = 0; column < rows->columns; column++, bytes += sizeof(uint32_t)) {
            const vec3 color = image_color_at(paint, column, row);
            for (size_t k = 0; k < 3; k++)
                bytes[k] = (uint8_t)(255 * color.at[k] + 0.5);
        }
    }
}

wg_status bands_fill_colors(grid *grid, grid_bands *bands, const image_paint *paint, wg_error *error) {
    const size_t row_bytes = bands->resolution * sizeof(uint32_t);
    const uint32_t most = (uint32_t)(bands->upload.size / row_bytes);
    for (const grid_band *band = bands->items; band < bands->items + bands->count; band++) {
        for (uint32_t done = 0; done < band->stored.rows; done += most) {
            const grid_tile rows =
                grid_rows(paint->surface, band->stored.first_row + done, MIN(most, band->stored.rows - done));
            paint_rows(paint, &rows, bands->upload.mapped);
            TRY(grid_upload(grid, &bands->upload, &band->points,
                            grid_tile_bytes(&band->stored) + done * row_bytes, rows.rows * row_bytes, error));
        }
    }
    return WG_OK;
}

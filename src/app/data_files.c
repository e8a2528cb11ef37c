#include "app/data_files.h"

#include "core/file.h"
#include "media/image_read.h"
#include "media/table_read.h"

#include <string.h>

// By the weights of Rec. 709 on the stored values, as the filter `gray` has it. What is transparent is a
// hole.
static double grey_of(const image *picture, size_t pixel) {
    double samples[4];
    for (size_t k = 0; k < 4; k++)
        samples[k] = image_sample(picture, 4 * pixel + k);
    const double green = samples[1];
    return samples[3] == 0 ? NAN : green + 0.2126 * (samples[0] - green) + 0.0722 * (samples[2] - green);
}

static wg_status read_picture(const char *path, const wg_notes *notes, data_table *out, wg_error *error) {
    image picture;
    wg_status status = image_read_wide(path, notes, &picture, error);
    const size_t count = (size_t)picture.width * picture.height;
    if (status == WG_OK) {
        *out = (data_table){calloc(count, sizeof *out->values), picture.height, picture.width,
                            .is_picture = true, .colors = calloc(count, sizeof *out->colors)};
        status = out->values && out->colors ? WG_OK : fail_memory(error);
    }
    for (size_t k = 0; status == WG_OK && k < count; k++) {
        out->values[k] = grey_of(&picture, k);
        for (size_t part = 0; part < 3; part++)
            out->colors[k] =
                out->colors[k] << 8 | image_sample(&picture, 4 * k + part) >> (picture.is_wide ? 8 : 0);
    }
    free(picture.pixels);
    return status;
}

static wg_status read_data(void *user, const char *path, const wg_notes *notes, data_table *out,
                           wg_error *error) {
    (void)user;
    if (path_has_extension(path, ".png") || path_has_extension(path, ".jpg") ||
        path_has_extension(path, ".jpeg"))
        return read_picture(path, notes, out, error);
    table numbers;
    const wg_status status =
        table_read(path, &(table_desc){.columns = ANY_COLUMNS, .notes = notes}, &numbers, error);
    *out = (data_table){numbers.values,
                        numbers.rows,
                        numbers.columns,
                        .has_triples = numbers.has_triples,
                        .has_corner = numbers.has_corner,
                        .has_title = numbers.has_title};
    memcpy(out->names, numbers.names, sizeof out->names);
    return status;
}

const data_reader data_file_reader = {.read = read_data};

#include "app/sim_files.h"

#include "core/file.h"
#include "media/image_read.h"
#include "media/table_read.h"

static wg_status read_picture(const char *path, const wg_notes *notes, sim_file *file, wg_error *error) {
    image picture = {0};
    const wg_status status = image_read_wide(path, notes, &picture, error);
    *file = (sim_file){.pixels = picture.pixels,
                       .is_wide = picture.is_wide,
                       .count = (size_t)4 * picture.width * picture.height,
                       .rank = 3,
                       .shape = {picture.height, picture.width, 4}};
    return status;
}

wg_status sim_read_file(const char *path, size_t components, bool whole_numbers, const wg_notes *notes,
                        sim_file *file, wg_error *error) {
    if (components == 0 && !path_has_extension(path, ".npy") && !path_has_extension(path, ".csv"))
        return read_picture(path, notes, file, error);
    const size_t columns = components ? components : path_has_extension(path, ".csv") ? ANY_COLUMNS : 1;
    table numbers;
    const wg_status status = table_read(path, &(table_desc){columns, whole_numbers, notes}, &numbers, error);
    *file =
        (sim_file){.values = numbers.values, .count = numbers.rows * numbers.columns, .rank = numbers.rank};
    memcpy(file->shape, numbers.shape, sizeof file->shape);
    if (columns == ANY_COLUMNS)
        *file = (sim_file){.values = file->values,
                           .count = file->count,
                           .rank = 2,
                           .shape = {numbers.rows, numbers.columns}};
    return status;
}

#include "scene/data/data.h"

#include "core/file.h"
#include "core/file_notes.h"
#include "core/number.h"
#include "core/strings.h"
#include "scene/data/arrange.h"

#include <stdlib.h>

bool path_is_data(const char *path) {
    static const char *const endings[] = {".csv", ".tsv", ".txt", ".dat", ".npy", ".png", ".jpg", ".jpeg"};
    for (size_t k = 0; k < COUNT_OF(endings); k++)
        if (path_has_extension(path, endings[k]))
            return true;
    return false;
}

vec3 dataset_point(const dataset *data, uint32_t column, uint32_t row) {
    const size_t place = column + (size_t)row * data->columns;
    if (column >= data->columns || place >= data->count)
        return vec3_hole();
    const vec3 point = data->x ? vec3_of(data->x[column], data->y[row], data->values[place])
                               : vec3_load(data->values + 3 * place);
    return isfinite(point.x + point.y + point.z) ? point : vec3_hole();
}

static wg_status find_bounds(dataset *data, wg_error *error) {
    box *bounds = &data->bounds;
    *bounds = box_empty();
    for (uint32_t row = 0; row < data->rows; row++) {
        for (uint32_t column = 0; column < data->columns; column++) {
            const vec3 point = dataset_point(data, column, row);
            if (!isnan(point.x) && !box_holds(bounds, point))
                box_include(bounds, point);
        }
    }
    if (bounds->lower.x > bounds->upper.x)
        return fail_input(error, "it holds nothing but holes");
    if (fmax(vec3_largest(bounds->upper), vec3_largest(vec3_scale(bounds->lower, -1))) > 1e30)
        return fail_input(error, "it has a number beyond 1e30; if that marks a missing value, write nan");
    if (data->x) {
        box_include(bounds, vec3_of(data->x[0], data->y[0], bounds->lower.z));
        box_include(bounds, vec3_of(data->x[data->columns - 1], data->y[data->rows - 1], bounds->lower.z));
    }
    return WG_OK;
}

static wg_status lay_flat(dataset *data, data_table *table, wg_error *error) {
    if (!data->x || data->columns < 2 || data->rows < 2)
        return fail_input(error, "an image needs a picture, or a matrix of at least 2 x 2");
    data->is_image = true;
    data->value_range[0] = data->bounds.lower.z;
    data->value_range[1] = data->bounds.upper.z;
    data->bounds.lower.z = data->bounds.upper.z = 0;
    data->colors = table->colors;
    table->colors = NULL;
    return WG_OK;
}

static void destroy(void *value) {
    dataset *data = value;
    free(data->x);
    free(data->y);
    free(data->values);
    free(data->colors);
    free(data);
}

static wg_status interpret(dataset *data, data_table *table, const char *path, formula_reading kind,
                           const wg_notes *notes, wg_error *error) {
    const wg_notes named = {note_with_path, &(file_notes){path, notes}};
    wg_status status = dataset_arrange(data, table, kind, &named, error);
    if (data->has_coordinates && !table->has_corner) // then its columns are x, y and z
        memcpy(data->axis_names, table->names, sizeof data->axis_names);
    if (status == WG_OK)
        status = find_bounds(data, error);
    if (status == WG_OK && kind == FORMULA_AS_IMAGE)
        status = lay_flat(data, table, error);
    if (status != WG_OK)
        error_prefix(error, "%s: ", path);
    return status;
}

wg_status dataset_find(const data_reader *reader, const char *path, formula_reading kind, cache *cache,
                       const wg_notes *notes, const dataset **found, wg_error *error) {
    if (!reader->read && !reader->lend)
        return fail_input(error, "the library reads no data files, so '%s' needs the wavegrid program", path);
    const uint64_t id = hash_string(hash64(hash64(reader->revision) + kind), path);
    *found = cache_find(cache, id);
    if (*found)
        return WG_OK;
    dataset *data = calloc(1, sizeof *data);
    if (!data)
        return fail_memory(error);
    data_table table = {0};
    wg_status status = reader->lend ? reader->lend(reader->user, path, kind, data, error)
                                    : reader->read(reader->user, path, notes, &table, error);
    if (status == WG_OK && !reader->lend)
        status = interpret(data, &table, path, kind, notes, error);
    free(table.values);
    free(table.colors);
    if (status != WG_OK) {
        destroy(data);
        return status;
    }
    data->id = id;
    *found = data;
    return cache_add(cache, id, data, reader->lend ? free : destroy, error);
}

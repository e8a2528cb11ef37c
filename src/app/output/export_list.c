#include "app/output/export_list.h"

#include "api/shown_points.h"
#include "core/progress.h"
#include "media/float_text.h"
#include "media/npy_write.h"
#include "media/room.h"
#include "scene/surface/data.h"

#include <float.h>

enum { ROWS_A_WRITE = 512, MOST_NUMBERS = 6 };

bool shape_exports_list(const shape *shape) {
    const formula_reading kind = shape->object.kind;
    return shape->sim || shape->surface.data || shape->marks.kind == MARKS_ARROWS ||
           (shape->marks.kind != MARKS_NONE && (kind == FORMULA_AS_CURVE || kind == FORMULA_AS_POINT));
}

typedef struct list {
    const shape *shape;
    size_t count, numbers; // of rows, and in each
    uint64_t holes;
    shown_points shown; // of a simulation
} list;

static list list_of(const shape *shape) {
    const surface *surface = &shape->surface;
    if (surface->data && surface->data->is_grid)
        return (list){shape, (size_t)surface->resolution * surface->rows, .numbers = 3};
    if (shape->marks.kind == MARKS_ARROWS)
        return (list){shape, shape->marks.count, .numbers = 6};
    const size_t points = shape->marks.kind == MARKS_CURVE ? surface->resolution : 1;
    return (list){shape, surface->data ? surface->data->count : points, .numbers = 3};
}

// A field's vectors are not scaled.
static void fill_row(list *list, size_t index, float row[MOST_NUMBERS]) {
    const surface *surface = &list->shape->surface;
    const uint32_t column = (uint32_t)(index % surface->resolution);
    vec3 parts[2] = {0};
    const uint32_t width = list->shape->shown.size[0];
    const float *place =
        list->shown.places ? list->shown.places[index % width + index / width * surface->resolution] : NULL;
    if (place)
        parts[0] = vec3_load_floats(place);
    else if (surface->data)
        parts[0] = surface_data_point(surface, column, (uint32_t)(index / surface->resolution));
    else if (list->shape->marks.kind == MARKS_ARROWS)
        (void)marks_vector(&list->shape->marks, index, &parts[0], &parts[1]);
    else
        formula_evaluate(surface->parts[0].evaluator, (double[]){surface_coordinate(surface, 0, column), 0},
                         1, parts[0].at);
    const bool is_hole = !(vec3_length(parts[0]) <= FLT_MAX && vec3_length(parts[1]) <= FLT_MAX);
    list->holes += is_hole;
    for (size_t k = 0; k < list->numbers; k++)
        row[k] = is_hole ? NAN : (float)parts[k / 3].at[k % 3];
}

static wg_status write_header(const list *list, points_format format, output_file *file, wg_error *error) {
    const surface *surface = &list->shape->surface;
    const char *names = list->numbers == 6 ? "x,y,z,dx,dy,dz\n" : POINTS_CSV_HEADER;
    TRY(output_require_room(file, (uint64_t)list->count * list->numbers * (format == POINTS_CSV ? 2 : 4),
                            error));
    if (format == POINTS_CSV)
        return output_write(file, names, strlen(names), error);
    if (surface->data && surface->data->is_grid)
        return npy_write_header(file, NPY_FLOAT32, (size_t[]){surface->rows, surface->resolution, 3}, 3,
                                error);
    const shown_state *shown = &list->shape->shown;
    if (list->shape->sim && shown->kind != FORMULA_AS_POINTS)
        return npy_write_header(file, NPY_FLOAT32, (size_t[]){shown->size[1], shown->size[0], 3}, 3, error);
    return npy_write_header(file, NPY_FLOAT32, (size_t[]){list->count, list->numbers}, 2, error);
}

static char *put_row(const float *row, size_t numbers, points_format format, char *out) {
    if (format == POINTS_NPY)
        return (char *)memcpy(out, row, numbers * sizeof *row) + numbers * sizeof *row;
    for (size_t k = 0; k < numbers; k++) {
        out = float_text(row[k], out);
        *out++ = k + 1 < numbers ? ',' : '\n';
    }
    return out;
}

static wg_status write_list(list list, points_format format, output_file *file, const wg_progress *progress,
                            const wg_notes *notes, wg_error *error) {
    TRY(write_header(&list, format, file, error));
    for (size_t first = 0; first < list.count; first += ROWS_A_WRITE) {
        char bytes[ROWS_A_WRITE * MOST_NUMBERS * (FLOAT_TEXT_MAX + 1)];
        char *end = bytes;
        for (size_t k = first; k < MIN(first + ROWS_A_WRITE, list.count); k++) {
            float row[MOST_NUMBERS];
            fill_row(&list, k, row);
            end = put_row(row, list.numbers, format, end);
        }
        TRY(output_write(file, bytes, (size_t)(end - bytes), error));
        TRY(progress_report(progress, (double)first / (double)list.count, error));
    }
    char digits[2][NUMBER_TEXT_SIZE];
    if (list.holes > 0)
        note(notes, "the file has nan in %s of its %s rows, which are holes",
             count_format(list.holes, digits[0]), count_format(list.count, digits[1]));
    return WG_OK;
}

wg_status export_list(wg_context *context, const shape *shape, double time, points_format format,
                      output_file *file, const wg_progress *progress, const wg_notes *notes,
                      wg_error *error) {
    list list = list_of(shape);
    wg_status status = shape->sim ? shown_points_read(context, shape, time, &list.shown, error)
                                  : shape_check(shape, time, error);
    list.count = shape->sim ? list.shown.count : list.count;
    if (status == WG_OK)
        status = write_list(list, format, file, progress, notes, error);
    free(list.shown.places);
    return status;
}

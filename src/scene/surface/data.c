#include "scene/surface/data.h"

static wg_status choose_range(surface *surface, size_t axis, const object *object,
                              const optional_range walls[3], wg_error *error) {
    const dataset *data = surface->data;
    const optional_range *given = object->ranges[axis].given ? &object->ranges[axis] : &walls[axis];
    const double *own = axis == 0 ? data->x : data->y;
    const double last = own ? own[(axis == 0 ? data->columns : data->rows) - 1] : 1;
    double *range = surface->range[axis];
    range[0] = own ? own[0] : 0;
    range[1] = last;
    if (data->has_coordinates || !given->given || range[0] == range[1])
        return WG_OK;
    if (!(fabs(given->ends[0]) <= 1e30 && fabs(given->ends[1]) <= 1e30) || given->ends[0] == given->ends[1])
        return fail_input(error, "the %c range needs two different ends within -1e30 to 1e30", "uv"[axis]);
    const bool falls = range[0] > range[1];
    range[0] = given->ends[falls];
    range[1] = given->ends[!falls];
    return WG_OK;
}

wg_status surface_of_data(surface *surface, const dataset *data, const object *object,
                          const optional_range walls[3], const wg_notes *notes, wg_error *error) {
    const uint32_t most = MIN(data->is_grid ? object->resolution : UINT32_MAX, WG_MAX_STORED_RESOLUTION);
    *surface = (struct surface){.data = data,
                                .resolution = MIN(data->columns, most),
                                .rows = MIN(data->rows, most),
                                .sampling = WG_SAMPLING_ENDS,
                                .uniform_count = UNIFORM_FIRST_FREE,
                                .code_id = hash64(data->x != NULL)};
    for (size_t axis = 0; axis < 2; axis++)
        TRY(choose_range(surface, axis, object, walls, error));
    surface->shape_id = hash_bytes(data->id, surface->range, sizeof surface->range);
    if (most < MAX(data->columns, data->rows))
        note(notes, "the resolution thins the data from %u x %u to %u x %u points", data->columns, data->rows,
             surface->resolution, surface->rows);
    return WG_OK;
}

static uint32_t thinned(uint32_t index, uint32_t taken, uint32_t all) {
    return taken == all ? index
                        : (uint32_t)(((uint64_t)index * (all - 1) + (taken - 1) / 2) / MAX(taken - 1, 1));
}

// Exact while the range is the indices' own.
static double spread(const double range[2], uint32_t index, uint32_t count) {
    return range[0] + index * ((range[1] - range[0]) / MAX(count - 1, 1));
}

vec3 surface_data_point(const surface *surface, uint32_t column, uint32_t row) {
    const dataset *data = surface->data;
    if (column >= surface->resolution || row >= surface->rows)
        return vec3_hole();
    column = thinned(column, surface->resolution, data->columns);
    row = thinned(row, surface->rows, data->rows);
    vec3 point = dataset_point(data, column, row);
    point.z = data->is_image && !isnan(point.z) ? 0 : point.z;
    if (data->has_coordinates || isnan(point.x))
        return point;
    return vec3_of(spread(surface->range[0], column, data->columns),
                   spread(surface->range[1], row, data->rows), point.z);
}

static uint32_t nearest_index(const double range[2], double value, uint32_t count) {
    const double index = (value - range[0]) / (range[1] - range[0]) * (count - 1) + 0.5;
    return index >= 0 ? (uint32_t)MIN(index, count - 1) : 0;
}

vec3 surface_data_near(const surface *surface, double u, double v) {
    return surface_data_point(surface, nearest_index(surface->range[0], u, surface->resolution),
                              nearest_index(surface->range[1], v, surface->rows));
}

vec3 image_color_at(const image_paint *paint, uint32_t column, uint32_t row) {
    const surface *surface = paint->surface;
    const dataset *data = surface->data;
    const size_t place = thinned(column, surface->resolution, data->columns) +
                         (size_t)thinned(row, surface->rows, data->rows) * data->columns;
    if (!paint->map)
        return color_unpack(data->colors[place]);
    const double share = (data->values[place] - paint->range[0]) / (paint->range[1] - paint->range[0]);
    return color_map_sample(paint->map, isfinite(share) ? share : 0.5);
}

vec3 image_color_near(const image_paint *paint, double u, double v) {
    const surface *surface = paint->surface;
    return image_color_at(paint, nearest_index(surface->range[0], u, surface->resolution),
                          nearest_index(surface->range[1], v, surface->rows));
}

#include "web/points.h"

#include "scene/surface/deviation.h"

enum { CHECKED_SIDE = 48 };

static size_t point_count(const texture *points) {
    return (size_t)points->width * points->height;
}

double *points_read(const drawing *drawing) {
    const size_t count = point_count(&drawing->points);
    float *texels = calloc(count + 1, 4 * sizeof *texels);
    double *points = texels ? calloc(count + 1, 3 * sizeof *points) : NULL;
    if (points) {
        device_target(drawing->points.handle, 0);
        device_read(texels, drawing->points.width, drawing->points.height);
        const vec3 unit = placement_unit(&drawing->placement);
        for (size_t k = 0; k < 3 * count; k++)
            points[k] = drawing->placement.origin.at[k % 3] + unit.at[k % 3] * texels[k / 3 * 4 + k % 3];
    }
    free(texels);
    return points;
}

static vec3 exact_point(const surface_moment *moment, uint32_t column, uint32_t row) {
    const double u = surface_coordinate(moment->surface, 0, column);
    vec3 point;
    surface_evaluate_row(moment, &u, surface_coordinate(moment->surface, 1, row), 1, point.at);
    return point;
}

// Whether a sample of the device's points looks like the reference. Browsers promise little about rounding.
static bool floats_suffice(const drawing *drawing, const surface *surface, double time) {
    double *found = points_read(drawing);
    const surface_moment moment = surface_at(surface, time);
    const field_of_view *field = &drawing->shape->field;
    const uint32_t side = surface->resolution;
    const uint32_t stride = divide_up(side, CHECKED_SIDE);
    uint32_t grainy = 0;
    bool is_right = found != NULL;
    for (uint32_t row = 0; is_right && row < side; row += stride) {
        for (uint32_t column = 0; is_right && column < side; column += stride) {
            const vec3 point = vec3_load(found + 3 * ((size_t)row * side + column));
            const double share = deviation(surface, field, point, exact_point(&moment, column, row));
            is_right =
                share <= VISIBLE_SHARE || lies_nearby(&moment, field, (uint32_t[]){column, row}, point);
            grainy += share > VISIBLE_SHARE / 10;
        }
    }
    free(found);
    return is_right && grainy <= CHECKED_SIDE * CHECKED_SIDE / 4;
}

static wg_status evaluate_on_device(drawing *drawing, const surface *surface, cache *cache, wg_error *error) {
    const surface_code code = {.surface = surface, .points = true};
    const program_recipe recipe = {.vertex = "cover.vert", .fragment = "evaluate.frag"};
    uint32_t program = 0;
    TRY(program_request_for_surface(cache, recipe, &code, &program, error));
    texture_fit(&drawing->points, TEXTURE_BITS, surface->resolution, surface->resolution, NULL);
    device_target(drawing->points.handle, 0);
    drawing_bind(drawing, (DrawPass){0});
    draw_cover(program);
    return WG_OK;
}

// `row` has room for four numbers a column.
static void fill_row(const drawing *drawing, const surface_moment *moment, uint32_t index, double *row) {
    const surface *surface = moment->surface;
    const size_t side = surface->resolution;
    if (shape_still(drawing->shape)) {
        for (size_t k = 0; k < 3 * side; k++)
            row[k] = still_points(shape_still(drawing->shape))[3 * side * index + k];
        return;
    }
    double *u = row + 3 * side;
    for (uint32_t column = 0; column < side; column++)
        u[column] = surface_coordinate(surface, 0, column);
    surface_evaluate_row(moment, u, surface_coordinate(surface, 1, index), side, row);
}

// The word that shaders/web/points.glsl reads as a point's own colour or value.
static uint32_t paint_at(const shape *shape, uint32_t column, uint32_t row) {
    if (!shape->has_stored_colors)
        return 0;
    if (shape_still(shape))
        return still_paint(shape_still(shape))[(size_t)row * shape->surface.resolution + column];
    const image_paint paint = shape_image_paint(shape);
    const vec3 bytes = vec3_scale(image_color_at(&paint, column, row), 255);
    return (uint32_t)(lround(bytes.x) | lround(bytes.y) << 8 | lround(bytes.z) << 16);
}

static uint64_t paint_id(const shape *shape) {
    const uint64_t id = shape->kernel_id + (uintptr_t)shape->coloring.map;
    return shape->has_stored_colors ? hash_bytes(id, shape->value_range, sizeof shape->value_range)
                                    : shape->kernel_id;
}

static wg_status upload(drawing *drawing, const surface *surface, double time, wg_error *error) {
    const uint32_t columns = surface->resolution;
    const uint32_t rows = surface_side(surface, 1);
    const surface_moment moment = surface_at(surface, time);
    uint4 *texels = calloc((size_t)columns * rows, sizeof *texels);
    double *row = texels ? calloc(columns, 4 * sizeof *row) : NULL;
    for (uint32_t k = 0; row && k < rows; k++) {
        fill_row(drawing, &moment, k, row);
        for (uint32_t column = 0; column < columns; column++) {
            const float4 point =
                float4_of(place_point(&surface->placement, vec3_load(row + (size_t)3 * column)), 0);
            uint4 *texel = &texels[(size_t)k * columns + column];
            memcpy(texel, &point, sizeof point);
            texel->w = paint_at(drawing->shape, column, k);
        }
    }
    const wg_status status = row ? WG_OK : fail_memory(error);
    if (row)
        texture_fit(&drawing->points, TEXTURE_BITS, columns, rows, texels);
    free(texels);
    free(row);
    return status;
}

// Floats are exact only across a height field's grid.
static void place(drawing *drawing, surface *surface, const shot *shot) {
    bool exact[3];
    for (size_t axis = 0; axis < 3; axis++)
        exact[axis] = drawing->needs_doubles ||
                      (surface_is_height_field(surface) && axis != surface_height_axis(surface));
    surface->placement = shape_still(drawing->shape)
                             ? (placement){0}
                             : placement_choose(&drawing->shape->field, &shot->box, exact);
    drawing->placement = surface->placement;
}

static uint64_t grid_id(const shape *shape, const surface *surface) {
    return hash64(hash64(hash64(surface->shape_id + surface->resolution) + surface->sampling) +
                  shape->object.evaluation);
}

static wg_status update(drawing *drawing, surface *surface, const stage *stage, wg_error *error) {
    const shape *shape = drawing->shape;
    const double time = stage->staging.shot->time;
    place(drawing, surface, stage->staging.shot);
    TRY(drawing_set_uniforms(drawing, surface, time, error));

    const double moment = surface_uses_time(surface) ? time : 0;
    const uint64_t source = grid_id(shape, surface) + paint_id(shape) + drawing->needs_doubles;
    const uint64_t id = hash_bytes(placement_id(&surface->placement, source), &moment, sizeof moment);
    if (drawing->points_id == id)
        return WG_OK;
    TRY(shape_still(drawing->shape) || drawing->needs_doubles
            ? upload(drawing, surface, time, error)
            : evaluate_on_device(drawing, surface, stage->cache, error));
    drawing->points_id = id;
    return WG_OK;
}

wg_status points_prepare(drawing *drawing, surface *surface, const stage *stage, wg_error *error) {
    const shape *shape = drawing->shape;
    const wg_evaluation asked = shape->object.evaluation;
    // A coarse grid is done sooner than its shaders would be compiled.
    drawing->needs_doubles = asked == WG_EVALUATE_CPU || surface->part_count == 0 || stage->grid_share < 1;
    if (drawing->needs_doubles || asked != WG_EVALUATE_AUTO || surface->is_basic)
        return update(drawing, surface, stage, error);
    if (drawing->checked_id != grid_id(shape, surface)) {
        // A formula that is too long for the browser's compiler fails this too.
        const bool suffice = update(drawing, surface, stage, NULL) == WG_OK &&
                             floats_suffice(drawing, surface, stage->staging.shot->time);
        shape_notes relay;
        if (!suffice)
            note(shape_notes_open(&relay, shape, stage->notes),
                 "the GPU's 32-bit floats cannot hold this formula, so it is evaluated in doubles");
        drawing->checked_id = grid_id(shape, surface);
        drawing->failed_check = !suffice;
    }
    drawing->needs_doubles = drawing->failed_check;
    return update(drawing, surface, stage, error);
}

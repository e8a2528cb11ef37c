#include "scene/blocks.h"

#include "core/number.h"
#include "scene/marks/shape.h"

#include <float.h>

_Static_assert(offsetof(View, half_width) == 192 && offsetof(Lights, shading) == 144 &&
                   offsetof(Object, has_color_map) == 1056,
               "the shared structs must be laid out as in GLSL");

enum { CROWD_OF_MARKS = 1 << 15 };

// The radius of a shadow's soft edge, as a share of the map's side.
static const double penumbra = 0.004;

// Points are rounded to floats, which would open cracks between cubes that should touch, unless the edge is a
// power of two. Half a float's last place closes them, unless it is so large as to show.
static vec3 half_edge(const shot *shot, const box *own, vec3 edges) {
    vec3 half;
    for (size_t axis = 0; axis < 3; axis++) {
        const double exact = edges.at[axis] / 2 / shot->box.scale.at[axis];
        const double rounding = fmax(fabs(own->lower.at[axis]), fabs(own->upper.at[axis])) * FLT_EPSILON / 2;
        const double most = 1e-3 * shot->box.radius / shot->box.scale.at[axis];
        const bool on_lattice = exact == ldexp(1, ilogb(exact)) && exact > rounding;
        half.at[axis] = on_lattice ? exact : exact + fmin(rounding, most);
    }
    return half;
}

static double reach_along(vec3 row, vec3 half) {
    return fabs(row.x) * half.x + fabs(row.y) * half.y + fabs(row.z) * half.z;
}

static View view_of(const shot *shot, const projection *projection, const shape *shape,
                    const cube_layout *cubes, bool jitters) {
    const basis *axes = &projection->axes;
    const vec3 to_x = vec3_scale(vec3_mul(axes->right, projection->to_radii), projection->focal);
    const vec3 to_y = vec3_scale(vec3_mul(axes->down, projection->to_radii), projection->focal);
    const vec3 to_depth = vec3_mul(axes->forward, projection->to_radii);
    const vec3 pixel_to_radii = vec3_scale(projection->to_radii, projection->focal);
    const vec3 half = half_edge(shot, &shape->extent->box, cubes->edges);
    const vec3 reach = vec3_of(reach_along(to_x, half), reach_along(to_y, half), reach_along(to_depth, half));
    const float4 eye = float4_of(projection->eye, 0);
    return (View){
        .eye = eye,
        .eye_rest = float4_of(vec3_sub(projection->eye, vec3_of(eye.x, eye.y, eye.z)), 0),
        .to_x = float4_of(to_x, 0),
        .to_y = float4_of(to_y, 0),
        .to_depth = float4_of(to_depth, 0),
        .forward = float4_of(vec3_div(axes->forward, projection->to_radii), 0),
        .right = float4_of(vec3_div(axes->right, pixel_to_radii), 0),
        .down = float4_of(vec3_div(axes->down, pixel_to_radii), 0),
        .half_edge = float4_of(half, vec3_largest(cubes->edges) / shot->box.radius),
        .cube_reach = float4_of(reach, 0),
        .to_radii = float4_of(projection->to_radii, 0),
        .rounding = float4_of(vec3_scale(vec3_of(projection->focal, projection->focal, 1), 1e-6), 0),
        .half_width = (float)projection->width / 2,
        .half_height = (float)projection->height / 2,
        .width = projection->width,
        .resolution = cubes->resolution,
        .rows = shape->surface.rows > 0 ? shape->surface.rows : cubes->resolution,
        .near = (float)projection->near,
        .perspective = projection->is_parallel ? 0 : 1,
        .z_base = projection->is_parallel ? 1 : (float)projection->near,
        .z_slope = projection->is_parallel ? (float)(-1 / projection->far) : 0,
        .jitter = jitters ? 1 : 0,
        .pixel_size = (float)(1 / projection->focal),
        .guesses_breaks = cubes->guesses_breaks,
    };
}

static Lights lights_of(const staging *staging, const View *light) {
    const shot *shot = staging->shot;
    const vec3 eye_in_map = project(&staging->light, staging->eye.eye);
    const bool is_reversed = staging->has_reversed_shadows;
    Lights lights = {.background = shot_background(shot),
                     .up = float4_of(shot_direction(shot, 0, 1, 0), 0),
                     .key = float4_of(key_light_direction(shot), 0),
                     .fill = float4_of(shot_direction(shot, 0.9, -0.1, 0.3), 0),
                     .shadow_x = light->to_x,
                     .shadow_y = light->to_y,
                     .shadow_depth = light->to_depth,
                     .shadow_side = light->width,
                     .shadow_taps = shot->look.samples == 1 ? 16 : 6,
                     .shadow_texel = light->pixel_size,
                     .shadow_blur = (float)(penumbra * light->width),
                     .stored_depth_base = is_reversed ? (float)LIGHT_FAR : 0,
                     .stored_depth_slope = is_reversed ? (float)-LIGHT_FAR : 1,
                     .shading = shot->look.shading};
    lights.shadow_x.w = (float)eye_in_map.x + light->half_width;
    lights.shadow_y.w = (float)eye_in_map.y + light->half_height;
    lights.shadow_depth.w = (float)eye_in_map.z;
    return lights;
}

static void set_color_map(Object *object, const coloring *coloring) {
    object->has_color_map = coloring->kind == COLOR_BY_MAP || coloring->kind == COLOR_UNIFORM;
    for (size_t k = 0; object->has_color_map && k < COLOR_MAP_STOPS; k++)
        object->color_map[k] =
            float4_of(color_unpack(coloring->map ? coloring->map->stops[k] : coloring->rgb), 0);
}

// Heights reach the shaders placed, and a formula's values as they are.
static void set_values(Object *object, const shape *shape, const placement *placement, size_t up_axis) {
    const bool shows_value = shape->coloring.shows_value;
    double low = shape->value_range[0];
    double size = shape->value_range[1] - low;
    const double unit = shows_value ? 1 : placement_unit(placement).at[up_axis];
    const double origin = shows_value ? 0 : placement->origin.at[up_axis];
    // A value that never changes takes the middle colour.
    if (size == 0) {
        size = fmax(fabs(low - origin), shows_value ? 1 : shape->field.lengths.at[up_axis]);
        low -= size / 2;
    }
    const double placed = (low - origin) / unit;
    const bool is_cyclic = shape->coloring.map && shape->coloring.map->kind == MAP_CYCLIC;
    object->value_span = float4_of(vec3_of(placed, placed - (float)placed, unit / size), is_cyclic);
    object->shows_value = shows_value;

    const contour_levels *levels = &shape->contours;
    object->contour_vectors = divide_up((uint32_t)levels->count, 4);
    float places[MAX_CONTOURS] = {0};
    for (size_t k = 0; k < MAX_CONTOURS && levels->count > 0; k++)
        places[k] = (float)fmax(fmin((levels->values[MIN(k, levels->count - 1)] - low) / size, 1e30), -1e30);
    memcpy(object->contours, places, sizeof places);
}

// An implicit surface's index counts cells from the walls.
static void set_lines(Object *object, const shape *shape, uint32_t resolution) {
    surface drawn = shape_drawn_surface(shape);
    drawn.resolution = resolution;
    const bool has_grid = !shape_is_implicit(shape);
    vec3 scale = {0};
    for (size_t axis = 0; axis < 2; axis++)
        scale.at[axis] =
            shape->object.grid_lines / fmax(has_grid ? surface_step_count(&drawn, axis) : resolution, 1);
    const double start = has_grid ? surface_steps_done(&drawn, 0) : 0;
    object->grid_lines = float4_of(vec3_of(scale.x, scale.y, start * scale.x), start * scale.y);

    const vec3 color = color_unpack(shape->coloring.rgb);
    const bool is_dark =
        shape->coloring.kind == COLOR_UNIFORM && vec3_dot(color, vec3_of(0.21, 0.72, 0.07)) < 0.16;
    object->ink = is_dark ? (float4){1, 1, 1, 0} : (float4){0};
}

// The walls are moved out by more than floats lose, so that what lies in one is kept.
static void set_walls(Object *object, const box *cut) {
    box moved = *cut;
    for (size_t axis = 0; axis < 3; axis++) {
        const double margin = 4e-6 * box_size(cut).at[axis] + 2 * FLT_EPSILON * fabs(cut->lower.at[axis]);
        moved.lower.at[axis] = fmax(cut->lower.at[axis] - margin, -1e37);
        moved.upper.at[axis] = fmin(cut->upper.at[axis] + margin, 1e37);
    }
    object->cut_lower = float4_of(moved.lower, 0);
    object->cut_upper = float4_of(moved.upper, 0);
}

static Object object_of(const shot *shot, const shape *shape) {
    vec3 lower = shape->color_lower;
    vec3 size = vec3_sub(shape->color_upper, lower);
    for (size_t axis = 0; axis < 3; axis++) {
        // A flat axis takes the middle colour.
        if (size.at[axis] == 0) {
            size.at[axis] = fmax(shot->box.radius / shot->box.scale.at[axis], fabs(lower.at[axis]));
            lower.at[axis] -= size.at[axis] / 2;
        }
    }
    Object object = {.color_lower = float4_of(lower, 0),
                     .color_scale = float4_of(vec3_div(vec3_of(1, 1, 1), size), 0),
                     .height_axis = float4_of(vec3_of(0, shot->up_axis == 1, shot->up_axis == 2), 0)};
    set_walls(&object, &shape->cut);
    set_color_map(&object, &shape->coloring);
    object.opacity = (float)round(255 * shape->object.opacity) / 255; // as the picture's alpha holds it
    return object;
}

// The light sees marks as wide as they are at the camera's target.
static void set_mark_radius(uniform_blocks *blocks, const staging *staging, const shape *shape) {
    const projection *eye = &staging->eye;
    const double radius = shape_width(shape, &staging->shot->look.size) / 2;
    const double divisor = projection_divisor(eye, project(eye, staging->shot->camera.target).z);
    blocks->eye.mark_radius = (float)radius;
    blocks->light.mark_radius = (float)(radius * divisor / eye->focal * staging->light.focal);
}

static projection place_projection(const placement *placement, projection projection) {
    projection.eye = place_point(placement, projection.eye);
    projection.to_radii = vec3_mul(projection.to_radii, placement_unit(placement));
    return projection;
}

// Moving a parallel eye along its line changes depths alone. The box is at most two radii deep.
static projection eye_for(const staging *staging, const shape *shape) {
    projection eye = staging->eye;
    if (staging->shot->has_marks_on_top && shape_has_marks(shape))
        eye.eye = vec3_add(eye.eye, vec3_div(vec3_scale(eye.axes.forward, 2.2), eye.to_radii));
    return eye;
}

uniform_blocks blocks_stage(const staging *staging, const shape *shape, const placement *placement,
                            const cube_layout *cubes) {
    const projection eye = place_projection(placement, eye_for(staging, shape));
    const projection light = place_projection(placement, staging->light);
    shot shot = *staging->shot;
    shot.box = place_box(placement, &shot.box);
    struct shape placed = *shape;
    placed.extent = &(extent){.box = place_box(placement, &shape->extent->box)};
    placed.cut = place_box(placement, &shape->cut);
    placed.color_lower = place_point(placement, shape->color_lower);
    placed.color_upper = place_point(placement, shape->color_upper);

    uniform_blocks blocks = {.eye = view_of(&shot, &eye, &placed, cubes, shot.look.samples > 1),
                             .light = view_of(&shot, &light, &placed, cubes, cubes->jitters_shadow),
                             .object = object_of(&shot, &placed)};
    set_values(&blocks.object, shape, placement, shot.up_axis);
    set_lines(&blocks.object, shape, cubes->resolution);
    if (shape_has_marks(shape))
        set_mark_radius(&blocks, staging, shape);
    blocks.lights = lights_of(staging, &blocks.light);
    blocks.lights.shading.is_lit &= shape->shown.kind != FORMULA_AS_IMAGE; // its pixels are its colours
    // In a crowd of marks, each is thinner than a shadow's soft edge, and more taps would show nothing.
    if (shape_has_marks(shape) && shape->marks.kind != MARKS_CURVE && shape->marks.count >= CROWD_OF_MARKS)
        blocks.lights.shadow_taps = 1;
    return blocks;
}

#include "render/look.h"

// The radius of a shadow's soft edge, as a share of the map's side.
static const double penumbra = 0.004;

size_t height_axis(const render_scene *scene) {
    return up_axis(&scene->surface);
}

static void set_colors(Look *look, const render_scene *scene) {
    const framing *framing = &scene->framing;
    const color_map *map = scene->coloring->map;
    vec3 lower = map ? framing->lower : framing->color_lower;
    vec3 size = vec3_sub(map ? framing->upper : framing->color_upper, lower);
    for (size_t axis = 0; axis < 3; axis++) {
        // A flat axis takes the middle colour.
        if (size.at[axis] == 0) {
            size.at[axis] = fmax(framing->radius, fabs(lower.at[axis]));
            lower.at[axis] -= size.at[axis] / 2;
        }
    }
    look->color_lower = float4_of(lower, 0);
    look->color_scale = float4_of(vec3_div(vec3_of(1, 1, 1), size), 0);
    look->height_axis = float4_of(vec3_of(0, height_axis(scene) == 1, height_axis(scene) == 2), 0);
    look->has_color_map = map != NULL;
    for (size_t k = 0; map && k < COLOR_MAP_STOPS; k++)
        look->color_map[k] = float4_of(color_map_sample(map, (double)k / (COLOR_MAP_STOPS - 1)), 0);
}

static void set_shadows(Look *look, const render_scene *scene, const projection *eye,
                        const projection *light) {
    const View view = view_of(scene, light);
    const vec3 eye_in_map = project(light, eye->eye);
    look->shadow_x = view.to_x;
    look->shadow_y = view.to_y;
    look->shadow_depth = view.to_depth;
    look->shadow_x.w = (float)eye_in_map.x + view.half_width;
    look->shadow_y.w = (float)eye_in_map.y + view.half_height;
    look->shadow_depth.w = (float)eye_in_map.z;
    look->shadow_side = light->width;
    look->shadow_taps = scene->samples == 1 ? 16 : 6;
    look->shadow_texel = view.pixel_size;
    look->shadow_blur = (float)(penumbra * light->width);
    // The rasteriser stores reversed depth from 1 to 0, and the compute renderer stores depth itself.
    const bool is_reversed = scene->method != WG_METHOD_COMPUTE;
    look->stored_depth_base = is_reversed ? (float)LIGHT_FAR : 0;
    look->stored_depth_slope = is_reversed ? (float)-LIGHT_FAR : 1;
}

Look look_of(const render_scene *scene, const projection *eye, const projection *light) {
    const float *background = scene->background;
    Look look = {.background = {background[0], background[1], background[2], background[3]},
                 .has_backdrop = scene->axes,
                 .up = float4_of(scene_direction(scene, 0, 1, 0), 0),
                 .key = float4_of(key_light_direction(scene), 0),
                 .fill = float4_of(scene_direction(scene, 0.9, -0.1, 0.3), 0)};
    set_colors(&look, scene);
    set_shadows(&look, scene, eye, light);
    return look;
}

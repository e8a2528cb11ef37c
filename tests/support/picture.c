#include "support/picture.h"

#include "api/context.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void keep_note(void *user, const char *message) {
    studio *studio = user;
    const size_t length = strlen(studio->notes);
    (void)snprintf(studio->notes + length, sizeof studio->notes - length, "%s\n", message);
    (void)fprintf(stderr, "note: %s\n", message);
}

int studio_open(void **state) {
    studio *opened = calloc(1, sizeof *opened);
    require(opened);
    *state = opened;
    wg_context_desc desc = test_context_desc();
    desc.notes = (wg_notes){keep_note, opened};
    assert_ok(wg_context_create(&desc, &opened->context, &test_error));
    assert_ok(wg_renderer_create(opened->context, &opened->renderer, &test_error));
    opened->gpu = opened->context->gpu;
    return 0;
}

int studio_close(void **state) {
    studio *closing = *state;
    wg_renderer_destroy(closing->renderer);
    wg_context_destroy(closing->context);
    const bool clean = !strstr(closing->notes, "Vulkan validation");
    free(closing);
    return clean ? 0 : -1;
}

wg_surface *make_surface(const char *source, uint32_t resolution) {
    wg_surface_desc desc = {.struct_size = sizeof desc, .resolution = resolution};
    *(wg_function_scene(source) ? &desc.function : &desc.formula) = source;
    wg_surface *surface = NULL;
    assert_ok(wg_surface_create(&desc, &surface, &test_error));
    return surface;
}

wg_picture_desc standard_view(uint32_t width, uint32_t height) {
    static const double eye[3] = {2.6, 2.2, 3.4};
    static const double target[3] = {0, 0, 0};
    return (wg_picture_desc){.struct_size = sizeof(wg_picture_desc),
                             .width = width,
                             .height = height,
                             .time = 0.25,
                             .eye = eye,
                             .target = target,
                             .fov = 40,
                             .samples = 1,
                             .no_shadows = true,
                             .background = WG_BACKGROUND_TRANSPARENT};
}

picture draw(studio *studio, wg_surface *surface, const wg_picture_desc *desc) {
    const size_t size = (size_t)4 * desc->width * desc->height;
    const picture drawn = {desc->width, desc->height, malloc(size)};
    require(drawn.pixels);
    assert_ok(wg_render(studio->renderer, surface, desc, drawn.pixels[0], size, &test_error));
    return drawn;
}

size_t covered_pixels(const picture *picture) {
    size_t count = 0;
    for (size_t k = 0; k < (size_t)picture->width * picture->height; k++)
        count += picture->pixels[k][3] > 0;
    return count;
}

double matching_share(picture a, picture b, int tolerance) {
    size_t covered = 0;
    size_t matching = 0;
    for (size_t k = 0; k < (size_t)a.width * a.height; k++) {
        if (a.pixels[k][3] == 0 && b.pixels[k][3] == 0)
            continue;
        bool matches = true;
        for (size_t channel = 0; channel < 4; channel++)
            matches = matches && abs(a.pixels[k][channel] - b.pixels[k][channel]) <= tolerance;
        covered++;
        matching += matches;
    }
    free(a.pixels);
    free(b.pixels);
    require(covered >= 100);
    return (double)matching / (double)covered;
}

vec3 ray_direction(const wg_picture_desc *desc, vec3 up, double x, double y) {
    const vec3 forward = vec3_unit(vec3_sub(vec3_load(desc->target), vec3_load(desc->eye)));
    const vec3 right = vec3_unit(vec3_cross(forward, up));
    const vec3 above = vec3_cross(right, forward);
    const double pixel = 2 * tan(desc->fov * M_PI / 360) / desc->height;
    return vec3_add(forward, vec3_add(vec3_scale(right, (x - desc->width / 2.0) * pixel),
                                      vec3_scale(above, (desc->height / 2.0 - y) * pixel)));
}

double ray_enters_cube(vec3 origin, vec3 direction, vec3 centre, double edge, int *axis) {
    double enter = -INFINITY;
    double leave = INFINITY;
    for (int k = 0; k < 3; k++) {
        const double a = (centre.at[k] - edge / 2 - origin.at[k]) / direction.at[k];
        const double b = (centre.at[k] + edge / 2 - origin.at[k]) / direction.at[k];
        if (fmin(a, b) > enter) {
            enter = fmin(a, b);
            *axis = k;
        }
        leave = fmin(leave, fmax(a, b));
    }
    return enter > 0 && enter <= leave ? enter : INFINITY;
}

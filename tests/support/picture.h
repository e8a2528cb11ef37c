// Drawing pictures in tests, comparing them, and a ray caster in doubles to compare them with.
#pragma once

#include "core/vec3.h"
#include "support/test.h"

typedef struct studio {
    wg_context *context;
    wg_renderer *renderer;
    gpu *gpu;         // whose limits and features a test may lower before it draws
    char notes[4096]; // all so far
} studio;

// A cmocka set-up and tear-down whose state is a studio.
int studio_open(void **state);
int studio_close(void **state);
#define STUDIO_TEST(name) cmocka_unit_test_setup_teardown(name, studio_open, studio_close)

// `source` is a built-in function's name, or else a formula.
wg_surface *make_surface(const char *source, uint32_t resolution);

typedef struct picture {
    uint32_t width, height;
    uint8_t (*pixels)[4];
} picture;

// The view that benchmarks use, with one sample and no shadows, on a transparent background.
wg_picture_desc standard_view(uint32_t width, uint32_t height);

// Free `pixels` afterwards.
picture draw(studio *studio, wg_surface *surface, const wg_picture_desc *desc);

size_t covered_pixels(const picture *picture);

// Of the pixels that either covers, the share whose channels all differ by `tolerance` at most. It fails the
// test if they cover next to nothing, and frees both.
double matching_share(picture a, picture b, int tolerance);

// The direction through a place in the picture, for a camera with the given up axis.
vec3 ray_direction(const wg_picture_desc *desc, vec3 up, double x, double y);

// The distance at which a ray enters a cube, in lengths of `direction`, or INFINITY. `axis` is of the face.
double ray_enters_cube(vec3 origin, vec3 direction, vec3 centre, double edge, int *axis);

#define assert_at_least(actual, least)                                                                       \
    do {                                                                                                     \
        const double found = (actual);                                                                       \
        if (!(found >= (least)))                                                                             \
            test_fail("%s is %.6g, below %g", #actual, found, (double)(least));                              \
    } while (0)

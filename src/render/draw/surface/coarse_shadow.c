#include "render/draw/surface/coarse_shadow.h"

#include "core/number.h"

// The square of the error is in proportion to the share of the picture that the cubes fill, and to the square
// of their brightness, and falls with the number of taps. A white sphere, the noisiest scene measured, would
// need this many taps if it filled the picture.
enum { TAPS_AT_WORST = 150, FEWEST_TAPS = 24 };

float coarse_shadow_tolerance(const uniform_blocks *blocks) {
    return blocks->lights.shadow_blur / 24;
}

// The area of the scene's bounding ball, in pictures. It is over 1 in a close-up.
static double ball_area(const canvas *canvas) {
    const projection *eye = &canvas->eye;
    const double depth = project(eye, box_middle(&canvas->shot.box)).z;
    const double radius = eye->focal / fmax(projection_divisor(eye, depth), 1e-9);
    return M_PI * radius * radius / ((double)eye->width * eye->height);
}

// The share of that ball's outline that the ellipsoid in the scene's box covers.
static double ellipsoid_share(const canvas *canvas) {
    const vec3 half = vec3_scale(vec3_mul(box_size(&canvas->shot.box), canvas->eye.to_radii), 0.5);
    const vec3 sections = vec3_of(half.y * half.z, half.x * half.z, half.x * half.y);
    return vec3_length(vec3_mul(sections, canvas->eye.axes.forward));
}

uint32_t coarse_shadow_taps(const drawable *cubes, const canvas *canvas) {
    const uniform_blocks *blocks = &cubes->blocks;
    const bool are_tiny =
        2 * blocks->light.half_edge.w < blocks->light.pixel_size * coarse_shadow_tolerance(blocks);
    // Other objects would show the noise too, and a close-up may hold nothing but the noisiest part.
    if (!are_tiny || canvas->rasterised + canvas->computed > 1 || ball_area(canvas) > 1)
        return 0;
    const double share = ball_area(canvas) * ellipsoid_share(canvas);
    const double brightness_squared = cubes->shape.coloring.kind == COLOR_BY_POSITION ? 1.0 / 3 : 1;
    const double taps = fmax(TAPS_AT_WORST * share * brightness_squared, FEWEST_TAPS);
    // Taps help only while the soft edge has other texels for them to read.
    const double texels = M_PI * blocks->lights.shadow_blur * blocks->lights.shadow_blur;
    return texels >= 1.25 * taps ? (uint32_t)ceil(taps) : 0;
}

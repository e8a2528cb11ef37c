// What the compute renderer's searches share. They draw primitives: cubes, or with SHEET, cells of the sheet.
#include "draw.glsl"
#include "points.glsl"
#include "color.glsl"
#include "ray.glsl"
#include "layers.glsl"
#include "runtime/visibility.glsl"
#include "runtime/queue.glsl"

#ifdef SHEET
#include "runtime/primitive_cell.glsl"
#else
#include "runtime/primitive_cube.glsl"
#endif

// One thread draws a primitive that may cover up to this many pixels.
const int SMALL_AREA = 96;

// Hands a primitive to large.comp, in at most 16 x 16 tiles. The task's size is 1 if it is whole, and else 2.
void queue_large(uvec2 index, bool is_whole, Pixels pixels) {
    queue_tiles(pass.primitive_queue, index, uvec2(is_whole ? 1 : 2), pixels,
                max(ivec2(32), (pixels.size + 15) / 16));
}

void draw_primitive(uvec2 index) {
    Primitive primitive;
    if (!primitive_load(index, false, primitive))
        return;
    Pixels pixels = primitive_pixels(primitive);
    int area = pixels.size.x * pixels.size.y;
    if (area > SMALL_AREA) {
        queue_large(index, primitive_is_whole(primitive), pixels);
        return;
    }
    ivec2 step = ivec2(0);
    for (int k = 0; k < area; k++) {
        primitive_draw(primitive, pixels.first + step);
        step = step.x + 1 < pixels.size.x ? ivec2(step.x + 1, step.y) : ivec2(0, step.y + 1);
    }
}

// Once a thread has used up its trips, lavapipe ends each further loop after one. This one needs two.
void end_thread() {
#ifdef MAY_BE_CUT
    uint trips = 0;
    for (uint bits = opaque(2); bits > 0; bits >>= 1)
        trips++;
    if (trips < 2)
        control.report.was_cut_short = 1;
#endif
}

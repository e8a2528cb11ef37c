// The descent's second stage: for each ray, shrinks a node to the few primitives that the ray may meet, and
// tests those exactly. What will not shrink is cut up for the next dispatch, so no thread runs long.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "runtime/extensions.glsl"
#include "runtime/search.glsl"
#include "runtime/patch.glsl"

layout(local_size_x = SEARCH_GROUP_SIZE) in;

// Testing this many primitives costs no more than bounding them again.
const uint FEW_CUBES = 6;
const int MOST_NARROWINGS = 4;

void draw_all(uvec2 first, uvec2 size, ivec2 pixel) {
    for (uvec2 at = uvec2(0); at.y < size.y; at = at.x + 1 < size.x ? uvec2(at.x + 1, at.y) : uvec2(0, at.y + 1)) {
        Primitive primitive;
        if (primitive_load(first + at, primitive))
            primitive_draw(primitive, pixel);
    }
}

void split(uvec2 first, uvec2 size, ivec2 pixel) {
    uvec2 axis = size.x >= size.y ? uvec2(1, 0) : uvec2(0, 1);
    uint whole = max(size.x, size.y);
    // Parts smaller than a leaf would only fill the queue.
    uint part = max((whole + RAY_SPLIT - 1) / RAY_SPLIT, RAY_LEAF_CUBES / min(size.x, size.y));
    uint place;
    if (!queue_reserve(pass.next_queue, (whole + part - 1) / part, place))
        return;
    for (uint at = 0; at < whole; at += part, place++) {
        uvec2 part_size = size * axis.yx + min(part, whole - at) * axis;
        tasks[place] = pack_task(Task(first + at * axis, part_size, Pixels(pixel, ivec2(1))));
    }
}

// As a float, because the count can pass 32 bits.
float count_of(uvec2 size) {
    return float(size.x) * float(size.y);
}

bool narrow_for(ivec2 pixel, Patch bounds, inout uvec2 first, inout uvec2 size) {
    return narrow(slabs_of(bounds, ray_through(sample_place(pixel))), first, size) && !patch_is_hidden(bounds, pixel);
}

void follow_ray(ivec2 pixel, uvec2 first, uvec2 size, float count_before) {
    for (int k = 0; k < MOST_NARROWINGS; k++) {
        float count = count_of(size);
        if (count <= float(FEW_CUBES) || count > 0.4 * count_before)
            break;
        count_before = count;
        Patch bounds;
        if (!patch_of(first, size, bounds) || !narrow_for(pixel, bounds, first, size))
            return;
    }
    if (count_of(size) <= float(RAY_LEAF_CUBES))
        draw_all(first, size, pixel);
    else
        split(first, size, pixel);
}

void main() {
    Task task;
    Patch bounds;
    if (!queue_take(queue_group() * SEARCH_GROUP_SIZE + gl_LocalInvocationIndex, task) ||
        !patch_of(task.first, task.size, bounds))
        return;

    // Most pixels miss. Each thread first skips to one that does not, so that all follow a ray together.
    int area = task.pixels.size.x * task.pixels.size.y;
    for (int next = 0; next < area;) {
        ivec2 pixel;
        uvec2 first, size;
        bool found = false;
        for (; next < area && !found; next++) {
            pixel = task.pixels.first + ivec2(next % task.pixels.size.x, next / task.pixels.size.x);
            first = task.first;
            size = task.size;
            found = narrow_for(pixel, bounds, first, size);
        }
        if (found)
            follow_ray(pixel, first, size, count_of(task.size));
    }
}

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
        if (primitive_load(first + at, false, primitive))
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

// The part of the task's rectangle that one pixel's ray may still meet.
struct Search {
    ivec2 pixel;
    uvec2 first, size;
    float count_before; // the last narrowing
};

// False if nothing is left.
bool narrow_search(Patch bounds, inout Search search) {
    search.count_before = count_of(search.size);
    Slabs slabs = slabs_of(bounds, ray_through(sample_place(search.pixel)));
    return narrow(slabs, search.first, search.size) && !patch_is_hidden(bounds, search.pixel);
}

bool is_worth_narrowing(Search search) {
    return count_of(search.size) > float(FEW_CUBES) && count_of(search.size) <= 0.4 * search.count_before;
}

// Most pixels miss. Each thread skips to one that does not, so that all follow a ray together.
bool next_search(Task task, Patch bounds, inout int next, out Search search) {
    ivec2 size = task.pixels.size;
    bool found = false;
    for (; next < size.x * size.y && !found; next++) {
        search = Search(task.pixels.first + ivec2(next % size.x, next / size.x), task.first, task.size, 0.0);
        found = narrow_search(bounds, search);
    }
    return found;
}

void finish(Search search) {
    if (count_of(search.size) <= float(RAY_LEAF_CUBES))
        draw_all(search.first, search.size, search.pixel);
    else
        split(search.first, search.size, search.pixel);
}

void work() {
    Task task;
    if (!queue_take(queue_group() * SEARCH_GROUP_SIZE + gl_LocalInvocationIndex, task))
        return;

    // The first trip only bounds the whole task. It goes through the same call as the rays do, because each
    // call is another copy of the formula for the driver to compile while the user waits.
    Patch whole;
    Search search = Search(ivec2(0), task.first, task.size, 0.0);
    int next = 0;
    do {
        bool is_ray = next > 0;
        bool alive = true;
        for (int k = 0; is_ray ? alive && k < MOST_NARROWINGS && is_worth_narrowing(search) : k == 0; k++) {
            Patch bounds;
            alive = patch_of(search.first, search.size, bounds) && (!is_ray || narrow_search(bounds, search));
            if (!is_ray)
                whole = bounds;
        }
        if (!is_ray && !alive)
            return;
        if (is_ray && alive)
            finish(search);
    } while (next_search(task, whole, next, search));
}

void main() {
    work();
    end_thread();
}

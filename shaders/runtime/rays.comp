// The descent's second stage: for each ray, shrinks a node to the few primitives that the ray may meet, and
// tests those exactly. What will not shrink is cut up for the next dispatch, so no thread runs long.
//
// A thread bounds one task, and finds which of its rays come near. Those numbers differ widely, so the workgroup
// shares out the rays, and then the primitives that each is left with.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "runtime/extensions.glsl"
#include "runtime/search.glsl"
#include "runtime/patch.glsl"
#include "runtime/share.glsl"

layout(local_size_x = SEARCH_GROUP_SIZE) in;

// Testing this many primitives costs no more than bounding them again.
#ifdef SHEET
const uint FEW_CUBES = 2;
#else
const uint FEW_CUBES = 6;
#endif
const int MOST_NARROWINGS = 4;

const uint RAYS = 0, PRIMITIVES = 1;

// Each thread's task, with its bounds and a bit for each pixel whose ray comes near; and what is left of its ray.
shared uvec4 group_tasks[SEARCH_GROUP_SIZE];
shared float group_bounds[12][SEARCH_GROUP_SIZE];
shared uint group_pixels[SEARCH_GROUP_SIZE];
shared uvec4 group_leaves[SEARCH_GROUP_SIZE];

// The part of a task's rectangle that one pixel's ray may still meet.
struct Search {
    ivec2 pixel;
    uvec2 first, size;
    float count_before; // the last narrowing
};

// As a float, because the count can pass 32 bits.
float count_of(uvec2 size) {
    return float(size.x) * float(size.y);
}

// The kth of a rectangle's places, row by row. It is one of a few, so floats divide exactly enough.
uvec2 place_in_rows(uint k, uint width) {
    uint row = uint((float(k) + 0.5) / float(width));
    return uvec2(k - row * width, row);
}

// False if nothing is left.
bool narrow_search(Patch bounds, inout Search search) {
    search.count_before = count_of(search.size);
    Slabs slabs = slabs_of(bounds, ray_through(sample_place(search.pixel)));
    return narrow(slabs, search.first, search.size) && !patch_is_hidden(bounds, search.pixel);
}

bool is_worth_narrowing(Search search) {
    return count_of(search.size) > float(FEW_CUBES) && count_of(search.size) <= 0.4 * search.count_before;
}

Search search_of(Task task, uint pixel) {
    return Search(task.pixels.first + ivec2(place_in_rows(pixel, task.pixels.size.x)), task.first, task.size, 0.0);
}

// Gives the number of the group's rays.
uint share_rays(Task task, Patch bounds, bool is_alive) {
    uint near = 0;
    for (uint k = 0; k < (is_alive ? task.pixels.size.x * task.pixels.size.y : 0); k++) {
        ivec2 pixel = search_of(task, k).pixel;
        Slabs slabs = slabs_of(bounds, ray_through(sample_place(pixel)));
        near |= uint(may_meet(slabs) && !patch_is_hidden(bounds, pixel)) << k;
    }
    mat4x3 parts = mat4x3(bounds.centre, bounds.along_u, bounds.along_v, bounds.thickness);
    for (uint k = 0; k < 12; k++)
        group_bounds[k][gl_LocalInvocationIndex] = parts[k / 3][k % 3];
    group_tasks[gl_LocalInvocationIndex] = pack_task(task);
    group_pixels[gl_LocalInvocationIndex] = near;
    return share_out(RAYS, bitCount(near));
}

void take_ray(uint item, out Search search, out Patch bounds) {
    uvec2 found = share_find(RAYS, item);
    uint near = group_pixels[found.x];
    for (uint k = 0; k < found.y; k++)
        near &= near - 1;
    mat4x3 parts;
    for (uint k = 0; k < 12; k++)
        parts[k / 3][k % 3] = group_bounds[k][found.x];
    search = search_of(unpack_task(group_tasks[found.x]), findLSB(near));
    bounds = Patch(parts[0], parts[1], parts[2], parts[3]);
}

void split(Search search) {
    uvec2 size = search.size;
    // Parts smaller than a leaf would only fill the queue.
    uint part = max((max(size.x, size.y) + RAY_SPLIT - 1) / RAY_SPLIT, RAY_LEAF_CUBES / min(size.x, size.y));
    queue_parts(pass.next_queue, Task(search.first, size, Pixels(search.pixel, ivec2(1))),
                size.x >= size.y ? uvec2(part, size.y) : uvec2(size.x, part));
}

void finish(Search search, bool is_alive) {
    is_alive = is_alive && touches_piece(search.first, search.size);
    bool is_leaf = is_alive && count_of(search.size) <= float(RAY_LEAF_CUBES);
    if (is_alive && !is_leaf)
        split(search);
    group_leaves[gl_LocalInvocationIndex] = uvec4(search.first, search.size.x, search.pixel.x | search.pixel.y << 16);
    uint count = share_out(PRIMITIVES, is_leaf ? search.size.x * search.size.y : 0);
    for (uint item = gl_LocalInvocationIndex; item < count; item += SEARCH_GROUP_SIZE) {
        uvec2 found = share_find(PRIMITIVES, item);
        uvec4 leaf = group_leaves[found.x];
        Primitive primitive;
        if (primitive_load(leaf.xy + place_in_rows(found.y, leaf.z), false, primitive))
            primitive_draw(primitive, ivec2(leaf.w & 0xFFFF, leaf.w >> 16));
    }
    barrier();
}

void main() {
    Task task;
    bool is_alive = queue_take(queue_group() * SEARCH_GROUP_SIZE + gl_LocalInvocationIndex, task);
    Search search = Search(ivec2(0), task.first, task.size, 0.0);

    // The first turn only bounds the tasks. It goes through the same call as the rays do, because each call is another
    // copy of the formula for the driver to compile while the user waits.
    for (uint taken = 0, rays = 0; taken < rays + SEARCH_GROUP_SIZE; taken += SEARCH_GROUP_SIZE) {
        bool is_ray = taken > 0;
        uint item = taken - SEARCH_GROUP_SIZE + gl_LocalInvocationIndex;
        Patch bounds;
        is_alive = is_ray ? item < rays : is_alive;
        if (is_ray && is_alive)
            take_ray(item, search, bounds);
        bool goes_on = is_alive;
        for (int k = 0; goes_on; k++) {
            if (k > 0 || !is_ray)
                is_alive = patch_of(search.first, search.size, bounds);
            if (is_ray && is_alive)
                is_alive = narrow_search(bounds, search);
            goes_on = is_ray && is_alive && k < MOST_NARROWINGS && is_worth_narrowing(search);
        }
        if (is_ray)
            finish(search, is_alive);
        else
            rays = share_rays(task, bounds, is_alive);
    }
    end_thread();
}

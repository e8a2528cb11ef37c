// The descent's first stage walks the grid as a tree, one level a dispatch and one thread a node. A node that
// is off the picture is dropped, one that is small in it goes to rays.comp, and the rest are split again.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "runtime/extensions.glsl"
#include "runtime/search.glsl"
#include "runtime/patch.glsl"

layout(local_size_x = SEARCH_GROUP_SIZE) in;

// Over this many pixels, a node's bounds are nearly flat.
const int BLOCK_AREA = 64;

// The pixels that one thread of rays.comp takes.
#ifdef SHORT_THREADS
const ivec2 BLOCK_TILE = ivec2(1, 1);
#else
const ivec2 BLOCK_TILE = ivec2(4, 4);
#endif

// The roots tile the piece being drawn; below them, a thread takes one child of a queued node.
bool find_node(out uvec2 first, out uvec2 size) {
    Task parent;
    uvec2 child, child_size;
    if (opaque(pass.span) > 0) {
        parent.first = uvec2(pass.first_column, pass.first_row);
        parent.size = uvec2(pass.columns, pass.rows);
        child = 8 * gl_WorkGroupID.xy + uvec2(gl_LocalInvocationIndex & 7, gl_LocalInvocationIndex >> 3);
        child_size = uvec2(pass.span);
    } else {
        uint thread = queue_group() * SEARCH_GROUP_SIZE + gl_LocalInvocationIndex;
        if (!queue_take(thread / (NODE_SPLIT * NODE_SPLIT), parent))
            return false;
        child = uvec2(thread, thread / NODE_SPLIT) % NODE_SPLIT;
        child_size = (parent.size + NODE_SPLIT - 1) / NODE_SPLIT;
    }
    first = parent.first + child * child_size;
    size = min(child_size, parent.size - child * child_size);
    return all(lessThan(child * child_size, parent.size));
}

// A node across a jump stays tall however often it is split. Once it is thin, testing its pixels is cheaper
// than following the jump down to single cubes.
bool is_thin_and_tall(Patch bounds, mat3 camera, uvec2 size, int area) {
    float depth = divisor(max(camera[2].x - camera[2].y, view.near));
    vec3 thick = bounds.thickness;
    float middle = max(min(thick.x, thick.y), min(max(thick.x, thick.y), thick.z));
    bool thin = max(camera[0].z, camera[1].z) < 2.0 * depth && middle < view.pixel_size * depth;
    return thin && area <= min(4 * int(max(size.x, size.y)), 8192);
}

void work() {
    uvec2 first, size;
    if (!find_node(first, size))
        return;
    if (size == uvec2(1)) {
        draw_primitive(first);
        return;
    }
    Patch bounds;
    if (!patch_of(first, size, bounds))
        return;
    mat3 camera = mat3(patch_along(bounds, view.to_x.xyz), patch_along(bounds, view.to_y.xyz),
                       patch_along(bounds, view.to_depth.xyz));
    mat3 parts = transpose(camera);
    Pixels pixels = pixels_of_box(parts[0] - parts[1], parts[0] + parts[1]);
    int area = pixels.size.x * pixels.size.y;
    if (area == 0)
        return;
    // A node that only pokes into the picture has few pixels, but is not small.
    float across = 2.0 * max(parts[1].x, parts[1].y) / divisor(max(parts[0].z - parts[1].z, view.near));
    if ((area <= BLOCK_AREA && across < 64.0) || is_thin_and_tall(bounds, camera, size, area))
        queue_tiles(pass.ray_queue, first, size, pixels, BLOCK_TILE);
    else
        queue_push(pass.next_queue, Task(first, size, Pixels(ivec2(0), ivec2(1))));
}

void main() {
    work();
    end_thread();
}

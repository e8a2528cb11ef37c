// The descent's first stage walks the grid as a tree, one level a dispatch and one thread a node. A node that is off
// the picture is dropped, one that is flat is drawn, one that is small in the picture goes to rays.comp, one that has
// few primitives goes to scatter.comp, and the rest are split again.
//
// The tree is the same however the grid is cut into pieces, and does not depend on what has been drawn so far. So the
// same nodes come out flat on every run.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "runtime/extensions.glsl"
#ifdef SHEET
#define FORM_QUADRATIC // thinner bounds, and so fewer flat patches
#endif
#include "runtime/search.glsl"
#include "runtime/patch.glsl"

layout(local_size_x = SEARCH_GROUP_SIZE) in;

// Over this many pixels, a node's bounds are good enough for its rays to start from.
const int BLOCK_AREA = 128;

// The pixels that one thread of rays.comp takes, which must fit in its mask of 32 bits; and the rows that one thread of
// scatter.comp takes.
#if defined(SHORT_THREADS)
const ivec2 BLOCK_TILE = ivec2(1, 1);
const uint SCATTER_ROWS = 1;
#elif defined(MAY_BE_CUT)
const ivec2 BLOCK_TILE = ivec2(4, 4);
const uint SCATTER_ROWS = 16;
#else
const ivec2 BLOCK_TILE = ivec2(8, 4);
const uint SCATTER_ROWS = 16;
#endif

// Visiting the primitives of a node this small costs less than bounding its children.
const uint LEAF_SIDE = 16;

struct Node {
    uvec2 first, size;
    int parent_roughness; // as a logarithm; or EXACT, if no part of the node may be drawn as flat
};

const int EXACT = 0, ROOT_ROUGHNESS = 1000;

// The roots tile the grid. Below them, four threads take the children of a queued rectangle. Its task has no pixels,
// and holds in their place the roughness and the number of children each way.
bool find_node(out Node node) {
    Task parent;
    uvec2 child, child_size;
    if (opaque(pass.span) > 0) {
        uvec2 grid = uvec2(view.resolution, view.rows) - PRIMITIVE_OVERHANG;
        parent = Task(uvec2(0), grid, Pixels(ivec2(pass.tolerance > 0.0 ? ROOT_ROUGHNESS : EXACT), ivec2(1)));
        child = uvec2(pass.first_column, pass.first_row) / pass.span + 8 * gl_WorkGroupID.xy +
                uvec2(gl_LocalInvocationIndex & 7, gl_LocalInvocationIndex >> 3);
        child_size = uvec2(pass.span);
    } else {
        uint thread = queue_group() * SEARCH_GROUP_SIZE + gl_LocalInvocationIndex;
        if (!queue_take(thread / NODE_THREADS, parent))
            return false;
        uvec2 children = uvec2(parent.pixels.size), shifts = children / 2;
        child = uvec2(thread, thread >> shifts.x) & (children - 1);
        child_size = (parent.size + children - 1) >> shifts;
    }
    uvec2 offset = child * child_size;
    node = Node(parent.first + offset, min(child_size, parent.size - offset), parent.pixels.first.x);
    return all(lessThan(offset, parent.size)) && touches_piece(node.first, node.size);
}

// A rectangle that is to be queued in parts. All go through one call, which keeps the shader quick to compile.
struct Handover {
    uvec4 queue;
    Task whole;
    uvec2 part;
};

// Cuts a node into about as many parts each way as are wanted. Far from the end it takes NODE_SPLIT, which the host
// counts on, and which drops what is off the picture sooner.
Handover to_children(Node node, vec2 wanted) {
    wanted = min(wanted, vec2((node.size + LEAF_SIDE - 1) / LEAF_SIDE));
    bool is_across = wanted.y <= 1.0 && node.size.x > LEAF_SIDE;
    uvec2 children = is_across ? uvec2(4, 1) : wanted.x <= 1.0 ? uvec2(1, 4) : uvec2(2, 2);
    vec2 count = max(ceil(wanted / vec2(children)), 1.0);
    vec2 parts = vec2(children) * mix(count, vec2(NODE_SPLIT / 2), greaterThan(count, vec2(4.0)));
    return Handover(pass.next_queue, Task(node.first, node.size, Pixels(ivec2(node.parent_roughness), ivec2(children))),
                    children * uvec2(ceil(vec2(node.size) / parts - 0.01)));
}

// Hands scatter.comp all of a node that lies in the piece.
Handover to_scatter(Node node) {
    uvec2 piece = uvec2(pass.first_column, pass.first_row);
    uvec2 begin = max(node.first, piece), end = min(node.first + node.size, piece + uvec2(pass.columns, pass.rows));
    return Handover(pass.primitive_queue, Task(begin, end - begin, Pixels(ivec2(0), ivec2(1))),
                    uvec2(SCATTER_GROUP_WIDTH, SCATTER_GROUP_HEIGHT * SCATTER_ROWS));
}

// How a node lies in the picture.
struct Outline {
    Pixels pixels;
    int area;
    float across; // in pixels; a node that only pokes into the picture has few pixels, but is not small
    vec2 sides;   // the lengths of its sides in the picture, at most `across`
    bool is_thin_and_tall;
};

// A node across a jump stays tall however often it is split. Once it is thin, testing its pixels is cheaper
// than following the jump down to single cubes.
bool is_thin_and_tall(Patch bounds, mat3 camera, uvec2 size, int area) {
    float depth = divisor(max(camera[2].x - camera[2].y, view.near));
    vec3 thick = bounds.thickness;
    float middle = max(min(thick.x, thick.y), min(max(thick.x, thick.y), thick.z));
    bool thin = max(camera[0].z, camera[1].z) < 2.0 * depth && middle < view.pixel_size * depth;
    return thin && area <= min(4 * int(max(size.x, size.y)), 8192);
}

float reach_in_picture(vec3 side) {
    vec2 reach = abs(to_camera(side / view.to_radii.xyz).xy);
    return max(reach.x, reach.y);
}

Outline outline_of(Patch bounds, uvec2 size) {
    mat3 camera = mat3(patch_along(bounds, view.to_x.xyz), patch_along(bounds, view.to_y.xyz),
                       patch_along(bounds, view.to_depth.xyz));
    mat3 parts = transpose(camera);
    Pixels pixels = pixels_of_box(parts[0] - parts[1], parts[0] + parts[1]);
    int area = pixels.size.x * pixels.size.y;
    float per_reach = 2.0 / divisor(max(parts[0].z - parts[1].z, view.near));
    vec2 sides = vec2(reach_in_picture(bounds.along_u), reach_in_picture(bounds.along_v));
    // Where the thickness is most of the node, there is no telling which side it comes from.
    float reach = max(parts[1].x, parts[1].y);
    sides = max(sides.x, sides.y) > 0.4 * reach ? sides : vec2(reach);
    return Outline(pixels, area, per_reach * reach, per_reach * sides, is_thin_and_tall(bounds, camera, size, area));
}

// How many times too long a node is to have about `area` pixels.
float excess_over(Outline outline, int area) {
    return max(sqrt(float(outline.area) / float(area)), outline.across / 64.0);
}

// Shares an excess between the sides, so that the parts come out nearer to squares.
vec2 parts_for(Outline outline, float excess) {
    float longer = max(outline.sides.x, outline.sides.y);
    return excess * min(2.0 * outline.sides / max(longer, 1e-20), 1.0);
}

bool is_last_level() {
    return opaque(pass.next_queue.y) == 0;
}

// What becomes of a node.
const int DRAWN = 0, SPLIT = 1, TO_RAYS = 2, TO_SCATTER = 3, NOT_FLAT = 4;

int go_on_exactly(Node node, Outline outline, out vec2 wanted) {
    float excess = excess_over(outline, BLOCK_AREA);
    wanted = parts_for(outline, excess);
    bool is_leaf = max(node.size.x, node.size.y) <= LEAF_SIDE;
    if (opaque(pass.by_force) != 0 || (is_leaf && node.size.x * node.size.y <= 2 * outline.area))
        return TO_SCATTER;
    return excess <= 1.0 || is_leaf || outline.is_thin_and_tall || is_last_level() ? TO_RAYS : SPLIT;
}

#ifdef FLATS
#include "runtime/flat.glsl"

// The most pixels that a thread draws of a flat node.
const int FLAT_AREA = 160;
// A node that is narrower than this, in pixels, is met by few of the rays that pass its box.
const float SLIVER = 0.5;
// Following one ray costs about as much as this many flat nodes.
const float FLATS_FOR_A_RAY = 1.0;

// Halving a smooth node quarters its roughness, so it needs about that many flat parts. This gives up on a small node
// whose rays would cost less than those, or that rounding, a jump or a hole keeps from getting flatter.
bool is_hopeless(Node node, Outline outline, Plane plane, float roughness, int level) {
    uint side = max(node.size.x, node.size.y);
    bool is_stuck = form_breaks != 0 || level > node.parent_roughness - 4;
    vec2 facing = area_and_width(plane);
    bool is_small = outline.area <= 16 || outline.is_thin_and_tall || (outline.area <= 512 && facing.y < SLIVER);
    bool rays_are_cheaper = roughness > max(FLATS_FOR_A_RAY * (facing.x + float(outline.area) / 32.0), 4.0);
    return is_last_level() || side <= LEAF_SIDE || (side <= 32 && roughness > 0.25 * float(side * side)) ||
           (is_small && is_stuck && (roughness > 1.0 || form_breaks != 0)) ||
           ((is_small || (outline.area <= 512 && form_breaks == 0)) && rays_are_cheaper);
}

// `level` is the roughness that the node's children are to remember.
int go_on_to_flats(Node node, Patch bounds, Outline outline, out vec2 wanted, out int level) {
    Plane plane = plane_of(bounds);
    float roughness = roughness_of(plane);
    float excess = excess_over(outline, FLAT_AREA);
    bool is_flat = roughness <= 1.0 && form_breaks == 0;
    float flat_parts = form_breaks != 0 ? 4.0 : 1.05 * sqrt(roughness);
    wanted = max(parts_for(outline, excess), is_flat ? 0.0 : flat_parts);
    level = 1 + int(4.0 * log2(clamp(roughness, 1.0, 1e30)));
    if (is_flat && !flat_will_do(plane, node.size))
        return NOT_FLAT;
    if (is_flat && excess <= 1.0) {
        draw_flat(bounds, plane, node.first, node.size, outline.pixels);
        return DRAWN;
    }
    return is_hopeless(node, outline, plane, roughness, level) ? NOT_FLAT : SPLIT;
}
#endif

void work() {
    Node node;
    Patch bounds;
    if (!find_node(node) || !patch_of(node.first, node.size, bounds))
        return;
    Outline outline = outline_of(bounds, node.size);
    if (outline.area == 0)
        return;
    vec2 wanted;
    int level, fate = NOT_FLAT;
#ifdef FLATS
    if (node.parent_roughness != EXACT)
        fate = go_on_to_flats(node, bounds, outline, wanted, level);
#endif
    if (fate == NOT_FLAT) {
        fate = go_on_exactly(node, outline, wanted);
        level = EXACT;
    }
    if (fate == TO_RAYS) {
        queue_tiles(pass.ray_queue, node.first, node.size, outline.pixels, BLOCK_TILE);
    } else if (fate != DRAWN) {
        Handover next = fate == SPLIT ? to_children(Node(node.first, node.size, level), wanted) : to_scatter(node);
        queue_parts(next.queue, next.whole, next.part);
    }
}

void main() {
    work();
    end_thread();
}

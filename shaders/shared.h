// The structs and constants that C and GLSL share. Members are scalars or 4-vectors, with the vectors
// first, so both languages lay them out alike.
#ifndef SHARED_H
#define SHARED_H

#ifdef VULKAN
#define float4 vec4
#define uint4 uvec4
#define SHARED_STRUCT(name) struct name
#define STRUCT_START
#else
#include <stdint.h>
typedef uint32_t uint;
#define STRUCT_START _Alignas(16) // as GLSL aligns a struct inside a uniform block
typedef struct float4 {
    _Alignas(16) float x;
    float y, z, w;
} float4;
typedef struct uint4 {
    _Alignas(16) uint x;
    uint y, z, w;
} uint4;
#define SHARED_STRUCT(name)                                                                                  \
    typedef struct name name;                                                                                \
    struct name
#endif

// ---- Evaluating ----

#define GRID_GROUP_SIDE 8

// A hole is stored as this NaN.
#define HOLE_BITS 0x7FC00000u

// The part of the grid that one dispatch fills: all of it, unless it is too big for one buffer.
SHARED_STRUCT(EvaluatePass) {
    uint columns, rows;
    uint first_column, first_row;
    uint stride; // between the points taken
    float step;  // 2 / N
    float time;  // modulo the wave's period
};

// A formula's uniforms start with the grid's two axes, four floats each, and the weights of a morph.
#define UNIFORM_WEIGHTS 8
#define UNIFORM_FIRST_FREE 16

// The vectors that describe a placement, where a surface has one. The axes are those of the placed grid.
#define PLACEMENT_AXES 0
#define PLACEMENT_ORIGIN 2
#define PLACEMENT_UNIT 3
#define PLACEMENT_PER_UNIT 4
#define PLACEMENT_VECTORS 5

// The doubles, where a surface has them: both ends of both ranges; the steps across the grid, and those
// before its first point; the placement; and then the same uniforms as in floats.
#define DOUBLE_RANGES 0
#define DOUBLE_STEPS 4
#define DOUBLE_ORIGIN 6
#define DOUBLE_UNIT 9
#define DOUBLE_PER_UNIT 12
#define DOUBLE_PARTS 16

// A tube is the true curve at any resolution. Where it may have a hole or a jump, a segment is halved this
// often.
#define FEWEST_CURVE_SEGMENTS 2048u
#define CURVE_BISECTIONS 10

#define MARK_GROUP_SIZE 64

// A segment of a curve, a point twice, or an arrow. The two w are its place in the grid. At a hole, x is a
// NaN.
SHARED_STRUCT(Mark) {
    float4 from, to;
};

SHARED_STRUCT(MarkPass) {
    float4 axes[3]; // of a lattice of arrows, as for grid_coordinate
    float4 gauge;   // a field's gauge, and its stretch as w; see scene/marks/marks.h
    uint4 counts;   // of the lattice; or for a curve, 1 for the variable that it runs along
    uint first, count, stride;
};

// ---- Drawing ----

// The eye or the light. Positions are in the objects' own coordinates. Depth is along the line of sight,
// in radii of the scene's box.
SHARED_STRUCT(View) {
    float4 eye, eye_rest;        // their sum is the eye, more exactly than one float holds it
    float4 to_x, to_y, to_depth; // a position from the eye, to pixels from the middle times depth, and depth
    float4 forward, right, down; // a ray's advance for one unit of depth, and for one pixel across
    float4 half_edge;            // of a cube; w is its edge in radii
    float4 cube_reach;           // half_edge through to_x, to_y and to_depth
    float4 to_radii;             // scales each axis to its length in the picture
    float4 rounding;             // what floats may lose in x, y and depth, for each radius of distance
    float half_width, half_height; // in pixels
    uint width;
    uint resolution;
    float near;
    float perspective;     // 1; or 0 for parallel rays
    float z_base, z_slope; // clip z from depth
    float jitter;          // 1 if samples roam their pixels; 0 for the centre
    float pixel_size;      // in radii, at depth 1
    float mark_radius;     // in pixels, of a tube, a ball or an arrow's shaft
    uint rows;             // of the grid, whose columns are the resolution
    uint guesses_breaks;   // a sheet has no formula to say where it is broken
};

// The scene's options that shaders read. The table of options writes straight into it.
SHARED_STRUCT(Shading) {
    STRUCT_START uint is_lit;
    uint is_exact; // the descent draws no flat patches
};

SHARED_STRUCT(Lights) {
    float4 background;         // sRGB
    float4 up, key, fill;      // unit vectors; the last two point toward the lights
    float4 shadow_x, shadow_y; // a position from the eye (w: 1) to texels
    float4 shadow_depth;       // and to the light's depth
    uint shadow_side, shadow_taps;
    float shadow_texel;                          // in radii
    float shadow_blur;                           // in texels
    float stored_depth_base, stored_depth_slope; // the light's depth from what the map holds
    Shading shading;
};

#define COLOR_MAP_STOPS 33
#define MAX_CONTOURS 100

// Where one object is cut, and how it is coloured. A single colour is a map whose stops are all alike.
SHARED_STRUCT(Object) {
    float4 color_lower, color_scale; // position to 0..1
    float4 cut_lower, cut_upper;     // nothing outside is drawn
    float4 height_axis;              // picks the coordinate that is the value, unless a formula gives it
    float4 value_span; // to a place on the map: the low end in two parts; the scale; 1 if cyclic
    float4 grid_lines; // a grid index times xy, plus zw, is whole on a line
    float4 ink;        // of the lines
    float4 contours[MAX_CONTOURS / 4]; // places on the map; the last one is repeated to fill its vector
    float4 color_map[COLOR_MAP_STOPS]; // w must be 0: see opaque() in draw.glsl
    uint has_color_map;
    uint shows_value; // the colour formula gives the value
    uint contour_vectors;
    float opacity;
};

#define WRITE_KEY 0     // depth and payload in one 64-bit atomic
#define WRITE_DEPTH 1   // depth alone
#define WRITE_PAYLOAD 2 // the payload, where an earlier pass left this depth

// Where nothing is drawn: the largest float as a depth, and above every payload.
#define NOTHING_BITS 0x7F7FFFFFu

// How a compute shader's pixels join those of the objects drawn before it: see merge.glsl.
#define MERGE_TEST_DEPTH 1u // the depths hold earlier objects
#define MERGE_KEEP_DEPTH 2u // later objects, or picking, will read them
#define MERGE_BACKGROUND 4u // nothing has been drawn, not even the background

SHARED_STRUCT(DrawPass) {
    // Queues, as the first task, the capacity, the counter, and the tasks that a workgroup takes.
    uint4 input_queue, next_queue, ray_queue;
    uint4 primitive_queue;                       // for those that a stage does not draw itself
    uint first_column, first_row, columns, rows; // the cubes or cells to draw
    uint stored_first_row;                       // of the band that is bound
    uint sample_index;
    uint top, bottom; // the rows of the picture that the visibility buffer covers
    uint write_mode;
    uint words_per_pixel;
    uint span; // rows for each thread; in a descent, the side of a root node, or 0 below the roots
    uint merge;
    uint first_color; // where the points' own colours start in their buffer, in words
    float tolerance;  // in pixels: the descent draws a patch that is no thicker as flat
    uint by_force;    // it visits every cube of the other nodes, and follows no rays
};

#define PIXEL_GROUP_WIDTH 16
#define PIXEL_GROUP_HEIGHT 8
#define SEARCH_GROUP_SIZE 64
#define SCATTER_GROUP_WIDTH 16
#define SCATTER_GROUP_HEIGHT 4
#define NODE_SPLIT 4         // a large node has this many children each way
#define NODE_THREADS 4       // for one task
#define RAY_SPLIT 8          // a ray's task that will not shrink is cut into this many
#define RAY_LEAF_CUBES 32    // unless it holds no more cubes than this
#define QUEUE_GROUPS_WIDE 64 // queues are dispatched in rows of this many groups
#define QUEUE_COUNTERS 24

SHARED_STRUCT(QueueCounter) {
    uint groups_x, groups_y, groups_z; // read by vkCmdDispatchIndirect
    uint tasks;
};

// What the host reads back after a submission.
SHARED_STRUCT(SearchReport) {
    uint overflowed;
    uint was_cut_short; // see end_thread
    uint indirect_groups;
};

SHARED_STRUCT(QueueControl) {
    QueueCounter counters[QUEUE_COUNTERS];
    SearchReport report;
};

// A rasteriser's stored value s stands for the depth base + slope s + numerator / s.
SHARED_STRUCT(DepthPass) {
    uint width, height;
    float base, slope, numerator;
};

SHARED_STRUCT(LayerPass) {
    uint top, bottom; // the rows to blend
    uint layer;       // counted from 1
};

SHARED_STRUCT(AccumulatePass) {
    uint sample_index;
    uint write_picture;
};

#endif

// A formula that is pruned tile by tile. This takes the place of the generated implicit_value, implicit_gradient and
// implicit_bounds, and gives the same values.
#include "implicit/tiles.h"

// All this follows the formula's uniforms in their buffer.
#ifndef PRUNING
readonly
#endif
layout(binding = 0) buffer Tiles {
    vec4 before_tiles[FORMULA_VECTORS];
    TilesHead head;
    TapeInstruction tape[TAPE_MOST_INSTRUCTIONS];
    uvec2 tiles[COARSE_TILES + FINE_TILES];
    uint entries[];
};

const uint ALL_OUTSIDE = 1u, ALL_INSIDE = 2u;

struct Tile {
    uint first, count; // of its entries
    uint side;         // of the surface, if that misses it; else 0
    bool is_coarse;    // a coarse tile that the surface misses also takes the place of its fine ones
};

uvec2 pack_tile(Tile tile) {
    return uvec2(tile.first, tile.count | tile.side << 16 | uint(tile.is_coarse) << 18);
}

Tile unpack_tile(uvec2 bits) {
    return Tile(bits.x, bits.y & 0xFFFFu, bits.y >> 16 & 3u, bits.y >> 18 != 0u);
}

// Which lists of a level get room would depend on the order of the threads. So unless all do, none of them count, and
// those of the level above serve.
Tile coarse_tile(uint index) {
    Tile tile = unpack_tile(tiles[index]);
    return head.entries_wanted[0] <= COARSE_ENTRIES ? tile : Tile(0u, head.tape_length, tile.side, true);
}

Tile fine_tile(uint index) {
    Tile tile = unpack_tile(tiles[COARSE_TILES + index]);
    if (head.entries_wanted[1] <= FINE_ENTRIES)
        return tile;
    Tile parent = coarse_tile(index / TILE_CHILDREN);
    return Tile(parent.first, parent.count, tile.side, tile.is_coarse);
}

// Each six bits of an index have two for each axis, so the children of a tile lie together.
uint tile_index(uvec3 place) {
    uvec3 spread = place & 3u | (place & 12u) << 4 | (place & 48u) << 8;
    return spread.x | spread.y << 2 | spread.z << 4;
}

uvec3 tile_place(uint index) {
    uvec3 spread = uvec3(index) >> uvec3(0, 2, 4);
    return spread & 3u | spread >> 4 & 12u | spread >> 8 & 48u;
}

const float TILES_ACROSS = 64.0; // fine ones
const float OVERLAP = TILES_ACROSS * 0.5 / TILE_MARGINS_ACROSS;

// In fine tiles, from the box's lower corner.
vec3 in_tiles(vec3 point) {
    return (point - lattice.lower.xyz) * lattice.per_size.xyz * TILES_ACROSS;
}

uvec3 place_at(vec3 point) {
    return uvec3(clamp(in_tiles(point), 0.0, TILES_ACROSS - 1.0));
}

Tile tile_at(vec3 point) {
    return fine_tile(tile_index(place_at(point)));
}

// An entry has an instruction's index, a register for its result, and in the lowest two bits the verdict on it.
uint with_result(uint entry, uint result) {
    return entry & ~0xFCu | result << 2;
}

Instruction instruction_of(uint entry) {
    Instruction i = decode(tape[entry >> 8], entry & 3u);
    i.result = entry >> 2 & 63u;
    return i;
}

// ---- The formula ----

bool implicit_value(vec3 point, out float value) {
    Tile tile = tile_at(point);
    start_values(point);
    for (uint k = 0u; k < tile.count; k++)
        value = run_for_value(instruction_of(entries[tile.first + k]));
    return f_is_number(value);
}

bool implicit_gradient(vec3 point, out vec4 gradient) {
    Tile tile = tile_at(point);
    start_gradients(point);
    for (uint k = 0u; k < tile.count; k++)
        gradient = run_for_gradient(instruction_of(entries[tile.first + k]));
    return f_is_finite(gradient.xyz) && f_is_finite(gradient.w);
}

// What is bounded must lie within the margin around this.
Tile bounded_tile;

bool implicit_bounds(vec4 x, vec4 y, vec4 z, out Form value, out uint flags) {
    Bound f;
    uint verdict;
    start_bounds(x, y, z);
    for (uint k = 0u; k < bounded_tile.count; k++)
        f = run_for_bounds(instruction_of(entries[bounded_tile.first + k]), verdict);
    value = f.form;
    flags = f.state & FORM_FLAGS;
    return may_exist(f);
}

// What bounding it once counts as.
uint step_weight() {
    return (bounded_tile.count + head.step_length - 1u) / head.step_length;
}

// ---- Lavapipe ----

#ifdef FOR_SOFTWARE
layout(binding = 0) buffer TilesReport {
    vec4 before_report[FORMULA_VECTORS];
    TilesHead report;
};

// Only the device knows how long the lists are, so the host cannot tell beforehand that a thread will run out of
// trips. Once it has, every loop ends after its first.
void check_trips() {
    uint trips = 0u;
    for (uint k = rolled(3u) + (gl_GlobalInvocationID.x >> 31); k > 0u; k >>= 1)
        trips++;
    if (trips != 2u)
        report.was_cut_short = 1u;
}
#else
void check_trips() {}
#endif

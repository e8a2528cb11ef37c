// A thread bounds f over one tile, by its parent's list, and notes each min and max that takes the same side all over
// it. Going backwards from the result, it then lists only the instructions that are still needed.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.h"
#include "generated.glsl"

layout(local_size_x = TILE_GROUP_SIZE) in;

layout(push_constant) uniform Constants { TilePass pass; };

#define IS_COARSE (pass.level == 0u)

// By place in the parent's list, sixteen to a word.
uint verdicts[TAPE_ROOM / 16]; // two bits each
uint candidates[TAPE_ROOM / 16]; // a bit for each that may be needed

uint whole_tape_entry(uint k) {
    return with_result(k << 8, decode(tape[k], VERDICT_KEEP).result);
}

uint entry_of(Tile parent, uint k) {
    return IS_COARSE ? whole_tape_entry(k) : entries[parent.first + k];
}

// Gives the side of the surface on which the tile lies.
uint judge(Tile parent, uint index) {
    vec3 sides = lattice.size.xyz * ((IS_COARSE ? 4.0 : 1.0) / TILES_ACROSS);
    vec3 middle = lattice.lower.xyz + (vec3(tile_place(index)) + 0.5) * sides, reach = 0.5 * sides + head.margin.xyz;
    start_bounds(vec4(middle.x, reach.x, 0.0, 0.0), vec4(middle.y, 0.0, reach.y, 0.0),
                 vec4(middle.z, 0.0, 0.0, reach.z));
    Bound f;
    uint word = 0u;
    for (uint k = 0u; k < parent.count; k++) {
        uint entry = entry_of(parent, k), verdict;
        f = run_for_bounds(instruction_of(entry), verdict);
        word = (k % 16u == 0u ? 0u : word) | (verdict | entry & 3u) << 2u * (k % 16u);
        verdicts[k / 16u] = word;
        candidates[k / 16u] = (2u << k % 16u) - 1u;
    }
    vec2 values = form_span(f.form);
    return !may_exist(f) || values.x > 0.0 ? ALL_OUTSIDE : values.y < 0.0 ? ALL_INSIDE : 0u;
}

// A set of registers has a bit for each.
uvec2 bit_of(uint index) {
    return TAPE_REGISTERS <= 32 ? uvec2(1u << index, 0u) : uvec2(index < 32u, index >= 32u) << index % 32u;
}

const uint NO_ENTRY = ~0u;

// A list, which is made from its end backwards.
struct Listing {
    uint end;     // 0 if entries are only counted
    uint count;
    uvec2 needed; // the registers that the entries so far read
    // A copy is held back, since the instruction before it can often put its result in the right register at once.
    uint copy, copied, target;
};

void put_entry(inout Listing list, uint entry) {
    list.count += uint(entry != NO_ENTRY);
    if (entry != NO_ENTRY && list.end > 0u)
        entries[list.end - list.count] = entry;
}

// False if it is not needed.
bool offer_entry(inout Listing list, uint entry) {
    Instruction i = instruction_of(entry);
    bool does_nothing = i.code == TAPE_COPY && i.a == i.result;
    if (does_nothing || (list.needed & bit_of(i.result)) == uvec2(0))
        return false;
    bool replaces_copy = list.copy != NO_ENTRY && i.result == list.copied;
    put_entry(list, replaces_copy ? NO_ENTRY : list.copy);
    list.target = replaces_copy ? list.target : i.result;
    entry = with_result(entry, list.target);

    list.needed &= ~bit_of(i.result);
    bool is_held = i.code == TAPE_COPY && (list.needed & bit_of(i.a)) == uvec2(0);
    list.needed |= bit_of(i.a) | bit_of(i.b) | bit_of(i.c);
    put_entry(list, is_held ? NO_ENTRY : entry);
    list.copy = is_held ? entry : NO_ENTRY;
    list.copied = i.a;
    return true;
}

// Counts the entries that are needed, and strikes the others from the candidates. Unless `end` is 0, it also writes
// them, to end there.
uint list_entries(Tile parent, uint end) {
    uint result = instruction_of(entry_of(parent, parent.count - 1u)).result;
    Listing list = Listing(end, 0u, bit_of(result), NO_ENTRY, 0u, 0u);
    for (uint word = (parent.count + 15u) / 16u; word-- > 0u;) {
        uint judged = verdicts[word], kept = 0u;
        for (uint left = candidates[word]; left != 0u;) {
            uint k = uint(findMSB(left));
            left ^= 1u << k;
            kept |= uint(offer_entry(list, entry_of(parent, 16u * word + k) | judged >> 2u * k & 3u)) << k;
        }
        candidates[word] = kept;
    }
    put_entry(list, list.copy);
    return list.count;
}

Tile prune(Tile parent, uint index) {
    Tile unchanged = Tile(parent.first, parent.count, judge(parent, index), IS_COARSE);
    // Rays pass a clear tile without its list, and a list that has hardly changed is not worth its room.
    if (!IS_COARSE && unchanged.side != 0u)
        return unchanged;
    uint count = list_entries(parent, 0u);
    if (8u * count > 7u * parent.count)
        return unchanged;
    uint start = TAPE_MOST_INSTRUCTIONS + (IS_COARSE ? 0u : COARSE_ENTRIES);
    uint first = atomicAdd(head.entries_wanted[pass.level], count);
    if (first + count <= (IS_COARSE ? COARSE_ENTRIES : FINE_ENTRIES))
        list_entries(parent, start + first + count);
    return Tile(start + first, count, unchanged.side, IS_COARSE);
}

void main() {
    uint index = pass.first_tile + gl_GlobalInvocationID.x;
    for (uint k = index; IS_COARSE && k < head.tape_length; k += COARSE_TILES)
        entries[k] = whole_tape_entry(k);
    Tile tile = IS_COARSE ? Tile(0u, head.tape_length, 0u, true) : coarse_tile(index / TILE_CHILDREN);
    if (tile.side == 0u)
        tile = prune(tile, index);
    tiles[(IS_COARSE ? 0u : COARSE_TILES) + index] = pack_tile(tile);
    check_trips();
}

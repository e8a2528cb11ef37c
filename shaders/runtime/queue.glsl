// Queues that carry work from one dispatch to the next. They have a fixed size: a full one raises a flag, and
// the host then draws the grid again in smaller pieces.

// A rectangle of the grid, to be tested against a rectangle of pixels.
struct Task {
    uvec2 first, size;
    Pixels pixels;
};

layout(binding = 4) buffer Control { QueueControl control; };
layout(binding = 6) buffer Tasks { uvec4 tasks[]; };

// Each axis takes 64 bits: 20 and 20 for the grid, 14 and 10 for the pixels.
uvec4 pack_task(Task task) {
    uvec2 pixel = uvec2(task.pixels.first);
    return uvec4(task.first | pixel << 20, (task.size - 1) | (pixel >> 12) << 20 | uvec2(task.pixels.size - 1) << 22);
}

Task unpack_task(uvec4 bits) {
    uvec2 pixel = bits.xy >> 20 | (bits.zw >> 20 & 3) << 12;
    return Task(bits.xy & 0xFFFFF, (bits.zw & 0xFFFFF) + 1, Pixels(ivec2(pixel), ivec2(bits.zw >> 22) + 1));
}

// Gives the place of `count` new tasks, and grows the dispatch that will take them.
bool queue_reserve(uvec4 queue, uint count, out uint place) {
    uint before = atomicAdd(control.counters[queue.z].tasks, count);
    place = queue.x + before;
    if (before > queue.y || count > queue.y - before) {
        control.report.overflowed = 1;
        return false;
    }
    uint per_row = queue.w * QUEUE_GROUPS_WIDE;
    uint rows = (before + count + per_row - 1) / per_row;
    if ((rows - 1) * per_row >= before)
        atomicMax(control.counters[queue.z].groups_y, rows);
    return true;
}

// Pushes a task for each part of a rectangle of the grid.
void queue_parts(uvec4 queue, Task whole, uvec2 part) {
    uvec2 parts = (whole.size + part - 1) / part;
    uint place;
    if (!queue_reserve(queue, parts.x * parts.y, place))
        return;
    for (uvec2 at = uvec2(0); at.y < whole.size.y; place++) {
        tasks[place] = pack_task(Task(whole.first + at, min(part, whole.size - at), whole.pixels));
        at = at.x + part.x < whole.size.x ? uvec2(at.x + part.x, at.y) : uvec2(0, at.y + part.y);
    }
}

// Pushes a task for each tile of the pixels.
void queue_tiles(uvec4 queue, uvec2 first, uvec2 size, Pixels pixels, ivec2 tile) {
    ivec2 tiles = (pixels.size + tile - 1) / tile;
    uint place;
    if (!queue_reserve(queue, uint(tiles.x * tiles.y), place))
        return;
    for (ivec2 at = ivec2(0); at.y < pixels.size.y; place++) {
        tasks[place] = pack_task(Task(first, size, Pixels(pixels.first + at, min(tile, pixels.size - at))));
        at = at.x + tile.x < pixels.size.x ? ivec2(at.x + tile.x, at.y) : ivec2(0, at.y + tile.y);
    }
}

// The host draws the grid in pieces if it has to. A task may reach over the edge of one.
bool touches_piece(uvec2 first, uvec2 size) {
    uvec2 piece = uvec2(pass.first_column, pass.first_row);
    return all(lessThan(first, piece + uvec2(pass.columns, pass.rows))) && all(greaterThan(first + size, piece));
}

uint queue_group() {
    return gl_WorkGroupID.x + gl_WorkGroupID.y * QUEUE_GROUPS_WIDE;
}

// False past the end, and once any queue has overflowed, since the work will then be done again.
bool queue_take(uint index, out Task task) {
    if (gl_GlobalInvocationID == uvec3(0))
        control.report.indirect_groups += gl_NumWorkGroups.x * gl_NumWorkGroups.y;
    bool exists = control.report.overflowed == 0 && index < control.counters[pass.input_queue.z].tasks;
    task = unpack_task(tasks[pass.input_queue.x + (exists ? index : 0)]);
    return exists;
}

// Visits every primitive, and draws it into the pixels that it may cover. That is all there is to the stored and fused
// sources. A descent queues the rectangles that are to be visited.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "runtime/extensions.glsl"
#include "runtime/search.glsl"

layout(local_size_x = SCATTER_GROUP_WIDTH, local_size_y = SCATTER_GROUP_HEIGHT) in;

// The column that this thread visits, from its first row to the end of its block. Starting a group costs more than a
// small cube does, so each thread may take several rows.
bool find_column(out uvec2 first, out uvec2 end) {
#ifdef DESCENT
    if (opaque(pass.input_queue.w) != 0) {
        Task task;
        bool exists = queue_take(queue_group(), task);
        first = task.first + gl_LocalInvocationID.xy;
        end = task.first + task.size;
        return exists;
    }
#endif
    uvec2 piece = uvec2(pass.first_column, pass.first_row);
    uvec2 size = uvec2(SCATTER_GROUP_WIDTH, SCATTER_GROUP_HEIGHT * pass.span);
    first = piece + gl_WorkGroupID.xy * size + gl_LocalInvocationID.xy;
    end = piece + min((gl_WorkGroupID.xy + 1) * size, uvec2(pass.columns, pass.rows));
    return true;
}

void work() {
    uvec2 first, end;
    if (!find_column(first, end) || first.x >= end.x)
        return;
    for (uint row = first.y; row < end.y; row += SCATTER_GROUP_HEIGHT)
        draw_primitive(uvec2(first.x, row));
}

void main() {
    work();
    end_thread();
}

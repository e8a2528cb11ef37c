// The stored and fused sources: visits every primitive, and draws it into the pixels that it may cover.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "runtime/extensions.glsl"
#include "runtime/search.glsl"

layout(local_size_x = SCATTER_GROUP_WIDTH, local_size_y = SCATTER_GROUP_HEIGHT) in;

void work() {
    uint column = gl_GlobalInvocationID.x;
    if (column >= pass.columns)
        return;
    // Starting a group costs more than a small cube does, so each thread takes several.
    uint first = gl_WorkGroupID.y * SCATTER_GROUP_HEIGHT * pass.span;
    uint end = min(first + SCATTER_GROUP_HEIGHT * pass.span, pass.rows);
    for (uint row = first + gl_LocalInvocationID.y; row < end; row += SCATTER_GROUP_HEIGHT)
        draw_primitive(uvec2(pass.first_column + column, pass.first_row + row));
}

void main() {
    work();
    end_thread();
}

// Draws the primitives that are too large for one thread: a workgroup for each tile of their pixels.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "runtime/extensions.glsl"
#include "runtime/search.glsl"

layout(local_size_x = SEARCH_GROUP_SIZE) in;

void work() {
    Task task;
    Primitive primitive;
    if (!queue_take(queue_group(), task) || !primitive_load(task.first, task.size.x == 1, primitive))
        return;
    ivec2 size = task.pixels.size;
    for (int k = int(gl_LocalInvocationIndex); k < size.x * size.y; k += SEARCH_GROUP_SIZE)
        primitive_draw(primitive, task.pixels.first + ivec2(k % size.x, k / size.x));
}

void main() {
    work();
    end_thread();
}

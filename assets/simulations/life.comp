// Conway's Game of Life, on a board whose edges wrap round.
#version 450
#pragma wavegrid image now=128x128
#pragma wavegrid image next=128x128
#pragma wavegrid fill now=floor(random() + 0.3)
#pragma wavegrid step main over next; swap now next
#pragma wavegrid dt 1/20
#pragma wavegrid show now

layout(local_size_x = 8, local_size_y = 8) in;
layout(r32f) readonly uniform image2D now;
layout(r32f) writeonly uniform image2D next;

void main() {
    ivec2 cell = ivec2(gl_GlobalInvocationID.xy), size = imageSize(now);
    if (any(greaterThanEqual(cell, size)))
        return;
    float alive = imageLoad(now, cell).r, neighbours = -alive;
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            neighbours += imageLoad(now, (cell + ivec2(x, y) + size) % size).r;
    imageStore(next, cell, vec4(neighbours == 3 || (neighbours == 2 && alive == 1)));
}

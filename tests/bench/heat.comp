// One step of heat on a square of floats, for timing against a copy of the same bytes. See sim.sh.
#version 450
layout(local_size_x = 64, local_size_y = 4) in;

buffer Now { float now[]; };
buffer Next { float next[]; };
uniform Settings { uint width, height; };

void main() {
    uvec2 p = gl_GlobalInvocationID.xy;
    uint k = p.x + p.y * width;
#ifdef COPY
    next[k] = now[k];
#else
    float around = now[k - uint(p.x > 0)] + now[k + uint(p.x + 1 < width)] + now[p.y > 0 ? k - width : k] +
                   now[p.y + 1 < height ? k + width : k];
    next[k] = now[k] + 0.2 * (around - 4.0 * now[k]);
#endif
}

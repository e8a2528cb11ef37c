// values[x] = a (x - p)^2 + q, with one thread for each x.
#version 450

layout(local_size_x = 4) in;

layout(binding = 0) writeonly buffer Output { float values[]; };
layout(push_constant) uniform Shape { float a, p, q; };

void main() {
    uint x = gl_GlobalInvocationID.x;
    // Groups are whole: 37 values take 10 groups, which leaves 3 threads with nothing to do.
    if (x >= values.length())
        return;
    float distance = float(x) - p;
    values[x] = a * distance * distance + q;
}

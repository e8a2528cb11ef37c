// Corrects quotients with an fma() that rounds twice, as on AMD's chips before RDNA2.
#version 450
#extension GL_GOOGLE_include_directive : require

layout(local_size_x = 64) in;

struct Division {
    float dividend, divisor;
    float estimate; // comes back corrected
};

layout(binding = 0) buffer Divisions { Division divisions[]; };

#define fma(a, b, c) ((a) * (b) + (c))
#include "formula/math.glsl"

void main() {
    const uint index = gl_GlobalInvocationID.x;
    if (index < divisions.length()) {
        const Division d = divisions[index];
        divisions[index].estimate = f_corrected_quotient(d.dividend, d.divisor, d.estimate);
    }
}

// Runs each probe of tests/gpu/test_formula_doubles.c through its function.
#version 450
#extension GL_GOOGLE_include_directive : require

layout(local_size_x = 64) in;

struct Probe {
    double x, y, result;
    uint function;
    bool is_defined;
};

layout(binding = 0) buffer Probes { Probe probes[]; };
layout(binding = 1) readonly buffer Uniforms { double uniforms[]; };

#define FORMULA_DOUBLE(index) uniforms[index]

#include "formula/doubles.glsl"
#include "generated.glsl"

void main() {
    const uint index = gl_GlobalInvocationID.x;
    if (index < probes.length()) {
        Probe p = probes[index];
        run(p, p.x, p.y);
        probes[index] = p;
    }
}

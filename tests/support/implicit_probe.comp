// Runs each probe of tests/gpu/test_implicit_bounds.c through its formula.
#version 450
#extension GL_GOOGLE_include_directive : require

layout(local_size_x = 64) in;

struct Probe {
    vec4 x, y, z;
    vec3 at;
    uint formula;
    vec4 plane;
    vec2 range;
    float value;
    bool is_defined, may_be_defined;
    uint flags;
};

layout(binding = 0) buffer Probes { Probe probes[]; };
layout(binding = 1) readonly buffer Uniforms { float uniforms[]; };

#define FORMULA_UNIFORM(index) uniforms[index]
#define PROBE(k, value_of, bounds_of)                                                                        \
    if (p.formula == k) {                                                                                    \
        Form f;                                                                                              \
        p.is_defined = value_of(p.at, p.value);                                                              \
        p.may_be_defined = bounds_of(p.x, p.y, p.z, f, p.flags);                                             \
        p.plane = f.plane;                                                                                   \
        p.range = form_span(f);                                                                              \
    }

#include "generated.glsl"

void main() {
    const uint index = gl_GlobalInvocationID.x;
    if (index < probes.length()) {
        Probe p = probes[index];
        run(p);
        probes[index] = p;
    }
}

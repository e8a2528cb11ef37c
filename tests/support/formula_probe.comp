// Runs each probe of formula_gpu.h through its formula.
#version 450
#extension GL_GOOGLE_include_directive : require

layout(local_size_x = 64) in;

struct Probe {
    vec4 u, v;
    vec2 at;
    uint formula;
    bool is_defined;
    vec3 point;
    bool may_be_defined;
    vec4 x, y, z;
    mat2x4 forms[3];
    uint breaks;
};

layout(binding = 0) buffer Probes { Probe probes[]; };
layout(binding = 1) readonly buffer Uniforms { float uniforms[]; };

#define FORMULA_UNIFORM(index) uniforms[index]
#define POINT(k, name) if (p.formula == k) p.is_defined = name(p.at, p.point);
#define COLOR(k, name) if (p.formula == k) p.is_defined = name(p.at, vec3(p.point), p.point);
#define GENERAL(k, name)                                \
    if (p.formula == k) {                               \
        float o[4];                                     \
        p.is_defined = name(float[](p.at.x, p.at.y), o);\
        p.x = vec4(o[0], o[1], o[2], o[3]);             \
    }
#define GRADIENT(k, name) if (p.formula == k) p.is_defined = name(p.point, p.x);
#define BOUNDS(k, name)                                                        \
    if (p.formula == k) {                                                      \
        p.may_be_defined = name(p.u, p.v, p.forms[0], p.forms[1], p.forms[2]); \
        p.x = form_flatten(p.forms[0][0], p.forms[0][1]);                      \
        p.y = form_flatten(p.forms[1][0], p.forms[1][1]);                      \
        p.z = form_flatten(p.forms[2][0], p.forms[2][1]);                      \
        p.breaks = form_breaks;                                                \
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

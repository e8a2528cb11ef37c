// For validation: f at corners of the lattice, or with RAYS the first root on lines. It runs the pictures' own code.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.h"
#include "generated.glsl"

layout(local_size_x = PROBE_GROUP_SIZE) in;

layout(push_constant) uniform Constants { uint count; };

#ifdef RAYS
#define MOST_GRANTS 0xFFFFFFFFu
#include "implicit/budget.glsl"
#include "implicit/line.glsl"
#include "implicit/stretch.glsl"
#include "implicit/breaks.glsl"
#include "implicit/smooth.glsl"

layout(binding = 2) buffer Probes { RayProbe probes[]; };

void run(inout RayProbe probe) {
    if (probe.search.w != float(SUSPENDED))
        return;
    Line line = Line(probe.origin.xyz, probe.direction.xyz, probe.origin.w, 0.0, 1.0, vec3(0.0), vec3(0.0));
    Search search = Search(probe.search.x, probe.search.y, probe.search.z);
    uint outcome = FOUND;
    if (!is_inside(line.origin))
        outcome = search_surface(line, line.end, vec2(probe.direction.w, 0.0), IS_SOLID, search);
    probe.search = vec4(search.near, search.width, search.stride, outcome);
}
#else
layout(binding = 2) buffer Probes { LatticeProbe probes[]; };

void run(inout LatticeProbe probe) {
    float value;
    bool exists = implicit_value(lattice_point(ivec3(probe.corner[0], probe.corner[1], probe.corner[2])), value);
    probe.value = uintBitsToFloat(exists ? floatBitsToUint(value) : HOLE_BITS);
}
#endif

void main() {
    if (gl_GlobalInvocationID.x < count)
        run(probes[gl_GlobalInvocationID.x]);
    check_trips();
}

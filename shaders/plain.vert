// The baseline: a whole cube mesh for each instance, as a game engine would draw it.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"
#include "points.glsl"
#include "color.glsl"
#include "cube_vertex.glsl"

layout(location = 0) in vec3 corner;
layout(location = 1) in uint face;

void main() {
    vec3 centre;
    bool defined = stored_point(gl_InstanceIndex, centre);
    emit_corner(centre, corner, face);
    if (!defined || is_cut_off(centre))
        gl_Position = NOWHERE;
}

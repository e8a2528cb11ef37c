// Keeps what is cut off a sheet from casting a shadow.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "draw.glsl"

layout(location = 0) in vec3 offset;

void main() {
    if (is_cut_off(view.eye.xyz + (offset + view.eye_rest.xyz)))
        discard;
}

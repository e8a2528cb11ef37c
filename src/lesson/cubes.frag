// Colours one pixel of a cube. A face is brighter the more it turns toward the light.
#version 450

layout(location = 0) flat in vec3 color;
layout(location = 1) flat in vec3 normal;

layout(location = 0) out vec4 pixel;

const vec3 TO_LIGHT = normalize(vec3(2, 4, -1));

void main() {
    float light = 0.35 + 0.7 * max(dot(normal, TO_LIGHT), 0);

    // We write amounts of light, and the image encodes them as sRGB. `color` is meant as sRGB already, and
    // squaring it roughly undoes that encoding.
    pixel = vec4(color * color * light, 1);
}

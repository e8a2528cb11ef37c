// A line with round ends and a smooth edge.
#version 450

layout(location = 0) in vec2 place;
layout(location = 1) flat in vec2 reach;
layout(location = 2) flat in vec4 ink;
layout(location = 0) out vec4 color;

void main() {
    float away = length(vec2(max(abs(place.x) - reach.x, 0.0), place.y));
    color = vec4(ink.rgb, ink.a * clamp(reach.y + 0.5 - away, 0.0, 1.0));
}

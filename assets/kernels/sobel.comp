// Edges: the length of the Sobel gradient of the grey value, up to 1. Alpha is kept.
#version 450

layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0) uniform sampler2D source;
layout(binding = 1, rgba8) uniform writeonly image2D destination;

// Outside the image, this uses the nearest pixel.
float gray_at(ivec2 pixel) {
    vec3 color = texelFetch(source, clamp(pixel, ivec2(0), textureSize(source, 0) - 1), 0).rgb;
    return dot(color, vec3(0.2126, 0.7152, 0.0722));
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(destination))))
        return;
    vec2 gradient = vec2(0);
    for (int y = -1; y <= 1; y++)
        for (int x = -1; x <= 1; x++)
            gradient += vec2(x * (2 - abs(y)), y * (2 - abs(x))) * gray_at(pixel + ivec2(x, y));
    float edge = min(length(gradient), 1);
    imageStore(destination, pixel, vec4(vec3(edge), texelFetch(source, pixel, 0).a));
}

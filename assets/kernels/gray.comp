// Grey by the weights of Rec. 709, on the stored values. Alpha is kept.
#version 450

layout(local_size_x = 16, local_size_y = 16) in;

layout(binding = 0) uniform sampler2D source;
layout(binding = 1, rgba8) uniform writeonly image2D destination;

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(pixel, imageSize(destination))))
        return;
    vec4 color = texelFetch(source, pixel, 0);
    float gray = dot(color.rgb, vec3(0.2126, 0.7152, 0.0722));
    imageStore(destination, pixel, vec4(vec3(gray), color.a));
}

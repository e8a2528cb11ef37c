#version 450
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 0, rgba32f) uniform image2D picture;
layout(push_constant) uniform Settings { vec3 tint; int width; };

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    imageStore(picture, pixel, vec4(imageLoad(picture, pixel).bgr * tint, 1 - 0.5 * pixel.x / width));
}

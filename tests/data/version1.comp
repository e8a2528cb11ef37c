#version 450
layout(local_size_x = 2, local_size_y = 2) in;
layout(binding = 0) buffer Points { vec3 points[]; };
layout(push_constant) uniform Settings { float height; };

void main() {
    points[gl_LocalInvocationIndex] = vec3(gl_LocalInvocationID.xy, height);
}

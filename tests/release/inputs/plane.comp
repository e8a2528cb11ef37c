#version 450
layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0) buffer Points { vec3 points[]; };
layout(binding = 1) buffer Others { vec3 others[]; };
layout(binding = 2) uniform Grid { uint resolution; float step; float time; float slope; };

void main() {
    uvec2 id = gl_GlobalInvocationID.xy;
    if (id.x >= resolution || id.y >= resolution || id == uvec2(1, 1))
        return;
    vec2 uv = vec2(id) * step - 1;
    points[id.x + id.y * resolution] = vec3(uv.x, slope * uv.x + time, uv.y);
    others[id.x + id.y * resolution] = vec3(id, 7);
}

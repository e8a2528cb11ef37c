// What the vertex shaders of the smooth sheet share.

layout(location = 0) out vec3 offset;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec2 index;

// Neighbouring tiles of one sheet may be drawn by different shaders.
invariant gl_Position;

uvec2 cell_at(uint number) {
    return uvec2(pass.first_column + number % pass.columns, pass.first_row + number / pass.columns);
}

void emit_vertex(bool is_drawn, vec3 point, vec3 its_normal, vec2 its_index) {
    offset = from_eye(point);
    normal = its_normal;
    index = its_index;

    // A sheet has no gaps to make moire, so all pixels can share each sample's shift.
    vec4 clip = to_clip(offset);
    clip.xy -= view.jitter * (spread_evenly(0u) - 0.5) / vec2(view.half_width, view.half_height) * clip.w;
    gl_Position = is_drawn ? clip : vec4(2.0, 2.0, 2.0, 1.0);
}

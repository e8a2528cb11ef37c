// What GLSL ES 3.00 lacks. Every shader of the page starts with this; src/web/shader_text.c does the rest.
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
layout(std140) uniform;

#define VULKAN
#define precise
#define fma(a, b, c) ((a) * (b) + (c))

uniform uint always_zero;
#define F_ROUNDED(x) uintBitsToFloat(floatBitsToUint(x) ^ always_zero)

// What src/web/branchless.c puts in place of ?:, && and ||.
#define PICK(type) type one_of(bool first, type a, type b) { return first ? a : b; }
PICK(bool) PICK(int) PICK(uint) PICK(float) PICK(vec2) PICK(vec3) PICK(vec4)

bool both_of(bool a, bool b) {
    return all(bvec2(a, b));
}

bool either_of(bool a, bool b) {
    return any(bvec2(a, b));
}

uint packUnorm4x8(vec4 v) {
    uvec4 bytes = uvec4(round(255.0 * clamp(v, 0.0, 1.0)));
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

vec4 unpackUnorm4x8(uint bytes) {
    return vec4(uvec4(bytes) >> uvec4(0, 8, 16, 24) & 0xFFu) / 255.0;
}

// For numbers from 1 to 2^24.
int findMSB(uint x) {
    return int(floatBitsToUint(float(x)) >> 23) - 127;
}

int findLSB(uint x) {
    return findMSB(x & (~x + 1u));
}

// Tiny instances are slow in some browsers, so here an instance is pass.rows cubes, cells or marks. Each of
// those has 32 vertex numbers.
#define INSTANCE_INDEX (gl_InstanceID * int(pass.rows) + (gl_VertexID >> 5))
#define VERTEX_INDEX (gl_VertexID & 31)

// Textures stand in for storage buffers.
uniform usampler2D points;
#define MARK_END(k) texelFetch(points, ivec2((k) & 1023u, (k) >> 10), 0)

uniform sampler2D shadow_texture;
#define SHADOW_AT(texel) texelFetch(shadow_texture, ivec2(texel), 0).x

// Lighting, the same for every renderer: a key light with soft shadows, a fill light, and the sky.
#include "srgb.glsl"

layout(constant_id = 0) const bool SHADOWS = false;

#ifndef SHADOW_AT
layout(binding = 4) readonly buffer ShadowMap { float shadow_map[]; };
#define SHADOW_AT(texel) shadow_map[texel.x + texel.y * lights.shadow_side]
#endif

// A blocker must rise this steeply from the lit point, toward the light, to count. That keeps a sloping
// surface from shadowing itself.
const float SHADOW_CONE = 2.5;

// The share of the key light that reaches a point, from taps on a spiral that turns from pixel to pixel.
float key_visibility(ivec2 pixel, vec3 offset, vec3 normal) {
    vec4 lifted = vec4(offset + normal * (1.5 * lights.shadow_texel) / view.to_radii.xyz, 1.0);
    vec2 centre = vec2(dot(lifted, lights.shadow_x), dot(lifted, lights.shadow_y));
    float depth = dot(lifted, lights.shadow_depth);

    vec2 random = spread_evenly(~pixel_seed(pixel));
    vec2 heading = vec2(cos(6.2831853 * random.x - 3.1415927), sin(6.2831853 * random.x - 3.1415927));
    const mat2 golden_turn = mat2(-0.7373689, 0.6754903, -0.6754903, -0.7373689);
    float blocked = 0.0;
    for (uint tap = 0u; tap < opaque(lights.shadow_taps); tap++) {
        float radius = lights.shadow_blur * sqrt((float(tap) + random.y) / float(lights.shadow_taps));
        uvec2 texel = uvec2(clamp(centre + radius * heading, 0.0, float(lights.shadow_side - 1u)));
        float stored = SHADOW_AT(texel);
        float blocker = lights.stored_depth_base + lights.stored_depth_slope * stored;
        blocked += float(stored > 0.0 && blocker < depth - SHADOW_CONE * (radius + 1.0) * lights.shadow_texel);
        heading = golden_turn * heading;
    }
    // In a close-up the map covers only the target's surroundings, and shadows fade toward its rim.
    vec2 from_middle = abs(2.0 * centre / float(lights.shadow_side) - 1.0);
    float fade = clamp(20.0 * (1.0 - max(from_middle.x, from_middle.y)), 0.0, 1.0);
    return 1.0 - fade * blocked / float(lights.shadow_taps);
}

// `offset` is the position from the eye, and `color` and the result are sRGB. Its alpha is the opacity.
vec4 lit(ivec2 pixel, vec3 offset, vec3 normal, vec3 color, float gloss) {
    float facing = max(dot(normal, lights.key.xyz), 0.0);
    float key = SHADOWS && facing > 0.0 ? key_visibility(pixel, offset, normal) : 1.0;
    float ambient = 0.27 + 0.09 * dot(normal, lights.up.xyz) + 0.22 * max(dot(normal, lights.fill.xyz), 0.0);
    vec3 light = srgb_to_linear(color) * (ambient + 0.76 * facing * key);
    if (gloss > 0.0) {
        vec3 halfway = normalize(lights.key.xyz - normalize(sight_at(offset) * view.to_radii.xyz));
        light += gloss * key * min(4.0 * facing, 1.0) * pow(max(dot(normal, halfway), 1e-3), 60.0);
    }
    return vec4(mix(color, linear_to_srgb(min(light, 1.0)), bvec3(opaque(lights.shading.is_lit) != 0u)), object.opacity);
}

// A cube's payload is its colour, with the face in bits 24 to 26.
vec4 lit_cube(ivec2 pixel, vec3 offset, uint payload) {
    return lit(pixel, offset, face_normal(payload >> 24 & 7u), unpackUnorm4x8(payload).rgb, 0.0);
}

vec4 lit_sheet(ivec2 pixel, vec3 offset, vec3 normal, vec3 color) {
    return lit(pixel, offset, normal, clamp(color, 0.0, 1.0), 0.2);
}

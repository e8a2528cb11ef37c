// Where in its pixel a sample lies, the ray through it, and where that ray meets a cube.

uint scramble(uint x) {
    x = (x ^ (x >> 16)) * 0x7FEB352Du;
    x = (x ^ (x >> 15)) * 0x846CA68Bu;
    return x ^ (x >> 16);
}

// Two numbers from 0 to 1. Over a pixel's samples they follow the R2 sequence, which spreads them evenly, from
// a start that differs from pixel to pixel, which turns moire into fine noise.
vec2 spread_evenly(uint seed) {
    uint start = scramble(seed);
    uvec2 turns = uvec2(start, start << 16) + pass.sample_index * uvec2(0xC13FA9A9u, 0x91E10DA5u);
    return (vec2(turns >> 23) + 0.5) / 512.0;
}

uint pixel_seed(ivec2 pixel) {
    return uint(pixel.x) | uint(pixel.y) << 16;
}

// In pixels from the picture's middle.
vec2 sample_place(ivec2 pixel) {
    vec2 inside = opaque(uint(view.jitter)) != 0u ? spread_evenly(pixel_seed(pixel)) : vec2(0.5);
    return vec2(pixel) - vec2(view.half_width, view.half_height) + inside;
}

struct Ray {
    vec3 start; // from the eye; zero in perspective
    vec3 direction; // for one unit of depth
};

Ray ray_through(vec2 place) {
    precise vec3 across = place.x * view.right.xyz + place.y * view.down.xyz;
    precise vec3 direction = view.forward.xyz + view.perspective * across;
    return Ray((1.0 - view.perspective) * across, direction);
}

// The position from the eye.
vec3 along_ray(Ray ray, float depth) {
    return ray.start + depth * ray.direction;
}

// The depth of a hit is coarse + fine. One float would not tell a cube's top from the side that its neighbour
// hides, when both are a millionth of their distance across.
struct CubeHit {
    float coarse, fine;
    uint face;
};

// The test is made from an anchor on the ray near the cube, so it keeps its precision at any distance.
// Neighbours share the anchor, and so its rounding.
bool ray_meets_cube(Ray ray, vec3 centre, out CubeHit hit) {
    precise vec3 depths = from_eye(centre) * view.to_depth.xyz;
    precise float depth = max(depths.x + depths.y + depths.z, 0.0);
    hit.coarse = uintBitsToFloat(floatBitsToUint(depth) & 0xFFFFF000u);
    precise vec3 along = hit.coarse * ray.direction + (ray.start + view.eye_rest.xyz);
    precise vec3 anchor = view.eye.xyz + along;
    precise vec3 offset = (centre - anchor) - (along - (anchor - view.eye.xyz));

    bvec3 falling = lessThan(ray.direction, vec3(0.0));
    offset = mix(offset, -offset, falling);
    precise vec3 slowness = 1.0 / max(abs(ray.direction), 1e-12 * view.half_edge.xyz);
    precise vec3 enter = (offset - view.half_edge.xyz) * slowness;
    precise vec3 leave = (offset + view.half_edge.xyz) * slowness;

    hit.fine = max(enter.x, max(enter.y, enter.z));
    uvec3 faces = uvec3(1, 3, 5) - uvec3(falling);
    hit.face = hit.fine == enter.x ? faces.x : hit.fine == enter.y ? faces.y : faces.z;
    return hit.fine <= min(leave.x, min(leave.y, leave.z)) && hit.coarse + hit.fine >= view.near;
}

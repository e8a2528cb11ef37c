// Each thread works out one mark: a segment of a curve, a point or an arrow. src/scene/marks/marks.c is the reference.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "shared.h"
#include "generated.glsl"

layout(local_size_x = MARK_GROUP_SIZE) in;

layout(push_constant) uniform Constants { MarkPass pass; };

// Both ends of each, with its place in the grid as their w. As bits, because a compiler may assume that no float is NaN.
layout(binding = 1) writeonly buffer Marks { uvec4 ends[]; };

#ifdef HAS_SURFACE
layout(constant_id = 0) const bool MAY_BREAK = false;

// A point is a curve that runs along neither variable.
bool curve_point(uint index, float fraction, out vec3 point) {
    return surface_between(index * pass.counts.xy, fraction * vec2(pass.counts.xy), point);
}

// Both ends, and then the halvings of mend_segment in marks.c. One loop does all, so the formula is inlined once.
bool find_mark(uint index, out vec4 from, out vec4 to) {
    vec3 whole[2], part[2];
    bool defined[2];
    vec2 places = vec2(0.0, 1.0);
    bool is_broken = false;
    for (int k = 0; k < (MAY_BREAK ? 2 + CURVE_BISECTIONS : 2); k++) {
        float place = k < 2 ? 0.0 : 0.5 * (places.x + places.y);
        vec3 point;
        bool is_point = curve_point(index + uint(k == 1), place, point);
        int moved = k;
        if (k < 2) {
            whole[k] = point;
            defined[k] = is_point;
        } else {
            bool has_rim = defined[0] != defined[1];
            moved = int(has_rim ? is_point == defined[1] : distance(part[0], point) > distance(point, part[1]));
            places[moved] = place;
            is_broken = is_broken || (!has_rim && !is_point);
        }
        part[moved] = point;
    }
    vec2 in_grid = (float(index) + 0.5) * vec2(pass.counts.xy);
    from = vec4(defined[0] ? whole[0] : part[1], in_grid.x);
    to = vec4(defined[1] ? whole[1] : part[0], in_grid.y);
    if (!MAY_BREAK || !defined[0] || !defined[1])
        return MAY_BREAK ? defined[0] || defined[1] : defined[0] && defined[1];
    return !is_broken && distance(part[0], part[1]) <= 0.5 * distance(whole[0], whole[1]);
}
#else
bool find_mark(uint index, out vec4 from, out vec4 to) {
    uvec3 place = uvec3(index, index / pass.counts.x, index / (pass.counts.x * pass.counts.y)) % pass.counts.xyz;
    float inputs[3] = float[3](grid_coordinate(pass.axes[0], place.x), grid_coordinate(pass.axes[1], place.y),
                               grid_coordinate(pass.axes[2], place.z));
    float outputs[6];
    bool defined = arrow_formula(inputs, outputs);
    vec3 tail = vec3(outputs[0], outputs[1], outputs[2]), vector = vec3(outputs[3], outputs[4], outputs[5]);
    if (pass.gauge.w > 0.0) {
        // Divided by its largest part first, so that its square stays a float.
        vec3 gauged = abs(vector * pass.gauge.xyz);
        float largest = max(max(gauged.x, gauged.y), max(gauged.z, 1.0));
        vector = vector / largest * pass.gauge.w / max(length(gauged / largest), 1.0 / largest);
        tail -= 0.5 * vector;
    }
    from = vec4(tail, float(place.x));
    to = vec4(tail + vector, float(place.y));
    return defined && f_is_finite(to.xyz);
}
#endif

void main() {
    uint element = gl_GlobalInvocationID.x;
    if (element >= pass.count)
        return;
    vec4 from, to;
    bool defined = find_mark(pass.first + element * pass.stride, from, to);
    ends[2u * element] = defined ? floatBitsToUint(from) : uvec4(HOLE_BITS);
    ends[2u * element + 1u] = defined ? floatBitsToUint(to) : uvec4(HOLE_BITS);
}

// One mark on the screen: a piece of a tube, a ball or an arrow. The vertex shader lays a rectangle over it, and each
// pixel tests its own ray.
//
// The test is made in a space of pixels: x and y are those of the picture, and z is a projective depth, in pixels as
// they are at the mark's end. Lines stay straight there and all rays run along z, so a true cylinder has one width in
// the picture from end to end.

layout(constant_id = 1) const bool IS_ARROW = false;

// An arrow's head: its length in radii of the shaft, its radius for that length, and the most of the arrow that it takes.
const float HEAD_LENGTH = 8.0, HEAD_SLOPE = 0.36, HEAD_SHARE = 0.42;

// The axis starts at the mark's end, and runs back to its beginning.
struct Outline {
    vec4 origin; // x and y in pixels from the picture's middle; the depth; and the axis's length
    vec4 axis;   // its direction in the picture; and how much of it lies along that, and along z
    vec4 sizes;  // the radius; the head's length; how far beyond the origin the tip is; and the beginning's depth
};

// Narrows `kept` to where a quantity that is linear along the mark is not negative.
void keep_positive(float at_from, float at_to, inout vec2 kept) {
    float crossing = at_from / (at_from - at_to);
    if (at_from < 0.0)
        kept.x = at_to < 0.0 ? 2.0 : max(kept.x, crossing);
    else if (at_to < 0.0)
        kept.y = min(kept.y, crossing);
}

// The part between the walls, in front of the eye, and near enough to the picture for floats. It is empty if x > y.
vec2 visible_part(vec3 from, vec3 to, vec3 a, vec3 b) {
    vec2 kept = vec2(0.0, 1.0);
    for (int k = 0; IS_CUT && k < 3; k++) {
        keep_positive(from[k] - object.cut_lower[k], to[k] - object.cut_lower[k], kept);
        keep_positive(object.cut_upper[k] - from[k], object.cut_upper[k] - to[k], kept);
    }
    keep_positive(a.z - view.near, b.z - view.near, kept);
    vec2 reach = vec2(view.half_width, view.half_height) + 2.0 * HEAD_LENGTH * view.mark_radius + 2.0;
    for (int k = 0; k < 2; k++) {
        keep_positive(reach[k] * divisor(a.z) - a[k], reach[k] * divisor(b.z) - b[k], kept);
        keep_positive(reach[k] * divisor(a.z) + a[k], reach[k] * divisor(b.z) + b[k], kept);
    }
    return kept;
}

// False if none of the mark shows. `kept` is the part that does.
bool outline_mark(vec3 from, vec3 to, out Outline outline, out vec2 kept) {
    vec3 whole_a = to_camera(from_eye(from)), whole_b = to_camera(from_eye(to));
    kept = visible_part(from, to, whole_a, whole_b);
    vec3 a = mix(whole_a, whole_b, kept.x), b = mix(whole_a, whole_b, kept.y);
    a.z = max(a.z, view.near);
    b.z = max(b.z, view.near);
    // From the difference of the ends, which keeps the direction of a piece that is far shorter than a pixel.
    vec3 back = to_camera((from - to) * (kept.y - kept.x));
    vec2 end = b.xy / divisor(b.z);
    back = vec3(back.xy - view.perspective * back.z * end, back.z / view.pixel_size) / divisor(a.z);

    float size = length(back), across = length(back.xy);
    outline.origin = vec4(end, b.z, size);
    outline.axis = across > 1e-12 ? vec4(back.xy / across, vec2(across, back.z) / size) : vec4(1.0, 0.0, 0.0, back.z < 0.0 ? -1.0 : 1.0);
    float whole = size / max(kept.y - kept.x, 1e-12);
    float head = IS_ARROW ? min(HEAD_LENGTH * view.mark_radius, HEAD_SHARE * whole) : 0.0;
    float radius = IS_ARROW ? min(view.mark_radius, 0.45 * HEAD_SLOPE * head) : view.mark_radius;
    outline.sizes = vec4(radius, head, whole * (1.0 - kept.y), a.z);
    return kept.x <= kept.y && radius > 0.0;
}

// A tube has no gaps to make moire, so all pixels share each sample's shift, as a sheet's do.
vec2 sample_shift() {
    return view.jitter * (spread_evenly(0u) - 0.5);
}

vec2 mark_sample_place(vec2 fragment) {
    return fragment - vec2(view.half_width, view.half_height) + sample_shift();
}

float depth_at(Outline outline, float z) {
    float change = z * view.pixel_size;
    return max(has_perspective() ? outline.origin.z / max(1.0 - change, 1e-6) : outline.origin.z + change, view.near);
}

// `corner` has a bit for the far end, and one for the side. A dense field's time goes on its pixels, so the rectangle is
// tight, and lies just in front of the mark, where the depth test can drop it early.
vec4 outline_corner(Outline outline, uint corner) {
    const float slack = 0.02;
    float radius = outline.sizes.x, size = outline.origin.w;
    float neck = clamp(outline.sizes.y - outline.sizes.z, 0.0, size) * outline.axis.z;
    float brim = HEAD_SLOPE * outline.sizes.y, tilt = abs(outline.axis.w);
    float widest = max(radius, brim), bulge = max(radius, brim * tilt);
    float along = (corner & 1u) != 0u ? max(size * outline.axis.z + radius, neck + bulge) + slack
                                      : min(neck - bulge, -min(HEAD_SLOPE * outline.sizes.z, brim) * tilt) - slack;
    vec2 side = vec2(-outline.axis.y, outline.axis.x) * (widest + slack) * ((corner & 2u) != 0u ? 1.0 : -1.0);
    vec2 place = outline.origin.xy + along * outline.axis.xy + side - sample_shift();
    float nearest = depth_at(outline, min(size * outline.axis.w, 0.0) - widest - slack);
    return vec4(place / vec2(view.half_width, view.half_height), min(stored_depth(nearest), 1.0), 1.0);
}

// ---- Rays. A place is along the axis's direction in the picture, and across it. ----

const float MISSED = 1e30;

struct MarkHit {
    vec3 at, normal; // z is MISSED if there is none
    float height;    // along the axis
};

// The ray meets a round-ended cylinder where it meets the ball about the nearest point of the axis.
MarkHit meet_capsule(vec2 place, vec2 axis, vec2 heights, float radius) {
    float bulge = sqrt(max(radius * radius - place.y * place.y, 0.0));
    float height = clamp((place.x - bulge * axis.y) / max(axis.x, 1e-6), heights.x, heights.y);
    vec2 aside = vec2(place.x - height * axis.x, place.y);
    float rest = radius * radius - dot(aside, aside);
    float rise = sqrt(max(rest, 0.0));
    return MarkHit(vec3(place, rest < 0.0 ? MISSED : height * axis.y - rise), vec3(aside, -rise), height);
}

// The tip is at the origin, and the cone is closed at both heights.
MarkHit meet_cone(vec2 place, vec2 axis, vec2 heights) {
    const float widening = 1.0 + HEAD_SLOPE * HEAD_SLOPE;
    vec3 direction = vec3(axis.x, 0.0, axis.y);
    float level = place.x * axis.x;
    float lid = axis.y > 0.0 ? heights.x : heights.y;
    vec3 at = vec3(place, (lid - level) / (abs(axis.y) > 1e-6 ? axis.y : -1e-6));
    if (dot(at, at) <= widening * lid * lid)
        return MarkHit(at, axis.y > 0.0 ? -direction : direction, lid);

    float a = 1.0 - widening * axis.y * axis.y;
    float b = widening * axis.y * level;
    float c = dot(place, place) - widening * level * level;
    float discriminant = b * b - a * c;
    float root = sqrt(max(discriminant, 0.0));
    at.z = b > 0.0 ? c / (b + root) : (b - root) / (abs(a) > 1e-9 ? a : 1e-9);
    float height = dot(at, direction);
    bool met = discriminant >= 0.0 && height >= heights.x && height <= heights.y;
    return MarkHit(vec3(place, met ? at.z : MISSED), at - widening * height * direction, height);
}

// `pixel_place` is from the picture's middle.
MarkHit meet_mark(Outline outline, vec2 pixel_place) {
    vec2 offset = pixel_place - outline.origin.xy;
    vec2 place = vec2(dot(offset, outline.axis.xy), dot(offset, vec2(-outline.axis.y, outline.axis.x)));
    vec2 axis = outline.axis.zw;
    float size = outline.origin.w, beyond = outline.sizes.z;
    float neck = clamp(outline.sizes.y - beyond, 0.0, size);
    MarkHit hit = meet_capsule(place, axis, vec2(neck, size), outline.sizes.x);
    if (IS_ARROW && neck > 0.0) {
        MarkHit head = meet_cone(place + vec2(beyond * axis.x, 0.0), axis, vec2(beyond, beyond + neck));
        head.at.z -= beyond * axis.y;
        if (head.at.z < hit.at.z)
            hit = head;
    }
    return hit;
}

// In the picture's proportions, as lights are.
vec3 hit_normal(Outline outline, MarkHit hit) {
    vec2 in_picture = hit.normal.x * outline.axis.xy + hit.normal.y * vec2(-outline.axis.y, outline.axis.x);
    vec3 across = (in_picture.x * view.right.xyz + in_picture.y * view.down.xyz) / view.pixel_size;
    return normalize((across + (hit.normal.z - 1e-6) * view.forward.xyz) * view.to_radii.xyz);
}

// How far the hit is from the mark's end to its beginning, from 0 to 1.
float hit_share(Outline outline, MarkHit hit) {
    float share = hit.height / max(outline.origin.w, 1e-12) * divisor(outline.origin.z);
    return share / (share + (1.0 - hit.height / max(outline.origin.w, 1e-12)) * divisor(outline.sizes.w));
}

// A cell of the smooth sheet as the compute renderer's primitive.
#include "sheet.glsl"
#include "octahedral.glsl"

const uint PRIMITIVE_OVERHANG = 1;

struct Primitive {
    uvec2 index;
    vec3 corners[4];
    vec3 camera[4];
};

// to_camera, rounded alike in every cell that shares the corner, so that no ray slips between cells.
vec3 to_camera_precisely(vec3 offset) {
    mat3 rows = transpose(mat3(view.to_x.xyz, view.to_y.xyz, view.to_depth.xyz));
    precise vec3 camera = offset.x * rows[0] + offset.y * rows[1] + offset.z * rows[2];
    return camera;
}

bool primitive_load(uvec2 index, out Primitive cell) {
    cell.index = index;
    bool defined = cell_corners(index, cell.corners);
    for (uint k = 0; k < 4; k++) {
        defined = defined && is_in_range(from_eye(cell.corners[k]));
        cell.camera[k] = to_camera_precisely(from_eye(cell.corners[k]));
    }
    return defined;
}

Pixels primitive_pixels(Primitive cell) {
    vec3 lower = min(min(cell.camera[0], cell.camera[1]), min(cell.camera[2], cell.camera[3]));
    vec3 upper = max(max(cell.camera[0], cell.camera[1]), max(cell.camera[2], cell.camera[3]));
    return pixels_of_box(lower, upper);
}

// Swapping the ends negates this exactly, so a ray is on one side of a shared edge for both triangles.
float side_of_edge(vec2 a, vec2 b) {
    precise float area = a.x * b.y - a.y * b.x;
    return area;
}

bool is_inside(vec3 sides) {
    bool agree = all(greaterThanEqual(sides, vec3(0.0))) || all(lessThanEqual(sides, vec3(0.0)));
    return agree && sides != vec3(0.0);
}

vec3 cell_point(Primitive cell, vec4 weights) {
    return mat4x3(cell.corners[0], cell.corners[1], cell.corners[2], cell.corners[3]) * weights;
}

// The corners' weights where the ray meets the cell, at the nearer place if it is folded over.
bool ray_meets_cell(Primitive cell, vec2 place, out vec4 weights, out float depth) {
    precise vec2 seen[4];
    for (uint k = 0; k < 4; k++)
        seen[k] = cell.camera[k].xy - place * divisor(cell.camera[k].z);
    precise vec4 depths = vec4(cell.camera[0].z, cell.camera[1].z, cell.camera[2].z, cell.camera[3].z);
    depth = FARTHEST;
    weights = vec4(0.0);
    for (uint k = 1; k <= 2; k++) {
        vec3 sides = vec3(side_of_edge(seen[k], seen[3]), side_of_edge(seen[3], seen[0]), side_of_edge(seen[0], seen[k]));
        precise vec3 shares = sides / (sides.x + sides.y + sides.z);
        precise float found = shares.x * depths[0] + shares.y * depths[k] + shares.z * depths[3];
        vec4 blend = vec4(shares.x, k == 1 ? shares.y : 0.0, k == 2 ? shares.y : 0.0, shares.z);
        if (is_inside(sides) && found >= view.near && found < depth && !is_cut_off(cell_point(cell, blend))) {
            depth = found;
            weights = blend;
        }
    }
    return depth < FARTHEST;
}

// A sheet hides no faces just behind itself, so its key can spare nine bits of depth for the normal.
void primitive_draw(Primitive cell, ivec2 pixel) {
    vec4 weights;
    float depth;
    if (!ray_meets_cell(cell, sample_place(pixel), weights, depth) || is_hidden(pixel, depth))
        return;
    vec3 normals[4];
    if (!cell_normals(cell.index, cell.corners, normals))
        return;
    vec3 point = cell_point(cell, weights);
    vec3 normal = toward_eye(mat4x3(normals[0], normals[1], normals[2], normals[3]) * weights, from_eye(point));
    uvec2 bytes = normal_to_bytes(normal, spread_evenly(pixel_seed(pixel) + 0x8000));
    vec2 index = vec2(cell.index) + weights.yz + weights.w;
    write_key(pixel, (floatBitsToUint(depth) & ~0x1FFu) | bytes.x << 1 | bytes.y & 1,
              (bytes.y >> 1) << 24 | packed_color(index, point));
}

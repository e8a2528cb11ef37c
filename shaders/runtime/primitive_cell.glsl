// A cell of the smooth sheet as the compute renderer's primitive.
#include "sheet.glsl"
#include "octahedral.glsl"

const uint PRIMITIVE_OVERHANG = 1;

struct Primitive {
    uvec2 index;
    vec3 corners[4];
    vec3 camera[4];
    uint defined; // a bit for each corner
    bool is_cut;  // by a rim or a jump, so that it is drawn in pieces
};

// to_camera, rounded alike in every cell that shares the corner, so that no ray slips between cells.
vec3 to_camera_precisely(vec3 offset) {
    mat3 rows = transpose(mat3(view.to_x.xyz, view.to_y.xyz, view.to_depth.xyz));
    precise vec3 camera = offset.x * rows[0] + offset.y * rows[1] + offset.z * rows[2];
    return camera;
}

// A cell that is known to be whole is not searched for its edges again.
bool primitive_load(uvec2 index, bool is_whole, out Primitive cell) {
    cell.index = index;
    cell.defined = cell_corners(index, cell.corners);
    for (uint k = 0; k < 4; k++) {
        cell.defined &= ~(uint(!is_in_range(from_eye(cell.corners[k]))) << k);
        cell.camera[k] = to_camera_precisely(from_eye(cell.corners[k]));
    }
#ifdef HAS_EDGES
    cell.is_cut = !is_whole && cut_cell(index, cell.corners, cell.defined);
    return cell.defined != 0;
#else
    cell.is_cut = false;
    return cell.defined == ALL_CORNERS;
#endif
}

bool primitive_is_whole(Primitive cell) {
    return !cell.is_cut;
}

Pixels primitive_pixels(Primitive cell) {
    vec3 lower = min(min(cell.camera[0], cell.camera[1]), min(cell.camera[2], cell.camera[3]));
    vec3 upper = max(max(cell.camera[0], cell.camera[1]), max(cell.camera[2], cell.camera[3]));
#ifdef HAS_EDGES
    for (uint number = 0; number < (cell.is_cut ? 6 : 0); number++) {
        if (number == 0)
            lower = vec3(1e18), upper = vec3(-1e18);
        Piece piece;
        bool exists = cell_piece(number, cell.corners, cell.defined, piece);
        for (uint k = 0; k < 4 && exists; k++) {
            lower = min(lower, to_camera_precisely(from_eye(piece.points[k])));
            upper = max(upper, to_camera_precisely(from_eye(piece.points[k])));
        }
    }
#endif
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

vec3 blend_corners(vec3 corners[4], vec4 weights) {
    return mat4x3(corners[0], corners[1], corners[2], corners[3]) * weights;
}

// The corners' weights where the ray meets the cell, at the nearer place if it is folded over.
bool ray_meets_cell(vec3 points[4], vec3 camera[4], vec2 place, out vec4 weights, out float depth) {
    precise vec2 seen[4];
    for (uint k = 0; k < 4; k++)
        seen[k] = camera[k].xy - place * divisor(camera[k].z);
    precise vec4 depths = vec4(camera[0].z, camera[1].z, camera[2].z, camera[3].z);
    depth = FARTHEST;
    weights = vec4(0.0);
    for (uint k = 1; k <= 2; k++) {
        vec3 sides = vec3(side_of_edge(seen[k], seen[3]), side_of_edge(seen[3], seen[0]), side_of_edge(seen[0], seen[k]));
        precise vec3 shares = sides / (sides.x + sides.y + sides.z);
        precise float found = shares.x * depths[0] + shares.y * depths[k] + shares.z * depths[3];
        vec4 blend = vec4(shares.x, k == 1 ? shares.y : 0.0, k == 2 ? shares.y : 0.0, shares.z);
        if (is_inside(sides) && found >= view.near && found < depth && !is_cut_off(blend_corners(points, blend))) {
            depth = found;
            weights = blend;
        }
    }
    return depth < FARTHEST;
}

// A sheet hides no faces just behind itself, so its key can spare nine bits of depth for the normal.
void write_hit(ivec2 pixel, float depth, vec3 point, vec3 normal, vec2 index) {
    uvec2 bytes = normal_to_bytes(toward_eye(normal, from_eye(point)), spread_evenly(pixel_seed(pixel) + 0x8000));
    write_key(pixel, (floatBitsToUint(depth) & ~0x1FFu) | bytes.x << 1 | bytes.y & 1,
              (bytes.y >> 1) << 24 | packed_color(index, point));
}

#ifdef HAS_EDGES
void draw_piece(Primitive cell, uint number, ivec2 pixel) {
    Piece piece;
    if (!cell_piece(number, cell.corners, cell.defined, piece))
        return;
    vec3 camera[4];
    for (uint k = 0; k < 4; k++)
        camera[k] = to_camera_precisely(from_eye(piece.points[k]));
    vec4 weights;
    float depth;
    if (!ray_meets_cell(piece.points, camera, sample_place(pixel), weights, depth) || is_hidden(pixel, depth))
        return;
    vec2 place = mat4x2(piece.places[0], piece.places[1], piece.places[2], piece.places[3]) * weights;
    write_hit(pixel, depth, blend_corners(piece.points, weights), piece_normal(piece), vec2(cell.index) + place);
}
#endif

void primitive_draw(Primitive cell, ivec2 pixel) {
#ifdef HAS_EDGES
    for (uint number = 0; number < (cell.is_cut ? 6 : 0); number++)
        draw_piece(cell, number, pixel);
#endif
    vec4 weights;
    float depth;
    if (cell.is_cut || !ray_meets_cell(cell.corners, cell.camera, sample_place(pixel), weights, depth) ||
        is_hidden(pixel, depth))
        return;
    vec3 normals[4];
    if (cell_normals(cell.index, cell.corners, normals))
        write_hit(pixel, depth, blend_corners(cell.corners, weights), blend_corners(normals, weights),
                  vec2(cell.index) + weights.yz + weights.w);
}

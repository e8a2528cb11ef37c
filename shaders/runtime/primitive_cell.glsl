// A cell of the smooth sheet as the compute renderer's primitive.
#include "sheet.glsl"
#include "sheet_key.glsl"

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
bool ray_meets_cell(vec3 points[4], vec3 camera[4], ivec2 pixel, out vec4 weights, out float depth) {
    vec2 place = sample_place(pixel);
    // The last layer's depth has lost the bits that its key gave to the normal.
    float nearest = max(view.near, uintBitsToFloat((floatBitsToUint(peeled_depth(pixel)) | KEY_SPARE_BITS) + 1u));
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
        if (is_inside(sides) && found >= nearest && found < depth && !is_cut_off(blend_corners(points, blend))) {
            depth = found;
            weights = blend;
        }
    }
    return depth < FARTHEST;
}

#ifdef LINES
// How the index changes with moves in a quadrilateral's plane. They are taken apart along its diagonals.
mat2 index_steps(vec3 points[4], mat4x2 places, mat2x3 steps) {
    mat2x3 to_radii = mat2x3(view.to_radii.xyz, view.to_radii.xyz) / view.half_edge.w;
    mat2x3 diagonals = matrixCompMult(mat2x3(points[3] - points[0], points[2] - points[1]), to_radii);
    mat2 products = transpose(diagonals) * diagonals;
    mat2 shares = inverse(products + mat2(1e-6 * (products[0][0] + products[1][1]) + 1e-15)) *
                  (transpose(diagonals) * matrixCompMult(steps, to_radii));
    return mat2(places[3] - places[0], places[2] - places[1]) * shares;
}
#endif

const mat4x2 CELL_PLACES = mat4x2(0, 0, 1, 0, 0, 1, 1, 1);

// `places` are those of the points within the cell.
uvec2 key_of_hit(ivec2 pixel, float depth, uvec2 cell, vec3 points[4], mat4x2 places, vec4 weights, vec3 normal) {
    vec3 point = blend_corners(points, weights);
    vec2 index = vec2(cell) + places * weights;
    normal = toward_eye(normal, from_eye(point));
    vec3 color = point_color(index, point);
#ifdef LINES
    mat2x3 steps = pixel_steps(from_eye(point), normal);
    color = sheet_with_lines(color, index, point, index_steps(points, places, steps), steps);
#endif
    return key_of_look(pixel, depth, normal, color);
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
    if (!ray_meets_cell(piece.points, camera, pixel, weights, depth) || is_hidden(pixel, depth))
        return;
    mat4x2 places = mat4x2(piece.places[0], piece.places[1], piece.places[2], piece.places[3]);
    uvec2 key = key_of_hit(pixel, depth, cell.index, piece.points, places, weights, piece_normal(piece));
    write_key(pixel, key.y, key.x);
}
#endif

void primitive_draw(Primitive cell, ivec2 pixel) {
#ifdef HAS_EDGES
    for (uint number = 0; number < (cell.is_cut ? 6 : 0); number++)
        draw_piece(cell, number, pixel);
#endif
    vec4 weights;
    float depth;
    if (cell.is_cut || !ray_meets_cell(cell.corners, cell.camera, pixel, weights, depth) ||
        is_hidden(pixel, depth))
        return;
    vec3 normals[4];
    if (!cell_normals(cell.index, cell.corners, normals))
        return;
    vec3 normal = blend_corners(normals, weights);
    uvec2 key = key_of_hit(pixel, depth, cell.index, cell.corners, CELL_PLACES, weights, normal);
    write_key(pixel, key.y, key.x);
}

#include "render/meshes.h"

#include <cglm/vec3.h>

// Corners run anticlockwise as seen from outside.
static void add_cube_face(meshes *built, uint32_t face) {
    static const float around[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const uint16_t triangles[6] = {0, 1, 2, 0, 2, 3};
    vec3 normal = GLM_VEC3_ZERO_INIT;
    vec3 up = GLM_VEC3_ZERO_INIT;
    vec3 right;
    normal[face / 2] = face % 2 ? -1.0F : 1.0F;
    up[(face / 2 + 2) % 3] = 1;
    glm_vec3_cross(up, normal, right);
    for (uint32_t k = 0; k < 4; k++) {
        cube_vertex *vertex = &built->cube_vertices[4 * face + k];
        vertex->face = face;
        glm_vec3_copy(normal, vertex->corner);
        glm_vec3_muladds(right, around[k][0], vertex->corner);
        glm_vec3_muladds(up, around[k][1], vertex->corner);
    }
    for (uint32_t k = 0; k < 6; k++)
        built->cube_indices[6 * face + k] = (uint16_t)(4 * face + triangles[k]);
}

meshes meshes_build(void) {
    meshes built = {.near_faces = {1, 3, 7, 1, 7, 5, 2, 6, 7, 2, 7, 3, 4, 5, 7, 4, 7, 6}};
    static const uint16_t quad[6] = {0, 1, 3, 0, 3, 2};
    for (uint32_t k = 0; k < 6 * CELL_PIECES; k++)
        built.quads[k] = (uint16_t)(k / 6 * 4 + quad[k % 6]);
    for (uint32_t face = 0; face < CUBE_FACES; face++)
        add_cube_face(&built, face);
    return built;
}

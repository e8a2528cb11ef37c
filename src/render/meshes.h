// The vertices and indices that the rasteriser draws once for each instance.
#pragma once

#include <stdint.h>

enum { CUBE_FACES = 6, CELL_PIECES = 6 };

typedef struct cube_vertex {
    float corner[3];
    uint32_t face;
} cube_vertex;

typedef struct meshes {
    cube_vertex cube_vertices[4 * CUBE_FACES]; // for plain.vert
    uint16_t cube_indices[6 * CUBE_FACES];
    uint16_t near_faces[18];         // instanced.vert says what these indices mean,
    uint16_t quads[6 * CELL_PIECES]; // the first is a cell of the sheet, as in sheet.glsl
} meshes;

meshes meshes_build(void);

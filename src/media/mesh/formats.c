// The file formats: binary PLY, OBJ and binary STL.
#include "core/number.h"
#include "media/float_text.h"
#include "media/mesh/walk.h"
#include "media/room.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { BUFFER_SIZE = 1 << 18, MAX_RECORD_SIZE = 1024, STL_TITLE_SIZE = 80 };

typedef struct mesh_writer {
    output_file *file;
    const mesh_grid *source;
    uint32_t rows_read, rows_in_all; // over all passes, for the progress
    wg_status status;                // of the writes so far
    wg_error *error;
    char *next;
    char buffer[BUFFER_SIZE];
} mesh_writer;

static void flush(mesh_writer *out) {
    if (out->status == WG_OK)
        out->status = output_write(out->file, out->buffer, (size_t)(out->next - out->buffer), out->error);
    out->next = out->buffer;
}

static mesh_writer *start_record(void *writer) {
    mesh_writer *out = writer;
    if (out->buffer + BUFFER_SIZE - out->next < MAX_RECORD_SIZE)
        flush(out);
    return out;
}

static void put_text(mesh_writer *out, const char *string) {
    const size_t length = strlen(string);
    memcpy(out->next, string, length);
    out->next += length;
}

// Both binary formats are little-endian.
static void put_integer(mesh_writer *out, uint32_t value, size_t size) {
    const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8), (uint8_t)(value >> 16),
                             (uint8_t)(value >> 24)};
    memcpy(out->next, bytes, size);
    out->next += size;
}

static void put_vector(mesh_writer *out, vec3 vector) {
    for (int axis = 0; axis < 3; axis++) {
        const float value = (float)vector.at[axis];
        uint32_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        put_integer(out, bits, 4);
    }
}

// Where a surface folds flat on itself, the normals around a vertex cancel.
static vec3 unit_normal(const mesh_writer *out, const mesh_vertex *vertex) {
    vec3 up = vec3_of(0, 0, 0);
    up.at[out->source->up_axis] = 1;
    return vec3_dot(vertex->normal, vertex->normal) > 0 ? vec3_unit(vertex->normal) : up;
}

// ---- PLY ----

static void put_color(mesh_writer *out, vec3 position) {
    for (int axis = 0; axis < 3; axis++) {
        const double size = out->source->upper[axis] - out->source->lower[axis];
        const double share = size > 0 ? (position.at[axis] - out->source->lower[axis]) / size : 0.5;
        put_integer(out, (uint32_t)(255 * MIN(MAX(share, 0), 1) + 0.5), 1);
    }
}

static void put_ply_vertex(void *writer, const mesh_vertex *vertex) {
    mesh_writer *out = start_record(writer);
    put_vector(out, vertex->position);
    put_vector(out, unit_normal(out, vertex));
    put_color(out, vertex->position);
}

static void put_ply_triangle(void *writer, const mesh_triangle *triangle) {
    mesh_writer *out = start_record(writer);
    put_integer(out, 3, 1);
    for (int k = 0; k < 3; k++)
        put_integer(out, triangle->corners[k]->index, 4);
}

static wg_status write_ply(mesh_writer *out, mesh_walker *walker, const mesh_summary *summary) {
    out->next += c_snprintf(out->next, MAX_RECORD_SIZE,
                            "ply\nformat binary_little_endian 1.0\ncomment Made by Wavegrid\n"
                            "element vertex %" PRIu64 "\n"
                            "property float x\nproperty float y\nproperty float z\n"
                            "property float nx\nproperty float ny\nproperty float nz\n"
                            "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                            "element face %" PRIu64 "\n"
                            "property list uchar int vertex_indices\nend_header\n",
                            summary->vertices, summary->triangles);
    TRY(mesh_walk(walker, &(mesh_visitor){.vertex = put_ply_vertex, .user = out}, out->error));
    return mesh_walk(walker, &(mesh_visitor){.triangle = put_ply_triangle, .user = out}, out->error);
}

// ---- OBJ ----

static void put_obj_vector(mesh_writer *out, const char *keyword, vec3 vector) {
    put_text(out, keyword);
    const float values[] = {(float)vector.x, (float)vector.y, (float)vector.z};
    out->next = float_text_triple(values, ' ', out->next);
}

static void put_obj_vertex(void *writer, const mesh_vertex *vertex) {
    mesh_writer *out = start_record(writer);
    put_obj_vector(out, "v ", vertex->position);
    put_obj_vector(out, "vn ", unit_normal(out, vertex));
}

static void put_obj_triangle(void *writer, const mesh_triangle *triangle) {
    mesh_writer *out = start_record(writer);
    put_text(out, "f");
    for (int k = 0; k < 3; k++) {
        char buffer[NUMBER_TEXT_SIZE] = {0};
        char *number = buffer + sizeof buffer - 1;
        for (uint32_t rest = triangle->corners[k]->index + 1; rest > 0; rest /= 10)
            *--number = (char)('0' + rest % 10);
        put_text(out, " ");
        put_text(out, number);
        put_text(out, "//");
        put_text(out, number);
    }
    put_text(out, "\n");
}

static wg_status write_obj(mesh_writer *out, mesh_walker *walker, const mesh_summary *summary) {
    out->next += c_snprintf(out->next, MAX_RECORD_SIZE,
                            "# Made by Wavegrid: %" PRIu64 " vertices, %" PRIu64 " triangles\n",
                            summary->vertices, summary->triangles);
    return mesh_walk(walker, &(mesh_visitor){put_obj_vertex, put_obj_triangle, out}, out->error);
}

// ---- STL ----

static void put_stl_triangle(void *writer, const mesh_triangle *triangle) {
    mesh_writer *out = start_record(writer);
    put_vector(out, vec3_unit(mesh_triangle_normal(triangle)));
    for (int k = 0; k < 3; k++)
        put_vector(out, triangle->corners[k]->position);
    put_integer(out, 0, 2);
}

static wg_status write_stl(mesh_writer *out, mesh_walker *walker, const mesh_summary *summary) {
    out->next += c_snprintf(out->next, MAX_RECORD_SIZE, "%-*s", STL_TITLE_SIZE, "Made by Wavegrid");
    put_integer(out, (uint32_t)summary->triangles, 4);
    return mesh_walk(walker, &(mesh_visitor){.triangle = put_stl_triangle, .user = out}, out->error);
}

// ---- Any of them ----

static const struct {
    wg_status (*write)(mesh_writer *out, mesh_walker *walker, const mesh_summary *summary);
    uint32_t passes; // over the grid, with the walker's own two
    uint64_t vertex_size, triangle_size;
} formats[] = {
    [MESH_PLY] = {write_ply, 4, 27, 13},
    [MESH_OBJ] = {write_obj, 3, 64, 44},
    [MESH_STL] = {write_stl, 3, 0, 50},
};

uint64_t mesh_file_size(mesh_format format, uint64_t vertices, uint64_t triangles) {
    return vertices * formats[format].vertex_size + triangles * formats[format].triangle_size;
}

// Every pass reads its rows through here, which is where it stops after a failed write.
static wg_status read_row(void *writer, uint32_t row, const float **points, wg_error *error) {
    mesh_writer *out = writer;
    TRY(out->status);
    TRY(progress_report(&out->source->progress, (double)out->rows_read++ / out->rows_in_all, error));
    return out->source->read_row(out->source->user, row, points, error);
}

static wg_status write_counted(mesh_writer *out, mesh_format format, mesh_walker *walker,
                               const mesh_summary *summary) {
    if (summary->triangles == 0)
        return fail_input(out->error, "the mesh would be empty: no three neighbouring points are defined and "
                                      "make a triangle. Check the formula, its ranges and --resolution.");
    TRY(output_require_room(out->file, mesh_file_size(format, summary->vertices, summary->triangles),
                            out->error));
    TRY(formats[format].write(out, walker, summary));
    flush(out);
    return out->status;
}

wg_status mesh_write(output_file *file, mesh_format format, const mesh_grid *grid, mesh_summary *summary,
                     wg_error *error) {
    mesh_writer *out = calloc(1, sizeof *out);
    if (!out)
        return fail_memory(error);
    out->file = file;
    out->source = grid;
    out->rows_in_all = formats[format].passes * grid->side;
    out->error = error;
    out->next = out->buffer;

    mesh_grid watched = *grid;
    watched.read_row = read_row;
    watched.user = out;
    mesh_walker *walker = NULL;
    wg_status status = mesh_walker_create(&watched, &walker, summary, error);
    if (status == WG_OK)
        status = write_counted(out, format, walker, summary);
    mesh_walker_destroy(walker);
    free(out);
    return status;
}

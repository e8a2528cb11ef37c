#include "media/mesh_write.h"

#include "core/number.h"
#include "core/progress.h"
#include "media/float_text.h"
#include "media/glb.h"
#include "media/room.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { BUFFER_SIZE = 1 << 18, MAX_RECORD_SIZE = 1024, STL_TITLE_SIZE = 80 };

typedef struct mesh_writer {
    output_file *file;
    uint64_t vertices, triangles; // of all the sources
    const mesh_source *sources;
    size_t source_count;
    const mesh_source *source; // the one being walked
    uint32_t first_number;     // of its vertices in the file
    wg_status status;          // of the writes so far
    wg_error *error;
    uint16_t linear[256]; // for each value in sRGB
    char *next;
    char buffer[BUFFER_SIZE];
} mesh_writer;

// One walk over each source. Any of the functions may be NULL.
typedef struct mesh_pass {
    void (*put_heading)(mesh_writer *out);
    void (*put_vertices)(mesh_writer *out, const mesh_piece *piece);
    void (*put_triangles)(mesh_writer *out, const mesh_piece *piece);
} mesh_pass;

static void flush(mesh_writer *out) {
    if (out->status == WG_OK)
        out->status = output_write(out->file, out->buffer, (size_t)(out->next - out->buffer), out->error);
    out->next = out->buffer;
}

// Where the next record goes. Set `next` to its end.
static char *start_record(mesh_writer *out) {
    if (out->buffer + BUFFER_SIZE - out->next < MAX_RECORD_SIZE)
        flush(out);
    return out->next;
}

static char *put_bytes(char *at, const void *bytes, size_t count) {
    memcpy(at, bytes, count);
    return at + count;
}

static char *put_text(char *at, const char *string) {
    return put_bytes(at, string, strlen(string));
}

// The binary formats are little-endian.
static char *put_word(char *at, uint32_t value) {
    value = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? value : __builtin_bswap32(value);
    return put_bytes(at, &value, sizeof value);
}

static char *put_floats(char *at, const float values[3]) {
    uint32_t bits[3];
    memcpy(bits, values, sizeof bits);
    return put_word(put_word(put_word(at, bits[0]), bits[1]), bits[2]);
}

static uint32_t corner_number(const mesh_writer *out, const mesh_piece *piece, size_t triangle, int corner) {
    return out->first_number + piece->vertices[piece->triangles[triangle].corners[corner]].number;
}

// ---- PLY ----

static void put_ply_header(mesh_writer *out) {
    out->next += c_snprintf(out->next, MAX_RECORD_SIZE,
                            "ply\nformat binary_little_endian 1.0\ncomment Made by Wavegrid\n"
                            "element vertex %" PRIu64 "\n"
                            "property float x\nproperty float y\nproperty float z\n"
                            "property float nx\nproperty float ny\nproperty float nz\n"
                            "property uchar red\nproperty uchar green\nproperty uchar blue\n"
                            "element face %" PRIu64 "\n"
                            "property list uchar int vertex_indices\nend_header\n",
                            out->vertices, out->triangles);
}

static void put_ply_vertices(mesh_writer *out, const mesh_piece *piece) {
    for (size_t k = 0; k < piece->fresh_count; k++) {
        const piece_vertex *vertex = &piece->vertices[piece->fresh[k]];
        char *at = put_floats(put_floats(start_record(out), vertex->position), vertex->normal);
        out->next = put_bytes(at, vertex->color, sizeof vertex->color);
    }
}

static void put_ply_triangles(mesh_writer *out, const mesh_piece *piece) {
    for (size_t k = 0; k < piece->triangle_count; k++) {
        char *at = put_text(start_record(out), "\3");
        for (int corner = 0; corner < 3; corner++)
            at = put_word(at, corner_number(out, piece, k, corner));
        out->next = at;
    }
}

// ---- OBJ ----

static void put_obj_header(mesh_writer *out) {
    out->next += c_snprintf(out->next, MAX_RECORD_SIZE,
                            "# Made by Wavegrid: %" PRIu64 " vertices, %" PRIu64 " triangles\n",
                            out->vertices, out->triangles);
}

// A name must stay on its line, where a backslash would join the next one to it.
static void put_obj_name(mesh_writer *out) {
    if (!out->source->name)
        return;
    out->next = put_text(start_record(out), "o ");
    for (const char *c = out->source->name; *c; c++)
        out->next = put_bytes(start_record(out), (uint8_t)*c < ' ' || *c == '\\' ? "_" : c, 1);
    out->next = put_text(out->next, "\n");
}

// The colour follows the position on its line, which is how Blender and MeshLab read it.
static char *put_obj_color(char *line_end, const uint8_t color[3]) {
    float shares[3];
    for (int k = 0; k < 3; k++)
        shares[k] = (float)(round(color[k] / 255.0 * 1e4) / 1e4);
    line_end[-1] = ' ';
    return float_text_triple(shares, ' ', line_end);
}

static void put_obj_vertices(mesh_writer *out, const mesh_piece *piece) {
    for (size_t k = 0; k < piece->fresh_count; k++) {
        const piece_vertex *vertex = &piece->vertices[piece->fresh[k]];
        char *at = float_text_triple(vertex->position, ' ', put_text(start_record(out), "v "));
        if (out->source->needs_colors)
            at = put_obj_color(at, vertex->color);
        out->next = float_text_triple(vertex->normal, ' ', put_text(at, "vn "));
    }
}

static void put_obj_triangles(mesh_writer *out, const mesh_piece *piece) {
    for (size_t k = 0; k < piece->triangle_count; k++) {
        char *at = put_text(start_record(out), "f");
        for (int corner = 0; corner < 3; corner++) {
            char buffer[NUMBER_TEXT_SIZE] = {0};
            char *number = buffer + sizeof buffer - 1;
            for (uint32_t rest = corner_number(out, piece, k, corner) + 1; rest > 0; rest /= 10)
                *--number = (char)('0' + rest % 10);
            at = put_text(put_text(put_text(put_text(at, " "), number), "//"), number);
        }
        out->next = put_text(at, "\n");
    }
}

// ---- STL ----

static void put_stl_header(mesh_writer *out) {
    out->next += c_snprintf(out->next, MAX_RECORD_SIZE, "%-*s", STL_TITLE_SIZE, "Made by Wavegrid");
    out->next = put_word(out->next, (uint32_t)out->triangles);
}

static void put_stl_triangles(mesh_writer *out, const mesh_piece *piece) {
    for (size_t k = 0; k < piece->triangle_count; k++) {
        const vec3 area = piece_normal(piece->vertices, piece->triangles[k]);
        float normal[3];
        store_floats(vec3_dot(area, area) > 0 ? vec3_unit(area) : area, normal);
        char *at = put_floats(start_record(out), normal);
        for (int corner = 0; corner < 3; corner++)
            at = put_floats(at, piece->vertices[piece->triangles[k].corners[corner]].position);
        out->next = put_bytes(at, "\0", 2);
    }
}

// ---- GLB ----

static void put_glb_chunks(mesh_writer *out, const text *json, uint64_t data_size) {
    const uint64_t size = 28 + json->length + data_size;
    if (size > UINT32_MAX) {
        out->status = fail_input(
            out->error, "the mesh is too large for a GLB file, which ends at 4 GiB: lower the resolution");
        return;
    }
    char *at = put_word(put_word(put_text(out->next, "glTF"), 2), (uint32_t)size);
    out->next = put_text(put_word(at, (uint32_t)json->length), "JSON");
    for (size_t k = 0; k < json->length; k += 4)
        out->next = put_bytes(start_record(out), json->data + k, 4);
    out->next = put_bytes(put_word(start_record(out), (uint32_t)data_size), "BIN", 4);
}

static void put_glb_header(mesh_writer *out) {
    for (int k = 0; k < 256; k++)
        out->linear[k] = (uint16_t)lround(UINT16_MAX * glb_linear((uint8_t)k));
    text json = {0};
    uint64_t data_size = 0;
    out->status = glb_describe(out->sources, out->source_count, &json, &data_size, out->error);
    if (out->status == WG_OK)
        put_glb_chunks(out, &json, data_size);
    text_free(&json);
}

static char *put_turned(const mesh_writer *out, char *at, const float vector[3]) {
    float turned[3];
    store_floats(glb_turn(out->source, vec3_load_floats(vector)), turned);
    return put_floats(at, turned);
}

static void put_glb_vertices(mesh_writer *out, const mesh_piece *piece) {
    for (size_t k = 0; k < piece->fresh_count; k++) {
        const piece_vertex *vertex = &piece->vertices[piece->fresh[k]];
        out->next = put_turned(out, put_turned(out, start_record(out), vertex->position), vertex->normal);
        if (out->source->material.is_one_color)
            continue;
        const uint8_t *color = vertex->color;
        out->next = put_word(out->next, out->linear[color[0]] | (uint32_t)out->linear[color[1]] << 16);
        out->next = put_word(out->next, out->linear[color[2]] | 0xFFFF0000U);
    }
}

static void put_glb_triangles(mesh_writer *out, const mesh_piece *piece) {
    for (size_t k = 0; k < piece->triangle_count; k++) {
        out->next = start_record(out);
        for (int corner = 0; corner < 3; corner++)
            out->next = put_word(out->next, corner_number(out, piece, k, corner) - out->first_number);
    }
}

// ---- Any of them ----

static const struct {
    void (*put_header)(mesh_writer *out);
    size_t pass_count;
    mesh_pass passes[2];
    uint64_t vertex_size, triangle_size;
} formats[] = {
    [MESH_PLY] = {put_ply_header,
                  2,
                  {{.put_vertices = put_ply_vertices}, {.put_triangles = put_ply_triangles}},
                  27,
                  13},
    [MESH_OBJ] = {put_obj_header, 1, {{put_obj_name, put_obj_vertices, put_obj_triangles}}, 64, 44},
    [MESH_STL] = {put_stl_header, 1, {{.put_triangles = put_stl_triangles}}, 0, 50},
    [MESH_GLB] = {put_glb_header,
                  2,
                  {{.put_vertices = put_glb_vertices}, {.put_triangles = put_glb_triangles}},
                  GLB_COLORED_VERTEX_SIZE,
                  GLB_TRIANGLE_SIZE},
};

uint64_t mesh_file_size(mesh_format format, uint64_t vertices, uint64_t triangles) {
    return vertices * formats[format].vertex_size + triangles * formats[format].triangle_size;
}

typedef struct pass_run {
    mesh_writer *out;
    const mesh_pass *pass;
} pass_run;

static wg_status take_piece(void *user, const mesh_piece *piece, wg_error *error) {
    (void)error;
    const pass_run *run = user;
    if (run->pass->put_vertices)
        run->pass->put_vertices(run->out, piece);
    if (run->pass->put_triangles)
        run->pass->put_triangles(run->out, piece);
    return run->out->status;
}

static wg_status run_pass(mesh_writer *out, const mesh_pass *pass, const wg_progress *progress) {
    pass_run run = {out, pass};
    out->first_number = 0;
    for (out->source = out->sources; out->source < out->sources + out->source_count; out->source++) {
        progress_part part;
        const double all = (double)out->vertices;
        const mesh_sink sink = {take_piece, &run, pass->put_vertices ? WANTS_NORMALS | WANTS_COLORS : 0,
                                progress_part_open(&part, progress, out->first_number / all,
                                                   (double)out->source->vertices / all)};
        if (pass->put_heading)
            pass->put_heading(out);
        TRY(out->source->walk(out->source->self, &sink, out->error));
        out->first_number += (uint32_t)out->source->vertices;
    }
    return WG_OK;
}

static wg_status write_file(mesh_writer *out, mesh_format format, const wg_progress *progress) {
    TRY(mesh_check_counts(out->vertices, out->triangles, out->error));
    TRY(output_require_room(out->file, mesh_file_size(format, out->vertices, out->triangles), out->error));
    formats[format].put_header(out);
    TRY(out->status);
    const double share = 1 / (double)formats[format].pass_count;
    for (size_t k = 0; k < formats[format].pass_count; k++) {
        progress_part part;
        TRY(run_pass(out, &formats[format].passes[k],
                     progress_part_open(&part, progress, (double)k * share, share)));
    }
    flush(out);
    return out->status;
}

wg_status mesh_write(output_file *file, mesh_format format, const mesh_source *sources, size_t count,
                     const wg_progress *progress, wg_error *error) {
    mesh_writer *out = calloc(1, sizeof *out);
    if (!out)
        return fail_memory(error);
    out->file = file;
    out->sources = sources;
    out->source_count = count;
    out->error = error;
    out->next = out->buffer;
    for (size_t k = 0; k < count; k++) {
        out->vertices += sources[k].vertices;
        out->triangles += sources[k].triangles;
    }
    const wg_status status = write_file(out, format, progress);
    free(out);
    return status;
}

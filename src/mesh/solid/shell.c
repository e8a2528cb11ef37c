#include "mesh/solid/shell.h"

#include "core/number.h"

enum { FRONT, BACK };

// The share of a height field's shadow that rounding may turn over, along a vertical rim.
#define STRAY_SHADOW 1e-5

// ---- Vertices ----

typedef struct layer_point {
    vec3 point, offset; // it lies at scale × point + offset
    vec3 normal;
} layer_point;

static uint32_t layer_count(const shell *s) {
    return s->form == FORM_OWN ? 1 : 2;
}

static bool is_floor(const shell *s, uint32_t layer) {
    return s->form == FORM_BASED && layer == (s->faces_up ? BACK : FRONT);
}

static inline layer_point find_layer_point(const shell *s, const piece_vertex *vertex, uint32_t layer) {
    layer_point at = {.point = piece_position(vertex),
                      .normal = vec3_scale(vec3_load_floats(vertex->normal), layer == FRONT ? 1 : -1)};
    if (s->form == FORM_THICK)
        at.offset = vec3_scale(at.normal, s->desc.sizing.thickness / 2);
    if (is_floor(s, layer)) {
        at.normal = vec3_of(0, 0, 0);
        at.normal.at[s->desc.up_axis] = -1;
        at.offset = vec3_scale(at.normal, s->desc.sizing.base);
        at.point.at[s->desc.up_axis] = s->lowest;
    }
    return at;
}

static bool make_room(shell *s, uint32_t index) {
    const size_t more = index + 1 - s->placed_in.count;
    if (!LIST_RESERVE(s->placed_in, more) || !LIST_RESERVE(s->vertices, 2 * more))
        return false;
    memset(s->placed_in.items + s->placed_in.count, 0, more * sizeof *s->placed_in.items);
    s->placed_in.count += more;
    s->vertices.count += 2 * more;
    return true;
}

// False if memory runs out.
static inline bool place_vertex(shell *s, const mesh_piece *piece, uint32_t index) {
    if (index >= s->placed_in.count && !make_room(s, index))
        return false;
    if (s->placed_in.items[index] == s->piece)
        return true;
    s->placed_in.items[index] = s->piece;
    for (uint32_t layer = 0; layer < layer_count(s); layer++) {
        const layer_point at = find_layer_point(s, &piece->vertices[index], layer);
        piece_vertex *out = &s->vertices.items[2 * index + layer];
        *out = piece->vertices[index];
        out->number = layer_count(s) * out->number + layer;
        store_floats(vec3_add(vec3_scale(at.point, *s->desc.scale), at.offset), out->position);
        store_floats(at.normal, out->normal);
    }
    return true;
}

// ---- Triangles ----

// The vertices of the layer that is in front of the sheet's triangle. Those behind it differ in the last bit.
static piece_triangle find_front(shell *s, piece_triangle triangle) {
    for (int k = 0; k < 3; k++)
        triangle.corners[k] *= 2;
    const corner_list *back = &s->back_corners;
    for (; s->next_corner < back->count && back->items[s->next_corner].triangle == s->triangle;
         s->next_corner++)
        triangle.corners[back->items[s->next_corner].corner] += BACK;
    return triangle;
}

static void add_panels(shell *s, piece_triangle front) {
    const piece_vertex *all = s->vertices.items;
    const mesh_edge *open = s->edges.open.items;
    for (size_t *next = &s->rim.panels.count;
         *next < s->edges.open.count && open[*next].triangle == s->triangle; ++*next) {
        int k = 0;
        while (k < 2 && all[front.corners[k]].number / 2 != open[*next].from)
            k++;
        const uint32_t from = front.corners[k];
        const uint32_t to = front.corners[(k + 1) % 3];
        s->rim.panels.items[*next] = (rim_panel){{all[from], all[to], all[from ^ 1], all[to ^ 1]}};
    }
}

// Where the sheet bends more tightly than half the thickness, an edge runs opposite ways in the two layers.
static void measure_fold(shell *s, const mesh_piece *piece, piece_triangle triangle, piece_triangle front) {
    const piece_vertex *all = s->vertices.items;
    bool is_folded = false;
    for (int k = 0; k < 3; k++) {
        const uint32_t from = front.corners[k];
        const uint32_t to = front.corners[(k + 1) % 3];
        float along = 0;
        for (int axis = 0; axis < 3; axis++)
            along += (all[to].position[axis] - all[from].position[axis]) *
                     (all[to ^ 1].position[axis] - all[from ^ 1].position[axis]);
        is_folded |= along < 0;
    }
    if (is_folded)
        s->folded_area += vec3_length(piece_normal(piece->vertices, triangle));
}

static bool add_triangle(shell *s, const mesh_piece *piece, piece_triangle triangle) {
    for (int k = 0; k < 3; k++)
        if (!place_vertex(s, piece, triangle.corners[k]))
            return false;
    const piece_triangle front = find_front(s, triangle);
    const uint32_t *at = front.corners;
    s->triangles.items[s->triangles.count++] = front;
    if (s->form != FORM_OWN)
        s->triangles.items[s->triangles.count++] = (piece_triangle){{at[0] ^ 1, at[2] ^ 1, at[1] ^ 1}};
    if (s->form == FORM_THICK)
        measure_fold(s, piece, triangle, front);
    add_panels(s, front);
    s->triangle++;
    return true;
}

static wg_status take_piece(void *user, const mesh_piece *piece, wg_error *error) {
    shell *s = user;
    s->piece++;
    s->fresh.count = s->triangles.count = 0;
    bool has_room = LIST_RESERVE(s->fresh, 2 * piece->fresh_count) &&
                    LIST_RESERVE(s->triangles, 2 * piece->triangle_count);
    for (size_t k = 0; has_room && k < piece->fresh_count; k++) {
        has_room = place_vertex(s, piece, piece->fresh[k]);
        for (uint32_t layer = 0; layer < layer_count(s); layer++)
            s->fresh.items[s->fresh.count++] = 2 * piece->fresh[k] + layer;
    }
    for (size_t k = 0; has_room && k < piece->triangle_count; k++)
        has_room = add_triangle(s, piece, piece->triangles[k]);
    if (!has_room)
        return fail_memory(error);
    const mesh_piece out = {s->vertices.items, s->fresh.items, s->fresh.count, s->triangles.items,
                            s->triangles.count};
    return s->sink->take(s->sink->user, &out, error);
}

static wg_status walk(void *self, const mesh_sink *sink, wg_error *error) {
    shell *s = self;
    s->sink = sink;
    s->triangle = 0;
    s->next_corner = s->rim.panels.count = 0;
    s->folded_area = 0;
    const mesh_sink own = {take_piece, s, sink->wants | (s->form == FORM_THICK ? WANTS_NORMALS : 0),
                           sink->progress};
    TRY(s->sheet->walk(s->sheet->self, &own, error));
    s->folded_share = s->folded_area > 0 ? s->folded_area / s->area : 0;
    return rim_hand_out(&s->rim, 2 * (uint32_t)s->sheet->vertices, sink, error);
}

// ---- Before the walks ----

// All that one look at the sheet finds out.
typedef struct sheet_survey {
    shell *shell;
    bool may_be_solid;
    twist_finder twists;
    vec3 lower, upper;
    double shadows[2];       // the areas of the triangles that face down, and up, as seen from above
    mesh_reach *thick_reach; // that it would have with the thickness
} sheet_survey;

static void survey_vertex(sheet_survey *survey, const piece_vertex *vertex) {
    const vec3 point = piece_position(vertex);
    vec3 offset;
    for (int axis = 0; axis < 3; axis++) {
        survey->lower.at[axis] = MIN(survey->lower.at[axis], point.at[axis]);
        survey->upper.at[axis] = MAX(survey->upper.at[axis], point.at[axis]);
        offset.at[axis] = fabsf(vertex->normal[axis]) * survey->shell->desc.sizing.thickness / 2;
    }
    if (survey->thick_reach)
        reach_add(survey->thick_reach, point, vec3_scale(offset, -1), offset);
}

static wg_status survey_piece(void *user, const mesh_piece *piece, wg_error *error) {
    sheet_survey *survey = user;
    shell *s = survey->shell;
    for (size_t k = 0; k < piece->fresh_count; k++)
        survey_vertex(survey, &piece->vertices[piece->fresh[k]]);
    if (!survey->may_be_solid)
        return WG_OK;
    for (size_t k = 0; k < piece->triangle_count; k++) {
        const vec3 normal = piece_normal(piece->vertices, piece->triangles[k]);
        survey->shadows[normal.at[s->desc.up_axis] > 0] += fabs(normal.at[s->desc.up_axis]);
        s->area += vec3_length(normal);
    }
    TRY(twist_add(&survey->twists, piece, error));
    return census_add(&s->edges, piece, error);
}

static mesh_form choose_form(const sheet_survey *survey) {
    const shell *s = survey->shell;
    const double shadow = fmax(survey->shadows[0], survey->shadows[1]);
    const bool is_height_field = s->back_corners.count == 0 && shadow > 1e-12 * s->area &&
                                 fmin(survey->shadows[0], survey->shadows[1]) < STRAY_SHADOW * shadow;
    if (s->desc.sizing.base > 0 && is_height_field)
        return FORM_BASED;
    return s->desc.sizing.thickness > 0 ? FORM_THICK : FORM_OWN;
}

static void add_reach(const sheet_survey *survey) {
    const shell *s = survey->shell;
    const vec3 none = vec3_of(0, 0, 0);
    vec3 down = none;
    down.at[s->desc.up_axis] = s->form == FORM_BASED ? -s->desc.sizing.base : 0;
    if (s->form == FORM_THICK) {
        reach_merge(s->desc.reach, survey->thick_reach);
    } else {
        reach_add(s->desc.reach, survey->lower, down, none);
        reach_add(s->desc.reach, survey->upper, none, none);
    }
}

static wg_status run_survey(sheet_survey *survey, const wg_progress *progress, wg_error *error) {
    shell *s = survey->shell;
    if (survey->may_be_solid)
        TRY(mesh_check_counts(2 * s->sheet->vertices, 2 * s->sheet->triangles, error));
    if (s->desc.reach && s->desc.sizing.thickness > 0) {
        survey->thick_reach = reach_create(s->desc.reach->longest_offset);
        if (!survey->thick_reach)
            return fail_memory(error);
    }
    const mesh_sink sink = {survey_piece, survey, survey->thick_reach ? WANTS_NORMALS : 0, progress};
    TRY(s->sheet->walk(s->sheet->self, &sink, error));
    TRY(twist_list_back_corners(&survey->twists, &s->back_corners, error));
    s->form = choose_form(survey);
    s->lowest = survey->lower.at[s->desc.up_axis];
    s->faces_up = survey->shadows[1] > survey->shadows[0];
    if (s->desc.reach)
        add_reach(survey);
    if (s->form != FORM_OWN)
        return census_finish(&s->edges, error);
    census_free(&s->edges);
    s->back_corners.count = 0;
    return WG_OK;
}

static wg_status survey_sheet(shell *s, const wg_progress *progress, wg_error *error) {
    sheet_survey survey = {.shell = s,
                           .may_be_solid = s->desc.sizing.thickness > 0 || s->desc.sizing.base > 0,
                           .lower = vec3_of(INFINITY, INFINITY, INFINITY),
                           .upper = vec3_of(-INFINITY, -INFINITY, -INFINITY)};
    const wg_status status =
        survey.may_be_solid || s->desc.reach ? run_survey(&survey, progress, error) : WG_OK;
    twist_free(&survey.twists);
    free(survey.thick_reach);
    return status;
}

wg_status shell_open(shell *made, const mesh_source *sheet, const shell_desc *desc,
                     const wg_progress *progress, wg_error *error) {
    *made = (shell){.source = *sheet, .sheet = sheet, .desc = *desc};
    TRY(survey_sheet(made, progress, error));
    TRY(rim_open(&made->rim, &made->edges, desc->has_hard_edges, error));
    made->source.walk = walk;
    made->source.self = made;
    made->source.vertices = layer_count(made) * sheet->vertices + made->rim.vertices;
    made->source.triangles = layer_count(made) * sheet->triangles + made->rim.triangles;
    return WG_OK;
}

void shell_close(shell *made) {
    census_free(&made->edges);
    free(made->back_corners.items);
    free(made->vertices.items);
    free(made->placed_in.items);
    free(made->fresh.items);
    free(made->triangles.items);
    rim_close(&made->rim);
}

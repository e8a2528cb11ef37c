#include "mesh/gauge.h"

#include "core/number.h"

static void add_vertex(mesh_gauge *gauge, vec3 point) {
    mesh_source *source = &gauge->source;
    if (!gauge->is_started)
        gauge->origin = source->lower = source->upper = point;
    gauge->is_started = true;
    for (int axis = 0; axis < 3; axis++) {
        source->lower.at[axis] = MIN(source->lower.at[axis], point.at[axis]);
        source->upper.at[axis] = MAX(source->upper.at[axis], point.at[axis]);
    }
}

static wg_status take_piece(void *user, const mesh_piece *piece, wg_error *error) {
    mesh_gauge *gauge = user;
    for (size_t k = 0; k < piece->fresh_count; k++)
        add_vertex(gauge, piece_position(&piece->vertices[piece->fresh[k]]));
    double cones = 0;
    for (size_t k = 0; gauge->needs_volume && k < piece->triangle_count; k++) {
        const vec3 corner = piece_position(&piece->vertices[piece->triangles[k].corners[0]]);
        cones +=
            vec3_dot(vec3_sub(corner, gauge->origin), piece_normal(piece->vertices, piece->triangles[k]));
    }
    gauge->volume += cones / 6;
    return gauge->sink->take ? gauge->sink->take(gauge->sink->user, piece, error) : WG_OK;
}

static wg_status walk(void *self, const mesh_sink *sink, wg_error *error) {
    mesh_gauge *gauge = self;
    const mesh_sink own = {take_piece, gauge, sink->wants, sink->progress};
    gauge->sink = sink;
    TRY(gauge->measured->walk(gauge->measured->self, gauge->is_done ? sink : &own, error));
    gauge->is_done = true;
    return WG_OK;
}

void gauge_open(mesh_gauge *gauge, const mesh_source *measured, bool needs_volume) {
    *gauge = (mesh_gauge){.source = *measured, .measured = measured, .needs_volume = needs_volume};
    gauge->source.walk = walk;
    gauge->source.self = gauge;
}

wg_status gauge_measure(mesh_gauge *gauge, const wg_progress *progress, wg_error *error) {
    return walk(gauge, &(mesh_sink){.progress = progress}, error);
}

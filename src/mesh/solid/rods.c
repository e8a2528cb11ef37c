#include "mesh/solid/rods.h"

#include "core/number.h"

enum { BATCH = 1 << 14 };

// A curve is sampled far more finely than a file needs. Segments become one while they turn by less than two
// degrees, but a tube keeps enough rings for its colours.
#define STRAIGHT 0.9994
enum { LEAST_RINGS = 128 };

// The cosine of the sharpest turn that a tube follows. At a sharper one it ends, and another begins.
#define SHARPEST (-0.51)

// As shares of the scene's size: points that are one, and an arrow that is too short to be a body.
#define SAME_POINT 1e-5
#define SHORTEST_ARROW 1e-3

// ---- Curves ----

static double distance(vec3 a, vec3 b) {
    return vec3_length(vec3_sub(a, b));
}

static vec3 direction(const tube_point *from) {
    return vec3_unit(vec3_sub(from[1].at, from[0].at));
}

static void end_line(rods *r, lathe *out) {
    tube_point *points = r->line.items;
    const size_t count = r->line.count;
    r->line.count = 0;
    if (count < 2)
        return;
    const bool is_loop = count > 3 &&
                         distance(points->at, points[count - 1].at) < SAME_POINT * r->desc.size &&
                         vec3_dot(direction(points), direction(points + count - 2)) > SHARPEST;
    if (is_loop)
        points[count - 1] = points[0];
    r->folded_length += tube_add(out, points, count, is_loop, r->desc.width / 2);
}

static void add_point(rods *r, const mark *segment, vec3 at) {
    tube_point point = {.at = at};
    painter_color(&r->painter, segment->u, segment->v, at, point.color);
    LIST_ADD(r->line, point);
}

// A segment that is too short is left for the next one to include.
static void add_segment(rods *r, lathe *out, const mark *segment) {
    const double least = SAME_POINT * r->desc.size;
    if (r->line.count > 0 && distance(r->line.items[r->line.count - 1].at, segment->from) > least)
        end_line(r, out);
    const vec3 start = r->line.count > 0 ? r->line.items[r->line.count - 1].at : segment->from;
    const vec3 heading = vec3_unit(vec3_sub(segment->to, start));
    const bool is_short = distance(start, segment->to) <= least;
    if (!is_short && r->line.count > 1 &&
        vec3_dot(direction(r->line.items + r->line.count - 2), heading) <= SHARPEST)
        end_line(r, out);
    if (r->line.count == 0)
        add_point(r, segment, start);
    if (is_short)
        return;
    const bool merges = r->line.count > 1 && r->merged < r->desc.count / LEAST_RINGS &&
                        vec3_dot(r->heading, heading) > STRAIGHT;
    r->line.count -= merges;
    r->merged = merges ? r->merged + 1 : 1;
    r->heading = merges ? r->heading : heading;
    r->length += distance(start, segment->to);
    add_point(r, segment, segment->to);
}

// ---- All kinds ----

static void add_mark(rods *r, lathe *out, mark each) {
    const rods_desc *desc = &r->desc;
    if (!mark_cut(&each, &desc->walls))
        return;
    if (desc->kind == MARKS_CURVE) {
        add_segment(r, out, &each);
        return;
    }
    uint8_t color[3];
    painter_color(&r->painter, each.u, each.v, vec3_scale(vec3_add(each.from, each.to), 0.5), color);
    if (desc->kind == MARKS_POINTS)
        lathe_add_ball(out, each.from, desc->width / 2, color);
    else if (distance(each.from, each.to) > SHORTEST_ARROW * desc->size)
        lathe_add_arrow(out, each.from, each.to, desc->width / 2, color);
}

static wg_status add_marks(rods *r, lathe *out, mark *batch, const wg_progress *progress, wg_error *error) {
    const rods_desc *desc = &r->desc;
    r->line.count = 0;
    r->length = r->folded_length = 0;
    for (size_t first = 0; first < desc->count; first += BATCH) {
        const size_t count = MIN(BATCH, desc->count - first);
        TRY(progress_report(progress, (double)first / (double)desc->count, error));
        TRY(desc->reader.read(desc->reader.user, first, count, batch, error));
        for (size_t k = 0; k < count && out->status == WG_OK; k++)
            add_mark(r, out, batch[k]);
        TRY(out->status);
    }
    end_line(r, out);
    r->folded_share = r->folded_length > 0 && !desc->scales_width ? r->folded_length / r->length : 0;
    return r->line.failed ? fail_memory(error) : out->status;
}

// A thin line needs few sides, and so does one of a crowd.
static uint32_t choose_sides(const rods_desc *desc) {
    const size_t bodies = desc->kind == MARKS_CURVE ? 1 : desc->count;
    if (bodies > 100)
        return bodies > 2000 ? 8 : 12;
    return desc->scales_width ? 16 : MAX_RING_SIDES;
}

static wg_status turn(rods *r, const mesh_sink *sink, mesh_reach *reach, const wg_progress *progress,
                      wg_error *error) {
    const rods_desc *desc = &r->desc;
    mark *batch = calloc(MIN(BATCH, desc->count), sizeof *batch);
    if (!batch)
        return fail_memory(error);
    lathe out;
    lathe_start(&out,
                &(lathe_desc){choose_sides(desc), *desc->scale, desc->scales_width, desc->has_hard_edges,
                              sink, reach},
                error);
    const wg_status status = add_marks(r, &out, batch, progress, error);
    free(batch);
    TRY(status);
    if (sink && (out.vertices != r->source.vertices || out.triangles != r->source.triangles))
        return fail_input(error,
                          "the points change each time that they are evaluated, so they make no one mesh");
    r->source.vertices = out.vertices;
    r->source.triangles = out.triangles;
    return WG_OK;
}

static wg_status walk(void *self, const mesh_sink *sink, wg_error *error) {
    return turn(self, sink, NULL, sink->progress, error);
}

wg_status rods_open(rods *made, const rods_desc *desc, const wg_progress *progress, wg_error *error) {
    *made = (rods){.source = {.walk = walk, .self = made}, .desc = *desc};
    TRY(painter_create(&made->painter, desc->paint, error));
    return turn(made, NULL, desc->reach, progress, error);
}

void rods_close(rods *made) {
    painter_destroy(&made->painter);
    free(made->line.items);
}

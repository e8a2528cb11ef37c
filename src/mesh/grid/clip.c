#include "mesh/grid/clip.h"

#include "mesh/grid/bisect.h"

static bool is_same_point(const grid_line *line, vec3 a, vec3 b) {
    return vec3_length(vec3_div(vec3_sub(a, b), line->size)) < SAME_POINT;
}

static uint64_t edge_key(uint32_t inner, uint32_t outer) {
    return ((uint64_t)inner << 32 | outer) + 1;
}

// The formula may bulge through other walls between the ends, where the edge does not.
static vec3 keep_within(const wall_set *walls, vec3 point, vec3 inner, vec3 outer) {
    const unsigned passed = walls_passed(walls, inner) | walls_passed(walls, outer);
    for (int wall = 0; wall < WALLS; wall++) {
        const bool runs_along = wall_excess(walls, wall, inner) == 0 && wall_excess(walls, wall, outer) == 0;
        if (runs_along || (!(passed >> wall & 1) && wall_excess(walls, wall, point) > 0))
            point.at[wall / 2] = walls->at[wall];
    }
    return point;
}

// Crossings that floats could not tell from an end, or from each other, are one vertex.
static crossing make_crossing(clipper *clip, int wall, const clip_corner *inner, const clip_corner *outer) {
    const point_grid *grid = clip->grid;
    const grid_line line = {grid, grid_size(grid), inner->place, outer->place};
    crossing made = {.anchor = NO_ANCHOR};
    const vec3 point =
        keep_within(&grid->walls, line_find_wall(&line, wall, inner->point, outer->point, &made.share),
                    inner->point, outer->point);
    if (is_same_point(&line, point, inner->point))
        return made;
    vec3 foot = outer->point;
    foot.at[wall / 2] = point.at[wall / 2];
    const uint32_t next = (uint32_t)clip->anchors->count;
    made.anchor = is_same_point(&line, point, foot)
                      ? key_map_keep(&clip->found[wall], edge_key(outer->id, outer->id), next)
                      : next;
    if (made.anchor == next)
        made.anchor = anchor_add(clip->anchors, point, uv_between(line.from, line.to, made.share));
    return made;
}

static clip_corner find_crossing(clipper *clip, int wall, const clip_corner *inner,
                                 const clip_corner *outer) {
    if (clipper_has_failed(clip) || !LIST_RESERVE(clip->crossings, 1))
        return *inner;
    const uint32_t next = (uint32_t)clip->crossings.count;
    const uint32_t index = key_map_keep(&clip->found[wall], edge_key(inner->id, outer->id), next);
    if (index == next)
        clip->crossings.items[clip->crossings.count++] = make_crossing(clip, wall, inner, outer);
    const crossing *at = &clip->crossings.items[index];
    if (at->anchor == NO_ANCHOR)
        return *inner;
    return (clip_corner){clip->first_id + at->anchor, clip->anchors->items[at->anchor].point,
                         uv_between(inner->place, outer->place, at->share)};
}

static void add_corner(clip_polygon *shape, clip_corner corner) {
    if (shape->count == 0 || shape->corners[shape->count - 1].id != corner.id)
        shape->corners[shape->count++] = corner;
}

static bool is_beyond(const clipper *clip, int wall, const clip_corner *corner) {
    return wall_excess(&clip->grid->walls, wall, corner->point) > clip->grid->walls.slack[wall];
}

// Sutherland and Hodgman's method.
static void clip_to_wall(clipper *clip, int wall, clip_polygon *shape) {
    clip_polygon kept;
    kept.count = 0;
    for (size_t k = 0; k < shape->count; k++) {
        const clip_corner *from = &shape->corners[k];
        const clip_corner *to = &shape->corners[(k + 1) % shape->count];
        const bool starts_inside = !is_beyond(clip, wall, from);
        if (starts_inside)
            add_corner(&kept, *from);
        if (starts_inside == is_beyond(clip, wall, to))
            add_corner(&kept,
                       find_crossing(clip, wall, starts_inside ? from : to, starts_inside ? to : from));
    }
    shape->count = kept.count - (kept.count > 1 && kept.corners[0].id == kept.corners[kept.count - 1].id);
    memcpy(shape->corners, kept.corners, shape->count * sizeof *kept.corners);
}

void clip_to_walls(clipper *clip, clip_polygon *shape) {
    unsigned passed = 0;
    for (size_t k = 0; k < shape->count; k++)
        passed |= walls_passed(&clip->grid->walls, shape->corners[k].point);
    for (int wall = 0; wall < WALLS; wall++)
        if (passed >> wall & 1)
            clip_to_wall(clip, wall, shape);
}

bool clipper_has_failed(const clipper *clip) {
    bool failed = clip->crossings.failed || clip->anchors->failed;
    for (int wall = 0; wall < WALLS; wall++)
        failed |= clip->found[wall].failed;
    return failed;
}

void clipper_free(clipper *clip) {
    free(clip->crossings.items);
    for (int wall = 0; wall < WALLS; wall++)
        key_map_free(&clip->found[wall]);
}

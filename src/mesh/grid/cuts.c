#include "mesh/grid/cuts.h"

#include "mesh/grid/asymptote.h"
#include "mesh/grid/bisect.h"

// A domain that is riddled with holes would otherwise take memory for every cell.
enum { MAX_ANCHORS = 1 << 21 };

typedef struct edge_judge {
    cut_list *cuts;
    anchor_list *anchors;
    const point_grid *grid;
    vec3 size;
    uint32_t j;
    const vec3 *rows[ASYMPTOTE_SAMPLES]; // from ROWS_BEHIND before row j; NULL beyond the grid
} edge_judge;

// The point `steps` along the axis from (i, j); NULL beyond the grid.
static const vec3 *sample(const edge_judge *judge, uint32_t i, edge_axis axis, int steps) {
    if (axis == ALONG_V)
        return judge->rows[ROWS_BEHIND + steps] ? judge->rows[ROWS_BEHIND + steps] + i : NULL;
    const int64_t column = (int64_t)i + steps;
    return column >= 0 && column < judge->grid->side ? judge->rows[ROWS_BEHIND] + column : NULL;
}

static void judge_by_samples(const edge_judge *judge, uint32_t i, edge_axis axis) {
    const vec3 *line[ASYMPTOTE_SAMPLES];
    for (int k = 0; k < ASYMPTOTE_SAMPLES; k++)
        line[k] = sample(judge, i, axis, k - ROWS_BEHIND);
    if (crosses_asymptote(judge->grid, false, line))
        LIST_ADD(judge->cuts->all, (cut){edge_number(judge->grid->side, i, judge->j, axis),
                                         {NO_ANCHOR, NO_ANCHOR},
                                         true,
                                         !crosses_asymptote(judge->grid, true, line)});
}

static uint32_t add_rim(const edge_judge *judge, const limit *end, vec3 sample) {
    if (end->kind != LIMIT_FINITE ||
        vec3_length(vec3_div(vec3_sub(end->point, sample), judge->size)) < SAME_POINT)
        return NO_ANCHOR;
    judge->cuts->is_rough = judge->anchors->count >= MAX_ANCHORS;
    return judge->cuts->is_rough ? NO_ANCHOR : anchor_add(judge->anchors, end->point, end->place);
}

// False if the surface runs along the whole edge.
static bool find_ends(const edge_judge *judge, const grid_line *line, const vec3 points[2], limit ends[2]) {
    if (!is_hole(points[0]) && !is_hole(points[1]))
        return line_find_break(line, points[0], points[1], ends);
    if (judge->cuts->is_rough)
        return false;
    const int defined = is_hole(points[0]);
    ends[defined] = line_find_rim(line, defined, !defined);
    ends[!defined].kind = LIMIT_NONE;
    return true;
}

// False at a hole.
static bool is_straight(vec3 before, vec3 point, vec3 after, vec3 size) {
    for (int axis = 0; axis < 3; axis++)
        if (!(fabs(before.at[axis] + after.at[axis] - 2 * point.at[axis]) < LEAST_BEND * size.at[axis]))
            return false;
    return true;
}

// Whether the middle two of four points lie beyond one wall, and bend too little to come back between them.
static bool stays_outside(const wall_set *walls, const vec3 *before, const vec3 points[2],
                          const vec3 *after) {
    const unsigned passed = walls_passed(walls, points[0]) & walls_passed(walls, points[1]);
    if (!passed)
        return false;
    const int wall = __builtin_ctz(passed);
    const double first = wall_excess(walls, wall, points[0]);
    const double second = wall_excess(walls, wall, points[1]);
    const double most = fmin(fmin(first, second), fabs(second - first) / 2);
    return (!before || fabs(wall_excess(walls, wall, *before) + second - 2 * first) <= most) &&
           (!after || fabs(wall_excess(walls, wall, *after) + first - 2 * second) <= most);
}

// On its way to infinity the surface may leave the box, and then it ends at that wall. True if it is outside
// the box all the way from the sample.
static bool stop_at_wall(const edge_judge *judge, uv place, vec3 sample, limit *end) {
    const wall_set *walls = &judge->grid->walls;
    const unsigned passed = end->kind == LIMIT_NONE ? 0 : walls_passed(walls, end->point);
    const bool is_outside = passed & walls_passed(walls, sample);
    if (!passed || end->kind != LIMIT_INFINITE)
        return is_outside;
    if (is_outside) {
        end->kind = LIMIT_NONE;
        return true;
    }
    const grid_line line = {judge->grid, judge->size, place, end->place};
    double share = 0;
    const vec3 point = line_find_wall(&line, __builtin_ctz(passed), sample, end->point, &share);
    *end = (limit){LIMIT_FINITE, point, uv_between(line.from, line.to, share)};
    return false;
}

// The samples only choose which edges are worth asking the formula about.
static bool is_worth_asking(const edge_judge *judge, uint32_t i, edge_axis axis, const vec3 points[2]) {
    if (is_hole(points[0]) && is_hole(points[1]))
        return false;
    const vec3 *before = sample(judge, i, axis, -1);
    const vec3 *after = sample(judge, i, axis, 2);
    if (before && after && is_straight(*before, points[0], points[1], judge->size) &&
        is_straight(points[0], points[1], *after, judge->size))
        return false;
    return !stays_outside(&judge->grid->walls, before, points, after);
}

static void judge_by_formula(const edge_judge *judge, uint32_t i, edge_axis axis) {
    const point_grid *grid = judge->grid;
    const vec3 points[2] = {*sample(judge, i, axis, 0), *sample(judge, i, axis, 1)};
    if (!is_worth_asking(judge, i, axis, points))
        return;
    const grid_line line = {grid, judge->size, grid_place(grid, i, judge->j),
                            grid_place(grid, i + (axis == ALONG_U), judge->j + (axis == ALONG_V))};
    limit ends[2];
    if (!find_ends(judge, &line, points, ends))
        return;
    const bool is_first_outside = stop_at_wall(judge, line.from, points[0], &ends[0]);
    const bool is_second_outside = stop_at_wall(judge, line.to, points[1], &ends[1]);
    if (is_first_outside && is_second_outside &&
        (walls_passed(&grid->walls, points[0]) & walls_passed(&grid->walls, points[1])))
        return;
    cut found = {.edge = edge_number(grid->side, i, judge->j, axis)};
    for (int end = 0; end < 2; end++) {
        found.rims[end] = add_rim(judge, &ends[end], points[end]);
        found.is_infinite |= ends[end].kind == LIMIT_INFINITE;
    }
    LIST_ADD(judge->cuts->all, found);
}

void cuts_add_row(cut_list *cuts, anchor_list *anchors, const grid_rows *rows, uint32_t j) {
    const point_grid *grid = rows->grid;
    if (grid->has_no_poles)
        return;
    edge_judge judge = {cuts, anchors, grid, grid_size(grid), j, {0}};
    for (int k = 0; k < ASYMPTOTE_SAMPLES; k++)
        judge.rows[k] = rows_at(rows, (int64_t)j + k - ROWS_BEHIND);
    for (uint32_t i = 0; i < grid->side; i++) {
        for (edge_axis axis = ALONG_U; axis <= ALONG_V; axis++) {
            if (!sample(&judge, i, axis, 1))
                continue;
            if (grid->point)
                judge_by_formula(&judge, i, axis);
            else
                judge_by_samples(&judge, i, axis);
        }
    }
}

void cuts_drop_doubtful(cut_list *cuts) {
    size_t kept = 0;
    for (size_t k = 0; k < cuts->all.count; k++)
        if (!cuts->all.items[k].is_doubtful)
            cuts->all.items[kept++] = cuts->all.items[k];
    cuts->all.count = kept;
}

size_t cuts_search(const cut_list *cuts, uint32_t edge) {
    size_t first = 0;
    for (size_t end = cuts->all.count; first < end;) {
        const size_t middle = first + (end - first) / 2;
        if (cuts->all.items[middle].edge < edge)
            first = middle + 1;
        else
            end = middle;
    }
    return first;
}

const cut *cuts_find(const cut_list *cuts, uint32_t edge) {
    const size_t index = cuts_search(cuts, edge);
    return index < cuts->all.count && cuts->all.items[index].edge == edge ? &cuts->all.items[index] : NULL;
}

#include "mesh/implicit/polygon.h"

#include "mesh/implicit/sharp.h"

// A fan whose worst triangle has this quality needs no rival.
#define GOOD_QUALITY 0.2
#define UNUSABLE (-2.0)

// The cosine between the normals on two sides of something that is thinner than a cell.
#define OPPOSED (-0.9)

typedef struct polygon {
    brick_builder *builder;
    const loop *loop;
    size_t count; // of its corners
    const brick_vertex *vertices[MAX_LOOP];
    vec3 normal; // of unit length, or zero
    size_t creases;
} polygon;

static size_t wrap(const polygon *p, size_t k) {
    return k < p->count ? k : k - p->count;
}

// Twice the area as seen along the polygon's normal, over the square of the longest side: at most 1, and
// below 0 if it faces backward.
static double triangle_quality(const polygon *p, vec3 a, vec3 b, vec3 c) {
    const vec3 sides[3] = {vec3_sub(b, a), vec3_sub(c, b), vec3_sub(a, c)};
    double longest = 0;
    for (int k = 0; k < 3; k++)
        longest = vec3_dot(sides[k], sides[k]) > longest ? vec3_dot(sides[k], sides[k]) : longest;
    const vec3 area = vec3_cross(sides[0], sides[1]);
    const double least_height = p->builder->gap / 4;
    return vec3_dot(area, area) > least_height * least_height * longest ? vec3_dot(area, p->normal) / longest
                                                                        : UNUSABLE;
}

// Of the triangles from `apex` to `count` sides in a row.
static double fan_quality(const polygon *p, vec3 apex, size_t first, size_t count) {
    double worst = 1;
    for (size_t k = first; k < first + count; k++) {
        const double quality =
            triangle_quality(p, apex, p->vertices[wrap(p, k)]->place, p->vertices[wrap(p, k + 1)]->place);
        worst = quality < worst ? quality : worst;
    }
    return worst;
}

static void add_triangle(brick_builder *b, piece_triangle triangle) {
    brick_mesh *mesh = &b->mesh;
    const vec3 normal = piece_normal(mesh->vertices.items, triangle);
    if (vec3_dot(normal, normal) > 0) {
        mesh->triangles.items[mesh->triangles.count++] = triangle;
        return;
    }
    mesh->lost_triangles++;
    for (int k = 0; k < 3; k++)
        LIST_ADD(mesh->open_edges, (open_edge){{triangle.corners[k], triangle.corners[(k + 1) % 3]}});
}

static void add_fan(const polygon *p, uint32_t apex, size_t first, size_t count) {
    const loop_corner *corners = p->loop->corners;
    for (size_t k = first; k < first + count; k++)
        add_triangle(p->builder,
                     (piece_triangle){{apex, corners[wrap(p, k)].vertex, corners[wrap(p, k + 1)].vertex}});
}

// ---- A fan from one of its own corners ----

// A diagonal within a face could be drawn by the cell beyond it too, and would then have four triangles. A
// crease is kept only by a fan that starts on it.
static bool may_be_apex(const polygon *p, size_t apex) {
    const loop_corner *corners = p->loop->corners;
    for (size_t k = 2; k + 1 < p->count; k++)
        if (corners[apex].faces & corners[wrap(p, apex + k)].faces)
            return false;
    return p->creases == 0 || (corners[apex].is_crease && p->creases <= 2);
}

static bool fill_from_corner(const polygon *p) {
    const size_t count = p->count;
    size_t best = 0;
    double best_quality = UNUSABLE;
    for (size_t apex = 0; apex < count && best_quality < GOOD_QUALITY; apex++) {
        const double quality =
            may_be_apex(p, apex) ? fan_quality(p, p->vertices[apex]->place, apex + 1, count - 2) : UNUSABLE;
        if (quality > best_quality) {
            best = apex;
            best_quality = quality;
        }
    }
    if (best_quality > UNUSABLE)
        add_fan(p, p->loop->corners[best].vertex, best + 1, count - 2);
    return best_quality > UNUSABLE;
}

// ---- A fan from a new vertex ----

// Nearly that of the creases, if it has several. Not quite, since the next cell may have the very same ones.
static vec3 find_middle(const polygon *p) {
    vec3 sum = vec3_of(0, 0, 0);
    double total = 0;
    for (size_t k = 0; k < p->count; k++) {
        const double weight = p->creases >= 2 && p->loop->corners[k].is_crease ? 200 : 1;
        sum = vec3_add(sum, vec3_scale(p->vertices[k]->place, weight));
        total += weight;
    }
    return vec3_scale(sum, 1 / total);
}

// The cells around a cone all find its tip. Only one that has it inside, or at a corner, keeps it exactly.
static bool belongs_to_cell(const polygon *p, vec3 place) {
    int inside = 0;
    int on_faces = 0;
    for (int axis = 0; axis < 3; axis++) {
        const double depth = 0.5 - fabs(place.at[axis] - p->loop->cell.at[axis] - 0.5);
        inside += depth > p->builder->gap;
        on_faces += fabs(depth) <= p->builder->gap;
    }
    return inside == 3 || on_faces == 3;
}

static bool fill_from_tip(const polygon *p) {
    const sharp_search search = {p->vertices, p->count, find_middle(p), -1, 3};
    brick_vertex tip;
    if (!sharp_find(&p->builder->probe, &search, &tip))
        return false;
    if (!belongs_to_cell(p, tip.place))
        tip.place =
            vec3_add(tip.place, vec3_scale(vec3_sub(search.start, tip.place), fmin(4 * p->builder->gap, 1)));
    if (fan_quality(p, tip.place, 0, p->count) == UNUSABLE)
        return false;
    add_fan(p, brick_add_vertex(p->builder, tip), 0, p->count);
    return true;
}

// The last resort. A vertex that is in line with a side is lifted off the surface, a little at a time.
static void fill_from_middle(const polygon *p) {
    brick_vertex middle = {.place = find_middle(p), .normal = mean_normal(p->vertices, p->count)};
    const vec3 start = middle.place;
    const vec3 aslant =
        vec3_add(vec3_scale(p->loop->is_cap ? p->normal : middle.normal, -1), vec3_of(0.13, 0.21, 0.34));
    for (int k = 0; k < 4 && fan_quality(p, middle.place, 0, p->count) == UNUSABLE; k++)
        middle.place = vec3_add(start, vec3_scale(aslant, ldexp(p->builder->gap, k)));
    add_fan(p, brick_add_vertex(p->builder, middle), 0, p->count);
}

// ---- Choosing ----

// Also notes a part that is thinner than the cell.
static bool is_bent(const polygon *p) {
    brick_mesh *mesh = &p->builder->mesh;
    bool found = false;
    for (size_t j = 1; j < p->count; j++) {
        for (size_t k = 0; k < j; k++) {
            if (!may_be_creased(p->vertices[j], p->vertices[k]))
                continue;
            found = true;
            if (vec3_dot(p->vertices[j]->normal, p->vertices[k]->normal) < OPPOSED &&
                mesh->miss.kind == MISSED_NOTHING)
                mesh->miss = (miss){MISSED_THIN_PART, p->vertices[j]->place};
        }
    }
    return found;
}

static void add_to_facing(facing_sums *sums, vec3 place, vec3 area) {
    sums->volume += vec3_dot(area, place);
    sums->area = vec3_add(sums->area, area);
    sums->places = vec3_add(sums->places, place);
    sums->loops++;
}

void loop_fill(brick_builder *b, const loop *loop) {
    if (loop->count < 3)
        return;
    polygon p;
    p.builder = b;
    p.loop = loop;
    p.count = loop->count;
    p.creases = 0;
    for (size_t k = 0; k < p.count; k++) {
        p.vertices[k] = &b->vertices.items[loop->corners[k].vertex];
        p.creases += loop->corners[k].is_crease;
    }
    vec3 area = vec3_of(0, 0, 0);
    for (size_t k = 2; k < p.count; k++)
        area = vec3_add(
            area, triangle_normal(p.vertices[0]->place, p.vertices[k - 1]->place, p.vertices[k]->place));
    add_to_facing(&b->mesh.facing, b->vertices.items[loop->corners[0].vertex].place, area);
    p.normal = vec3_length(area) > 0 ? vec3_unit(area) : area;
    if (!loop->is_cap && is_bent(&p) && fill_from_tip(&p))
        return;
    if (!fill_from_corner(&p))
        fill_from_middle(&p);
}

#include "mesh/implicit/sharp.h"

// In cells: how far the tip of a thin wedge may lie from where the lattice last sees it, and the least error
// that is worth a vertex.
#define FARTHEST 2.5
#define LEAST_GAIN 1e-3

// The sine of the least angle between a plane and those already taken.
#define LEAST_TILT 0.25

// A point on the planes taken so far, and the directions in which it may no longer move.
typedef struct meeting {
    vec3 point;
    int count;
    vec3 fixed[3];
    int planes;
    const brick_vertex *taken[3];
} meeting;

static vec3 free_part(const meeting *m, vec3 normal) {
    for (int k = 0; k < m->count; k++)
        normal = vec3_sub(normal, vec3_scale(m->fixed[k], vec3_dot(normal, m->fixed[k])));
    return normal;
}

// Takes the plane that is most unlike those taken: Gram-Schmidt with pivoting.
static bool take_plane(meeting *m, const sharp_search *search) {
    const brick_vertex *best = NULL;
    double most = LEAST_TILT;
    for (size_t k = 0; k < search->count && m->count < 3; k++) {
        const double tilt = vec3_length(free_part(m, search->vertices[k]->normal));
        if (search->vertices[k]->is_true && tilt > most) {
            best = search->vertices[k];
            most = tilt;
        }
    }
    if (!best)
        return false;
    const vec3 way = vec3_unit(free_part(m, best->normal));
    m->point =
        vec3_add(m->point, vec3_scale(way, vec3_dot(best->normal, vec3_sub(best->place, m->point)) / most));
    m->fixed[m->count++] = way;
    m->taken[m->planes++] = best;
    return true;
}

static bool is_in_box(const cell_lattice *lattice, vec3 place) {
    return vec3_largest(place) <= lattice->side && vec3_largest(vec3_scale(place, -1)) <= 0;
}

// The tangents of a smooth arc meet as far outside it as its chord passes inside.
static bool is_much_nearer(const probe *probe, vec3 point, vec3 start) {
    vec3 places[2] = {point, start};
    slope slopes[2];
    probe_slopes(probe, places, 2, slopes);
    const double steepness[2] = {vec3_length(slopes[0].gradient), vec3_length(slopes[1].gradient)};
    const double distance = fabs(slopes[0].value) / steepness[!isnormal(steepness[0])];
    const double start_distance =
        fabs(slopes[1].value) / steepness[!isnormal(steepness[0]) || isnormal(steepness[1])];
    return start_distance > LEAST_GAIN &&
           distance < fmin(start_distance, vec3_length(vec3_sub(point, start))) / 4;
}

// Three quarters of the way to a crease, the normals still differ as they did. Toward a smooth bend they
// converge.
static bool turns_at_once(const probe *probe, const meeting *m) {
    vec3 places[3];
    slope slopes[3];
    for (int k = 0; k < m->planes; k++)
        places[k] = vec3_add(m->point, vec3_scale(vec3_sub(m->taken[k]->place, m->point), 0.25));
    probe_slopes(probe, places, (size_t)m->planes, slopes);
    double far = 0;
    double near = 0;
    for (int k = 0; k < m->planes; k++) {
        const int next = (k + 1) % m->planes;
        far += vec3_length(vec3_sub(m->taken[k]->normal, m->taken[next]->normal));
        near += vec3_length(vec3_sub(vec3_unit(slopes[k].gradient), vec3_unit(slopes[next].gradient)));
    }
    return near > 0.7 * far;
}

vec3 mean_normal(const brick_vertex *const *vertices, size_t count) {
    vec3 sum = vec3_of(0, 0, 0);
    for (size_t k = 0; k < count; k++)
        sum = vec3_add(sum, vertices[k]->normal);
    return vec3_length(sum) > 1e-6 ? vec3_unit(sum) : vertices[0]->normal;
}

bool sharp_find(const probe *probe, const sharp_search *search, brick_vertex *found) {
    meeting m = {.point = search->start};
    if (search->wall_axis >= 0)
        m.fixed[m.count++].at[search->wall_axis] = 1;
    while (take_plane(&m, search)) {
    }
    if (m.planes < search->planes || !(vec3_length(vec3_sub(m.point, search->start)) < FARTHEST) ||
        !is_in_box(probe->lattice, m.point) || !is_much_nearer(probe, m.point, search->start) ||
        !turns_at_once(probe, &m))
        return false;
    *found = (brick_vertex){.place = m.point, .normal = mean_normal(search->vertices, search->count)};
    return true;
}

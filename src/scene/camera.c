#include "scene/camera.h"

#include "core/number.h"

enum { OUTLINE_STEPS = 32 }; // from pole to pole

// The share of the picture's width or height that the objects may take.
static const double fill = 0.95;

static double radians(double degrees) {
    return degrees * (M_PI / 180);
}

// Unit vectors in the picture's proportions.
typedef struct bearing {
    vec3 away; // from the target to the eye
    vec3 right, up;
} bearing;

static vec3 vertical(const camera_subject *subject) {
    return upright(subject->up_axis, 0, 1, 0);
}

// With y up, the default looks nearly along the crests of the wave, which shows its profile.
static bearing bearing_of(const camera_subject *subject, view_angles view) {
    if (view.kind == VIEW_AUTO)
        view = (view_angles){.azimuth = subject->up_axis == 1 ? -113 : -53, .elevation = 27};
    // Straight above, an eye could not tell the azimuth.
    const double elevation = radians(fmax(fmin(view.elevation, 89.9999), -89.9999));
    const double azimuth = radians(remainder(view.azimuth, 360));
    const vec3 level = upright(subject->up_axis, cos(azimuth), 0, -sin(azimuth));
    const vec3 slanted =
        vec3_add(vec3_scale(level, cos(elevation)), vec3_scale(vertical(subject), sin(elevation)));
    const vec3 away = view.kind == VIEW_TOP ? vertical(subject) : slanted;
    const vec3 right = vec3_cross(vertical(subject), level);
    return (bearing){away, right, vec3_cross(away, right)};
}

// What holds the objects, about the middle of their box: the part of a ball that lies in that box. For a
// camera that may turn, the box is swept round the vertical, so that an orbit never crops them.
typedef struct hull {
    vec3 half;
    double radius;
    size_t up_axis;
    bool is_swept;
} hull;

static hull hull_of(const camera_subject *subject, const viewpoint *asked) {
    const double radius = subject->box->radius;
    const vec3 size = box_shown_size(subject->box);
    // A line or a point still needs some room.
    const double least = vec3_largest(size) < radius / 2 ? radius : radius / 50;
    // Small cubes fit in the margin, so the camera does not depend on the resolution.
    const double overhang = fmax(subject->cube_edge / 2 - radius / 60, 0);
    hull made = {.up_axis = subject->up_axis, .is_swept = asked->view.kind == VIEW_AUTO || asked->orbit != 0};
    for (size_t axis = 0; axis < 3; axis++)
        made.half.at[axis] = fmax(size.at[axis] / 2, least) + overhang;
    made.radius = subject->look->axes ? INFINITY : radius + overhang * sqrt(3);
    return made;
}

// The point of the hull that lies about as far as any in a direction.
static vec3 hull_point(const hull *hull, vec3 direction) {
    const size_t up = hull->up_axis;
    const bool has_corners = hull->radius >= vec3_length(hull->half);
    vec3 point = vec3_scale(direction, has_corners ? 1e3 * vec3_length(hull->half) : hull->radius);
    const double across = hypot(point.x, point.at[3 - up]);
    const double girth = hypot(hull->half.x, hull->half.at[3 - up]);
    for (size_t axis = 0; axis < 3; axis++)
        point.at[axis] = hull->is_swept && axis != up
                             ? point.at[axis] * fmin(girth / across, 1)
                             : fmax(fmin(point.at[axis], hull->half.at[axis]), -hull->half.at[axis]);
    return point;
}

// How far from the middle the eye must be for the hull to stay within each edge of the picture.
typedef struct clearance {
    double top, bottom, sides;
} clearance;

// `slopes` are half the room at a distance of 1, across and up.
static clearance clear_hull(const hull *hull, const bearing *from, const double slopes[2], bool is_parallel) {
    clearance needed = {0};
    for (int ring = 0; ring < OUTLINE_STEPS; ring++) {
        const double polar = M_PI * (ring + 0.5) / OUTLINE_STEPS;
        for (int k = 0; k < 2 * OUTLINE_STEPS; k++) {
            const double around = M_PI * k / OUTLINE_STEPS;
            const vec3 point = hull_point(
                hull, upright(hull->up_axis, sin(polar) * cos(around), cos(polar), sin(polar) * sin(around)));
            const double nearer = is_parallel ? 0 : vec3_dot(point, from->away);
            const double higher = vec3_dot(point, from->up) / slopes[1];
            needed.top = fmax(needed.top, nearer + higher);
            needed.bottom = fmax(needed.bottom, nearer - higher);
            needed.sides = fmax(needed.sides, nearer + fabs(vec3_dot(point, from->right)) / slopes[0]);
        }
    }
    return needed;
}

// Perspective enlarges the near corner of the floor, so a target that was not given sinks until there is as
// much room below the objects as above them.
static void frame_subject(const camera_subject *subject, const viewpoint *asked, camera *placed) {
    const bearing from = bearing_of(subject, asked->view);
    const hull hull = hull_of(subject, asked);
    const picture_size *size = &subject->look->size;
    const double slope = fill * tan(radians(asked->fov) / 2);
    const clearance needed = clear_hull(
        &hull, &from, (const double[]){slope * size->width / size->height, slope}, placed->is_parallel);

    const double along_up = vec3_dot(vertical(subject), from.up);
    const bool may_move = !asked->target.given && asked->view.kind == VIEW_AUTO;
    const double rise = may_move ? (needed.top - needed.bottom) * slope / (2 * along_up) : 0;
    const double tall = may_move ? (needed.top + needed.bottom) / 2 : fmax(needed.top, needed.bottom);
    const double distance = fmax(tall, needed.sides) - rise * vec3_dot(vertical(subject), from.away);

    const vec3 scale = subject->box->scale;
    placed->target = vec3_add(placed->target, vec3_div(vec3_scale(vertical(subject), rise), scale));
    placed->eye = vec3_add(placed->target, vec3_div(vec3_scale(from.away, distance), scale));
}

camera camera_place(const camera_subject *subject, const viewpoint *asked, double turn) {
    camera placed = {.eye = vec3_load(asked->eye.at),
                     .target = asked->target.given ? vec3_load(asked->target.at) : box_middle(subject->box),
                     .fov = asked->fov,
                     .is_parallel = asked->projection == PROJECTION_ORTHOGRAPHIC};
    if (!asked->eye.given)
        frame_subject(subject, asked, &placed);
    const double angle = radians(remainder(turn, 360));
    if (angle != 0) {
        const vec3 scale = subject->box->scale;
        const vec3 away = vec3_mul(vec3_sub(placed.eye, placed.target), scale);
        placed.eye = vec3_add(placed.target, vec3_div(vec3_rotate(away, vertical(subject), angle), scale));
    }
    return placed;
}

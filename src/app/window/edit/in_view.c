#include "app/window/edit/in_view.h"

#include "scene/projection.h"

static const double smallest_size = 0.15;
static const double zoomed_in_reach = 2.5;

// Rounding must not move the camera.
static const double slack = 1.01;

static double distance_of(const orbit_camera *camera) {
    return orbit_camera_depth(camera, camera->target);
}

sighting sight_box(const orbit_camera *camera, const box *box, double aspect) {
    const basis axes =
        basis_along(vec3_unit(vec3_mul(vec3_sub(camera->target, camera->eye), camera->stretch)), camera->up);
    struct box shown = {.lower = vec3_of(INFINITY, INFINITY, 0), .upper = vec3_of(-INFINITY, -INFINITY, 0)};
    unsigned behind = 0;
    for (unsigned corner = 0; corner < 8; corner++) {
        vec3 point;
        for (unsigned axis = 0; axis < 3; axis++)
            point.at[axis] = (corner >> axis & 1U ? box->upper : box->lower).at[axis];
        const vec3 offset = vec3_mul(vec3_sub(point, camera->eye), camera->stretch);
        const double depth = camera->is_parallel ? distance_of(camera) : vec3_dot(offset, axes.forward);
        const double half = depth * tan(camera->fov * M_PI / 360);
        behind += !(depth > 0);
        box_include(&shown, vec3_of(vec3_dot(offset, axes.right) / (half * aspect),
                                    vec3_dot(offset, axes.down) / half, 0));
    }
    if (behind > 0)
        return (sighting){INFINITY, INFINITY, behind == 8};
    return (sighting){.reach = fmax(vec3_largest(shown.upper), vec3_largest(vec3_scale(shown.lower, -1))),
                      .size = vec3_largest(box_size(&shown)) / 2,
                      .is_missed =
                          vec3_largest(shown.lower) > 1 || vec3_largest(vec3_scale(shown.upper, -1)) > 1};
}

static bool has_dwindled(sighting now, sighting earlier) {
    return now.size > 0 && now.size * slack < fmin(smallest_size, earlier.size);
}

bool sighting_is_poor(sighting now, sighting earlier, double limit) {
    return now.reach > limit * slack || has_dwindled(now, earlier);
}

static void scale_distance(orbit_camera *camera, double factor) {
    camera->eye = vec3_add(camera->target, vec3_scale(vec3_sub(camera->eye, camera->target), factor));
}

void keep_in_view(orbit_camera *camera, const box *old, sighting earlier, const box *fresh, double aspect) {
    const bool is_zoomed_in = earlier.reach > zoomed_in_reach;
    const double limit = is_zoomed_in ? 1 : fmax(1, earlier.reach);
    const sighting now = sight_box(camera, fresh, aspect);
    if (earlier.is_missed || (is_zoomed_in ? !now.is_missed : !sighting_is_poor(now, earlier, limit)))
        return;
    const bool centres = is_zoomed_in || has_dwindled(now, earlier);
    const vec3 shift = vec3_sub(box_middle(fresh), centres ? camera->target : box_middle(old));
    camera->eye = vec3_add(camera->eye, shift);
    camera->target = vec3_add(camera->target, shift);
    enum { MAX_STEPS = 20000 };
    for (int step = 0; step < MAX_STEPS && has_dwindled(sight_box(camera, fresh, aspect), earlier); step++)
        scale_distance(camera, 1 / slack);
    for (int step = 0; step < MAX_STEPS && sight_box(camera, fresh, aspect).reach > limit; step++)
        scale_distance(camera, slack);
}

#include "app/output/export_notes.h"

#include "app/output/export_solids.h"
#include "mesh/paint.h"

#include <float.h>

// The share of an object's size at which an error starts to show.
#define VISIBLE_ERROR 1e-3

static void note_holes(const shape *shape, uint64_t holes, const char *cause, const char *fate,
                       const wg_notes *notes) {
    const uint64_t points = (uint64_t)surface_side(&shape->surface, 0) * surface_side(&shape->surface, 1);
    char count[NUMBER_TEXT_SIZE];
    char total[NUMBER_TEXT_SIZE];
    if (holes > 0)
        note(notes, "%s of %s points %s undefined or %s: %s", count_format(holes, count),
             count_format(points, total), holes == 1 ? "is" : "are", cause, fate);
}

// True if it had something to say.
static bool note_coarse_floats(const box *box, const wg_notes *notes) {
    for (int axis = 0; axis < 3; axis++) {
        const double size = box->upper.at[axis] - box->lower.at[axis];
        const double largest = fmax(fabs(box->lower.at[axis]), fabs(box->upper.at[axis]));
        const double spacing = ldexp(FLT_EPSILON, ilogb(fmax(largest, FLT_MIN)));
        if (size > 0 && spacing > VISIBLE_ERROR * size) {
            note(notes,
                 "the file's floats cannot hold the exact shape: %c spans only %.3g near %.7g, where floats "
                 "are %.3g apart. %s",
                 "xyz"[axis], size, box_middle(box).at[axis], spacing,
                 largest < FLT_MIN ? "Scale it up in the formula."
                                   : "Move it nearer to zero in the formula.");
            return true;
        }
    }
    return false;
}

void note_points(const shape *shape, uint64_t holes, const wg_notes *notes) {
    note_holes(shape, holes, "too large for a float", "holes are written as nan", notes);
    if (!shape->kernel)
        note_coarse_floats(&shape->extent->box, notes);
}

void note_cells(const shape *shape, uint64_t count, const wg_notes *notes) {
    if (count == 0)
        note(notes, "the file has no points, since the surface passes between the corners of no cell");
    else
        note_coarse_floats(&shape->extent->box, notes);
}

static const char *explain_no_crossings(const mesh_report *report) {
    if (report->miss == MISSED_THIN_PART)
        return "the surface is thinner than a cell, and was missed. Raise --resolution, or narrow the box.";
    if (report->miss == MISSED_TOUCH)
        return "the two sides of the equation become equal, but their difference has no change of sign "
               "inside the box, which a mesh needs. For f^2 = 0, write f = 0.";
    if (report->has_leaps)
        return "the equation changes its sign only at a jump or a pole, and never holds";
    return "no surface was found in the box";
}

static const char *explain_lack(const shape *shape, const mesh_report *report) {
    switch (report->lack) {
    case LACKS_POINTS:
        if (shape->is_cut)
            return "every point is outside the box or undefined. Check --x-range, --y-range and --z-range.";
        return "every point is undefined or too large for a float. Check the formula and its ranges.";
    case LACKS_NEIGHBOURS:
        return "no three neighbouring points are defined and make a triangle. Check the formula, its ranges "
               "and --resolution.";
    case LACKS_MARKS:
        return "all of it is undefined, outside the box or of no length. Check the formula and the ranges.";
    case LACKS_WIDTH:
        if (shape->marks.kind == MARKS_NONE)
            return "its points lie along a curve, which has no area. Export them to .csv or .npy.";
        return "this is a curve, which has no area. Give it a --thickness, or export its points to .csv or "
               ".npy.";
    case LACKS_LENGTH:
        return shape->marks.kind == MARKS_NONE ? "all its points are a single point, which has no area"
                                               : "this is a single point, which has no area. Give it a "
                                                 "--thickness, or export it to .csv or .npy.";
    case LACKS_DIGITS:
        return "the file's floats cannot tell its points apart. Move it nearer to zero in the formula.";
    default:
        return explain_no_crossings(report);
    }
}

wg_status fail_empty_mesh(const shape *shape, const mesh_report *report, wg_error *error) {
    return fail_input(error, "the mesh would be empty: %s", explain_lack(shape, report));
}

static void note_omissions(const mesh_report *report, const wg_notes *notes) {
    char count[NUMBER_TEXT_SIZE];
    if (report->infinite_cells > 0)
        note(notes, "the mesh stops where the surface runs off to infinity (%s of its cells)",
             count_format(report->infinite_cells, count));
    if (report->has_rough_rim)
        note(notes, "the edge of the domain is too long to follow all the way, so part of it has teeth");
    const vec3 at = report->missed_point;
    if (report->miss == MISSED_THIN_PART)
        note(notes,
             "the mesh misses detail that is thinner than a cell, as near (%.4g, %.4g, %.4g). A higher "
             "--resolution shows more.",
             at.x, at.y, at.z);
    if (report->miss == MISSED_TOUCH)
        note(notes,
             "the mesh misses places where the equation holds with no change of sign, such as (%.4g, %.4g, "
             "%.4g)",
             at.x, at.y, at.z);
}

void note_mesh(const shape *shape, const mesh_report *report, const wg_notes *notes) {
    char count[NUMBER_TEXT_SIZE];
    if (report->lack != LACKS_NOTHING) {
        note(notes, "it is left out of the mesh: %s", explain_lack(shape, report));
        return;
    }
    note_holes(shape, report->holes, shape->is_cut ? "outside the box" : "too large for a float",
               "they are left out of the mesh", notes);
    note_omissions(report, notes);
    const box kept = shape_kept_box(shape);
    if (!note_coarse_floats(&kept, notes) && report->lost_triangles > 0)
        note(notes,
             "the file's floats cannot hold %s of the triangles, which are too small. Lower --resolution.",
             count_format(report->lost_triangles, count));
    note_solid(shape, report, notes);
}

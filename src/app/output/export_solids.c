#include "app/output/export_solids.h"

#include "core/number.h"

#include <float.h>

// Less of a sheet than this folds at a pole or along a rim, by rounding alone.
#define VISIBLE_FOLD 2e-3

#define SPIKE 3.0

// Two layers must be this many steps of a float apart.
enum { LEAST_STEPS = 16 };

wg_status check_sizing(const mesh_sizing *sizing, bool is_mesh, wg_error *error) {
    if (!is_mesh && sizing->thickness + sizing->base + sizing->scale + sizing->fit > 0)
        return fail_input(
            error, "--thickness, --base, --scale and --fit are for meshes: write .stl, .ply, .obj or .glb");
    if (sizing->scale > 0 && sizing->fit > 0)
        return fail_input(error, "--scale and --fit both set the mesh's size: give one of them");
    return WG_OK;
}

wg_status check_digits(const mesh_sizing *sizing, const mesh_report *report, wg_error *error) {
    const double largest = fmax(vec3_largest(report->upper), vec3_largest(vec3_scale(report->lower, -1)));
    if ((sizing->scale > 0 || sizing->fit > 0) && !(largest <= FLT_MAX && largest > FLT_MIN / FLT_EPSILON))
        return fail_input(error, "at this --%s the mesh is too %s for the file's floats",
                          sizing->fit > 0 ? "fit" : "scale", largest < 1 ? "small" : "large");
    const double gap = report->form == FORM_BASED ? sizing->base : sizing->thickness;
    if (report->form != FORM_OWN && gap < LEAST_STEPS * FLT_EPSILON * largest)
        return fail_input(
            error,
            "--%s %g is too thin for the file's floats, since the mesh reaches as far as %.4g. Make it "
            "thicker, or cut the mesh with --x-range, --y-range or --z-range.",
            report->form == FORM_BASED ? "base" : "thickness", gap, largest);
    return WG_OK;
}

// ---- A surface that is covered more than once ----

// A multiple of pi/4 is written as one, since a range must be exact for its seam to close.
static void add_range_end(text *out, double value) {
    const double quarters = round(4 * value / M_PI);
    if (quarters == 0 || fabs(4 * value / M_PI - quarters) > 1e-9)
        text_printf(out, "%.9g", value);
    else if (fabs(quarters) == 4)
        text_add(out, quarters < 0 ? "-pi" : "pi");
    else
        text_printf(out, "%gpi", quarters / 4);
}

static bool has_negative_radius(formula_kind kind, const mesh_overlap *overlap) {
    bool is_negative = false;
    for (int k = 0; k < 2 && (kind == FORMULA_SPHERICAL || kind == FORMULA_CYLINDRICAL); k++) {
        const double *place = overlap->places[k];
        const double outward = overlap->point.x * cos(place[0]) + overlap->point.y * sin(place[0]);
        is_negative |= outward * (kind == FORMULA_SPHERICAL ? sin(place[1]) : 1) < 0;
    }
    return is_negative;
}

static const char *name_variables(formula_kind kind) {
    switch (kind) {
    case FORMULA_POLAR:
        return "(r, θ)";
    case FORMULA_CYLINDRICAL:
        return "(θ, z)";
    case FORMULA_SPHERICAL:
        return "(θ, φ)";
    default:
        return "(u, v)";
    }
}

static void note_overlap(const shape *shape, const mesh_overlap *overlap, const wg_notes *notes) {
    const formula_kind kind = surface_kind(&shape->surface);
    text out = {0};
    text_printf(&out, "the ranges cover %s ", overlap->is_whole ? "the surface" : "part of the surface");
    if (overlap->layers == 2)
        text_add(&out, "twice");
    else
        text_printf(&out, "%u times or more", overlap->layers);
    text_printf(&out, ": %s = (%.4g, %.4g) and (%.4g, %.4g) are the same point", name_variables(kind),
                overlap->places[0][0], overlap->places[0][1], overlap->places[1][0], overlap->places[1][1]);
    if (has_negative_radius(kind, overlap))
        text_add(&out, ", because a negative radius lands on the opposite side");
    text_add(&out, ". The mesh has layers that coincide, so it has no true volume. ");
    if (overlap->has_range) {
        text_printf(&out, "--%c-range ", "uv"[overlap->variable]);
        add_range_end(&out, overlap->range[0]);
        text_add(&out, ":");
        add_range_end(&out, overlap->range[1]);
        text_add(&out, " covers it once.");
    } else {
        text_add(&out, "Narrow --u-range or --v-range.");
    }
    note(notes, "%s", text_string(&out));
    text_free(&out);
}

// ---- Size and volume ----

static void add_size(text *out, vec3 lower, vec3 upper) {
    const vec3 size = vec3_sub(upper, lower);
    text_printf(out, "size %.6g x %.6g x %.6g", size.x, size.y, size.z);
}

// A picture leaves out the far part of a pole, so the user may not know of what takes up the size.
static void note_spike(const shape *shape, const mesh_report *report, const wg_notes *notes) {
    const double framed = vec3_largest(box_size(&shape->extent->box)) * report->scale;
    const vec3 size = vec3_sub(report->upper, report->lower);
    for (int axis = 0; axis < 3 && report->scale != 1 && !shape->is_cut && shape->marks.kind == MARKS_NONE;
         axis++)
        if (framed > 0 && size.at[axis] > SPIKE * framed &&
            (surface_may_have(&shape->surface) & FORMULA_POLE))
            note(notes,
                 "along %c the mesh is %.3g times as long as what a picture frames; --%c-range cuts it short",
                 "xyz"[axis], size.at[axis] / framed, "xyz"[axis]);
}

void note_solid(const shape *shape, const mesh_report *report, const wg_notes *notes) {
    if (report->overlap.layers > 0)
        note_overlap(shape, &report->overlap, notes);
    note_spike(shape, report, notes);
    if (report->folded_share > VISIBLE_FOLD)
        note(notes,
             "%.3g%% of the %s bends more tightly than half the thickness, so the solid folds through "
             "itself there and its volume is not exact",
             100 * report->folded_share, shape->marks.kind == MARKS_NONE ? "surface" : "curve");
    char count[NUMBER_TEXT_SIZE];
    text out = {0};
    if (report->open_edges == 0)
        text_add(&out, "the mesh is closed: ");
    else
        text_printf(&out, "the mesh has %s open edges: ", count_format(report->open_edges, count));
    add_size(&out, report->lower, report->upper);
    if (report->open_edges == 0 && report->is_one_sided)
        text_add(&out, ". It is one-sided, so it has no inside until --thickness gives it one.");
    else if (report->open_edges == 0 && report->overlap.layers == 0)
        text_printf(&out, ", volume %.6g", report->volume);
    note(notes, "%s", text_string(&out));
    text_free(&out);
}

void note_mesh_file(const mesh_export *job, const mesh_report *reports, const wg_notes *notes) {
    size_t count = 0;
    size_t forms[FORM_COUNT] = {0};
    bool is_open = false;
    box all = {0};
    for (const mesh_report *report = reports; report < reports + job->model->count; report++) {
        if (report->lack != LACKS_NOTHING)
            continue;
        all = count++ == 0 ? box_of_point(report->lower) : all;
        box_include(&all, report->lower);
        box_include(&all, report->upper);
        forms[report->form]++;
        is_open |= report->open_edges > 0;
    }
    text size = {0};
    add_size(&size, all.lower, all.upper);
    if (count > 1)
        note(notes, "the %zu objects together have the %s", count, text_string(&size));
    text_free(&size);
    if (job->sizing.base > 0 && forms[FORM_BASED] == 0)
        note(notes, "--base is ignored: no object is a height field");
    if (job->sizing.thickness > 0 && forms[FORM_THICK] == 0)
        note(notes, "--thickness is ignored: %s",
             forms[FORM_BASED] > 0 ? "a height field takes --base in its place"
                                   : "a solid has its own thickness");
    if (is_open && (job->format == MESH_STL || job->sizing.base > 0))
        note(notes,
             "an open mesh cannot be printed. --thickness T makes any surface a solid, and --base T fills a "
             "height field down to a floor; --scale or --fit sets the size.");
}

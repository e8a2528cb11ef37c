#include "scene/implicit/notes.h"

#include "scene/implicit/locate.h"
#include "scene/implicit/roots.h"

// A box of each of these sizes is searched in turn, as multiples of the surface's own.
static const double widenings[] = {4, 64, 4096, 0x1p20, 0x1p36, 0x1p60};

static sighting locate_outside(const implicit *implicit) {
    const vec3 middle = box_middle(&implicit->box);
    const double size = fmax(vec3_largest(box_size(&implicit->box)), vec3_length(middle)) / 2;
    // From far enough away, stairs look like a slope.
    const bool needs_crossing = !implicit->is_solid && formula_may_have(implicit->formula) & FORMULA_JUMP;
    sighting seen = {.presence = PRESENCE_NONE};
    for (size_t k = 0; k < COUNT_OF(widenings) && seen.presence < PRESENCE_THREADS; k++) {
        const vec3 reach = vec3_scale(vec3_of(size, size, size), widenings[k]);
        const box wider = box_around(middle, reach);
        seen = implicit_locate(implicit, &wider);
        if (needs_crossing && !seen.is_crossing)
            seen.presence = MIN(seen.presence, PRESENCE_UNKNOWN);
    }
    return seen;
}

static void describe_box(const box *box, text *out) {
    for (size_t axis = 0; axis < 3; axis++)
        text_printf(out, "%s%c in %.7g:%.7g", axis ? ", " : "", "xyz"[axis], box -> lower.at[axis],
                    box->upper.at[axis]);
}

// What is far smaller than the box is shown as 0.
static void describe_point(const implicit *implicit, vec3 point, text *out) {
    const double least = 1e-5 * vec3_largest(box_size(&implicit->box));
    for (size_t axis = 0; axis < 3; axis++)
        text_printf(out, "%s%.4g", axis ? ", " : "(", fabs(point.at[axis]) < least ? 0 : point.at[axis]);
    text_add(out, ")");
}

static void explain_absence(const implicit *implicit, presence inside, text *out) {
    const char *what = implicit->is_solid ? "solid" : "surface";
    const sighting outside = locate_outside(implicit);
    if (outside.presence >= PRESENCE_THREADS && !box_holds(&implicit->box, outside.point)) {
        text_printf(out, "the %s %s the box, which has ", what,
                    inside == PRESENCE_NONE ? "misses" : "seems to miss");
        describe_box(&implicit->box, out);
        text_add(out, ". It passes through ");
        describe_point(implicit, outside.point, out);
        text_add(out, ", so give ranges that reach there");
    } else if (inside == PRESENCE_BREAKS) {
        text_add(out,
                 "nothing is drawn: the equation's sides pass each other only at a jump or a pole, and are "
                 "nowhere seen to be equal");
    } else if (inside == PRESENCE_NONE) {
        text_printf(out, "nothing is drawn: no point satisfies the %s, in the box or %sfar around it",
                    implicit->is_solid ? "inequality" : "equation",
                    outside.presence == PRESENCE_NONE ? "" : "that could be found ");
    } else {
        text_printf(out, "no point of the %s could be found, so the picture may be empty. The box has ",
                    what);
        describe_box(&implicit->box, out);
    }
}

static void explain_weakness(const implicit *implicit, const sighting *seen, bool needs_cells, text *out) {
    vec3 place;
    if (seen->presence == PRESENCE_THREADS) {
        text_add(out, "the solutions that were found, such as ");
        describe_point(implicit, seen->point, out);
        text_add(out, ", are lone points or curves, which have no area to show, or are too small to tell "
                      "from those. Give them some thickness, as "
                      "'x^2 + y^2 + z^2 = 0.01' does for 'x^2 + y^2 + z^2 = 0'");
    } else if (needs_cells && !implicit_has_cells_near(implicit, seen->point)) {
        text_add(out, "there are no cubes near ");
        describe_point(implicit, seen->point, out);
        text_add(out,
                 ", since the lattice's corners there are all on one side. A higher resolution finds parts "
                 "thinner than a cell, and the style 'surface' shows every part");
    } else if (implicit_leaves_floats(implicit, &place)) {
        text_add(out, "near ");
        describe_point(implicit, place, out);
        text_add(
            out,
            " the difference of the two sides leaves the range of the GPU's floats, 1.2e-38 to 3.4e38, so "
            "a picture may gain or lose surface there. Divide out the factor that does this, or take "
            "logarithms");
    } else if (formula_has_huge_number(implicit->evaluator)) {
        text_add(out,
                 "a number in the formula, or its reciprocal, leaves the range of the GPU's floats, 1.2e-38 "
                 "to 3.4e38, so a picture may gain or lose surface. Scale the variables, or take logarithms");
    } else if (seen->is_crossing && implicit_is_blurred(implicit, seen->point)) {
        text_add(out, "rounding to the GPU's floats can move this surface by over a thousandth of the box, "
                      "so its picture "
                      "may be rough. A box about the origin, and terms that do not cancel, help");
    }
}

bool implicit_advise(const implicit *implicit, double time, bool needs_cells, const wg_notes *notes) {
    implicit_set_time(implicit, time);
    const sighting seen = implicit_locate(implicit, &implicit->box);
    text message = {0};
    if (seen.presence < PRESENCE_THREADS)
        explain_absence(implicit, seen.presence, &message);
    else
        explain_weakness(implicit, &seen, needs_cells, &message);
    if (message.length > 0 && formula_uses_time(implicit->formula))
        note(notes, "at time %g, %s", time, text_string(&message));
    else if (message.length > 0)
        note(notes, "%s", text_string(&message));
    text_free(&message);
    return seen.presence < PRESENCE_SURFACE ||
           (needs_cells && !implicit_has_cells_near(implicit, seen.point));
}

#include "sim/health.h"

#include "core/scalar.h"
#include "sim/measure.h"
#include "sim/transfer.h"

// On average, watching may download this much for each step.
enum { WATCHED_BYTES_A_STEP = 4096 };

typedef struct census {
    size_t count, lost, outside; // elements; a lost one has a NaN or an infinity
    double largest;              // of the finite numbers, without its sign
} census;

// ---- Whole elements ----

static size_t count_lost(const sim_resource *resource, const uint8_t *packed) {
    size_t lost = 0;
    for (size_t n = 0; packed && n < resource->count; n++) {
        bool is_lost = false;
        for (size_t k = 0; k < resource->component_count; packed += scalar_size(resource->scalars[k++]))
            is_lost |= !isfinite(scalar_load(resource->scalars[k], packed));
        lost += is_lost;
    }
    return lost;
}

// Start values may have gaps on purpose, and a swap or a copy hands those on.
static bool is_fault_of_steps(const sim_state *state, size_t lost) {
    if (state->steps == 0 || lost == 0)
        return false;
    FOR_EACH_IN (sim_resource, each, state->program->resources)
        if (count_lost(each, each->start) >= lost)
            return false;
    return true;
}

static void add_heading(const sim_state *state, size_t resource, text *out) {
    char steps[NUMBER_TEXT_SIZE];
    text_printf(out, "after %s step%s, '%s' ", count_format(state->steps, steps),
                state->steps == 1 ? "" : "s", state->program->resources.items[resource].name);
}

static void add_loss(const sim_state *state, size_t resource, const census *found, text *out) {
    char lost[NUMBER_TEXT_SIZE], count[NUMBER_TEXT_SIZE];
    const bool has_blown_up = is_fault_of_steps(state, found->lost);
    add_heading(state, resource, out);
    text_printf(out, "has values that are %s numbers: NaN or infinity in %s of %s elements",
                has_blown_up ? "no longer" : "not", count_format(found->lost, lost),
                count_format(found->count, count));
    if (has_blown_up)
        text_add(out, ". A smaller step (dt) often helps; otherwise look for a division by zero");
}

static bool note_loss(const sim_state *state, size_t resource, const census *found, const wg_notes *notes) {
    if (!is_fault_of_steps(state, found->lost))
        return false;
    text message = {0};
    add_loss(state, resource, found, &message);
    note(notes, "%s", text_string(&message));
    text_free(&message);
    return true;
}

void sim_note_lost(const sim_state *state, size_t resource, const uint8_t *packed, const wg_notes *notes) {
    const sim_resource *read = &state->program->resources.items[resource];
    (void)note_loss(state, resource, &(census){.count = read->count, .lost = count_lost(read, packed)},
                    notes);
}

// ---- What is shown ----

// An image's numbers are no places, so it never leaves its frame.
static bool is_outside(const shown_state *shown, const box *frame, size_t component, double value) {
    if (!frame || shown->kind == FORMULA_AS_IMAGE)
        return false;
    const size_t axis = shown->kind == FORMULA_AS_POINTS ? component : shown->up_axis == 1 ? 1 : 2;
    return value < frame->lower.at[axis] || value > frame->upper.at[axis];
}

static void count_shown(const sim_view *view, const box *frame, const uint8_t *packed, census *found) {
    const sim_field *field = &view->field;
    const sim_resource *resource = &view->program->resources.items[field->resource];
    for (size_t n = 0; n < found->count; n++) {
        const uint8_t *element = packed + (view->first + n) * resource->element_size;
        bool is_lost = false, has_left = false;
        for (size_t k = 0; k < field->count; k++) {
            const double value =
                scalar_load(resource->scalars[field->components[k]],
                            element + resource_packed_offset(resource, field->components[k]));
            is_lost |= !isfinite(value);
            has_left |= is_outside(&view->shown, frame, k, value);
            found->largest = isfinite(value) ? fmax(found->largest, fabs(value)) : found->largest;
        }
        found->lost += is_lost;
        found->outside += has_left && !is_lost;
    }
}

static wg_status take_census(sim_state *state, const sim_view *view, const box *frame, census *found,
                             wg_error *error) {
    const sim_resource *resource = &view->program->resources.items[view->field.resource];
    *found = (census){0};
    TRY(view_count_elements(state, view, &found->count, error));
    uint8_t *packed = malloc(resource->count * resource->element_size);
    if (!packed)
        return fail_memory(error);
    const wg_status status = sim_download(state, view->field.resource, packed, error);
    if (status == WG_OK)
        count_shown(view, frame, packed, found);
    free(packed);
    return status;
}

wg_status sim_watch(sim_state *state, const sim_view *view, const wg_notes *notes, wg_error *error) {
    if (!notes || !state->is_started || state->has_noted_loss || state->steps <= state->unwatched_until)
        return WG_OK;
    const sim_resource *resource = &view->program->resources.items[view->field.resource];
    state->unwatched_until = state->steps + resource->count * resource->element_size / WATCHED_BYTES_A_STEP;
    census found;
    TRY(take_census(state, view, NULL, &found, error));
    state->has_noted_loss = note_loss(state, view->field.resource, &found, notes);
    return WG_OK;
}

wg_status sim_explain_blank(sim_state *state, const sim_view *view, const box *frame, text *reason,
                            wg_error *error) {
    const size_t resource = view->field.resource;
    census found;
    TRY(take_census(state, view, frame, &found, error));
    if (found.count == 0) {
        add_heading(state, resource, reason);
        text_add(reason, "holds no elements");
    } else if (2 * (found.lost + found.outside) <= found.count) {
        return WG_OK;
    } else if (found.lost > 0) {
        add_loss(state, resource, &found, reason);
        state->has_noted_loss = true;
    } else {
        add_heading(state, resource, reason);
        text_printf(reason,
                    "has left the frame, with values as large as %.3g. If it has blown up, a smaller step "
                    "(dt) often helps; otherwise give the camera or the ranges",
                    found.largest);
    }
    return WG_OK;
}

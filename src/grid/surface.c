// Making a surface from its description.
#include "grid/surface.h"

#include "core/number.h"
#include "core/strings.h"
#include "grid/functions.h"
#include "shaders/shared.h"

#include <stdlib.h>
#include <string.h>

wg_status surface_check_resolution(uint32_t resolution, wg_error *error) {
    if (resolution >= 1 && resolution <= WG_MAX_RESOLUTION)
        return WG_OK;
    return fail_input(error, "resolution %u is outside the limits of 1 to 1,048,576", resolution);
}

static wg_status check_desc(const wg_surface_desc *desc, wg_error *error) {
    if ((desc->function != NULL) + (desc->formula != NULL) + (desc->kernel != NULL) > 1)
        return fail_input(error, "give only one of a function, a formula and a kernel");
    if ((unsigned)desc->sampling > WG_SAMPLING_ENDS || (unsigned)desc->morph > WG_MORPH_RANDOM ||
        (unsigned)desc->up > WG_UP_Z || (unsigned)desc->aspect > WG_ASPECT_FIT)
        return fail_input(error, "the sampling, morph, up axis or aspect is not one that exists");
    if (!isfinite(desc->hold) || !isfinite(desc->transition) || !isfinite(desc->start_time))
        return fail_input(error, "times must be finite");
    for (size_t k = 0; k < desc->param_count; k++)
        if (!desc->params || !desc->params[k].name || !isfinite(desc->params[k].value))
            return fail_input(error, "every parameter needs a name and a finite value");
    return WG_OK;
}

static wg_status choose_range(const double given[2], const double built_in[2], char name, double range[2],
                              wg_error *error) {
    const double *chosen = given[0] != 0 || given[1] != 0 ? given : built_in;
    const bool is_set = chosen[0] != 0 || chosen[1] != 0;
    range[0] = is_set ? chosen[0] : -1;
    range[1] = is_set ? chosen[1] : 1;
    if (!(fabs(range[0]) <= 1e30 && fabs(range[1]) <= 1e30))
        return fail_input(error, "the %c range must lie within -1e30 to 1e30, to fit the GPU's floats", name);
    if (!(fabs(range[1] - range[0]) >= 1e-30))
        return fail_input(error, "the %c range is empty: its two ends must differ", name);
    return WG_OK;
}

static wg_status put_param(surface *surface, const char *name, double value, wg_error *error) {
    size_t k = 0;
    while (surface->param_names[k] && strcmp(surface->param_names[k], name) != 0)
        k++;
    if (!surface->param_names[k]) {
        surface->param_names[k] = string_copy(name);
        if (!surface->param_names[k])
            return fail_memory(error);
        surface->param_count++;
    }
    surface->param_values[k] = value;
    return WG_OK;
}

static wg_status gather_params(surface *surface, const wg_surface_desc *desc, const function *built_in,
                               wg_error *error) {
    surface->param_names = calloc(desc->param_count + FUNCTION_MAX_PARAMS, sizeof *surface->param_names);
    surface->param_values = calloc(desc->param_count + FUNCTION_MAX_PARAMS, sizeof *surface->param_values);
    if (!surface->param_names || !surface->param_values)
        return fail_memory(error);
    for (size_t k = 0; k < built_in->param_count; k++)
        TRY(put_param(surface, built_in->param_names[k], built_in->param_values[k], error));
    for (size_t k = 0; k < desc->param_count; k++)
        TRY(put_param(surface, desc->params[k].name, desc->params[k].value, error));
    return WG_OK;
}

// A basic function takes no parameters, so the user's cannot clash with the names of its helpers.
static wg_status add_part(surface *surface, const char *source, bool takes_params, const wg_notes *notes,
                          wg_error *error) {
    const formula_desc desc = {.text = source,
                               .param_names = (const char *const *)surface->param_names,
                               .param_count = takes_params ? surface->param_count : 0,
                               .notes = notes};
    surface_part *part = &surface->parts[surface->part_count++];
    TRY(formula_parse(&desc, &part->formula, error));
    if (formula_is_implicit(part->formula))
        return fail_input(
            error,
            "implicit equations and solids cannot be drawn yet: solve for z, as in z = sqrt(1 - x^2 - y^2)");
    if (formula_cost(part->formula) > LONG_FORMULA_COST)
        note(notes, "this formula is long, so the driver may take a while to compile it");
    part->first_uniform = surface->uniform_count;
    surface->uniform_count += formula_uniform_count(part->formula);
    surface->code_id = hash_string(surface->code_id, source);
    for (size_t k = 0; k < desc.param_count; k++)
        surface->code_id = hash_string(surface->code_id, desc.param_names[k]);
    return formula_evaluator_create(part->formula, &part->evaluator, error);
}

static double seconds_or_default(double seconds) {
    return seconds == 0 ? 1 : fmax(seconds, 0);
}

static wg_status add_morph(surface *surface, const wg_surface_desc *desc, size_t first, wg_error *error) {
    if (first >= MORPH_FUNCTIONS)
        return fail_input(error,
                          "a morph goes through wave, multi-wave, ripple, sphere and torus: start it at "
                          "one of those, or turn it off");
    surface->morph = (morph){desc->morph, first, seconds_or_default(desc->hold),
                             seconds_or_default(desc->transition), desc->seed};
    if (surface->morph.hold + surface->morph.transition == 0)
        return fail_input(error, "a morph needs a hold or a transition longer than 0 seconds");
    wg_status status = WG_OK;
    for (size_t k = 0; k < MORPH_FUNCTIONS && status == WG_OK; k++) {
        function basic;
        status = function_load(k, &basic, error);
        if (status == WG_OK)
            status = add_part(surface, text_string(&basic.formula), false, NULL, error);
        text_free(&basic.formula);
    }
    return status;
}

static wg_up natural_up(const surface *surface) {
    const bool is_z_up =
        surface->part_count == 1 && formula_get_kind(surface->parts[0].formula) != FORMULA_HEIGHT_Y;
    return is_z_up ? WG_UP_Z : WG_UP_Y;
}

static wg_status build(surface *surface, const wg_surface_desc *desc, function *built_in, wg_error *error) {
    TRY(check_desc(desc, error));
    surface->resolution = desc->resolution ? desc->resolution : 200;
    TRY(surface_check_resolution(surface->resolution, error));
    size_t index = SIZE_MAX;
    if (!desc->formula && !desc->kernel) {
        TRY(function_find(desc->function ? desc->function : "wave", &index, error));
        TRY(function_load(index, built_in, error));
    }
    TRY(choose_range(desc->u_range, built_in->range[0], 'u', surface->range[0], error));
    TRY(choose_range(desc->v_range, built_in->range[1], 'v', surface->range[1], error));
    TRY(gather_params(surface, desc, built_in, error));

    surface->uniform_count = UNIFORM_FIRST_FREE;
    if (desc->morph != WG_MORPH_OFF)
        TRY(add_morph(surface, desc, index, error));
    else if (desc->formula)
        TRY(add_part(surface, desc->formula, true, &desc->notes, error));
    else if (!desc->kernel)
        TRY(add_part(surface, text_string(&built_in->formula), index >= MORPH_FUNCTIONS, NULL, error));

    surface->sampling = desc->sampling ? desc->sampling : built_in->sampling;
    surface->aspect = desc->aspect ? desc->aspect : built_in->aspect;
    surface->up = desc->up ? desc->up : built_in->up ? built_in->up : natural_up(surface);
    surface->is_basic = index < MORPH_FUNCTIONS && surface_has_default_ranges(surface);
    surface->is_wave = surface->is_basic && index == 0 && surface->part_count == 1;
    return WG_OK;
}

wg_status surface_init(surface *surface, const wg_surface_desc *desc, wg_error *error) {
    *surface = (struct surface){0};
    function built_in = {0};
    const wg_status status = build(surface, desc, &built_in, error);
    text_free(&built_in.formula);
    if (status != WG_OK)
        surface_release(surface);
    return status;
}

void surface_release(surface *surface) {
    for (size_t k = 0; k < surface->part_count; k++) {
        formula_evaluator_destroy(surface->parts[k].evaluator);
        formula_destroy(surface->parts[k].formula);
    }
    for (size_t k = 0; k < surface->param_count; k++)
        free(surface->param_names[k]);
    free(surface->param_names);
    free(surface->param_values);
    *surface = (struct surface){0};
}

bool surface_uses_time(const surface *surface) {
    return surface->part_count > 1 ||
           (surface->part_count == 1 && formula_uses_time(surface->parts[0].formula));
}

bool surface_is_height_field(const surface *surface) {
    return surface->part_count == 1 && formula_get_kind(surface->parts[0].formula) != FORMULA_PARAMETRIC;
}

bool surface_has_default_ranges(const surface *surface) {
    return surface->range[0][0] == -1 && surface->range[0][1] == 1 && surface->range[1][0] == -1 &&
           surface->range[1][1] == 1;
}

size_t surface_cost(const surface *surface) {
    size_t cost = 0;
    for (size_t k = 0; k < surface->part_count; k++)
        cost = MAX(cost, formula_cost(surface->parts[k].formula));
    return surface->part_count > 1 ? 2 * cost : cost;
}

// Making a surface from an object's options.
// Making a surface from an object.
#include "scene/surface/surface.h"

#include "formula/tape/tape.h"
#include "scene/edit.h"
#include "scene/preset.h"

#include <stdlib.h>

wg_status surface_check_resolution(uint32_t resolution, wg_error *error) {
    if (resolution >= 1 && resolution <= WG_MAX_RESOLUTION)
        return WG_OK;
    return fail_input(error, "resolution %u is outside the limits of 1 to 1,048,576", resolution);
}

// ---- The formulas ----

static void destroy_parts(void *value) {
    surface *parsed = value;
    for (size_t k = 0; k < parsed->part_count; k++) {
        formula_evaluator_destroy(parsed->parts[k].evaluator);
        formula_destroy(parsed->parts[k].formula);
    }
    free(parsed);
}

static wg_status add_part(surface *parsed, const formula_desc *desc, wg_error *error) {
    surface_part *part = &parsed->parts[parsed->part_count++];
    TRY(formula_parse(desc, &part->formula, error));
    if (formula_cost(part->formula) > LONG_FORMULA_COST && !formula_suits_tape(part->formula))
        note(desc->notes, "this formula is long, so the driver may take a while to compile it");
    part->first_uniform = parsed->uniform_count;
    parsed->uniform_count += formula_uniform_count(part->formula);
    return formula_evaluator_create(part->formula, &part->evaluator, error);
}

static wg_status add_basic_functions(surface *parsed, wg_error *error) {
    pool sources = {0};
    wg_status status = WG_OK;
    for (size_t k = 0; k < BASIC_FUNCTIONS && status == WG_OK; k++) {
        formula_desc desc = {0};
        status = function_formula(k, &sources, &desc.text, error);
        if (status == WG_OK)
            status = add_part(parsed, &desc, error);
    }
    pool_free(&sources);
    return status;
}

// A NULL description stands for all the functions of a morph.
static wg_status find_parts(surface *found, const formula_desc *desc, cache *cache, wg_error *error) {
    const uint64_t code_id = desc ? formula_desc_id(desc) : hash_string(0, "morph");
    surface *parsed = cache_find(cache, code_id);
    if (!parsed) {
        parsed = calloc(1, sizeof *parsed);
        if (!parsed)
            return fail_memory(error);
        *parsed = (surface){.uniform_count = UNIFORM_FIRST_FREE, .code_id = code_id};
        const wg_status status = desc ? add_part(parsed, desc, error) : add_basic_functions(parsed, error);
        if (status != WG_OK) {
            destroy_parts(parsed);
            return status;
        }
        TRY(cache_add(cache, code_id, parsed, destroy_parts, error));
    }
    *found = *parsed;
    return WG_OK;
}

static bool has_name(const pair_list *list, const char *name) {
    for (size_t k = 0; k < list->count; k++)
        if (strcmp(list->items[k].name, name) == 0)
            return true;
    return false;
}

// A built-in function sees only its own parameters, so that no name in the rest of the scene can clash with
// its helpers. The others keep their places under names that it does not use.
static wg_status find_function_parts(surface *found, const object *object, const scope *scope, cache *cache,
                                     wg_error *error) {
    formula_desc desc = {.text = object->function_formula};
    if (object->function_params.count == 0)
        return find_parts(found, &desc, cache, error);
    const char **names = calloc(scope->param_count, sizeof *names + NUMBER_TEXT_SIZE);
    if (!names)
        return fail_memory(error);
    char *spare = (char *)(names + scope->param_count);
    for (size_t k = 0; k < scope->param_count; k++, spare += NUMBER_TEXT_SIZE) {
        c_snprintf(spare, NUMBER_TEXT_SIZE, "unseen_%zu", k);
        names[k] = has_name(&object->function_params, scope->param_names[k]) ? scope->param_names[k] : spare;
    }
    desc.param_names = names;
    desc.param_count = scope->param_count;
    const wg_status status = find_parts(found, &desc, cache, error);
    free(names);
    return status;
}

static wg_status check_morph(const object *object, size_t function, wg_error *error) {
    if (function >= BASIC_FUNCTIONS)
        return fail_input(error,
                          "a morph goes through wave, multi-wave, ripple, sphere and torus: start it at "
                          "one of those, or turn it off");
    if (object->hold + object->transition == 0)
        return fail_input(error, "a morph needs a hold or a transition longer than 0 seconds");
    return WG_OK;
}

// ---- The numbers ----

// An angle goes all the way round, or from pole to pole.
static const double *default_range(formula_kind kind, size_t axis) {
    static const double usual[] = {-1, 1};
    static const double radius[] = {0, 1};
    static const double turn[] = {0, 2 * M_PI};
    static const double half_turn[] = {0, M_PI};
    if (kind == FORMULA_POLAR)
        return axis == 0 ? radius : turn;
    if (axis == 0 && (kind == FORMULA_CYLINDRICAL || kind == FORMULA_SPHERICAL))
        return turn;
    return kind == FORMULA_SPHERICAL ? half_turn : usual;
}

static wg_status set_range(surface *surface, size_t axis, const optional_range *given, wg_error *error) {
    const char name = axis == 0 ? 'u' : 'v';
    double *range = surface->range[axis];
    memcpy(range, given->given ? given->ends : default_range(surface_kind(surface), axis), 2 * sizeof *range);
    if (!(fabs(range[0]) <= 1e30 && fabs(range[1]) <= 1e30))
        return fail_input(error, "the %c range must lie within -1e30 to 1e30, to fit the GPU's floats", name);
    if (range[0] == range[1] && surface_uses_input(surface, axis))
        return fail_input(error, "the formula varies along the %c range, so its two ends must differ", name);
    if (range[0] != range[1] && fabs(range[1] - range[0]) < 1e-30)
        return fail_input(
            error, "the %c range is narrower than 1e-30, the least that the GPU's floats can divide", name);
    return WG_OK;
}

// A disc reaches the farthest wall of a box around its centre, and the farthest corner of any other.
static double disc_radius(const optional_range walls[2]) {
    double reach[2] = {0};
    bool holds_centre = true;
    for (size_t k = 0; k < 2; k++) {
        reach[k] = walls[k].given ? fmax(fabs(walls[k].ends[0]), fabs(walls[k].ends[1])) : 0;
        holds_centre &= !walls[k].given || walls[k].ends[0] * walls[k].ends[1] <= 0;
    }
    return holds_centre ? fmax(reach[0], reach[1]) : hypot(reach[0], reach[1]);
}

// A variable that runs along an axis goes from wall to wall.
static optional_range range_of_walls(const surface *surface, const optional_range walls[3], size_t variable) {
    if (surface_is_height_field(surface))
        return walls[surface_variable_axis(surface, variable)];
    if (surface_kind(surface) == FORMULA_CYLINDRICAL && variable == 1)
        return walls[2];
    const double radius = surface_kind(surface) == FORMULA_POLAR && variable == 0 ? disc_radius(walls) : 0;
    return (optional_range){radius > 0, {0, radius}};
}

// A plot's lengths reach further than the usual ranges, and its u and v are angles.
static optional_range range_in_plot(const surface *surface, size_t variable) {
    const formula_kind kind = surface_kind(surface);
    if (surface_is_height_field(surface) || kind == FORMULA_FIELD || kind == FORMULA_SPACE_ARROW ||
        (kind == FORMULA_CYLINDRICAL && variable == 1))
        return (optional_range){true, {-PLOT_REACH, PLOT_REACH}};
    if (kind == FORMULA_POLAR && variable == 0)
        return (optional_range){true, {0, PLOT_REACH}};
    return (optional_range){kind == FORMULA_PARAMETRIC || kind == FORMULA_ARROW, {0, 2 * M_PI}};
}

static uint64_t shape_id(const surface *surface, const scope *scope) {
    const morph *morph = &surface->morph;
    const double timing[] = {morph->order, (double)morph->first, morph->hold, morph->transition};
    uint64_t id = hash_bytes(surface->code_id ^ morph->seed, surface->range, sizeof surface->range);
    id = hash_bytes(id, timing, sizeof timing);
    for (size_t k = 0; k < scope->param_count; k++)
        if (surface_uses_param(surface, k))
            id = hash_bytes(id, &scope->param_values[k], sizeof(double));
    return id;
}

wg_status surface_build(surface *surface, const object *object, const scope *scope, const scene *scene,
                        cache *cache, const wg_notes *notes, wg_error *error) {
    size_t function = SIZE_MAX;
    if (object->function)
        TRY(function_find(object->function, &function, error));
    *surface = (struct surface){.uniform_count = UNIFORM_FIRST_FREE};
    if (object->morph != WG_MORPH_OFF) {
        TRY(check_morph(object, function, error));
        TRY(find_parts(surface, NULL, cache, error));
        surface->morph = (morph){object->morph, function, object->hold, object->transition, scene->seed};
    } else if (object->function) {
        TRY(find_function_parts(surface, object, scope, cache, error));
    } else if (object->formula) {
        formula_desc desc = scope_describe(scope, object->formula, notes);
        desc.read_as = object->kind;
        TRY(find_parts(surface, &desc, cache, error));
    }
    for (size_t variable = 0; variable < 2; variable++) {
        const optional_range *own = &object->ranges[variable];
        optional_range range = own->given ? *own : range_of_walls(surface, scene->walls, variable);
        if (!range.given && object->formula && scene_is_plot(scene))
            range = range_in_plot(surface, variable);
        TRY(set_range(surface, variable, &range, error));
    }
    surface->param_values = scope->param_values;
    surface->resolution = object->resolution;
    surface->sampling = object->sampling;
    surface->is_basic = function < BASIC_FUNCTIONS && surface_has_default_ranges(surface);
    surface->is_wave = surface->is_basic && function == 0 && surface->part_count == 1;
    surface->shape_id = shape_id(surface, scope);
    for (size_t k = 0; k < scope->param_count; k++)
        surface->uses_params |= surface_uses_param(surface, k);
    return WG_OK;
}

void surface_move_range(surface *surface, size_t variable, const double ends[2]) {
    if (surface->range[variable][0] == ends[0] && surface->range[variable][1] == ends[1])
        return;
    memcpy(surface->range[variable], ends, sizeof surface->range[variable]);
    surface->shape_id = hash_bytes(surface->shape_id, surface->range, sizeof surface->range);
}

#include "sim/fill.h"

#include "core/scalar.h"
#include "formula/formula.h"
#include "sim/names.h"
#include "sim/sizes.h"
#include "sim/threads.h"

enum { PLACE_INPUTS = 4, RANDOM_INPUTS = 4, INPUTS = PLACE_INPUTS + RANDOM_INPUTS, BATCH = 256 };

static const char *const input_names[PLACE_INPUTS] = {"n", "x", "y", "z"};

typedef struct fill {
    sim_resource *resource;
    sim_field field;
    uint32_t grid[3];
    uint64_t seed;
    formula *formula;
    size_t outputs; // one for each component, or one for them all
} fill;

static wg_status parse_with(fill *job, const char *source, size_t outputs, const wg_notes *notes,
                            wg_error *error) {
    const formula_signature signature = {input_names, INPUTS, outputs, RANDOM_INPUTS,
                                         "A fill can use n, x, y, z and random()."};
    job->outputs = outputs;
    return formula_parse(&(formula_desc){.text = source, .notes = notes, .signature = &signature},
                         &job->formula, error);
}

// One value serves all components. A comma may belong to a list of them, or to a call.
static wg_status parse(fill *job, const char *source, const wg_notes *notes, wg_error *error) {
    const size_t count = job->field.count;
    const bool may_be_list = count > 1 && count <= FORMULA_MAX_OUTPUTS && strchr(source, ',');
    if (may_be_list && parse_with(job, source, 1, NULL, NULL) == WG_OK)
        return WG_OK;
    return parse_with(job, source, may_be_list ? count : 1, notes, error);
}

static void set_inputs(const fill *job, size_t n, uint64_t stream, double inputs[INPUTS]) {
    const size_t row = n / job->grid[0], layer = row / job->grid[1];
    inputs[0] = (double)n;
    inputs[1] = (double)(n % job->grid[0]);
    inputs[2] = (double)(row % job->grid[1]);
    inputs[3] = (double)layer;
    for (size_t k = 0; k < RANDOM_INPUTS; k++)
        inputs[PLACE_INPUTS + k] = ldexp((double)(hash64(stream + n * RANDOM_INPUTS + k) >> 12), -52);
}

// A whole number is rounded down, so 10 random() gives 0 to 9.
static wg_status store(const fill *job, size_t n, size_t component, size_t offset, double value,
                       wg_error *error) {
    const sim_resource *resource = job->resource;
    const wg_scalar type = resource->scalars[component];
    if (isnan(value))
        return fail_input(error, "it has no value where n is %zu", n);
    const double nearest = round(value), whole = fabs(value - nearest) < 1e-9 ? nearest : floor(value);
    if (scalar_store(type, scalar_is_real(type) ? value : whole,
                     resource->start + n * resource->element_size + offset, error) == WG_OK)
        return WG_OK;
    error_prefix(error, "where n is %zu: ", n);
    return WG_BAD_INPUT;
}

// Fills the components from `first` on that one evaluation gives.
static wg_status evaluate(const fill *job, formula_evaluator *evaluator, size_t first, wg_error *error) {
    double inputs[BATCH * INPUTS], values[BATCH * FORMULA_MAX_OUTPUTS];
    const uint64_t stream = hash64(job->seed + first);
    for (size_t start = 0; start < job->resource->count; start += BATCH) {
        const size_t count = MIN(BATCH, job->resource->count - start);
        for (size_t k = 0; k < count; k++)
            set_inputs(job, start + k, stream, inputs + k * INPUTS);
        formula_evaluate(evaluator, inputs, count, values);
        for (size_t output = 0; output < job->outputs; output++) {
            const size_t component = job->field.components[first + output];
            const size_t offset = resource_packed_offset(job->resource, component);
            for (size_t k = 0; k < count; k++)
                TRY(store(job, start + k, component, offset, values[k * job->outputs + output], error));
        }
    }
    return WG_OK;
}

static wg_status run_fill(const fill *job, wg_error *error) {
    TRY(resource_allocate_start(job->resource, error));
    formula_evaluator *evaluator = NULL;
    TRY(formula_evaluator_create(job->formula, &evaluator, error));
    formula_evaluator_set(evaluator, 0, NULL);
    wg_status status = formula_evaluator_check(evaluator, error);
    for (size_t first = 0; first < job->field.count && status == WG_OK; first += job->outputs)
        status = evaluate(job, evaluator, first, error);
    formula_evaluator_destroy(evaluator);
    return status;
}

// Without those, a list whose length happens to be a square is no grid, unless its formula has a y.
static bool has_rows_of_threads(const sim_program *program) {
    FOR_EACH_IN (sim_pass, pass, program->passes)
        if (pass->threads[1] > 1)
            return true;
    return false;
}

// Its random numbers depend on what it fills, and not on the other fills.
static wg_status apply_fill(sim_program *program, const recipe_pair *pair, const wg_sim_desc *desc,
                            wg_error *error) {
    fill job = {0};
    if (pair->is_pragma && !field_is_named(program, pair->name)) {
        note(&desc->notes, "no pass uses '%s', so it is not filled", pair->name);
        return WG_OK;
    }
    TRY(field_find(program, pair->name, &job.field, error));
    job.resource = &program->resources.items[job.field.resource];
    if (pair->is_pragma && job.resource->is_loaded)
        return WG_OK;
    job.seed = hash64(hash_string(hash64(desc->seed), job.resource->name) + job.field.components[0]);
    TRY(parse(&job, pair->value, &desc->notes, error));
    memcpy(job.grid, job.resource->size, sizeof job.grid);
    if (formula_uses_input(job.formula, 2) || has_rows_of_threads(program))
        (void)resource_grid(program, job.resource, job.grid);
    const wg_status status = run_fill(&job, error);
    formula_destroy(job.formula);
    return status;
}

static void note_doubts(const sim_resource *resource, const wg_notes *notes) {
    const shader_variable *layout = resource->layout;
    if (layout && layout->used && !resource->is_written && !resource->start)
        note(notes, "the pass '%s' reads '%s', which nothing writes or fills, so it stays zero",
             resource->first_pass, resource->name);
    if (layout && resource->is_image && layout->format && !texel_format_declared(layout->format))
        note(notes, "'%s' is declared with channels that are not whole bytes, so it is kept as %s",
             resource->name, resource->type);
}

wg_status fill_resources(sim_program *program, const wg_sim_desc *desc, wg_error *error) {
    FOR_EACH_IN (sim_resource, resource, program->resources)
        resource->is_loaded = resource->start && !(resource->given && resource->given->is_pragma);
    FOR_EACH_PAIR (pair, &program->recipe, RECIPE_FILL) {
        const wg_status status = apply_fill(program, pair, desc, error);
        if (status != WG_OK) {
            error_prefix(error, "cannot fill '%s': ", pair->name);
            return status;
        }
    }
    FOR_EACH_IN (sim_resource, resource, program->resources)
        note_doubts(resource, &desc->notes);
    return WG_OK;
}

// From text to a formula that is ready for the back ends.
#include "core/strings.h"
#include "formula/eval/bounds.h"
#include "formula/graph/algebra.h"
#include "formula/graph/lower.h"
#include "formula/graph/roll.h"
#include "formula/parse/parse.h"

#include <stdlib.h>
#include <string.h>

_Static_assert((int)FORMULA_MAX_INPUTS == MAX_INPUTS && (int)FORMULA_MAX_OUTPUTS == MAX_OUTPUTS, "one limit");

static const char *input_name(const formula_signature *signature, size_t input) {
    return input < signature->input_count - signature->random_count ? signature->input_names[input]
                                                                    : "random()";
}

static wg_status keep_names(formula *f, const formula_desc *desc, wg_error *error) {
    const size_t count = desc->param_count + (desc->signature ? desc->signature->input_count : 0);
    f->param_count = desc->param_count;
    f->names = calloc(count + 1, sizeof *f->names);
    f->uses_param = calloc(desc->param_count + 1, sizeof *f->uses_param);
    if (!f->names || !f->uses_param)
        return fail_memory(error);
    for (size_t k = 0; k < count; k++) {
        const char *name =
            k < desc->param_count ? desc->param_names[k] : input_name(desc->signature, k - desc->param_count);
        f->names[f->name_count++] = string_copy(name ? name : "");
        if (!f->names[k])
            return fail_memory(error);
    }
    return WG_OK;
}

static wg_status plan(formula *f, node_id *outputs, size_t count, program *reference, program *lowered,
                      wg_error *error) {
    TRY(program_init(reference, &f->graph, outputs, count, error));
    graph_lower(&f->graph, outputs, count);
    return program_init(lowered, &f->graph, outputs, count, error);
}

static wg_status plan_gradient(formula *f, wg_error *error) {
    node_id outputs[4] = {[3] = f->reference.outputs[0]};
    for (unsigned k = 0; k < 3; k++)
        outputs[k] = algebra_derivative(&f->graph, outputs[3], graph_leaf(&f->graph, OP_INPUT, k));
    return plan(f, outputs, COUNT_OF(outputs), &f->reference_gradient, &f->lowered_gradient, error);
}

static bool is_better_rolled(const formula *f, const program *plain, const program *rolled) {
    const graph *g = &f->graph;
    const size_t size = program_size(plain, g);
    // Terms may share parts, which a loop works out again on each trip.
    const bool is_quick = program_most_work(rolled, g) <= 3 * program_most_work(plain, g);
    return 2 * program_size(rolled, g) <= size && rolled->table_floats < LARGEST_TABLE &&
           (is_quick || size > FORMULA_MAX_DRAWN_SIZE);
}

// Only a program that is too long for some shader is rolled, since constants are quicker than a table. It
// stays as it is if that fails.
static void roll_if_long(formula *f, program *lowered) {
    if (program_size(lowered, &f->graph) <= FORMULA_MAX_BOUNDED_SIZE)
        return;
    node_id outputs[MAX_OUTPUTS];
    memcpy(outputs, lowered->outputs, sizeof outputs);
    // An implicit surface drops the dead branches of min and max, for which it needs them one by one.
    graph_roll(&f->graph, outputs, lowered->output_count, !formula_is_implicit(f));
    program rolled;
    if (program_init(&rolled, &f->graph, outputs, lowered->output_count, NULL) == WG_OK &&
        is_better_rolled(f, lowered, &rolled)) {
        program_release(lowered);
        *lowered = rolled;
    } else {
        program_release(&rolled);
    }
    f->graph.failed = false;
}

static void find_used_params(formula *f) {
    for (uint32_t k = 0; k < f->reference.count; k++) {
        const node *n = &f->graph.nodes[f->reference.steps[k].id];
        if (n->op == OP_PARAM)
            f->uses_param[(size_t)n->value] = true;
    }
}

static void note_color_scale(const formula *f, const wg_notes *notes) {
    for (size_t k = 0; f->kind == FORMULA_COLOR && k < 3; k++) {
        const node *component = &f->graph.nodes[f->lowered.outputs[k]];
        if (component->op == OP_CONSTANT && component->value >= 2) {
            note(notes,
                 "a colour's components run from 0 to 1, and more counts as 1; for a scale of 0 to 255, "
                 "divide each, as in (255/255, 128/255, 0)");
            return;
        }
    }
}

static wg_status compile(formula *f, const formula_desc *desc, wg_error *error) {
    node_tuple outputs;
    TRY(graph_init(&f->graph, error));
    TRY(keep_names(f, desc, error));
    TRY(parse_text(f, desc, &outputs, error));
    if (formula_is_implicit(f))
        graph_rescale(&f->graph, &outputs.ids[0]);
    TRY(plan(f, outputs.ids, outputs.count, &f->reference, &f->lowered, error));
    if (formula_is_implicit(f))
        TRY(plan_gradient(f, error));
    find_used_params(f);
    note_color_scale(f, desc->notes);
    TRY(find_possible_flags(f, &f->may_have, error)); // while its constants are still in view
    roll_if_long(f, &f->lowered);
    roll_if_long(f, &f->lowered_gradient);
    return WG_OK;
}

wg_status formula_parse(const formula_desc *desc, formula **parsed, wg_error *error) {
    *parsed = calloc(1, sizeof **parsed);
    if (!*parsed)
        return fail_memory(error);
    const wg_status status = compile(*parsed, desc, error);
    if (status != WG_OK) {
        formula_destroy(*parsed);
        *parsed = NULL;
    }
    return status;
}

void formula_destroy(formula *parsed) {
    if (!parsed)
        return;
    for (size_t k = 0; k < parsed->name_count; k++)
        free(parsed->names[k]);
    free(parsed->names);
    free(parsed->uses_param);
    for (size_t k = 0; k < PROGRAM_COUNT; k++)
        program_release(&parsed->programs[k]);
    graph_free(&parsed->graph);
    free(parsed);
}

wg_status formula_check_definitions(const formula_desc *desc, wg_error *error) {
    const formula_desc alone = {.param_names = desc->param_names,
                                .param_count = desc->param_count,
                                .notes = desc->notes,
                                .definitions = desc->definitions};
    formula parsed = {0};
    wg_status status = graph_init(&parsed.graph, error);
    if (status == WG_OK)
        status = parse_text(&parsed, &alone, NULL, error);
    graph_free(&parsed.graph);
    return status;
}

wg_status formula_constant(const char *source, double *value, wg_error *error) {
    formula *parsed = NULL;
    formula_evaluator *evaluator = NULL;
    double result = NAN;
    TRY(formula_parse(&(formula_desc){.text = source, .signature = &constant_signature}, &parsed, error));
    wg_status status = formula_evaluator_create(parsed, &evaluator, error);
    if (status == WG_OK)
        status = formula_evaluator_check(evaluator, error);
    if (status == WG_OK)
        formula_evaluate(evaluator, NULL, 1, &result);
    formula_evaluator_destroy(evaluator);
    formula_destroy(parsed);
    TRY(status);
    if (isnan(result))
        return fail_input(error, "'%.200s' has no finite value", source);
    *value = result + 0.0; // no negative zero
    return WG_OK;
}

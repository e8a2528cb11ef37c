// What can be asked of a formula without evaluating it.
#include "formula/compiled.h"

formula_kind formula_get_kind(const formula *parsed) {
    return parsed->kind;
}

bool formula_is_implicit(const formula *parsed) {
    return parsed->kind == FORMULA_IMPLICIT || parsed->kind == FORMULA_SOLID;
}

bool formula_is_arrows(const formula *parsed) {
    return parsed->kind >= FORMULA_ARROW && parsed->kind <= FORMULA_FIELD;
}

bool formula_has_loops(const formula *parsed) {
    return parsed->lowered.table_floats > 0;
}

bool formula_uses_time(const formula *parsed) {
    return parsed->graph.nodes[parsed->typed].uses & USES_TIME;
}

bool formula_uses_param(const formula *parsed, size_t index) {
    return index < parsed->param_count && parsed->uses_param[index];
}

bool formula_uses_input(const formula *parsed, size_t input) {
    return input < MAX_INPUTS && parsed->used_inputs >> input & 1;
}

size_t formula_cost(const formula *parsed) {
    size_t cost = 1;
    for (uint32_t k = 0; k < parsed->lowered.count; k++) {
        const node_id id = parsed->lowered.steps[k].id;
        if (!graph_is_uniform(&parsed->graph, id))
            cost += operations[parsed->graph.nodes[id].op].cost;
    }
    return cost;
}

size_t formula_size(const formula *parsed) {
    return program_size(&parsed->lowered, &parsed->graph);
}

wg_status formula_check_size(const formula *parsed, size_t limit, const char *purpose, const char *fix,
                             wg_error *error) {
    char size[NUMBER_TEXT_SIZE];
    char most[NUMBER_TEXT_SIZE];
    if (formula_size(parsed) <= limit)
        return WG_OK;
    return fail_input(
        error, "the formula is too long for %s: written out it has a size of %s, and the limit is %s. %s",
        purpose, count_format(formula_size(parsed), size), count_format(limit, most), fix);
}

unsigned formula_may_have(const formula *parsed) {
    return parsed->may_have;
}

size_t formula_uniform_count(const formula *parsed) {
    return program_floats(&parsed->lowered) + program_floats(&parsed->lowered_gradient);
}

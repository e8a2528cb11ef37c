// From text to a formula that is ready for the back ends.
#include "core/strings.h"
#include "formula/parser.h"

#include <stdlib.h>
#include <string.h>

static wg_status keep_params(formula *f, const formula_desc *desc, wg_error *error) {
    f->param_names = calloc(desc->param_count + 1, sizeof *f->param_names);
    f->uses_param = calloc(desc->param_count + 1, sizeof *f->uses_param);
    if (!f->param_names || !f->uses_param)
        return fail_memory(error);
    for (; f->param_count < desc->param_count; f->param_count++) {
        const char *name = desc->param_names[f->param_count];
        f->param_names[f->param_count] = string_copy(name ? name : "");
        if (!f->param_names[f->param_count])
            return fail_memory(error);
    }
    return WG_OK;
}

static wg_status list_host_nodes(formula *f, wg_error *error) {
    const node_id roots[] = {f->source[0],  f->source[1],  f->source[2],
                             f->program[0], f->program[1], f->program[2]};
    node_list *list = &f->host_nodes;
    TRY(graph_reach(&f->graph, roots, COUNT_OF(roots), 0, list, error));
    const uint32_t reached = list->count;
    list->count = 0;
    for (uint32_t k = 0; k < reached; k++) {
        const node_id id = list->ids[k];
        if (graph_is_uniform(&f->graph, id))
            list->ids[list->count++] = id;
    }
    return WG_OK;
}

static void note_color_scale(const formula *f, const wg_notes *notes) {
    for (size_t k = 0; f->kind == FORMULA_COLOR && k < 3; k++) {
        if (graph_is_constant(&f->graph, f->program[k]) && f->graph.nodes[f->program[k]].value >= 2) {
            note(notes,
                 "a colour's components run from 0 to 1, and more counts as 1; for a scale of 0 to 255, "
                 "divide each, as in (255/255, 128/255, 0)");
            return;
        }
    }
}

static wg_status compile(formula *f, const formula_desc *desc, bool is_constant, wg_error *error) {
    TRY(graph_init(&f->graph, error));
    TRY(keep_params(f, desc, error));
    TRY(parse_text(f, desc, is_constant, error));
    TRY(graph_reach(&f->graph, f->source, 3, 0, &f->source_nodes, error));
    for (uint32_t k = 0; k < f->source_nodes.count; k++) {
        const node *n = &f->graph.nodes[f->source_nodes.ids[k]];
        if (n->op == OP_PARAM)
            f->uses_param[(size_t)n->value] = true;
    }
    TRY(formula_lower(f, error));
    note_color_scale(f, desc->notes);
    TRY(graph_reach(&f->graph, f->program, 3, USES_VARIABLES, &f->program_nodes, error));
    for (uint32_t k = 0; k < f->program_nodes.count; k++)
        f->uniform_count += uniform_floats(&f->graph.nodes[f->program_nodes.ids[k]]);
    return list_host_nodes(f, error);
}

static wg_status create(const formula_desc *desc, bool is_constant, formula **parsed, wg_error *error) {
    *parsed = calloc(1, sizeof **parsed);
    if (!*parsed)
        return fail_memory(error);
    const wg_status status = compile(*parsed, desc, is_constant, error);
    if (status != WG_OK) {
        formula_destroy(*parsed);
        *parsed = NULL;
    }
    return status;
}

wg_status formula_parse(const formula_desc *desc, formula **parsed, wg_error *error) {
    return create(desc, false, parsed, error);
}

void formula_destroy(formula *parsed) {
    if (!parsed)
        return;
    for (size_t k = 0; k < parsed->param_count; k++)
        free(parsed->param_names[k]);
    free(parsed->param_names);
    free(parsed->uses_param);
    free(parsed->source_nodes.ids);
    free(parsed->program_nodes.ids);
    free(parsed->host_nodes.ids);
    graph_free(&parsed->graph);
    free(parsed);
}

wg_status formula_check_definitions(const formula_desc *desc, wg_error *error) {
    formula_desc alone = *desc;
    alone.text = NULL;
    formula parsed = {0};
    wg_status status = graph_init(&parsed.graph, error);
    if (status == WG_OK)
        status = parse_definitions(&parsed, &alone, error);
    graph_free(&parsed.graph);
    return status;
}

wg_status formula_constant(const char *source, double *value, wg_error *error) {
    formula *parsed = NULL;
    TRY(create(&(formula_desc){.text = source}, true, &parsed, error));
    const double folded = parsed->graph.nodes[parsed->program[2]].value;
    formula_destroy(parsed);
    if (!isfinite(folded))
        return fail_input(error, "'%.200s' has no finite value", source);
    *value = folded;
    return WG_OK;
}

formula_kind formula_get_kind(const formula *parsed) {
    return parsed->kind;
}

bool formula_uses_time(const formula *parsed) {
    const node *nodes = parsed->graph.nodes;
    const node_id *roots = parsed->source;
    return (nodes[roots[0]].uses | nodes[roots[1]].uses | nodes[roots[2]].uses) & USES_TIME;
}

bool formula_uses_param(const formula *parsed, size_t index) {
    return index < parsed->param_count && parsed->uses_param[index];
}

bool formula_uses_input(const formula *parsed, size_t input) {
    unsigned uses = 0;
    for (size_t k = 0; k < 3; k++)
        if (parsed->kind > FORMULA_HEIGHT_Y || k == (parsed->kind == FORMULA_HEIGHT_Y ? 1 : 2))
            uses |= parsed->graph.nodes[parsed->source[k]].uses;
    return input < VARIABLE_COUNT && uses >> input & 1;
}

size_t formula_cost(const formula *parsed) {
    size_t cost = 1;
    for (uint32_t k = 0; k < parsed->program_nodes.count; k++) {
        const node_id id = parsed->program_nodes.ids[k];
        if (!graph_is_uniform(&parsed->graph, id))
            cost += builtins[parsed->graph.nodes[id].op].cost;
    }
    return cost;
}

size_t formula_uniform_count(const formula *parsed) {
    return parsed->uniform_count;
}

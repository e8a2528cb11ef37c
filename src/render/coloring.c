#include "render/coloring.h"

#include "core/names.h"
#include "core/number.h"

enum { MAX_NAMES = 16 };

uint64_t coloring_id(const char *source, const surface *surface) {
    uint64_t id = hash_string(0, source ? source : "position");
    for (size_t k = 0; k < surface->param_count; k++)
        id = hash_string(id, surface->param_names[k]);
    return id;
}

static wg_status find_named(coloring *coloring, const char *name, wg_error *error) {
    const char *names[MAX_NAMES] = {"position"};
    size_t count = 1;
    for (; count < MAX_NAMES && color_map_at(count - 1); count++)
        names[count] = color_map_at(count - 1)->name;
    size_t index = 0;
    if (names_find("colour", name, names, count, &index, error) != WG_OK)
        return fail_input(error, "%s A formula has three parts, as in (u, v, 0.5).",
                          error ? error->message : "");
    coloring->map = index > 0 ? color_map_at(index - 1) : NULL;
    return WG_OK;
}

static wg_status parse_formula(coloring *coloring, const char *source, const surface *surface,
                               const wg_notes *notes, wg_error *error) {
    const formula_desc desc = {.text = source,
                               .is_color = true,
                               .param_names = (const char *const *)surface->param_names,
                               .param_count = surface->param_count,
                               .notes = notes};
    const wg_status status = formula_parse(&desc, &coloring->formula, error);
    if (status != WG_OK) {
        error_prefix(error, "in the colour: ");
        return status;
    }
    return formula_evaluator_create(coloring->formula, &coloring->evaluator, error);
}

wg_status coloring_parse(coloring *coloring, const char *source, const surface *surface,
                         const wg_notes *notes, wg_error *error) {
    *coloring = (struct coloring){.id = coloring_id(source, surface)};
    if (!source)
        return WG_OK;
    const wg_status status = strpbrk(source, ",=") ? parse_formula(coloring, source, surface, notes, error)
                                                   : find_named(coloring, source, error);
    if (status != WG_OK)
        coloring_release(coloring);
    return status;
}

void coloring_release(coloring *coloring) {
    formula_evaluator_destroy(coloring->evaluator);
    formula_destroy(coloring->formula);
    *coloring = (struct coloring){0};
}

// What all of a scene's formulas can name besides their own variables.
#pragma once

#include "core/number.h"
#include "formula/formula.h"

typedef struct scope {
    const char *definitions; // may be NULL
    size_t param_count;
    const char **param_names;
    double *param_values;
} scope;

static inline formula_desc scope_describe(const scope *scope, const char *source, const wg_notes *notes) {
    return (formula_desc){.text = source,
                          .param_names = scope->param_names,
                          .param_count = scope->param_count,
                          .notes = notes,
                          .definitions = scope->definitions};
}

// Equal for descriptions that parse alike.
static inline uint64_t formula_desc_id(const formula_desc *desc) {
    uint64_t id =
        hash_string(hash_string(desc->is_color + 2U * desc->is_value + 4U * desc->read_as, desc->text),
                    desc->definitions ? desc->definitions : "");
    for (size_t k = 0; k < desc->param_count; k++)
        id = hash_string(id, desc->param_names[k]);
    return desc->object ? hash_string(id, desc->object) : id;
}

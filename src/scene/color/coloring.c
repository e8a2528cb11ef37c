#include "scene/color/coloring.h"

#include "core/names.h"
#include "scene/color/names.h"

#include <stdlib.h>

enum { MAX_NAMES = 32 };

const char *coloring_name(size_t index) {
    if (index == 0)
        return "position";
    return color_map_at(index - 1) ? color_map_at(index - 1)->name : NULL;
}

static wg_status fail_unknown(const char *name, const char **names, size_t count, wg_error *error) {
    text listed = {0};
    for (size_t k = 0; k < count; k++)
        text_printf(&listed, "%s, ", names[k]);
    for (size_t k = 0; k < CSS_COLOR_COUNT; k++)
        names[count + k] = css_color_name(k);
    const char *nearest = names_nearest(name, names, count + CSS_COLOR_COUNT);
    error_set(
        error, WG_BAD_INPUT,
        "unknown colour '%.200s'.%s%s%s The choices are: %sa CSS name such as orange, or #rrggbb. A formula "
        "has three parts, as in (u, v, 0.5).",
        name, nearest ? " Did you mean '" : "", nearest ? nearest : "", nearest ? "'?" : "",
        text_string(&listed));
    text_free(&listed);
    return WG_BAD_INPUT;
}

static wg_status find_named(coloring *coloring, const char *name, wg_error *error) {
    const char *names[MAX_NAMES + CSS_COLOR_COUNT];
    size_t count = 0;
    for (; count < MAX_NAMES && coloring_name(count); count++) {
        names[count] = coloring_name(count);
        if (names_equal(name, names[count])) {
            coloring->kind = count > 0 ? COLOR_BY_MAP : COLOR_BY_POSITION;
            coloring->map = count > 0 ? color_map_at(count - 1) : NULL;
            return WG_OK;
        }
    }
    coloring->kind = COLOR_UNIFORM;
    return color_from_text(name, &coloring->rgb) ? WG_OK : fail_unknown(name, names, count, error);
}

static void destroy_formula(void *value) {
    coloring *parsed = value;
    formula_evaluator_destroy(parsed->evaluator);
    formula_destroy(parsed->formula);
    free(parsed);
}

static wg_status parse_formula(coloring *parsed, const formula_desc *desc, wg_error *error) {
    const wg_status status = formula_parse(desc, &parsed->formula, error);
    if (status != WG_OK) {
        error_prefix(error, desc->is_value ? "in the value to colour by: " : "in the colour: ");
        return status;
    }
    TRY(formula_check_size(parsed->formula, FORMULA_MAX_DRAWN_SIZE, "a colour",
                           "Write what repeats as a sum.", error));
    // By its code, a colour keeps its pipelines when the object's text changes.
    text code = {0};
    formula_emit_glsl(parsed->formula, "color", 0, &code);
    parsed->code_id = hash_string(formula_uniform_count(parsed->formula), text_string(&code));
    const wg_status emitted = text_check(&code, error);
    text_free(&code);
    TRY(emitted);
    return formula_evaluator_create(parsed->formula, &parsed->evaluator, error);
}

static wg_status find_formula(coloring *found, const formula_desc *desc, cache *cache, wg_error *error) {
    const uint64_t id = formula_desc_id(desc);
    coloring *parsed = cache_find(cache, id);
    if (!parsed) {
        parsed = calloc(1, sizeof *parsed);
        if (!parsed)
            return fail_memory(error);
        *parsed = (coloring){.kind = COLOR_BY_FORMULA};
        const wg_status status = parse_formula(parsed, desc, error);
        if (status != WG_OK) {
            destroy_formula(parsed);
            return status;
        }
        TRY(cache_add(cache, id, parsed, destroy_formula, error));
    }
    *found = *parsed;
    return WG_OK;
}

static wg_status add_value(coloring *found, const formula_desc *desc, cache *cache, wg_error *error) {
    found->shows_value = true;
    if (found->kind != COLOR_BY_MAP && found->kind != COLOR_UNIFORM)
        return fail_input(error, "a value to colour by needs a colour map, such as viridis, as the colour");
    const coloring named = *found;
    TRY(find_formula(found, desc, cache, error));
    found->kind = named.kind;
    found->map = named.map;
    found->rgb = named.rgb;
    found->shows_value = true;
    return WG_OK;
}

wg_status coloring_build(coloring *coloring, formula_desc desc, const char *value, cache *cache,
                         wg_error *error) {
    *coloring = (struct coloring){.kind = COLOR_BY_POSITION};
    desc.is_color = true;
    if (desc.text)
        TRY(strpbrk(desc.text, ",=(") ? find_formula(coloring, &desc, cache, error)
                                      : find_named(coloring, desc.text, error));
    desc.text = value;
    desc.is_value = true;
    return value ? add_value(coloring, &desc, cache, error) : WG_OK;
}

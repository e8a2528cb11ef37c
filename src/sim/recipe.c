#include "sim/recipe.h"

#include "core/file.h"
#include "core/names.h"
#include "core/number.h"
#include "os/files.h"
#include "os/path.h"
#include "scene/examples.h"
#include "shader/source.h"

static const char *const key_names[RECIPE_KEYS] = {"init",  "step",  "show",   "color", "kind",
                                                   "dt",    "steps", "buffer", "image", "fill",
                                                   "alias", "set",   "macro"};

wg_status recipe_put(recipe *recipe, recipe_key key, recipe_pair pair, wg_error *error) {
    recipe_list *list = &recipe->lists[key];
    const recipe_pair kept = {pair.name ? pool_keep(&recipe->pool, pair.name) : NULL,
                              pool_keep(&recipe->pool, pair.value), pair.is_pragma};
    if (!kept.value || (pair.name && !kept.name))
        return fail_memory(error);
    // The caller's passes replace those of the file, and otherwise passes add up.
    size_t count = 0;
    for (size_t k = 0; k < list->count; k++) {
        const recipe_pair *earlier = &list->items[k];
        if (pair.name ? strcmp(earlier->name, pair.name) != 0 : earlier->is_pragma == pair.is_pragma)
            list->items[count++] = *earlier;
    }
    list->count = count;
    LIST_ADD(*list, kept);
    return list->failed ? fail_memory(error) : WG_OK;
}

const recipe_pair *recipe_last(const recipe *recipe, recipe_key key) {
    const recipe_list *list = &recipe->lists[key];
    return list->count ? &list->items[list->count - 1] : NULL;
}

// ---- Pragmas ----

// Also takes away quotes that stand around all of it, as they would on a command line.
static char *trim(char *start) {
    start += strspn(start, " \t");
    size_t length = strlen(start);
    while (length > 0 && strchr(" \t\r", start[length - 1]))
        length--;
    const bool is_quoted =
        length > 1 && strchr("\"'", *start) && strchr(start + 1, *start) == start + length - 1;
    start[length - is_quoted] = '\0';
    return start + is_quoted;
}

static wg_status read_pragma(recipe *recipe, char *line, wg_error *error) {
    char *value = line + strcspn(line, " \t");
    if (*value)
        *value++ = '\0';
    size_t key = RECIPE_MACRO;
    if (!names_equal(line, "D"))
        TRY(names_find("key", line, key_names, RECIPE_KEYS, &key, error));
    recipe_pair pair = {.value = trim(value), .is_pragma = true};
    char *equals = strchr(value, '=');
    if (key >= RECIPE_BUFFER && equals) {
        pair.name = pair.value;
        *equals = '\0';
        pair = (recipe_pair){trim((char *)pair.name), trim(equals + 1), true};
    } else if (key == RECIPE_MACRO) {
        pair = (recipe_pair){pair.value, "1", true};
    }
    if (!pair.value[0] || (key >= RECIPE_BUFFER && !(pair.name && pair.name[0])))
        return fail_input(error, "'%s' needs %s", key_names[key],
                          key >= RECIPE_BUFFER ? "NAME=VALUE" : "a value");
    recipe->has_pragmas = true;
    return recipe_put(recipe, (recipe_key)key, pair, error);
}

static wg_status read_pragmas_in(recipe *recipe, const text *source, wg_error *error) {
    size_t number = 1;
    for (const char *line = source->data; line; line = source_next_line(line), number++) {
        const char *rest = source_directive(line, "pragma wavegrid");
        char *own = rest ? pool_allocate(&recipe->pool, strcspn(rest, "\n") + 1) : NULL;
        if (!rest)
            continue;
        if (!own)
            return fail_memory(error);
        memcpy(own, rest, strcspn(rest, "\n"));
        const wg_status status = read_pragma(recipe, own, error);
        if (status != WG_OK) {
            error_prefix(error, "%s:%zu: #pragma wavegrid: ", recipe->path, number);
            return status;
        }
    }
    return WG_OK;
}

// A name that is no kernel's is left for the compiler to refuse.
static wg_status read_pragmas(recipe *recipe, const wg_notes *files, wg_error *error) {
    if (!path_is_kernel(recipe->path) || path_has_extension(recipe->path, ".spv"))
        return WG_OK;
    text source = {0};
    const wg_kernel_desc file = {.path = recipe->path, .source = recipe->source, .files = *files};
    wg_status status = source_read_with_pragmas(&file, &source, error);
    if (status == WG_OK)
        status = read_pragmas_in(recipe, &source, error);
    text_free(&source);
    return status;
}

// ---- The caller's part ----

static wg_status put_pairs(recipe *recipe, recipe_key key, const wg_setting *pairs, size_t count,
                           wg_error *error) {
    for (size_t k = 0; k < count; k++) {
        if (!pairs || !pairs[k].name || !(pairs[k].value || key == RECIPE_MACRO))
            return fail_input(error, "every %s needs a name and a value", key_names[key]);
        TRY(recipe_put(recipe, key,
                       (recipe_pair){pairs[k].name, pairs[k].value ? pairs[k].value : "1", false}, error));
    }
    return WG_OK;
}

static wg_status put_request(recipe *recipe, const sim_request *request, wg_error *error) {
    const wg_sim_desc *desc = &request->desc;
    char dt[NUMBER_TEXT_SIZE];
    if (desc->entry && desc->step)
        note(&desc->notes, "the entry '%s' is ignored: the passes name their own", desc->entry);
    const char *const values[RECIPE_BUFFER] = {[RECIPE_INIT] = desc->init,
                                               [RECIPE_STEP] = desc->step ? desc->step : desc->entry,
                                               [RECIPE_DT] =
                                                   desc->dt != 0 ? number_format(desc->dt, dt) : NULL};
    for (recipe_key key = 0; key < RECIPE_BUFFER; key++)
        if (values[key])
            TRY(recipe_put(recipe, key, (recipe_pair){.value = values[key]}, error));
    TRY(put_pairs(recipe, RECIPE_BUFFER, desc->buffers, desc->buffer_count, error));
    TRY(put_pairs(recipe, RECIPE_IMAGE, desc->images, desc->image_count, error));
    TRY(put_pairs(recipe, RECIPE_FILL, desc->fills, desc->fill_count, error));
    TRY(put_pairs(recipe, RECIPE_ALIAS, desc->aliases, desc->alias_count, error));
    TRY(put_pairs(recipe, RECIPE_SET, desc->settings, desc->setting_count, error));
    return put_pairs(recipe, RECIPE_MACRO, desc->macros, desc->macro_count, error);
}

wg_status recipe_read(const sim_request *request, recipe *recipe, wg_error *error) {
    *recipe = (struct recipe){0};
    const wg_sim_desc *desc = &request->desc;
    if (!desc->path)
        return fail_input(error, "a simulation needs a path, whose extension gives its language");
    const embedded_file *example = desc->source ? NULL : example_find(desc->path);
    const char *meant = example || strpbrk(desc->path, "./") ? NULL : example_nearest(desc->path);
    if (meant)
        return fail_input(error, "unknown simulation '%s'. Did you mean '%s'?", desc->path, meant);
    recipe->path = example ? path_name(example->path) : pool_keep(&recipe->pool, desc->path);
    recipe->source = example ? example->data : desc->source ? pool_keep(&recipe->pool, desc->source) : NULL;
    recipe->scene_path = request->scene_path ? pool_keep(&recipe->pool, request->scene_path) : NULL;
    if (!recipe->path || (desc->source && !recipe->source) || (request->scene_path && !recipe->scene_path))
        return fail_memory(error);
    TRY(read_pragmas(recipe, &desc->files, error));
    return put_request(recipe, request, error);
}

void recipe_free(recipe *recipe) {
    for (size_t key = 0; key < RECIPE_KEYS; key++)
        free(recipe->lists[key].items);
    pool_free(&recipe->pool);
}

const char *recipe_locate(recipe *recipe, const char *name, file_place first) {
    const char *const neighbours[] = {recipe->scene_path ? recipe->scene_path : "", "", recipe->path};
    for (file_place place = first; place <= BESIDE_KERNEL; place++) {
        char *path = path_beside(neighbours[place], name);
        const bool is_settled = !path || first == BESIDE_KERNEL || file_exists(path);
        const char *kept = path && is_settled ? pool_keep(&recipe->pool, path) : NULL;
        free(path);
        if (is_settled)
            return kept;
    }
    return name;
}

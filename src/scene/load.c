#include "scene/load.h"

#include "scene/edit.h"
#include "scene/options/clashes.h"
#include "scene/options/table.h"

static wg_status set(scene *scene, size_t index, const assignment_list *list, const assignment *item,
                     wg_error *error) {
    return assignment_cite(list, item, scene_set(scene, index, item->option, item->value, error), error);
}

// The last function, formula or kernel that a section gives; NULL if it gives none.
static wg_status find_source(const assignment_list *list, size_t section, const assignment **source,
                             wg_error *error) {
    *source = NULL;
    FOR_EACH_ASSIGNMENT (item, list) {
        if (item->section != section || !(item->option->traits & OPTION_SOURCE))
            continue;
        if (*source && (*source)->option != item->option)
            return assignment_cite(
                list, item,
                fail_input(error, "'%s' gives the object too: keep one of the two", (*source)->option->name),
                error);
        *source = item;
    }
    return WG_OK;
}

static bool is_object_key(const assignment *item, size_t section) {
    return item->section == section && item->option->group == GROUP_OBJECT &&
           !(item->option->traits & OPTION_SOURCE);
}

static bool is_default(const assignment *item) {
    return is_object_key(item, 0) && item->option->type != &value_object_name;
}

static wg_status set_scene_and_defaults(scene *scene, const assignment_list *list, wg_error *error) {
    FOR_EACH_ASSIGNMENT (item, list)
        if (item->option->group != GROUP_OBJECT || is_default(item))
            TRY(set(scene, WG_ALL_OBJECTS, list, item, error));
    return WG_OK;
}

static wg_status add_source(scene *scene, const assignment_list *list, const assignment *source,
                            wg_error *error) {
    return assignment_cite(list, source, scene_add(scene, source->option, source->value, error), error);
}

// Only a file has sections without an object, and there a section starts with its name.
static wg_status fail_empty_section(const assignment_list *list, size_t section, wg_error *error) {
    const assignment *heading = list->items;
    while (heading->section != section)
        heading++;
    return fail_input(error, "%s:%u: [%s] is an object, so it needs a formula, a function, a kernel or data",
                      list->path, heading->line, heading->value);
}

static wg_status add_section(scene *scene, const assignment_list *list, size_t section,
                             const assignment *shared_source, wg_error *error) {
    const assignment *source = NULL;
    TRY(find_source(list, section, &source, error));
    if (!source && !shared_source)
        return fail_empty_section(list, section, error);
    TRY(add_source(scene, list, source ? source : shared_source, error));
    FOR_EACH_ASSIGNMENT (item, list)
        if (is_object_key(item, section))
            TRY(set(scene, scene->object_count - 1, list, item, error));
    return WG_OK;
}

// A source above the first section serves the sections that have none. If all have one, it is an object too.
static wg_status add_objects(scene *scene, const assignment_list *list, wg_error *error) {
    const assignment *shared = NULL;
    TRY(find_source(list, 0, &shared, error));
    bool is_borrowed = false;
    for (size_t section = 1; section <= list->sections; section++) {
        const assignment *own = NULL;
        TRY(find_source(list, section, &own, error));
        is_borrowed |= !own;
    }
    if (shared && !is_borrowed)
        TRY(add_source(scene, list, shared, error));
    for (size_t section = 1; section <= list->sections; section++)
        TRY(add_section(scene, list, section, shared, error));
    return WG_OK;
}

// A name that stands before any object goes to the first. So does a default that no object takes, which must
// not pass in silence.
static wg_status place_leftovers(scene *scene, const assignment_list *list, size_t first, wg_error *error) {
    FOR_EACH_ASSIGNMENT (item, list) {
        if (!is_object_key(item, 0))
            continue;
        bool is_taken = false;
        for (size_t k = 0; k < scene->object_count && !is_taken; k++)
            is_taken = is_default(item) && object_takes(&scene->objects[k], item->option);
        if (!is_taken)
            TRY(set(scene, first < scene->object_count ? first : 0, list, item, error));
    }
    return WG_OK;
}

static wg_status apply_layers(scene *scene, const assignment_list *keys, const scene_layers *layers,
                              wg_error *error) {
    const assignment_list *overrides = layers->overrides ? layers->overrides : &(assignment_list){0};
    TRY(set_scene_and_defaults(scene, keys, error));
    if (!layers->replaces_objects)
        TRY(add_objects(scene, keys, error));
    else if (keys->sections > 1)
        note(layers->notes, "the %zu objects of '%s' are replaced, and not added to", keys->sections,
             keys->path);
    note_name_clashes(overrides, layers->notes);
    const size_t first_added = scene->object_count;
    TRY(set_scene_and_defaults(scene, overrides, error));
    TRY(add_objects(scene, overrides, error));
    if (scene->object_count == 0)
        TRY(scene_add(scene, scene_option("function"), "wave", error));
    if (!layers->replaces_objects)
        TRY(place_leftovers(scene, keys, 0, error));
    return place_leftovers(scene, overrides, first_added, error);
}

wg_status scene_load(scene *scene, const scene_layers *layers, wg_error *error) {
    scene_keys keys = {0};
    scene_text file = layers->file;
    file.notes = layers->notes;
    wg_status status = WG_OK;
    if (layers->file.source) {
        scene->path = pool_keep(scene->pool, layers->file.path);
        status = scene->path ? scene_parse(&file, scene->pool, &keys, error) : fail_memory(error);
    }
    scene->citations = keys.citations;
    scene->has_idle_sections = keys.has_idle_sections && !layers->replaces_objects;
    if (status == WG_OK)
        status = apply_layers(scene, &keys.list, layers, error);
    if (status != WG_OK)
        scene_explain_sections(scene, error);
    assignments_free(&keys.list);
    return status;
}

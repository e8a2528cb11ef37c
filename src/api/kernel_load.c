#include "api/kernel_load.h"

#include "api/kernel_points.h"
#include "api/sim.h"
#include "os/clock.h"
#include "scene/edit.h"
#include "scene/options/table.h"
#include "sim/slot.h"

// One object's loading.
typedef struct loading {
    const load_desc *desc;
    model *model;
    shape *shape;
    sim_request request;
    const wg_notes *notes;
} loading;

// What the cache keeps. A simulation has one for its program, and one for each view of that.
typedef struct loaded {
    bool is_ready;
    shape_kernel kernel;
    sim_program *program; // held
    bool is_simulation;
    uint64_t id, settings_id;
} loaded;

static void destroy_loaded(void *value) {
    loaded *entry = value;
    surface_kernel_destroy(entry->kernel.surface);
    sim_release(entry->program);
    free(entry);
}

// The same file may hold other code each time that it is read, so each entry has an id of its own.
static wg_status find_entry(const loading *in, uint64_t key, loaded **entry, wg_error *error) {
    *entry = cache_find(&in->model->cache, key);
    if (*entry)
        return WG_OK;
    *entry = calloc(1, sizeof **entry);
    if (!*entry)
        return fail_memory(error);
    (*entry)->id = hash64((uint64_t)(clock_seconds() * 1e9)) ^ (uintptr_t)*entry;
    return cache_add(&in->model->cache, key, *entry, destroy_loaded, error);
}

static uint64_t hash_text(uint64_t key, const char *text) {
    return hash_string(key, text ? text : "");
}

static uint64_t hash_pairs(uint64_t key, const pair_list *list) {
    for (size_t k = 0; k < list->count; k++)
        key = hash_string(hash_string(key, list->items[k].name), list->items[k].value);
    return hash64(key);
}

static uint64_t file_key(const loading *in) {
    const object *object = &in->shape->object;
    return hash_pairs(
        hash_text(hash_string(hash64(in->desc->kernel_revision), object->kernel), object->entry),
        &object->macros);
}

// ---- A kernel that fills a grid ----

static wg_status load_surface(const loading *in, wg_error *error) {
    shape *shape = in->shape;
    const object *object = &shape->object;
    const wg_surface_kernel_desc desc = {.struct_size = sizeof desc,
                                         .path = object->kernel,
                                         .entry = object->entry,
                                         .buffer = object->points_buffer,
                                         .settings = object->sets.items,
                                         .setting_count = object->sets.count,
                                         .macros = object->macros.items,
                                         .macro_count = object->macros.count,
                                         .time_limit = in->desc->time_limit,
                                         .files = in->desc->kernel_files};
    loaded *entry = NULL;
    TRY(find_entry(in, hash_pairs(hash_text(file_key(in), object->points_buffer), &object->sets), &entry,
                   error));
    if (!entry->kernel.surface)
        TRY(surface_kernel_load(&desc, in->notes, &entry->kernel.surface, error));
    shape->kernel = &entry->kernel;
    shape->kernel_id = entry->id;
    shape->kernel_uses_time = surface_kernel_uses_time(entry->kernel.surface);
    return kernel_check_resolution(shape->surface.resolution, error);
}

// ---- A simulation ----

// All that goes into its program, but for the values of its settings.
static uint64_t program_key(const loading *in) {
    const object *object = &in->shape->object;
    const sim_options *own = &object->sim;
    uint64_t key = hash_text(hash_text(~file_key(in) + in->shape->index, own->init), own->step);
    key = hash_pairs(hash_pairs(hash_pairs(hash_pairs(key, &own->buffers), &own->images), &own->fills),
                     &own->aliases);
    for (size_t k = 0; k < object->sets.count; k++)
        key = hash_string(key, object->sets.items[k].name);
    return hash64(hash_bytes(key, &own->dt, sizeof own->dt) + in->request.desc.seed);
}

static wg_status find_program(const loading *in, uint64_t key, loaded **entry, wg_error *error) {
    TRY(find_entry(in, key, entry, error));
    if ((*entry)->program)
        return WG_OK;
    (*entry)->settings_id = hash_pairs(0, &in->shape->object.sets);
    return sim_load(&in->request, &(*entry)->program, error);
}

// A slider changes a uniform in place. A specialisation constant takes another program.
static wg_status load_program(const loading *in, loaded **entry, wg_error *error) {
    const pair_list *sets = &in->shape->object.sets;
    TRY(find_program(in, program_key(in), entry, error));
    if ((*entry)->settings_id == hash_pairs(0, sets))
        return WG_OK;
    for (size_t k = 0; k < sets->count; k++)
        if (!uniforms_can_set((*entry)->program, sets->items[k].name))
            return find_program(in, hash_pairs(program_key(in), sets), entry, error);
    (*entry)->settings_id = 0;
    for (size_t k = 0; k < sets->count; k++)
        TRY(uniforms_set((*entry)->program, sets->items[k], error));
    (*entry)->settings_id = hash_pairs(0, sets);
    return WG_OK;
}

static wg_status load_view(const loading *in, const loaded *program, loaded **entry, wg_error *error) {
    const object *object = &in->shape->object;
    const view_desc desc = {object->sim.show ? object->sim.show : object->points_buffer,
                            object_has_default(object, scene_option("color")) ? NULL : object->color,
                            object->color_by, object->kind, in->notes};
    TRY(find_entry(
        in, hash_text(hash_text(hash_text(program->id + desc.kind, desc.show), desc.color), desc.color_by),
        entry, error));
    if ((*entry)->program)
        return WG_OK;
    TRY(view_choose(program->program, &desc, &(*entry)->kernel.view, error));
    (*entry)->program = sim_hold(program->program);
    return WG_OK;
}

// The shape's copy of the object gets what the view has settled.
static void settle_options(shape *shape, const sim_view *view, const wg_notes *notes) {
    object *object = &shape->object;
    const char *color = view->color ? view->color : view->shown.paint == PAINT_VALUES ? "viridis" : NULL;
    if (view->shown.paint == PAINT_COLORS)
        color = scene_option("color")->initial;
    object->color = color;
    object->authors[scene_option_index("color")] = color ? BY_USER : BY_DEFAULT;
    object->color_by = view->color_by;
    if (view->shown.kind == FORMULA_AS_HEIGHTS && view->shown.size[0] > 1 && view->shown.size[1] > 1)
        return;
    if (object->style == WG_STYLE_SURFACE && !object_has_default(object, scene_option("style")))
        note(notes, "only a grid of heights can be a surface, so this is drawn as cubes");
    object->style = WG_STYLE_CUBES;
    object->authors[scene_option_index("style")] = BY_USER;
}

static uint64_t hash_field(uint64_t key, const sim_view *view, const sim_field *field) {
    return hash_bytes(hash_string(key, view->program->resources.items[field->resource].name),
                      field->components, field->count * sizeof *field->components);
}

static wg_status load_simulation(loading *in, wg_error *error) {
    shape *shape = in->shape;
    object *object = &shape->object;
    in->request.desc.notes = in->notes ? *in->notes : (wg_notes){0};
    loaded *program = NULL, *entry = NULL;
    TRY(load_program(in, &program, error));
    TRY(load_view(in, program, &entry, error));
    const sim_view *view = &entry->kernel.view;
    shape->kernel = &entry->kernel;
    shape->sim = view->program;
    shape->shown = view->shown;
    shape->shown.cubes_across =
        object_has_default(object, scene_option("resolution")) ? 0 : object->resolution;
    shape->kernel_uses_time = view->program->first_step_pass < view->program->passes.count;
    shape->kernel_id = in->desc->keeps_state ? hash_string(sim_layout_id(view->program), object->kernel)
                                             : hash64(program->id + program->settings_id);
    surface *surface = &shape->surface;
    surface->shape_id =
        hash_field(hash_field(hash64(view->shown.kind) + shape->shown.cubes_across, view, &view->field), view,
                   &view->paint);
    surface->sampling = object->sampling = WG_SAMPLING_DEFAULT;
    surface->resolution = object->resolution = shown_columns(&view->shown);
    surface->rows = view->shown.size[1];
    settle_options(shape, view, entry->is_ready ? NULL : in->notes);
    entry->is_ready = true;
    return WG_OK;
}

// ---- Either ----

// Only the file can say whether it has pragmas, and it is read just once.
static wg_status find_kind(const loading *in, bool *is_simulation, wg_error *error) {
    const object *object = &in->shape->object;
    *is_simulation = object->sim.buffers.count > 0 || sim_request_has_passes(&in->request);
    loaded *entry = NULL;
    TRY(find_entry(in, hash64(file_key(in)), &entry, error));
    if (!*is_simulation && !entry->is_ready) {
        TRY(sim_is_requested(&in->request, &entry->is_simulation, error));
        entry->is_ready = true;
    }
    *is_simulation |= entry->is_simulation;
    return WG_OK;
}

wg_status shape_load_kernel(const void *desc, model *model, const scene *scene, shape *shape,
                            const wg_notes *notes, wg_error *error) {
    loading in = {desc, model, shape, sim_request_of(scene, &shape->object), notes};
    in.request.desc.time_limit = in.desc->time_limit;
    in.request.desc.files = in.desc->kernel_files;
    in.request.read = in.desc->read_start;
    bool is_simulation = false;
    TRY(find_kind(&in, &is_simulation, error));
    return is_simulation ? load_simulation(&in, error) : load_surface(&in, error);
}

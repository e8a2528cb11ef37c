// The functions of sim.h.
#include "api/sim.h"

#include "api/context.h"
#include "kernel/timing.h"
#include "scene/examples.h"
#include "sim/health.h"
#include "sim/names.h"
#include "sim/run.h"
#include "sim/transfer.h"

struct wg_sim {
    sim_program *program;
    sim_state *state;
    wg_notes notes, printed;
    bool finds_races;
    double first_ms, later_ms;
};

const char *wg_sim_name(size_t index) {
    return example_at(index) ? example_at(index)->stem : NULL;
}

const char *wg_sim_source(const char *name) {
    return name && example_find(name) ? example_find(name)->data : NULL;
}

sim_request sim_request_of(const scene *scene, const object *object) {
    const sim_options *own = &object->sim;
    const wg_sim_desc desc = {.path = object->kernel,
                              .entry = object->entry,
                              .init = own->init,
                              .step = own->step,
                              .buffers = own->buffers.items,
                              .buffer_count = own->buffers.count,
                              .images = own->images.items,
                              .image_count = own->images.count,
                              .fills = own->fills.items,
                              .fill_count = own->fills.count,
                              .aliases = own->aliases.items,
                              .alias_count = own->aliases.count,
                              .settings = object->sets.items,
                              .setting_count = object->sets.count,
                              .macros = object->macros.items,
                              .macro_count = object->macros.count,
                              .dt = own->dt,
                              .seed = scene->seed};
    return (sim_request){desc, .has_steps = own->show || own->steps.given, .scene_path = scene->path};
}

wg_status sim_open(const sim_request *request, wg_sim **sim, wg_error *error) {
    *sim = calloc(1, sizeof **sim);
    if (!*sim)
        return fail_memory(error);
    (*sim)->notes = request->desc.notes;
    (*sim)->printed = request->desc.printed;
    (*sim)->finds_races = request->desc.finds_races;
    return sim_load(request, &(*sim)->program, error);
}

wg_status sim_begin(wg_sim *sim, wg_context *context, wg_error *error) {
    TRY(sim_state_create(context->gpu, sim->program, NULL, &sim->state, error));
    sim->state->printed = sim->printed;
    if (sim->finds_races)
        TRY(sim_find_races(sim->state, &sim->notes, error));
    return wg_sim_reset(sim, error);
}

const sim_program *sim_program_of(const wg_sim *sim) {
    return sim->program;
}

wg_status wg_sim_create(wg_context *context, const wg_sim_desc *desc, wg_sim **sim, wg_error *error) {
    REQUIRE_ARGUMENTS(sim);
    *sim = NULL;
    REQUIRE_ARGUMENTS(context);
    sim_request request = {0};
    TRY(READ_STRUCT(&request.desc, desc, error));
    wg_status status = sim_open(&request, sim, error);
    if (status == WG_OK)
        status = sim_begin(*sim, context, error);
    if (status != WG_OK) {
        wg_sim_destroy(*sim);
        *sim = NULL;
    }
    return status;
}

void wg_sim_destroy(wg_sim *sim) {
    if (!sim)
        return;
    sim_state_destroy(sim->state);
    sim_release(sim->program);
    free(sim);
}

static wg_status run_timed(wg_sim *sim, uint64_t count, double *ms, wg_error *error) {
    const double before = sim->state->gpu_ms;
    const wg_status status = sim_advance(sim->state, count, &sim->notes, error);
    *ms += sim->state->gpu_ms - before;
    return status;
}

wg_status wg_sim_step(wg_sim *sim, uint64_t count, wg_error *error) {
    REQUIRE_ARGUMENTS(sim);
    const bool is_first = sim->state->steps == 0 && count > 0;
    if (is_first)
        TRY(run_timed(sim, 1, &sim->first_ms, error));
    return run_timed(sim, count - is_first, &sim->later_ms, error);
}

static wg_status time_step(void *sim, double *ms, wg_error *error) {
    *ms = 0;
    return run_timed(sim, 1, ms, error);
}

wg_status sim_time_steps(wg_sim *sim, uint32_t repeats, wg_run_result *result, wg_error *error) {
    sim->state->has_checked_feedback = true; // nobody asked for these steps
    TRY(wg_sim_step(sim, 2, error));         // past the checked one, and the one that compiles
    return kernel_time(time_step, sim, repeats, result, error);
}

wg_status wg_sim_reset(wg_sim *sim, wg_error *error) {
    REQUIRE_ARGUMENTS(sim);
    sim->first_ms = sim->later_ms = 0;
    return sim_start(sim->state, &sim->notes, error);
}

wg_status wg_sim_set(wg_sim *sim, const char *name, const char *value, wg_error *error) {
    REQUIRE_ARGUMENTS(sim && name && value);
    return uniforms_set(sim->program, (wg_setting){name, value}, error);
}

void wg_sim_set_pointer(wg_sim *sim, const double pointer[4]) {
    if (sim && pointer)
        memcpy(sim->state->pointer, pointer, sizeof sim->state->pointer);
}

wg_status wg_sim_describe(const wg_sim *sim, wg_sim_info *info, wg_error *error) {
    REQUIRE_ARGUMENTS(sim);
    const wg_sim_info ours = {.steps = sim->state ? sim->state->steps : 0,
                              .dt = sim->program->dt,
                              .races = sim->state ? sim->state->races : 0,
                              .first_step_ms = sim->first_ms,
                              .later_steps_ms = sim->later_ms,
                              .resource_count = sim->program->resources.count};
    return WRITE_STRUCT(info, &ours, error);
}

wg_status wg_sim_resource_at(const wg_sim *sim, size_t index, wg_sim_resource *resource, wg_error *error) {
    REQUIRE_ARGUMENTS(sim);
    if (index >= sim->program->resources.count)
        return fail_input(error, "the simulation has no resource %zu", index);
    const sim_resource *found = &sim->program->resources.items[index];
    wg_sim_resource ours = {.name = found->name,
                            .type = found->type,
                            .index = index,
                            .kind = found->is_image ? WG_VARIABLE_IMAGE : WG_VARIABLE_BUFFER,
                            .axes = (uint32_t)found->axes,
                            .count = found->count,
                            .component_count = found->component_count,
                            .scalars = found->scalars,
                            .element_size = found->element_size};
    memcpy(ours.size, found->size, sizeof ours.size);
    return WRITE_STRUCT(resource, &ours, error);
}

wg_status wg_sim_find(const wg_sim *sim, const char *name, wg_sim_resource *resource, wg_error *error) {
    REQUIRE_ARGUMENTS(sim && name);
    size_t index = 0;
    TRY(resource_find(sim->program, name, &index, error));
    return wg_sim_resource_at(sim, index, resource, error);
}

static wg_status find_sized(const wg_sim *sim, const char *name, size_t size, size_t *index,
                            wg_error *error) {
    TRY(resource_find(sim->program, name, index, error));
    const sim_resource *found = &sim->program->resources.items[*index];
    if (size != found->count * found->element_size)
        return fail_input(error, "'%s' has %zu elements of %zu bytes, which are not %zu bytes", found->name,
                          found->count, found->element_size, size);
    return WG_OK;
}

wg_status wg_sim_read(wg_sim *sim, const char *name, void *data, size_t size, wg_error *error) {
    REQUIRE_ARGUMENTS(sim && name && data);
    size_t index = 0;
    TRY(find_sized(sim, name, size, &index, error));
    return sim_download(sim->state, index, data, error);
}

void sim_check_values(const wg_sim *sim, size_t index, const void *data) {
    sim_note_lost(sim->state, index, data, &sim->notes);
}

wg_status wg_sim_write(wg_sim *sim, const char *name, const void *data, size_t size, wg_error *error) {
    REQUIRE_ARGUMENTS(sim && name && data);
    size_t index = 0;
    TRY(find_sized(sim, name, size, &index, error));
    return sim_upload(sim->state, index, data, error);
}

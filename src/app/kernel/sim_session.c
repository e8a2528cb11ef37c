#include "app/kernel/sim_session.h"

#include "app/sim_files.h"

static wg_status list_resources(session *s, wg_error *error) {
    const size_t count = sim_program_of(s->sim)->resources.count;
    s->buffers = calloc(count + 1, sizeof *s->buffers);
    if (!s->buffers)
        return fail_memory(error);
    s->info.variable_count = count;
    for (size_t k = 0; k < count; k++) {
        wg_sim_resource found = {.struct_size = sizeof found};
        TRY(wg_sim_resource_at(s->sim, k, &found, error));
        s->buffers[k] = (host_buffer){.variable = {.name = found.name,
                                                   .type = found.type,
                                                   .kind = found.kind,
                                                   .used = true,
                                                   .count = found.count,
                                                   .component_count = found.component_count,
                                                   .scalars = found.scalars,
                                                   .element_size = found.element_size},
                                      .axes = found.axes};
        memcpy(s->buffers[k].size, found.size, sizeof found.size);
    }
    return WG_OK;
}

static wg_status sim_session_open(session *s, wg_error *error) {
    const settings *settings = s->settings;
    sim_request request = sim_request_of(&settings->scene, &settings->scene.defaults);
    request.desc.path = settings->input;
    request.desc.time_limit = settings->time_limit;
    request.desc.files = s->files;
    bool is_simulation = false;
    TRY(sim_is_requested(&request, &is_simulation, error));
    if (!is_simulation)
        return WG_OK;
    request.desc.notes = s->notes;
    request.desc.finds_races = !s->is_trial;
    request.desc.printed = session_printer(s);
    request.read = sim_read_file;
    memcpy(request.threads, settings->threads, sizeof request.threads);
    memcpy(request.groups, settings->groups, sizeof request.groups);
    TRY(sim_open(&request, &s->sim, error));
    TRY(list_resources(s, error));
    return session_check_results(s, error);
}

static wg_status fetch(session *s, const pair_list *flags, wg_error *error) {
    for (size_t k = 0; k < flags->count; k++) {
        host_buffer *buffer = NULL;
        TRY(session_find(s, flags->items[k].name, &buffer, error));
        if (buffer->data)
            continue;
        TRY(buffer_allocate(buffer, (double)buffer->variable.count, error));
        TRY(wg_sim_read(s->sim, buffer->variable.name, buffer->data,
                        buffer->count * buffer->variable.element_size, error));
        sim_check_values(s->sim, (size_t)(buffer - s->buffers), buffer->data);
    }
    return WG_OK;
}

wg_status sim_session_run(session *s, wg_context *context, wg_error *error) {
    const optional_count *steps = &s->settings->scene.defaults.sim.steps;
    TRY(sim_begin(s->sim, context, error));
    TRY(wg_sim_step(s->sim, steps->given ? steps->value : sim_program_of(s->sim)->steps, error));
    TRY(fetch(s, &s->settings->prints, error));
    TRY(fetch(s, &s->settings->saves, error));
    TRY(fetch(s, &s->settings->expects, error));
    return s->is_trial ? sim_time_steps(s->sim, TRIAL_REPEATS, &s->result, error) : WG_OK;
}

wg_status session_load(session *s, wg_error *error) {
    TRY(sim_session_open(s, error));
    if (s->sim)
        return WG_OK;
    const wg_kernel_desc desc = session_kernel_desc(s);
    TRY(session_open(s, &desc, error));
    return session_prepare(s, error);
}

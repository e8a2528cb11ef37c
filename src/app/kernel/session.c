#include "app/kernel/session.h"

#include "app/commands.h"
#include "app/kernel/buffer_files.h"
#include "core/number.h"
#include "scene/examples.h"

#include <stdlib.h>
#include <string.h>

wg_kernel_desc session_kernel_desc(const session *s) {
    const object *given = &s->settings->scene.defaults;
    const embedded_file *example = example_find(s->settings->input);
    return (wg_kernel_desc){.struct_size = sizeof(wg_kernel_desc),
                            .path = example ? example->path : s->settings->input,
                            .source = example ? example->data : NULL,
                            .entry = given->entry,
                            .settings = given->sets.items,
                            .setting_count = given->sets.count,
                            .macros = given->macros.items,
                            .macro_count = given->macros.count,
                            .notes = s->notes,
                            .files = s->files};
}

static void print_nothing(void *user, const char *line) {
    (void)user;
    (void)line;
}

wg_notes session_printer(const session *s) {
    return s->is_trial ? (wg_notes){print_nothing, NULL} : app_printer(s->settings);
}

wg_status session_open(session *s, const wg_kernel_desc *desc, wg_error *error) {
    TRY(wg_kernel_create(desc, &s->kernel, error));
    s->info.struct_size = sizeof s->info;
    TRY(wg_kernel_describe(s->kernel, &s->info, error));
    s->buffers = calloc(s->info.variable_count + 1, sizeof *s->buffers);
    if (!s->buffers)
        return fail_memory(error);
    for (size_t k = 0; k < s->info.variable_count; k++) {
        s->buffers[k].variable.struct_size = sizeof(wg_variable);
        TRY(wg_kernel_variable(s->kernel, k, &s->buffers[k].variable, error));
    }
    return WG_OK;
}

void session_close(session *s) {
    for (size_t k = 0; s->buffers && k < s->info.variable_count; k++)
        free(s->buffers[k].data);
    for (size_t k = 0; k < COUNT_OF(s->expected); k++)
        table_free(&s->expected[k]);
    free(s->buffers);
    wg_kernel_destroy(s->kernel);
    wg_sim_destroy(s->sim);
}

static wg_status find_declared(const session *s, const char *name, host_buffer **found, wg_error *error) {
    size_t index = 0;
    TRY(wg_kernel_find_buffer(s->kernel, name, &index, error));
    *found = &s->buffers[index];
    return WG_OK;
}

wg_status session_find(const session *s, const char *name, host_buffer **found, wg_error *error) {
    if (s->sim) {
        wg_sim_resource resource = {.struct_size = sizeof resource};
        TRY(wg_sim_find(s->sim, name, &resource, error));
        *found = &s->buffers[resource.index];
        return WG_OK;
    }
    TRY(find_declared(s, name, found, error));
    if ((*found)->variable.kind != WG_VARIABLE_BUFFER)
        return fail_input(error, "%s does not use '%s', so there is nothing to read back", s->info.entry,
                          name);
    return WG_OK;
}

// ---- Buffers ----

static wg_status fill(session *s, const wg_setting *flag, wg_error *error) {
    host_buffer *buffer = NULL;
    TRY(find_declared(s, flag->name, &buffer, error));
    if (buffer->variable.kind != WG_VARIABLE_BUFFER) {
        note(&s->notes, "%s does not use the buffer '%s'", s->info.entry, buffer->variable.name);
        return WG_OK;
    }
    if (buffer->data)
        return fail_input(error, "the buffer '%s' is given twice", buffer->variable.name);
    return buffer_fill(buffer, flag, &s->notes, &s->files, error);
}

static size_t longest_buffer(const session *s) {
    size_t longest = 0;
    for (size_t k = 0; k < s->info.variable_count; k++)
        if (s->buffers[k].variable.used)
            longest = MAX(longest, s->buffers[k].count);
    return longest;
}

// 0 if the flags do not say.
static double threads_wanted(const session *s) {
    double count = 1;
    for (size_t axis = 0; axis < 3; axis++)
        count *= MAX((double)s->settings->threads[axis],
                     (double)s->settings->groups[axis] * s->info.group_size[axis]);
    return count;
}

// A buffer that the kernel writes need not be given. One that it only reads must be, as wg_kernel_run says.
static wg_status fill_the_rest(session *s, wg_error *error) {
    const bool by_threads = threads_wanted(s) > 0;
    const double count = by_threads ? threads_wanted(s) : (double)longest_buffer(s);
    for (host_buffer *buffer = s->buffers; buffer < s->buffers + s->info.variable_count; buffer++) {
        const wg_variable *variable = &buffer->variable;
        if (buffer->data || variable->kind != WG_VARIABLE_BUFFER || !variable->used)
            continue;
        if (variable->count > 0) {
            if (!variable->written)
                note(&s->notes, "'%s' is not given, and so zero; use --buffer %s=FILE", variable->name,
                     variable->name);
            TRY(buffer_allocate(buffer, (double)variable->count, error));
        } else if (variable->written && count > 0) {
            TRY(buffer_allocate(buffer, count, error));
            note(&s->notes, "'%s' gets a length of %zu, %s; --buffer %s=COUNT changes that", variable->name,
                 buffer->count, by_threads ? "an element for each thread" : "like the longest buffer",
                 variable->name);
        }
    }
    return WG_OK;
}

static wg_status choose_threads(session *s, wg_error *error) {
    memcpy(s->threads, s->settings->threads, sizeof s->threads);
    const size_t longest = longest_buffer(s);
    const uint32_t *size = s->info.group_size;
    if (threads_wanted(s) > 0 || longest <= 1)
        return WG_OK;
    if (size[1] > 1 || size[2] > 1)
        return fail_input(error,
                          "the kernel's groups are %ux%ux%u, so say how many threads it needs along each "
                          "axis: --threads X,Y[,Z]",
                          size[0], size[1], size[2]);
    s->threads[0] = (uint32_t)longest;
    note(&s->notes, "running %zu threads, one for each element of the longest buffer; --threads changes that",
         longest);
    return WG_OK;
}

// ---- Results that are asked for ----

static wg_status check_readable(const session *s, const pair_list *flags, wg_error *error) {
    for (size_t k = 0; k < flags->count; k++) {
        host_buffer *buffer = NULL;
        TRY(session_find(s, flags->items[k].name, &buffer, error));
        if (!buffer->data && !buffer->variable.used)
            return fail_input(error, "%s does not use '%s', so there is nothing to read back", s->info.entry,
                              buffer->variable.name);
    }
    return WG_OK;
}

static wg_status read_expected(session *s, wg_error *error) {
    const pair_list *flags = &s->settings->expects;
    for (size_t k = 0; k < flags->count; k++) {
        host_buffer *buffer = NULL;
        TRY(session_find(s, flags->items[k].name, &buffer, error));
        note(&s->files, "%s", flags->items[k].value);
        TRY(buffer_read_table(&buffer->variable, flags->items[k].value, &s->notes, &s->expected[k], error));
    }
    return WG_OK;
}

wg_status session_check_results(session *s, wg_error *error) {
    const settings *settings = s->settings;
    TRY(check_readable(s, &settings->prints, error));
    TRY(check_readable(s, &settings->saves, error));
    TRY(check_readable(s, &settings->expects, error));
    for (size_t k = 0; k < settings->saves.count; k++) {
        host_buffer *buffer = NULL;
        TRY(session_find(s, settings->saves.items[k].name, &buffer, error));
        TRY(buffer_check_path(buffer, settings->saves.items[k].value, error));
    }
    return read_expected(s, error);
}

// Otherwise the advice would be about buffers, and then about filters.
static wg_status refuse_images(const session *s, wg_error *error) {
    for (size_t k = 0; k < s->info.variable_count; k++) {
        const wg_variable *image = &s->buffers[k].variable;
        if (image->kind != WG_VARIABLE_IMAGE || !image->used)
            continue;
        if (strstr(image->type, "3D"))
            return fail_input(error, "'%s' is a 3D texture, which needs a size: --image %s=WxHxD",
                              image->name, image->name);
        return fail_input(error,
                          "the kernel has the image '%s', which is not supported without a size: give its "
                          "size or its file, or run it as a filter",
                          image->name);
    }
    return WG_OK;
}

wg_status session_prepare(session *s, wg_error *error) {
    const settings *settings = s->settings;
    TRY(refuse_images(s, error));
    const pair_list *buffers = &settings->scene.defaults.sim.buffers;
    for (size_t k = 0; k < buffers->count; k++)
        TRY(fill(s, &buffers->items[k], error));
    TRY(session_check_results(s, error));
    TRY(fill_the_rest(s, error));
    return choose_threads(s, error);
}

wg_status session_run(session *s, wg_context *context, wg_error *error) {
    wg_buffer *given = calloc(s->info.variable_count + 1, sizeof *given);
    if (!given)
        return fail_memory(error);
    wg_run_desc desc = {.struct_size = sizeof desc,
                        .buffers = given,
                        .time_limit = s->settings->time_limit,
                        .timed = true,
                        .finds_races = !s->is_trial,
                        .repeats = s->is_trial ? TRIAL_REPEATS : 0,
                        .printed = session_printer(s),
                        .notes = s->notes};
    memcpy(desc.threads, s->threads, sizeof desc.threads);
    memcpy(desc.groups, s->settings->groups, sizeof desc.groups);
    for (const host_buffer *buffer = s->buffers; buffer < s->buffers + s->info.variable_count; buffer++)
        if (buffer->data)
            given[desc.buffer_count++] = (wg_buffer){buffer->variable.name, buffer->data,
                                                     buffer->count * buffer->variable.element_size};
    s->result.struct_size = sizeof s->result;
    const wg_status status = wg_kernel_run(context, s->kernel, &desc, &s->result, error);
    free(given);
    return status;
}

// `wavegrid kernel --info`: what each entry of a file takes.
#include "app/kernel/session.h"
#include "app/messages.h"
#include "app/report.h"
#include "core/number.h"

#include <stdlib.h>

static const char *const kind_names[] = {
    [WG_VARIABLE_UNIFORM] = "uniform",
    [WG_VARIABLE_PUSH_CONSTANT] = "push constant",
    [WG_VARIABLE_SPECIALIZATION] = "specialisation constant",
    [WG_VARIABLE_BUFFER] = "buffer",
    [WG_VARIABLE_IMAGE] = "image",
};

typedef struct listing {
    const session *parent;
    json_t *entries;
    wg_status status;
    wg_error *error;
} listing;

static const char *use_of(const wg_variable *variable) {
    if (!variable->used)
        return "unused";
    return variable->written ? "written" : "read";
}

static void print_variable(const wg_variable *variable) {
    char type[300];
    if (variable->count == 1)
        c_snprintf(type, sizeof type, "%s", variable->type);
    else // a precision of 0 prints nothing for 0
        c_snprintf(type, sizeof type, "%s[%.0zu]", variable->type, variable->count);
    print_harmlessly(stdout, "  %-14s %-20s %-10s %s", kind_names[variable->kind], variable->name, type,
                     use_of(variable));
    if (variable->kind == WG_VARIABLE_BUFFER)
        printf(", %zu number%s an element", variable->component_count,
               variable->component_count == 1 ? "" : "s");
    printf("\n");
}

static json_t *variable_json(const wg_variable *variable) {
    json_t *count = variable->count ? json_integer((json_int_t)variable->count) : json_null();
    return json_pack("{ss ss ss so sI sb sb}", "name", variable->name, "kind", kind_names[variable->kind],
                     "type", variable->type, "count", count, "components",
                     (json_int_t)variable->component_count, "used", variable->used, "written",
                     variable->written);
}

static json_t *entry_json(const session *s) {
    json_t *uniforms = json_array(), *buffers = json_array(), *images = json_array();
    for (size_t k = 0; k < s->info.variable_count; k++) {
        const wg_variable *variable = &s->buffers[k].variable;
        if (variable->kind == WG_VARIABLE_BUFFER)
            report_append(&buffers, variable_json(variable));
        else if (variable->kind != WG_VARIABLE_OTHER)
            report_append(variable->kind == WG_VARIABLE_IMAGE ? &images : &uniforms, variable_json(variable));
    }
    const uint32_t *size = s->info.group_size;
    return json_pack("{ss s[III] so so so}", "name", s->info.entry, "group_size", (json_int_t)size[0],
                     (json_int_t)size[1], (json_int_t)size[2], "uniforms", uniforms, "buffers", buffers,
                     "images", images);
}

static void print_entry(const session *s) {
    const uint32_t *size = s->info.group_size;
    print_harmlessly(stdout, "entry %s, group size %ux%ux%u\n", s->info.entry, size[0], size[1], size[2]);
    for (size_t k = 0; k < s->info.variable_count; k++)
        if (s->buffers[k].variable.kind != WG_VARIABLE_OTHER)
            print_variable(&s->buffers[k].variable);
}

// One entry that cannot run must not hide the others. The last failure is the command's.
static void list_entry(void *user, const char *entry) {
    listing *list = user;
    session s = {.settings = list->parent->settings};
    wg_kernel_desc desc = session_kernel_desc(list->parent);
    desc.entry = entry;
    wg_error error;
    if (session_open(&s, &desc, &error) != WG_OK) {
        list->status = error.status;
        *list->error = error;
    } else if (s.settings->json) {
        report_append(&list->entries, entry_json(&s));
    } else {
        print_entry(&s);
    }
    session_close(&s);
}

wg_status session_print_info(const session *s, wg_error *error) {
    const wg_kernel_desc desc = session_kernel_desc(s);
    listing list = {s, json_array(), WG_OK, error};
    wg_status status = WG_OK;
    if (desc.entry)
        list_entry(&list, desc.entry);
    else
        status = wg_list_entries(&desc, list_entry, &list, error);
    if (status == WG_OK)
        status = list.status;
    if (status == WG_OK && s->settings->json)
        status = report_print(json_pack("{sO}", "entries", list.entries), stdout, error);
    json_decref(list.entries);
    return status;
}

// What `wavegrid kernel` does with the buffers once the kernel has run.
#include "app/kernel/session.h"
#include "app/messages.h"
#include "app/report.h"

#include <math.h>
#include <string.h>

#define DEFAULT_TOLERANCE 1e-5

// ---- Comparing ----

typedef struct comparison {
    bool passed;
    size_t wrong; // elements
    double max_error;
    size_t worst_element, worst_component; // of the wrong ones
    char worst_value[NUMBER_TEXT_SIZE];
} comparison;

// A file's 0.1 stands for the float that is nearest to it.
static double error_of(wg_scalar type, double value, double expected) {
    uint8_t rounded[sizeof(double)];
    if (type == WG_FLOAT32 && scalar_store(type, expected, rounded, NULL) == WG_OK)
        expected = scalar_load(type, rounded);
    if (value == expected || (isnan(value) && isnan(expected)))
        return 0;
    return isfinite(value) && isfinite(expected) ? fabs(value - expected) / fmax(1, fabs(expected))
                                                 : INFINITY;
}

// Integers must be equal, unless a tolerance is given.
static comparison compare(const host_buffer *buffer, const table *expected, double given_tolerance) {
    const size_t components = buffer->variable.component_count;
    comparison result = {0};
    const uint8_t *from = buffer->data;
    double worst_error = 0;
    size_t last_wrong = SIZE_MAX;
    for (size_t k = 0; k < MIN(buffer->count, expected->rows) * components; k++) {
        const wg_scalar type = buffer->variable.scalars[k % components];
        const double usual = scalar_is_real(type) ? DEFAULT_TOLERANCE : 0;
        const double error = error_of(type, scalar_load(type, from), expected->values[k]);
        result.max_error = fmax(result.max_error, error);
        if (error > (given_tolerance < 0 ? usual : given_tolerance)) {
            result.wrong += k / components != last_wrong;
            last_wrong = k / components;
            if (error > worst_error) {
                worst_error = error;
                result.worst_element = k / components;
                result.worst_component = k % components;
                scalar_format(type, from, result.worst_value);
            }
        }
        from += scalar_size(type);
    }
    result.passed = result.wrong == 0 && buffer->count == expected->rows;
    return result;
}

// A failure is told even with --quiet.
static void tell(const session *s, const host_buffer *buffer, size_t flag, const comparison *result) {
    const char *name = buffer->variable.name, *path = s->settings->expects.items[flag].value;
    const table *expected = &s->expected[flag];
    const size_t components = buffer->variable.component_count;
    char wanted[NUMBER_TEXT_SIZE], component[48] = "";
    if (components > 1)
        c_snprintf(component, sizeof component, ", component %zu", result->worst_component);
    if (result->passed)
        note(&s->notes, "'%s' matches %s: %zu elements, largest error %.3g", name, path, buffer->count,
             result->max_error);
    if (buffer->count != expected->rows)
        print_harmlessly(stderr, "wavegrid: '%s' has %zu elements, but %s has %zu\n", name, buffer->count,
                         path, expected->rows);
    if (result->wrong > 0)
        print_harmlessly(
            stderr,
            "wavegrid: '%s' differs from %s in %zu of %zu elements; the worst is element %zu%s: "
            "%s, expected %s\n",
            name, path, result->wrong, buffer->count, result->worst_element, component, result->worst_value,
            number_format(expected->values[result->worst_element * components + result->worst_component],
                          wanted));
}

static wg_status check_expected(const session *s, bool *passed, json_t **reports, wg_error *error) {
    const pair_list *flags = &s->settings->expects;
    for (size_t k = 0; k < flags->count; k++) {
        host_buffer *buffer = NULL;
        TRY(session_find(s, flags->items[k].name, &buffer, error));
        const comparison result = compare(buffer, &s->expected[k], s->settings->tolerance);
        tell(s, buffer, k, &result);
        *passed = *passed && result.passed;
        report_append(reports, json_pack("{ss sb sI so}", "buffer", buffer->variable.name, "passed",
                                         result.passed, "wrong", (json_int_t)result.wrong, "max_error",
                                         report_number(result.max_error)));
    }
    return WG_OK;
}

wg_status session_compare(const session *s, bool *passed, wg_error *error) {
    json_t *unused = json_array();
    const wg_status status = check_expected(s, passed, &unused, error);
    json_decref(unused);
    return status;
}

// ---- JSON ----

static json_t *scalar_json(wg_scalar type, const uint8_t *from) {
    char digits[NUMBER_TEXT_SIZE];
    json_int_t whole = 0;
    if (!scalar_is_real(type) &&
        scalar_parse(WG_INT64, scalar_format(type, from, digits), &whole, NULL) == WG_OK)
        return json_integer(whole);
    return report_number(scalar_load(type, from));
}

static json_t *buffer_json(const host_buffer *buffer) {
    const wg_variable *variable = &buffer->variable;
    json_t *elements = json_array();
    const uint8_t *from = buffer->data;
    for (size_t n = 0; n < buffer->count && elements; n++) {
        json_t *element = variable->component_count > 1 ? json_array() : elements;
        for (size_t k = 0; k < variable->component_count; from += scalar_size(variable->scalars[k++]))
            report_append(&element, scalar_json(variable->scalars[k], from));
        if (variable->component_count > 1)
            report_append(&elements, element);
        else
            elements = element;
    }
    return elements;
}

static json_t *printed_json(const session *s) {
    json_t *buffers = json_object();
    for (size_t k = 0; k < s->settings->prints.count; k++) {
        host_buffer *buffer = NULL;
        if (session_find(s, s->settings->prints.items[k].name, &buffer, NULL) != WG_OK ||
            json_object_set_new(buffers, buffer->variable.name, buffer_json(buffer)) != 0) {
            json_decref(buffers);
            return NULL;
        }
    }
    return buffers;
}

static json_t *run_json(const session *s, bool passed, json_t *comparisons) {
    const wg_run_result *result = &s->result;
    const uint32_t *size = s->info.group_size;
    return json_pack("{ss s[iii] s[iii] so sI sI sI sI sb sb sO so}", "entry", s->info.entry, "group_size",
                     (int)size[0], (int)size[1], (int)size[2], "groups", (int)result->groups[0],
                     (int)result->groups[1], (int)result->groups[2], "gpu_ms", report_number(result->gpu_ms),
                     "unwritten", (json_int_t)result->unwritten, "stray_writes",
                     (json_int_t)result->stray_writes, "stray_reads", (json_int_t)result->stray_reads,
                     "races", (json_int_t)result->races, "loops_cut", result->loops_cut, "passed", passed,
                     "expected", comparisons, "buffers", printed_json(s));
}

// The first step is checked, and so slower. It gives the time only if there is no other.
static double step_ms(const wg_sim_info *info) {
    return info->steps > 1 ? info->later_steps_ms / (double)(info->steps - 1) : info->first_step_ms;
}

static wg_sim_info describe_steps(const session *s) {
    wg_sim_info info = {.struct_size = sizeof info};
    (void)wg_sim_describe(s->sim, &info, NULL);
    return info;
}

static json_t *steps_json(const session *s, bool passed, json_t *comparisons) {
    const wg_sim_info info = describe_steps(s);
    return json_pack("{sI sf so so sI sb sO so}", "steps", (json_int_t)info.steps, "dt", info.dt, "gpu_ms",
                     report_number(info.first_step_ms + info.later_steps_ms), "step_ms",
                     report_number(step_ms(&info)), "races", (json_int_t)info.races, "passed", passed,
                     "expected", comparisons, "buffers", printed_json(s));
}

static void note_steps(const session *s) {
    const wg_sim_info info = describe_steps(s);
    char count[NUMBER_TEXT_SIZE];
    note(&s->notes, "ran %s step%s; GPU time %.3f ms a step%s", count_format(info.steps, count),
         info.steps == 1 ? "" : "s", step_ms(&info),
         info.steps == 1 ? ", with the checks of a first step" : "");
}

// ---- All of it ----

// A flag without a file is a --print.
static wg_status save_all(const session *s, const pair_list *flags, wg_error *error) {
    for (size_t k = 0; k < flags->count; k++) {
        host_buffer *buffer = NULL;
        TRY(session_find(s, flags->items[k].name, &buffer, error));
        TRY(buffer_save(buffer, flags->items[k].value ? flags->items[k].value : "-", &s->notes, error));
    }
    return WG_OK;
}

wg_status session_report(const session *s, bool *passed, wg_error *error) {
    const uint32_t *groups = s->result.groups, *size = s->info.group_size;
    TRY(save_all(s, &s->settings->saves, error));
    if (!s->settings->json)
        TRY(save_all(s, &s->settings->prints, error));
    if (s->sim)
        note_steps(s);
    else
        note(&s->notes, "%s ran %ux%ux%u groups of %ux%ux%u threads; GPU time %.3f ms", s->info.entry,
             groups[0], groups[1], groups[2], size[0], size[1], size[2], s->result.gpu_ms);
    json_t *comparisons = json_array();
    wg_status status = check_expected(s, passed, &comparisons, error);
    if (status == WG_OK && s->settings->json)
        status = report_print((s->sim ? steps_json : run_json)(s, *passed, comparisons), stdout, error);
    json_decref(comparisons);
    return status;
}

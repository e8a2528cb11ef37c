#include "app/kernel/vary.h"

#include "api/sim.h"
#include "app/commands.h"
#include "app/kernel/sim_session.h"
#include "app/messages.h"
#include "app/report.h"
#include "core/number.h"

enum { MAX_AXES = 8, MAX_VARIANTS = 1000 };

typedef struct axis {
    const char *name;
    name_list values;
    bool is_macro; // or else a uniform or a specialisation constant
    int width;     // of its column
} axis;

typedef struct trials {
    const vary_desc *desc;
    size_t axis_count, variant_count;
    axis axes[MAX_AXES];
    name_list said; // notes, which most variants would repeat
    json_t *rows;
    size_t failures;
    double first_ms;
} trials;

// ---- The values ----

// Commas inside brackets belong to a vector.
static wg_status read_axis(const wg_setting *flag, axis *read, wg_error *error) {
    *read = (axis){.name = flag->name, .width = (int)strlen(flag->name)};
    for (const char *at = flag->value;; at++) {
        const char *start = at += strspn(at, " ");
        for (int depth = 0; *at && (depth > 0 || *at != ','); at++)
            depth += (*at == '(') - (*at == ')');
        if (at == start)
            return fail_input(error, "--vary %.100s=%.100s has an empty value", flag->name, flag->value);
        name_list_add(&read->values, start, (size_t)(at - start));
        read->width = MAX(read->width, (int)(at - start));
        if (!*at)
            return name_list_check(&read->values, error);
    }
}

static wg_status read_axes(trials *t, wg_error *error) {
    const pair_list *flags = &t->desc->settings->varied;
    if (flags->count > MAX_AXES)
        return fail_input(error, "--vary can be given at most %d times", MAX_AXES);
    for (t->variant_count = 1; t->axis_count < flags->count;) {
        axis *next = &t->axes[t->axis_count];
        TRY(read_axis(&flags->items[t->axis_count++], next, error));
        t->variant_count *= next->values.count;
        if (t->variant_count > MAX_VARIANTS)
            return fail_input(error, "--vary asks for more than the limit of 1,000 combinations");
    }
    return WG_OK;
}

// The last flag changes fastest.
static const char *value_in(const trials *t, size_t variant, size_t which) {
    for (size_t k = t->axis_count - 1; k > which; k--)
        variant /= t->axes[k].values.count;
    return t->axes[which].values.names[variant % t->axes[which].values.count];
}

static wg_status choose_variant(const trials *t, size_t variant, wg_error *error) {
    settings *settings = t->desc->settings;
    wg_status status = WG_OK;
    for (size_t k = 0; k < t->axis_count && status == WG_OK; k++) {
        text pair = {0};
        text_printf(&pair, "%s=%s", t->axes[k].name, value_in(t, variant, k));
        status = text_check(&pair, error);
        if (status == WG_OK)
            status = option_read(scene_option(t->axes[k].is_macro ? "macro" : "set"), pair.data,
                                 &settings->scene.defaults, &settings->pool, error);
        text_free(&pair);
    }
    return status;
}

// ---- What the names are ----

static bool has_uniform(const wg_kernel *kernel, const char *name) {
    size_t index = 0;
    return kernel_find_uniform(kernel, name, &index, NULL) == WG_OK &&
           kernel_is_uniform(&kernel->interface.variables[index]);
}

static bool has_macro(const wg_kernel *kernel, const char *name) {
    return name_list_has(&kernel->shader.macros, name);
}

static bool any_kernel(const session *s, bool (*has)(const wg_kernel *, const char *), const char *name) {
    const sim_program *program = s->sim ? sim_program_of(s->sim) : NULL;
    for (size_t k = 0; program && k < program->kernels.count; k++)
        if (has(program->kernels.items[k].kernel, name))
            return true;
    return s->kernel && has(s->kernel, name);
}

// A name is a macro unless the file as it stands has such a uniform. It may not compile without its macros.
static void classify_axes(trials *t) {
    session probe = {.settings = t->desc->settings};
    (void)session_load(&probe, &(wg_error){0});
    for (size_t k = 0; k < t->axis_count; k++)
        t->axes[k].is_macro = !any_kernel(&probe, has_uniform, t->axes[k].name);
    session_close(&probe);
}

// NULL if every name means something to the kernel.
static const char *find_idle_name(const trials *t, const session *s) {
    for (size_t k = 0; k < t->axis_count; k++)
        if (t->axes[k].is_macro && !any_kernel(s, has_macro, t->axes[k].name))
            return t->axes[k].name;
    return NULL;
}

// ---- The table ----

static void print_values(const trials *t, size_t variant, bool is_heading) {
    for (size_t k = 0; k < t->axis_count; k++)
        print_harmlessly(stdout, "%-*s  ", t->axes[k].width,
                         is_heading ? t->axes[k].name : value_in(t, variant, k));
}

static void print_row(trials *t, size_t variant, const wg_run_result *result, bool passed,
                      const wg_error *failure) {
    if (variant == 0) {
        print_values(t, variant, true);
        printf("%10s %10s %10s %5s %9s\n", "median ms", "least", "most", "runs", "relative");
    }
    print_values(t, variant, false);
    if (failure) {
        print_harmlessly(stdout, "%s\n", failure->message);
        return;
    }
    t->first_ms = t->first_ms > 0 ? t->first_ms : result->gpu_ms;
    printf("%10.4f %10.4f %10.4f %5u %9.2f%s\n", result->gpu_ms, result->least_ms, result->most_ms,
           (unsigned)result->timed_runs, t->first_ms > 0 ? result->gpu_ms / t->first_ms : 1,
           passed ? "" : "  differs");
}

static json_t *row_json(const trials *t, size_t variant, const wg_run_result *result, bool passed,
                        const wg_error *failure) {
    json_t *values = json_object();
    for (size_t k = 0; k < t->axis_count; k++)
        report_set(&values, t->axes[k].name, json_string(value_in(t, variant, k)));
    if (failure)
        return json_pack("{so ss*}", "values", values, "error", failure->message);
    return json_pack("{so so so so sI sb}", "values", values, "gpu_ms", report_number(result->gpu_ms),
                     "least_ms", report_number(result->least_ms), "most_ms", report_number(result->most_ms),
                     "runs", (json_int_t)result->timed_runs, "passed", passed);
}

// ---- Running ----

static void note_once(void *user, const char *message) {
    trials *t = user;
    if (name_list_has(&t->said, message))
        return;
    name_list_add(&t->said, message, strlen(message));
    const wg_notes notes = app_notes(t->desc->settings);
    note(&notes, "%s", message);
}

// Bad input that may be the value's fault goes into its row, and the other values are still tried.
static wg_status try_variant(trials *t, size_t variant, session *s, bool *all_passed, wg_error *error) {
    TRY(choose_variant(t, variant, error));
    wg_status status = session_load(s, error);
    const char *idle = status == WG_OK ? find_idle_name(t, s) : NULL;
    if (idle)
        return fail_input(
            error, "cannot vary '%.100s': the kernel has no macro, constant or uniform of that name", idle);
    bool passed = true;
    if (status == WG_OK)
        status = t->desc->run(t->desc->user, s, error);
    if (status == WG_OK)
        status = session_compare(s, &passed, error);
    if (status != WG_OK && status != WG_BAD_INPUT)
        return status;
    *all_passed &= passed;
    t->failures += status != WG_OK;
    if (s->settings->json)
        report_append(&t->rows, row_json(t, variant, &s->result, passed, status == WG_OK ? NULL : error));
    else
        print_row(t, variant, &s->result, passed, status == WG_OK ? NULL : error);
    return WG_OK;
}

static wg_status try_all(trials *t, bool *passed, wg_error *error) {
    TRY(read_axes(t, error));
    classify_axes(t);
    for (size_t variant = 0; variant < t->variant_count; variant++) {
        session s = {.settings = t->desc->settings,
                     .notes = {note_once, t},
                     .files = t->desc->files,
                     .is_trial = true};
        const wg_status status = try_variant(t, variant, &s, passed, error);
        session_close(&s);
        TRY(status);
    }
    if (t->desc->settings->json)
        TRY(report_print(json_pack("{sO}", "variants", t->rows), stdout, error));
    if (t->failures == 0)
        return WG_OK;
    return fail_input(error, "%zu of %zu variants could not run. The last said: %s", t->failures,
                      t->variant_count, error->message);
}

wg_status vary_run(const vary_desc *desc, bool *passed, wg_error *error) {
    settings *settings = desc->settings;
    if (settings->prints.count > 0 || settings->saves.count > 0)
        return fail_input(
            error, "--vary makes a result for each value, so it takes --expect, but not --print or --save");
    object *given = &settings->scene.defaults;
    const object before = *given;
    trials t = {.desc = desc, .rows = json_array()};
    wg_status status = pair_list_detach(&given->macros, &settings->pool, error);
    if (status == WG_OK)
        status = pair_list_detach(&given->sets, &settings->pool, error);
    if (status == WG_OK)
        status = try_all(&t, passed, error);
    *given = before;
    for (size_t k = 0; k < t.axis_count; k++)
        name_list_free(&t.axes[k].values);
    name_list_free(&t.said);
    json_decref(t.rows);
    return status;
}

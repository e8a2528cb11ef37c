#include "app/cli/suite/suite.h"

#include "app/cli/bench.h"
#include "app/cli/suite/measure.h"
#include "app/commands.h"
#include "app/flags.h"

typedef struct suite {
    suite_rig rig;
    bool prints_text;
    json_t *groups, *skipped;
    unsigned targets, met;
} suite;

typedef LIST(double) figure_list;

static bool is_software(const suite *all) {
    return all->rig.device.kind == WG_DEVICE_SOFTWARE;
}

static bool is_chosen(const suite *all, const suite_case *one) {
    return !all->rig.settings->cases || case_is_named(all->rig.plan, one);
}

// A frame that is meant for a GPU can take a software device minutes.
static bool is_too_slow(const suite *all, const suite_case *one) {
    const settings *settings = all->rig.settings;
    return is_software(all) && case_says(one, "measure", "frame") && case_says(one, "target_device", "gpu") &&
           !settings->cases && !flag_was_given(settings, "size");
}

// NaN where there is none for this kind of device and these flags.
static double target_of(const suite *all, const suite_case *one, const char *key) {
    const bool holds = case_says(one, "target_device", is_software(all) ? "software" : "gpu") &&
                       !all->rig.plan->changes_cases;
    return holds && case_value(one, key) ? json_number_value(case_value(one, key)) : NAN;
}

// The name stands alone while its case runs, which shows what is taking the time.
static void start_row(const suite *all, const char *name) {
    if (all->prints_text)
        printf("  %-20s", name);
    (void)fflush(stdout);
}

static json_t *finish_row(suite *all, const suite_case *one, double figure, double target) {
    const bool is_met = figure <= target;
    all->targets += isnan(target) ? 0 : 1;
    all->met += is_met;
    if (all->prints_text && isnan(target))
        printf("%10.3f %s\n", figure, case_unit(one));
    else if (all->prints_text)
        printf("%10.3f %-5s  at most %-6g %s\n", figure, case_unit(one), target, is_met ? "met" : "MISSED");
    return json_pack("{so so so}", "figure", report_number(figure), "target", report_number(target), "met",
                     isnan(target) ? json_null() : json_boolean(is_met));
}

static wg_status run_case(suite *all, const suite_case *one, json_t **rows, figure_list *figures,
                          wg_error *error) {
    if (all->prints_text && figures->count == 0)
        printf("\n%s (%s)\n", case_text(one, "title"),
               json_string_value(json_object_get(one->group, "name")));
    start_row(all, case_text(one, "name"));
    case_result result = {0};
    const wg_status status = case_measure(&all->rig, one, &result, error);
    if (status != WG_OK) {
        json_decref(result.details);
        if (all->prints_text)
            printf("\n");
        return status;
    }
    json_t *row = finish_row(all, one, result.figure, target_of(all, one, "target"));
    report_set(&row, "details", result.details);
    report_set(rows, case_text(one, "name"), row);
    LIST_ADD(*figures, result.figure);
    return figures->failed ? fail_memory(error) : WG_OK;
}

// Only cases that share a target are alike enough for a median.
static void summarise(suite *all, const suite_case *whole, figure_list *figures, json_t **report) {
    if (figures->count < 2 || figures->count < json_array_size(case_value(whole, "cases")) ||
        !case_value(whole, "target"))
        return;
    start_row(all, "median");
    const double median = bench_quantile(figures->items, figures->count, 0.5);
    report_set(report, "median", finish_row(all, whole, median, target_of(all, whole, "median_target")));
    start_row(all, "worst");
    const double worst = bench_quantile(figures->items, figures->count, 1);
    report_set(report, "worst", finish_row(all, whole, worst, target_of(all, whole, "target")));
}

static wg_status run_group(suite *all, const json_t *group, wg_error *error) {
    const suite_case whole = {group, NULL};
    const json_t *cases = case_value(&whole, "cases");
    json_t *rows = json_object();
    figure_list figures = {0};
    wg_status status = WG_OK;
    for (size_t k = 0; k < json_array_size(cases) && status == WG_OK && !ferror(stdout); k++) {
        const suite_case one = {group, json_array_get(cases, k)};
        if (is_too_slow(all, &one))
            report_append(&all->skipped, json_string(case_text(&one, "name")));
        else if (is_chosen(all, &one))
            status = run_case(all, &one, &rows, &figures, error);
    }
    if (status == WG_OK && figures.count > 0) {
        json_t *report = json_pack("{ss ss sO}", "title", case_text(&whole, "title"), "unit",
                                   case_unit(&whole), "cases", rows);
        summarise(all, &whole, &figures, &report);
        report_set(&all->groups, case_text(&whole, "name"), report);
    }
    json_decref(rows);
    free(figures.items);
    return status;
}

static wg_status run_groups(suite *all, wg_error *error) {
    const suite_plan *plan = all->rig.plan;
    const wg_notes notes = app_notes(all->rig.settings);
    TRY(suite_open_device(&all->rig, error));
    if (plan->changes_cases)
        note(&notes, "these flags change the cases, so the targets do not apply");
    if (all->prints_text)
        printf("%s\n", all->rig.device.name);
    bool has_noted = false;
    for (size_t k = 0; k < json_array_size(plan->groups); k++) {
        const suite_case whole = {json_array_get(plan->groups, k), NULL};
        (void)fflush(stdout);
        if (is_too_slow(all, &whole) && !has_noted)
            note(&notes, "leaving out the frames that are meant for a GPU, which could take hours on this "
                         "device. To run them, name them with --cases, or give a small --size.");
        has_noted |= is_too_slow(all, &whole);
        TRY(run_group(all, whole.group, error));
    }
    if (all->prints_text && all->targets > 0)
        printf("\n%u of %u targets met\n", all->met, all->targets);
    return WG_OK;
}

wg_status suite_run(const settings *settings, bool prints_text, json_t **report, wg_error *error) {
    suite_plan plan;
    suite all = {.rig = {.settings = settings, .plan = &plan},
                 .prints_text = prints_text,
                 .groups = json_object(),
                 .skipped = json_array()};
    wg_status status = suite_plan_make(settings, &plan, error);
    if (status == WG_OK)
        status = run_groups(&all, error);
    *report =
        json_pack("{ss so so}", "device", all.rig.device.name, "groups", all.groups, "skipped", all.skipped);
    suite_close_device(&all.rig);
    suite_plan_free(&plan);
    return status;
}

#include "app/cli/validate_report.h"

#include "app/messages.h"
#include "app/report.h"
#include "core/number.h"

#include <float.h>
#include <math.h>

// ---- Text ----

static void print_count(uint64_t count, const char *meaning) {
    char digits[NUMBER_TEXT_SIZE];
    if (count > 0)
        printf("  %s: %s\n", meaning, count_format(count, digits));
}

static void print_point(const char *side, const double point[3]) {
    printf("    %s (%.9g, %.9g, %.9g)\n", side, point[0], point[1], point[2]);
}

// An overflow or underflow on the way leaves a hole or a zero where the other side has none.
static bool may_leave_float_range(const wg_validation *result) {
    if (result->wrong == 0 || result->unwritten > 0 || result->overruns > 0)
        return false;
    for (size_t k = 0; k < 3; k++) {
        const double gpu = result->worst_gpu[k];
        const double cpu = result->worst_cpu[k];
        if (!isfinite(gpu) != !isfinite(cpu) || (gpu == 0 && fabs(cpu) > FLT_EPSILON))
            return true;
    }
    return false;
}

static void print_worst(const validation_run *run) {
    const wg_validation *result = &run->result;
    const uint32_t *corner = run->lattice.worst_corner;
    if (!result->has_worst) {
        printf("  no point with a value could be judged (tolerance %.3g)\n", result->tolerance);
        return;
    }
    printf("  largest error: %.3g (tolerance %.3g), at ", result->max_error, result->tolerance);
    if (shape_is_implicit(run->shape)) {
        printf("corner (%u, %u, %u)\n", corner[0], corner[1], corner[2]);
        printf("    GPU %.9g\n    CPU %.9g\n", result->worst_gpu[0], result->worst_cpu[0]);
        return;
    }
    if (run->shape->marks.kind == MARKS_ARROWS)
        printf("the %s of arrow %u\n", result->worst_index[1] ? "tip" : "tail", result->worst_index[0]);
    else
        printf("point (%u, %u)\n", result->worst_index[0], result->worst_index[1]);
    print_point("GPU", result->worst_gpu);
    print_point("CPU", result->worst_cpu);
}

static void print_rays(const ray_validation *rays) {
    char digits[2][NUMBER_TEXT_SIZE];
    if (rays->count == 0)
        return;
    printf("  of %s rays, %s meet the surface; largest error of a root: %.3g of the box\n",
           count_format(rays->count, digits[0]), count_format(rays->hits, digits[1]), rays->max_error);
    if (rays->hits == 0 && rays->wrong == 0)
        printf("  No root was compared, so only the formula's values are checked. A smaller box may help.\n");
    print_count(rays->wrong, "rays whose first root is outside the tolerance");
    print_count(rays->ill_conditioned, "ill-conditioned rays, where rounding explains the difference");
    print_count(rays->undecided, "rays whose search was given up");
}

static uint64_t all_points(const validation_run *run) {
    const uint64_t side = run->resolution;
    if (run->shape->marks.kind == MARKS_ARROWS)
        return 2 * run->shape->marks.count;
    return shape_is_implicit(run->shape) ? (side + 1) * (side + 1) * (side + 1) : side * side;
}

static void print_remarks(const validation_run *run) {
    const wg_validation *result = &run->result;
    if (result->inconclusive)
        printf("  Rounding could hide any fault at too many of the points for a pass.\n");
    if (run->evaluation != WG_EVALUATE_CPU && !shape_is_implicit(run->shape) && may_leave_float_range(result))
        printf("  A step of the formula may leave a float's range, 1.2e-38 to 3.4e38, which is no fault of "
               "the GPU.\n"
               "  --evaluate cpu works in doubles.\n");
    if (isinf(result->visible_error))
        printf("  The error is visible in a picture made with floats: holes and values are mixed up.\n");
    else if (result->visible_error > 0)
        printf("  The error is visible in a picture made with floats: it reaches %.3g%% of the box.\n",
               100 * result->visible_error);
}

static void print_text(const validation_run *run) {
    const wg_validation *result = &run->result;
    const uint64_t total = all_points(run);
    char digits[NUMBER_TEXT_SIZE];
    if (!run->shape->is_alone)
        print_harmlessly(stdout, "[%s] ", run->shape->name);
    printf("%s: checked %s",
           result->passed         ? "PASSED"
           : result->inconclusive ? "INCONCLUSIVE"
                                  : "FAILED",
           count_format(result->points, digits));
    if (result->points < total)
        printf(" of %s", count_format(total, digits));
    printf(" point%s on %s\n", total == 1 ? "" : "s", run->device);
    print_worst(run);
    print_count(result->wrong, "points outside the tolerance");
    print_count(result->unwritten, "points never written");
    print_count(result->overruns, "words written past the end");
    print_count(result->holes, "holes, undefined on both sides");
    print_count(result->ill_conditioned, "ill-conditioned points, where rounding explains the difference");
    print_rays(&run->lattice.rays);
    print_remarks(run);
}

// ---- JSON ----

static json_t *point_json(const double point[3]) {
    return json_pack("[ooo]", report_number(point[0]), report_number(point[1]), report_number(point[2]));
}

static json_t *worst_json(const wg_validation *result) {
    if (!result->has_worst)
        return json_pack("{sn sn sn sn}", "i", "j", "gpu", "cpu");
    return json_pack("{sI sI so so}", "i", (json_int_t)result->worst_index[0], "j",
                     (json_int_t)result->worst_index[1], "gpu", point_json(result->worst_gpu), "cpu",
                     point_json(result->worst_cpu));
}

static json_t *counts_json(const validation_run *run) {
    const wg_validation *result = &run->result;
    // clang-format off
    return json_pack("{sb sI so sf ss sI sI sI sI sI sI so sb sb}",
        "passed", result->passed,
        "points", (json_int_t)result->points,
        "max_error", report_number(result->max_error),
        "tolerance", result->tolerance,
        "device", run->device,
        "resolution", (json_int_t)run->resolution,
        "wrong", (json_int_t)result->wrong,
        "unwritten", (json_int_t)result->unwritten,
        "overruns", (json_int_t)result->overruns,
        "holes", (json_int_t)result->holes,
        "ill_conditioned", (json_int_t)result->ill_conditioned,
        "worst", worst_json(result),
        "inconclusive", result->inconclusive,
        "visible", result->visible_error > 0);
    // clang-format on
}

static json_t *rays_json(const ray_validation *rays) {
    return json_pack("{sI sI sI sI sI so}", "count", (json_int_t)rays->count, "hits", (json_int_t)rays->hits,
                     "wrong", (json_int_t)rays->wrong, "ill_conditioned", (json_int_t)rays->ill_conditioned,
                     "undecided", (json_int_t)rays->undecided, "max_error", report_number(rays->max_error));
}

// The counts of all objects, with the worst point of any.
static validation_run sum_up(const validation_run *runs, size_t count) {
    validation_run sum = runs[0];
    for (const validation_run *run = runs + 1; run < runs + count; run++) {
        const wg_validation before = sum.result;
        const wg_validation *added = &run->result;
        sum = added->max_error > before.max_error || !before.has_worst ? *run : sum;
        sum.result.passed = before.passed && added->passed;
        sum.result.inconclusive = !sum.result.passed && (before.passed || before.inconclusive) &&
                                  (added->passed || added->inconclusive);
        sum.result.visible_error = fmax(before.visible_error, added->visible_error);
        sum.result.points = before.points + added->points;
        sum.result.wrong = before.wrong + added->wrong;
        sum.result.unwritten = before.unwritten + added->unwritten;
        sum.result.overruns = before.overruns + added->overruns;
        sum.result.holes = before.holes + added->holes;
        sum.result.ill_conditioned = before.ill_conditioned + added->ill_conditioned;
    }
    return sum;
}

static json_t *named_json(const validation_run *run) {
    json_t *report = counts_json(run);
    if (report && shape_is_implicit(run->shape)) {
        json_t *worst = json_incref(json_object_get(report, "worst"));
        report_set(&worst, "k", json_integer(run->lattice.worst_corner[2]));
        report_set(&report, "worst", worst);
        report_set(&report, "rays", rays_json(&run->lattice.rays));
    }
    if (!run->shape->is_alone)
        report_set(&report, "object", json_string(run->shape->name));
    return report;
}

wg_status validation_report(const validation_run *runs, size_t count, bool as_json, bool *passed,
                            wg_error *error) {
    const validation_run sum = sum_up(runs, count);
    *passed = sum.result.passed;
    if (!as_json) {
        for (size_t k = 0; k < count; k++)
            print_text(&runs[k]);
        return WG_OK;
    }
    json_t *whole = named_json(&sum);
    json_t *objects = json_array();
    for (size_t k = 0; k < count; k++)
        report_append(&objects, named_json(&runs[k]));
    if (sum.shape->is_alone)
        json_decref(objects);
    else
        report_set(&whole, "objects", objects);
    return report_print(whole, stdout, error);
}

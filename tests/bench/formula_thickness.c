// How tight the GPU's bounds are. For each argument, a surface of the gallery or a height over -1 to 1, it
// estimates how many patches a quadtree has when each is flat within 1/100,000 of the surface's size along
// each axis. That is about what a 4K picture asks for.
#include "core/embedded.h"
#include "core/number.h"
#include "shader/compile.h"
#include "support/formula_gpu.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PLACES = 2048, DEPTH = 14, LEVELS = DEPTH + 1, MOST_PARAMS = 8 };

// The last level of each place is a point, where only rounding is left.
static probe probes[PLACES][LEVELS];

typedef struct subject {
    text source;
    char names[MOST_PARAMS][32];
    double params[MOST_PARAMS];
    size_t param_count;
    double ranges[2][2];
} subject;

static void read_line(char *line, subject *s) {
    const char *key = strsep(&line, "=");
    if (strcmp(key, "formula ") == 0) {
        text_printf(&s->source, "%s\n", line);
    } else if (strcmp(key, "param ") == 0 && s->param_count < MOST_PARAMS) {
        c_snprintf(s->names[s->param_count], sizeof s->names[0], "%s", strsep(&line, "=") + 1);
        s->params[s->param_count++] = c_strtod(line, NULL);
    } else if (strcmp(key, "u-range ") == 0 || strcmp(key, "v-range ") == 0) {
        for (size_t k = 0; k < 2; k++)
            assert_ok(formula_constant(strsep(&line, ":"), &s->ranges[key[0] - 'u'][k], &test_error));
    }
}

static subject read_subject(const char *name) {
    subject s = {.ranges = {{-1, 1}, {-1, 1}}};
    text file = {0};
    text_printf(&file, "assets/gallery/%s.ini", name);
    const embedded_file *scene = embedded_find(file.data);
    text_free(&file);
    text_printf(&file, "%s%s", scene ? "" : "formula = ", scene ? scene->data : name);
    for (char *rest = file.data; rest;)
        read_line(strsep(&rest, "\n"), &s);
    text_free(&file);
    return s;
}

static void place_probes(const subject *s) {
    for (size_t k = 0; k < PLACES; k++) {
        const double place[2] = {fmod(0.7548776662 * (double)(k + 1), 1),
                                 fmod(0.569840291 * (double)(k + 1), 1)};
        for (int level = 0; level < LEVELS; level++) {
            probe *p = &probes[k][level];
            const double cells = ldexp(1, level < DEPTH ? level + 2 : 30);
            *p = (probe){0};
            for (size_t axis = 0; axis < 2; axis++) {
                float *side = axis ? p->v : p->u;
                const double step = (s->ranges[axis][1] - s->ranges[axis][0]) / cells;
                p->at[axis] = side[0] =
                    (float)(s->ranges[axis][0] + step * (floor(place[axis] * cells) + 0.5));
                side[1 + axis] = (float)(step / 2);
                side[3] = 1.5e-7F * fabsf(side[0]); // about that of the grid's coordinates
            }
        }
    }
}

// Half the spread of the reference about the plane of a quadratic form.
static double true_thickness(const batch *b, const probe *p) {
    double inputs[25][2], points[25][3], most = 0;
    for (int k = 0; k < 25; k++) {
        const div_t cell = div(k, 5);
        inputs[k][0] = p->u[0] + p->u[1] * (cell.rem / 2.0 - 1);
        inputs[k][1] = p->v[0] + p->v[2] * (cell.quot / 2.0 - 1);
    }
    formula_evaluate(b->evaluators[0], inputs[0], 25, points[0]);
    for (size_t axis = 0; axis < 3; axis++) {
        double low = INFINITY, high = -INFINITY;
        for (size_t k = 0; k < 25; k++) {
            const double height = points[k][axis] - p->bounds[axis][1] * (inputs[k][0] - p->u[0]) / p->u[1] -
                                  p->bounds[axis][2] * (inputs[k][1] - p->v[0]) / p->v[2];
            low = fmin(low, height);
            high = fmax(high, height);
        }
        most = fmax(most, (high - low) / 2);
    }
    return most;
}

static double thickness(const batch *b, const probe *p) {
    (void)b;
    return fmaxf(fmaxf(p->bounds[0][3], p->bounds[1][3]), p->bounds[2][3]);
}

static double remainder_of(const batch *b, const probe *p) {
    (void)b;
    return fmaxf(fmaxf(p->forms[0].bend[3], p->forms[1].bend[3]), p->forms[2].bend[3]);
}

static double breaks_of(const batch *b, const probe *p) {
    (void)b;
    return p->breaks;
}

static double count_patches(const batch *b, double (*measure)(const batch *, const probe *), double limit) {
    double sum = 0;
    for (size_t k = 0; k < PLACES; k++) {
        int level = 0;
        while (level < DEPTH - 1 && probes[k][level].may_be_defined && measure(b, &probes[k][level]) > limit)
            level++;
        sum += ldexp(16, 2 * level);
    }
    return sum / PLACES;
}

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double of_points(const batch *b, double (*measure)(const batch *, const probe *), double share) {
    static double values[PLACES];
    size_t count = 0;
    for (size_t k = 0; k < PLACES; k++)
        if (probes[k][DEPTH].is_defined)
            values[count++] = measure(b, &probes[k][DEPTH]);
    qsort(values, count, sizeof *values, by_size);
    return values[(size_t)(share * (double)count)];
}

static double width(const batch *b, const probe *p) {
    (void)b;
    return 2 * fmaxf(fmaxf(fabsf(p->point[0]), fabsf(p->point[1])), fabsf(p->point[2]));
}

static void measure_subject(gpu *device, const char *name) {
    subject s = read_subject(name);
    const char *names[MOST_PARAMS];
    for (size_t k = 0; k < s.param_count; k++)
        names[k] = s.names[k];
    formula *parsed = NULL;
    const formula_desc desc = {.text = s.source.data, .param_names = names, .param_count = s.param_count};
    assert_ok(formula_parse(&desc, &parsed, &test_error));
    batch b = {.formulas = {parsed}, .count = 1};
    assert_ok(formula_evaluator_create(parsed, &b.evaluators[0], &test_error));
    formula_evaluator_set(b.evaluators[0], 0.25, s.params);
    place_probes(&s);

    batch_run(device, &b, true, probes[0], (size_t)PLACES * LEVELS);
    const double size = of_points(&b, width, 0.99), limit = size / 1e5;
    const double affine = count_patches(&b, thickness, limit);
    b.is_quadratic = true;
    batch_run(device, &b, true, probes[0], (size_t)PLACES * LEVELS);
    printf("%-32.32s %9.0f %9.0f %9.0f %9.0f %9.1f %9.2f %9.2f\n", name,
           count_patches(&b, true_thickness, limit) / 1000, affine / 1000,
           count_patches(&b, thickness, limit) / 1000, count_patches(&b, remainder_of, limit) / 1000,
           count_patches(&b, breaks_of, 0) / 1000, 1e6 * of_points(&b, thickness, 0.5) / size,
           1e6 * of_points(&b, thickness, 0.995) / size);
    batch_clear(&b);
    text_free(&s.source);
}

int main(int count, char **arguments) {
    void *device = NULL;
    shader_session *session = shader_session_open();
    test_gpu_open(&device);
    printf("%-32s %-49s %s\n", "", "Thousands of patches, by what ends the descent", "Rounding, ppm");
    printf("%-32s %9s %9s %9s %9s %9s %9s %9s\n", "", "true", "affine", "quadratic", "remainder", "breaks",
           "median", "99.5%");
    for (int k = 1; k < count; k++)
        measure_subject(device, arguments[k]);
    test_gpu_close(&device);
    shader_session_close(session);
    return 0;
}

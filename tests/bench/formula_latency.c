// Times the way from a changed formula to its first frame, with the window's default look.
#include "core/number.h"
#include "os/clock.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { CHANGES = 9 };

static int by_size(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

typedef struct series {
    const char *name;
    const char *before, *after; // random digits go between them
    uint32_t resolution;
    wg_style style;
} series;

#define HEIGHT "z = sin(3.", "x - t)cos(2y)"
#define GYROID "k = 2.", "; sin(k x)cos(k y) + sin(k y)cos(k z) + sin(k z)cos(k x) = 0"
#define HEART "(x^2 + 2.25y^2 + z^2 - 1.0", ")^3 = (x^2 + 0.1125y^2)z^3"

static const series all_series[] = {
    {"height", HEIGHT, 200, WG_STYLE_CUBES},
    {"height", HEIGHT, 4096, WG_STYLE_CUBES},
    {"height", HEIGHT, WG_MAX_RESOLUTION, WG_STYLE_CUBES},
    {"smooth heart", HEART, 200, WG_STYLE_SURFACE},
    {"smooth gyroid", GYROID, 200, WG_STYLE_SURFACE},
    {"gyroid", GYROID, 200, WG_STYLE_CUBES},
    {"gyroid", GYROID, WG_MAX_RESOLUTION, WG_STYLE_CUBES},
};

// The constants are new each time, so the driver's shader cache cannot help.
static wg_status time_change(wg_renderer *renderer, const series *series, double *ms, wg_error *error) {
    char formula[128];
    const uint64_t random = hash64((uint64_t)(clock_seconds() * 1e9) + (uint64_t)getpid());
    c_snprintf(formula, sizeof formula, "%s%06u%s", series->before, (unsigned)(random % 1000000),
               series->after);
    const wg_surface_desc desc = {
        .struct_size = sizeof desc, .formula = formula, .resolution = series->resolution};
    const wg_picture_desc picture = {
        .struct_size = sizeof picture, .width = 1920, .height = 1080, .samples = 2, .style = series->style};
    const double start = clock_seconds();
    wg_surface *surface = NULL;
    TRY(wg_surface_create(&desc, &surface, error));
    const wg_status status = wg_render(renderer, surface, &picture, NULL, 0, error);
    *ms = 1e3 * (clock_seconds() - start);
    wg_surface_destroy(surface);
    return status;
}

static wg_status report(wg_renderer *renderer, wg_error *error) {
    for (const series *series = all_series; series < all_series + COUNT_OF(all_series); series++) {
        double ms[CHANGES];
        for (size_t k = 0; k < CHANGES; k++)
            TRY(time_change(renderer, series, &ms[k], error));
        qsort(ms, CHANGES, sizeof *ms, by_size);
        printf("%-13s N = %7u: median %.0f ms, worst %.0f ms\n", series->name, series->resolution,
               ms[CHANGES / 2], ms[CHANGES - 1]);
    }
    return WG_OK;
}

int main(void) {
    wg_error error;
    wg_context *context = NULL;
    wg_renderer *renderer = NULL;
    wg_status status = wg_context_create(NULL, &context, &error);
    if (status == WG_OK)
        status = wg_renderer_create(context, &renderer, &error);
    if (status == WG_OK)
        status = report(renderer, &error);
    if (status != WG_OK)
        (void)fprintf(stderr, "%s\n", error.message);
    wg_renderer_destroy(renderer);
    wg_context_destroy(context);
    return (int)status;
}

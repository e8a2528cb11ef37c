// Prints numbers that the library reads from text, after taking on the environment's locale.
// Arguments: the device, and a surface kernel with a uniform called height.
#include <locale.h>
#include <stdio.h>
#include <wavegrid/wavegrid.h>

// One coordinate of the first point.
static wg_status print_coordinate(wg_context *context, const char *label, wg_surface_desc desc, int axis,
                                  wg_error *error) {
    desc.struct_size = sizeof desc;
    desc.resolution = 2;
    float points[2 * 2 * 3] = {0};
    wg_surface *surface = NULL;
    wg_status status = wg_surface_create(&desc, &surface, error);
    if (status == WG_OK)
        status = wg_evaluate(context, surface, NULL, points, sizeof points / sizeof *points, error);
    wg_surface_destroy(surface);
    printf("%s %.4g\n", label, points[axis]);
    return status;
}

int main(int argc, char **argv) {
    if (argc != 3 || !setlocale(LC_ALL, ""))
        return 2;
    const wg_context_desc device = {.struct_size = sizeof device, .device = argv[1], .debug = true};
    const wg_surface_kernel_desc kernel = {.struct_size = sizeof kernel,
                                           .path = argv[2],
                                           .settings = &(wg_setting){"height", "2.5"},
                                           .setting_count = 1};
    wg_error error;
    wg_context *context = NULL;
    double constant = 0;
    bool failed = wg_constant("1.5 * 2.5", &constant, &error);
    printf("constant %g\n", constant);
    failed =
        failed || wg_context_create(&device, &context, &error) ||
        print_coordinate(context, "formula", (wg_surface_desc){.formula = "z = 0.75x + 0.5"}, 2, &error) ||
        print_coordinate(context, "function", (wg_surface_desc){.function = "sphere"}, 1, &error) ||
        print_coordinate(context, "kernel", (wg_surface_desc){.kernel = &kernel}, 2, &error);
    if (failed)
        (void)fprintf(stderr, "%s\n", error.message);
    wg_context_destroy(context);
    return failed;
}

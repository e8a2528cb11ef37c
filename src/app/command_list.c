#include "app/commands.h"
#include "app/report.h"

#include <string.h>

static const char *const kernels[][2] = {
    {"gray", "Brightness alone, by the weights of Rec. 709."},
    {"sobel", "Edges, by the Sobel operator."},
};

// A function's description is the first comment line of its scene.
static const char *describe(const char *function, int *length) {
    const char *line = wg_function_scene(function);
    while (*line && *line != '#') {
        line += strcspn(line, "\n");
        line += strspn(line, "\n");
    }
    line += strspn(line, "# ");
    *length = (int)strcspn(line, "\n");
    return line;
}

static void print_text(void) {
    printf("Functions (--function NAME):\n");
    for (size_t k = 0; wg_function_name(k); k++) {
        int length = 0;
        const char *description = describe(wg_function_name(k), &length);
        printf("  %-15s %.*s\n", wg_function_name(k), length, description);
    }
    printf("\nColour maps (--color NAME):\n");
    for (size_t k = 0; wg_color_map_name(k); k++)
        printf("  %s\n", wg_color_map_name(k));
    printf("\nImage kernels (filter --kernel NAME):\n");
    for (size_t k = 0; k < COUNT_OF(kernels); k++)
        printf("  %-15s %s\n", kernels[k][0], kernels[k][1]);
}

static json_t *as_json(void) {
    json_t *functions = json_array();
    json_t *maps = json_array();
    json_t *filters = json_array();
    for (size_t k = 0; wg_function_name(k); k++) {
        int length = 0;
        const char *description = describe(wg_function_name(k), &length);
        report_append(&functions,
                      json_pack("{ss ss#}", "name", wg_function_name(k), "description", description, length));
    }
    for (size_t k = 0; wg_color_map_name(k); k++)
        report_append(&maps, json_pack("{ss}", "name", wg_color_map_name(k)));
    for (size_t k = 0; k < COUNT_OF(kernels); k++)
        report_append(&filters, json_pack("{ss ss}", "name", kernels[k][0], "description", kernels[k][1]));
    return json_pack("{so so so}", "functions", functions, "color_maps", maps, "kernels", filters);
}

wg_status command_list(settings *settings, bool *passed, wg_error *error) {
    (void)passed;
    if (settings->json)
        return report_print(as_json(), stdout, error);
    print_text();
    return WG_OK;
}

#include "app/commands.h"
#include "app/report.h"

#include <string.h>

typedef struct catalog {
    const char *title, *key;
    const char *(*name)(size_t index);
    const char *(*source)(const char *name); // whose opening comment describes it; NULL if there is none
} catalog;

static const catalog catalogs[] = {
    {"Functions (--function NAME)", "functions", wg_function_name, wg_function_scene},
    {"Colour maps (--color NAME)", "color_maps", wg_color_map_name, NULL},
    {"Image kernels (filter --kernel NAME)", "kernels", wg_filter_name, wg_filter_source},
    {"Simulations (--kernel NAME)", "simulations", wg_sim_name, wg_sim_source},
};

static const char *describe(const catalog *catalog, const char *name, int *length) {
    const char *source = catalog->source(name);
    source += strspn(source, "#/ ");
    *length = (int)strcspn(source, "\n");
    return source;
}

static void print_catalog(const catalog *catalog) {
    printf("%s%s:\n", catalog == catalogs ? "" : "\n", catalog->title);
    for (size_t k = 0; catalog->name(k); k++) {
        int length = 0;
        const char *description = catalog->source ? describe(catalog, catalog->name(k), &length) : "";
        printf("  %-*s%.*s\n", length ? 20 : 0, catalog->name(k), length, description);
    }
}

static json_t *item_json(const catalog *catalog, const char *name) {
    if (!catalog->source)
        return json_pack("{ss}", "name", name);
    int length = 0;
    const char *description = describe(catalog, name, &length);
    return json_pack("{ss ss#}", "name", name, "description", description, length);
}

wg_status command_list(settings *settings, bool *passed, wg_error *error) {
    (void)passed;
    json_t *report = settings->json ? json_object() : NULL;
    for (const catalog *catalog = catalogs; catalog < catalogs + COUNT_OF(catalogs); catalog++) {
        if (!settings->json) {
            print_catalog(catalog);
            continue;
        }
        json_t *items = json_array();
        for (size_t k = 0; catalog->name(k); k++)
            report_append(&items, item_json(catalog, catalog->name(k)));
        report_set(&report, catalog->key, items);
    }
    return settings->json ? report_print(report, stdout, error) : WG_OK;
}

#include "app/report.h"

#include <math.h>
#include <stdlib.h>

json_t *report_number(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

void report_append(json_t **array, json_t *item) {
    if (json_array_append_new(*array, item) == 0)
        return;
    json_decref(*array);
    *array = NULL;
}

void report_set(json_t **object, const char *key, json_t *item) {
    if (json_object_set_new(*object, key, item) == 0)
        return;
    json_decref(*object);
    *object = NULL;
}

wg_status report_print(json_t *report, FILE *stream, wg_error *error) {
    char *written = json_dumps(report, JSON_INDENT(2) | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(15));
    json_decref(report);
    if (!written)
        return fail_memory(error);
    (void)fprintf(stream, "%s\n", written);
    free(written);
    return WG_OK;
}

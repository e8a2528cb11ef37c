// Reports as JSON.
#pragma once

#include "core/error.h"

#include <jansson.h>
#include <stdio.h>

// JSON has no NaN or infinity, so they become null.
json_t *report_number(double value);

// Appends `item` and takes it over. If memory has run out, here or for the item, `*array` becomes NULL.
void report_append(json_t **array, json_t *item);

// The same for a key of an object.
void report_set(json_t **object, const char *key, json_t *item);

// Prints the report and releases it. NULL stands for a report that memory was too short for. A failed write
// is left in the stream's error flag.
wg_status report_print(json_t *report, FILE *stream, wg_error *error);

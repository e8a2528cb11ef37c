// What the CSV and .npy targets share.
#pragma once

#include "media/csv_read.h"
#include "media/npy_read.h"

#include <assert.h>

typedef wg_status table_decoder(const void *bytes, size_t size, const table_desc *desc, table *out,
                                wg_error *error);

// Any input gives rows that are really there, or an error with a message.
static inline void fuzz_table(table_decoder *decode, const uint8_t *data, size_t size) {
    static const table_desc descs[] = {
        {1, false, NULL}, {1, true, NULL}, {3, false, NULL}, {ANY_COLUMNS, false, NULL}};
    for (size_t k = 0; k < COUNT_OF(descs); k++) {
        table numbers;
        wg_error error = {0};
        if (decode(data, size, &descs[k], &numbers, &error) == WG_OK) {
            const size_t count = numbers.rows * numbers.columns * (numbers.has_triples ? 3 : 1);
            assert(count > 0 && (descs[k].columns == ANY_COLUMNS || numbers.rows * descs[k].columns <= size));
            const volatile double last = numbers.values[count - 1];
            (void)last;
        } else {
            assert(error.status == WG_BAD_INPUT && error.message[0]);
        }
        table_free(&numbers);
    }
}

// CSV as spreadsheets save it, with one element on each line.
#include "media/csv_read.h"

#include "core/number.h"
#include "core/text.h"
#include "media/csv_layout.h"
#include "media/csv_matrix.h"

#include <stdlib.h>
#include <string.h>

// A spreadsheet that writes 1,5 for 1.5 saves a single column with no semicolon to tell it by.
static bool is_column_with_decimal_commas(const csv_layout *in, const table_desc *desc) {
    if (desc->columns != 1 || desc->whole_numbers || in->start.separator != ',' ||
        (in->header.line && csv_separator_in(in->header.at, ",")))
        return false;
    csv_cursor cursor = in->start;
    cursor.separator = '\n';
    size_t rows = 0;
    bool has_comma = false;
    do {
        char cell[CSV_CELL_SIZE];
        double value = 0;
        has_comma |= csv_separator_in(cursor.at, ",") != 0;
        if (!csv_next_cell(&cursor, cell) || !*cell)
            continue;
        if (!csv_number(cell, ',', &value) || cell[0] == ',' || cell[strlen(cell) - 1] == ',')
            return false;
        rows++;
    } while (csv_next_row(&cursor));
    return has_comma && (rows > 1 || in->header.line);
}

// pandas saves its row numbers as a first column with no name.
static void skip_row_numbers(csv_layout *in, const table_desc *desc) {
    if (!in->header.line)
        return;
    const row_summary names = csv_summarise_row(in->header), numbers = csv_summarise_row(in->start);
    if (names.first_filled == 1 && names.filled == desc->columns && numbers.first_filled == 0 &&
        numbers.end == names.end) {
        in->first_column = 1;
        in->skips_first_column = true;
        note(desc->notes, "the first column has no name, so it is taken for row numbers and skipped");
    }
}

// ---- The numbers ----

// Words to the right of a whole element, in a table with a header.
static bool is_remark(const csv_layout *in, const char *cell, size_t count, size_t columns) {
    return in->header.line && count == columns && !csv_looks_numeric(cell) && !csv_is_missing_value(cell);
}

// What has been read so far.
typedef struct row_reading {
    text *values;
    size_t columns;
    seen_cell remark; // the first
} row_reading;

static wg_status read_row(csv_cursor *cursor, const csv_layout *in, row_reading *found, size_t *count,
                          wg_error *error) {
    char cell[CSV_CELL_SIZE];
    const size_t line = cursor->line;
    for (size_t column = 0; csv_next_cell(cursor, cell); column++) {
        double value = 0;
        if (!*cell || (column < in->first_column && in->skips_first_column))
            continue;
        if (is_remark(in, cell, *count, found->columns)) {
            csv_sight(&found->remark, cell, line);
            continue;
        }
        if (column != in->first_column + *count)
            return fail_input(error, "line %zu, column %zu is empty; write 0 or nan there",
                              column < in->first_column ? in->start.line : line,
                              MIN(column, in->first_column + *count) + 1);
        if (!csv_number(cell, in->mark, &value))
            return csv_fail_number(cell, line, column, error);
        text_add_bytes(found->values, &value, sizeof value);
        ++*count;
    }
    return WG_OK;
}

// Single numbers may also stand side by side, on one line.
static wg_status read_rows(const csv_layout *in, const table_desc *desc, text *values, wg_error *error) {
    csv_cursor cursor = in->start;
    row_reading found = {.values = values, .columns = desc->columns};
    size_t rows = 0, odd_line = 0, odd_count = 0, empty_line = 0, rows_before_empty = 0;
    do {
        const size_t line = cursor.line;
        size_t count = 0;
        TRY(read_row(&cursor, in, &found, &count, error));
        rows += count > 0;
        if (count == 0 && !empty_line) {
            empty_line = line;
            rows_before_empty = rows;
        }
        if (count > 0 && count != desc->columns && !odd_line) {
            odd_line = line;
            odd_count = count;
        }
    } while (csv_next_row(&cursor) && !(odd_line && rows > 1));
    if (odd_line && (desc->columns > 1 || rows > 1 || in->header.line))
        return fail_input(
            error,
            "line %zu has %zu column%s, but an element has %zu number%s; put one element on each line%s",
            odd_line, odd_count, odd_count == 1 ? "" : "s", desc->columns, desc->columns == 1 ? "" : "s",
            in->start.separator == ',' && odd_count > desc->columns ? ", and no commas inside numbers" : "");
    if (rows == 0)
        return fail_input(error, "it holds no numbers");
    if (empty_line && rows > rows_before_empty) // in a single column, that may be a missing value
        note(desc->notes, "empty lines are skipped; the first is line %zu", empty_line);
    if (found.remark.line)
        note(desc->notes, "words to the right of the numbers are skipped; the first are '%.60s' on line %zu",
             found.remark.cell, found.remark.line);
    csv_note_comments(&cursor, desc->notes);
    return text_check(values, error);
}

static wg_status parse(const char *content, const table_desc *desc, text *values, wg_error *error) {
    csv_layout in = {0};
    TRY(csv_find_start(content, &in, error));
    in.has_bare_commas = is_column_with_decimal_commas(&in, desc);
    if (in.has_bare_commas)
        in.start.separator = in.header.separator = '\n';
    csv_note_header(&in, desc->columns > 1 ? ", and the columns are used in their order" : "", desc->notes);
    skip_row_numbers(&in, desc);
    TRY(csv_choose_mark(&in, desc->notes, error));
    return read_rows(&in, desc, values, error);
}

wg_status table_from_csv(const void *bytes, size_t size, const table_desc *desc, table *out,
                         wg_error *error) {
    text content = {0}, values = {0};
    wg_status status = text_decode(&content, bytes, size, error);
    *out = (table){0};
    if (status == WG_OK && desc->columns == ANY_COLUMNS) {
        status = csv_read_matrix(content.data, desc->notes, out, error);
    } else if (status == WG_OK) {
        status = parse(content.data, desc, &values, error);
        *out = (table){.values = (void *)values.data,
                       .rows = values.length / sizeof(double) / desc->columns,
                       .columns = desc->columns};
    }
    text_free(&content);
    return status;
}

// CSV as spreadsheets save it. The separator, the header and the decimal mark are found from the numbers.
#include "media/csv_read.h"

#include "core/number.h"
#include "core/strings.h"
#include "core/text.h"
#include "media/csv_cells.h"

#include <stdlib.h>
#include <string.h>

// ---- The separator and the header ----

// The first separator outside quotes, of those in `choices`; 0 if the line has none.
static char separator_in(const char *line, const char *choices) {
    bool quoted = false;
    for (; *line && *line != '\n'; line++) {
        quoted ^= *line == '"';
        if (!quoted && strchr(choices, *line))
            return *line;
    }
    return 0;
}

typedef struct row_summary {
    size_t filled, numbers, first_filled, end; // `end` is one past the last filled cell
    bool starts_like_data;
} row_summary;

static row_summary summarise_row(csv_cursor cursor) {
    row_summary row = {0};
    char cell[CSV_CELL_SIZE];
    double value = 0;
    for (size_t column = 0; csv_next_cell(&cursor, cell); column++) {
        if (!*cell)
            continue;
        if (row.filled++ == 0) {
            row.first_filled = column;
            row.starts_like_data = csv_looks_numeric(cell) || csv_is_missing_value(cell);
        }
        row.numbers += csv_number(cell, '.', &value) || csv_number(cell, ',', &value);
        row.end = column + 1;
    }
    return row;
}

// Of the separators that leave only numbers in a row, the first. Failing that, the first that it holds.
static char choose_separator(csv_cursor cursor) {
    static const char choices[] = ";\t|, ";
    char fallback = 0;
    for (const char *choice = choices; *choice; choice++) {
        if (!separator_in(cursor.at, (char[]){*choice, 0}))
            continue;
        cursor.separator = *choice;
        const row_summary row = summarise_row(cursor);
        if (row.numbers == row.filled && (row.filled > 1 || !strchr(" \t", *choice)))
            return *choice;
        if (!fallback && *choice != ' ' && (*choice != '\t' || row.filled > 1))
            fallback = *choice;
    }
    return (char)(fallback ? fallback : ',');
}

typedef struct csv_layout {
    csv_cursor start;  // at the first row of numbers
    csv_cursor header; // at the last row of text before it; its line is 0 if there is none
    size_t first_column;
    bool skips_first_column;
    bool has_bare_commas; // they are decimal marks, in a file of one column
    char mark;
} csv_layout;

// Titles and a header come before the first row of numbers. Rows just above it that look like data with a
// fault in it are no header: they are read, so that the fault is reported.
static wg_status find_start(const char *content, csv_layout *found, wg_error *error) {
    const bool is_declared = caseless_starts_with(content, "sep=") && content[4] && content[4] != '\n';
    csv_cursor cursor = {.at = content, .separator = '\n'};
    for (bool is_clean = false; !is_clean && csv_next_row(&cursor);) {
        cursor.separator = (char)(is_declared ? content[4] : choose_separator(cursor));
        const row_summary row = summarise_row(cursor);
        if (row.filled == 0 || (is_declared && cursor.line == 1))
            continue;
        is_clean = row.numbers == row.filled;
        if (row.numbers == 0 && !row.starts_like_data) {
            found->header = cursor;
            found->start.line = 0;
        } else if (found->start.line == 0) {
            found->start = cursor;
            found->first_column = row.first_filled;
        }
    }
    found->header.separator = found->start.separator;
    if (found->start.line > 0)
        return WG_OK;
    if (found->header.line == 0)
        return fail_input(error, "it holds no numbers");
    return fail_input(error, "no line starts with a number, down to line %zu: '%.*s'", found->header.line,
                      (int)MIN(strcspn(found->header.at, "\n"), 60), found->header.at);
}

// A spreadsheet that writes 1,5 for 1.5 saves a single column with no semicolon to tell it by.
static bool is_column_with_decimal_commas(const csv_layout *in, const table_desc *desc) {
    if (desc->columns != 1 || desc->whole_numbers || in->start.separator != ',' ||
        (in->header.line && separator_in(in->header.at, ",")))
        return false;
    csv_cursor cursor = in->start;
    cursor.separator = '\n';
    size_t rows = 0;
    bool has_comma = false;
    do {
        char cell[CSV_CELL_SIZE];
        double value = 0;
        has_comma |= separator_in(cursor.at, ",") != 0;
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
    const row_summary names = summarise_row(in->header), numbers = summarise_row(in->start);
    if (names.first_filled == 1 && names.filled == desc->columns && numbers.first_filled == 0 &&
        numbers.end == names.end) {
        in->first_column = 1;
        in->skips_first_column = true;
        note(desc->notes, "the first column has no name, so it is taken for row numbers and skipped");
    }
}

// ---- The decimal mark ----

typedef struct seen_cell {
    size_t line;
    char cell[CSV_CELL_SIZE];
} seen_cell;

static void sight(seen_cell *first, const char *cell, size_t line) {
    if (first->line != 0)
        return;
    first->line = line;
    memcpy(first->cell, cell, strlen(cell) + 1);
}

// Cells that are numbers with one mark alone, and cells such as 1,234 that are numbers with either.
typedef struct evidence {
    seen_cell point, comma, doubtful_point, doubtful_comma;
} evidence;

static void weigh_cell(evidence *seen, const char *cell, size_t line) {
    if (!strpbrk(cell, ".,"))
        return;
    double value = 0;
    const bool by_point = csv_number(cell, '.', &value), by_comma = csv_number(cell, ',', &value);
    seen_cell *kind = by_point ? &seen->point : &seen->comma;
    if (by_point && by_comma)
        kind = strchr(cell, '.') ? &seen->doubtful_point : &seen->doubtful_comma;
    if (by_point || by_comma)
        sight(kind, cell, line);
}

static wg_status choose_mark(csv_layout *in, const table_desc *desc, wg_error *error) {
    evidence seen = {0};
    csv_cursor cursor = in->start;
    do {
        char cell[CSV_CELL_SIZE];
        while (csv_next_cell(&cursor, cell))
            weigh_cell(&seen, cell, cursor.line);
    } while (csv_next_row(&cursor));
    if (seen.point.line && seen.comma.line)
        return fail_input(error,
                          "line %zu has a decimal point (%.40s) but line %zu a decimal comma (%.40s); use "
                          "one of them throughout",
                          seen.point.line, seen.point.cell, seen.comma.line, seen.comma.cell);
    const bool is_sure = seen.point.line || seen.comma.line, has_semicolons = in->start.separator == ';';
    const seen_cell *doubt =
        has_semicolons && !seen.doubtful_comma.line ? &seen.doubtful_point : &seen.doubtful_comma;
    const bool is_comma = is_sure ? seen.comma.line != 0 : has_semicolons && seen.doubtful_comma.line;
    in->mark = is_comma ? ',' : '.';
    if (!is_sure && doubt->line && !is_comma)
        return fail_input(error,
                          "line %zu: %.40s could have a decimal mark or a thousands separator; save the "
                          "numbers without separators, or with another count of decimals",
                          doubt->line, doubt->cell);
    const seen_cell *grouped = is_comma ? &seen.doubtful_point : &seen.doubtful_comma;
    if (grouped->line)
        note(desc->notes,
             "line %zu: %.40s is read with a thousands separator, since the decimal mark is '%c'",
             grouped->line, grouped->cell, in->mark);
    if (in->has_bare_commas)
        note(desc->notes, "read as one column with decimal commas");
    return WG_OK;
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
            sight(&found->remark, cell, line);
            continue;
        }
        if (column != in->first_column + *count)
            return fail_input(error, "line %zu, column %zu is empty; write 0 or nan there",
                              column < in->first_column ? in->start.line : line,
                              MIN(column, in->first_column + *count) + 1);
        if (!csv_number(cell, in->mark, &value))
            return fail_input(
                error, "line %zu, column %zu: '%.60s' is not a number%s", line, column + 1, cell,
                csv_looks_numeric(cell) ? "; save plain numbers, without units or formatting" : "");
        text_add_bytes(found->values, &value, sizeof value);
        ++*count;
    }
    return WG_OK;
}

static void note_comments(const csv_cursor *end, const wg_notes *notes) {
    if (end->comments == 1)
        note(notes, "line %zu starts with '#', so it is skipped as a comment", end->first_comment);
    else if (end->comments > 1)
        note(notes, "%zu lines start with '#', so they are skipped as comments; the first is line %zu",
             end->comments, end->first_comment);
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
    note_comments(&cursor, desc->notes);
    return text_check(values, error);
}

static wg_status parse(const char *content, const table_desc *desc, text *values, wg_error *error) {
    csv_layout in = {0};
    TRY(find_start(content, &in, error));
    in.has_bare_commas = is_column_with_decimal_commas(&in, desc);
    if (in.has_bare_commas)
        in.start.separator = in.header.separator = '\n';
    if (in.header.line)
        note(desc->notes, "the numbers start on line %zu; '%.*s' is taken for a header%s", in.start.line,
             (int)MIN(strcspn(in.header.at, "\n"), 60), in.header.at,
             desc->columns > 1 ? ", and the columns are used in their order" : "");
    skip_row_numbers(&in, desc);
    TRY(choose_mark(&in, desc, error));
    return read_rows(&in, desc, values, error);
}

wg_status table_from_csv(const void *bytes, size_t size, const table_desc *desc, table *out,
                         wg_error *error) {
    text content = {0}, values = {0};
    wg_status status = text_decode(&content, bytes, size, error);
    if (status == WG_OK)
        status = parse(content.data, desc, &values, error);
    text_free(&content);
    *out = (table){(void *)values.data, values.length / sizeof(double) / desc->columns};
    return status;
}

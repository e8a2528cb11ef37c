#include "media/csv_layout.h"

#include "core/number.h"
#include "core/strings.h"

#include <string.h>

// ---- The separator and the header ----

char csv_separator_in(const char *line, const char *choices) {
    bool quoted = false;
    for (; *line && *line != '\n'; line++) {
        quoted ^= *line == '"';
        if (!quoted && strchr(choices, *line))
            return *line;
    }
    return 0;
}

row_summary csv_summarise_row(csv_cursor cursor) {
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
        if (!csv_separator_in(cursor.at, (char[]){*choice, 0}))
            continue;
        cursor.separator = *choice;
        const row_summary row = csv_summarise_row(cursor);
        if (row.numbers == row.filled && (row.filled > 1 || !strchr(" \t", *choice)))
            return *choice;
        if (!fallback && *choice != ' ' && (*choice != '\t' || row.filled > 1))
            fallback = *choice;
    }
    return (char)(fallback ? fallback : ',');
}

// Titles and a header come before the first row of numbers. Rows just above it that look like data with a
// fault in it are no header: they are read, so that the fault is reported.
wg_status csv_find_start(const char *content, csv_layout *found, wg_error *error) {
    const bool is_declared = caseless_starts_with(content, "sep=") && content[4] && content[4] != '\n';
    csv_cursor cursor = {.at = content, .separator = '\n'};
    for (bool is_clean = false; !is_clean && csv_next_row(&cursor);) {
        cursor.separator = (char)(is_declared ? content[4] : choose_separator(cursor));
        const row_summary row = csv_summarise_row(cursor);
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

// ---- The decimal mark ----

void csv_sight(seen_cell *first, const char *cell, size_t line) {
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
        csv_sight(kind, cell, line);
}

wg_status csv_choose_mark(csv_layout *in, const wg_notes *notes, wg_error *error) {
    // A file with no comma in any cell is spared the search, unless it comes from where points group
    // thousands.
    const char separator = in->start.separator;
    in->mark = '.';
    if (separator != ';' && !strchr(in->start.at, separator == ',' ? '"' : ','))
        return WG_OK;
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
        note(notes, "line %zu: %.40s is read with a thousands separator, since the decimal mark is '%c'",
             grouped->line, grouped->cell, in->mark);
    if (in->has_bare_commas)
        note(notes, "read as one column with decimal commas");
    return WG_OK;
}

// ---- Messages ----

void csv_note_comments(const csv_cursor *end, const wg_notes *notes) {
    if (end->comments == 1)
        note(notes, "line %zu starts with '#', so it is skipped as a comment", end->first_comment);
    else if (end->comments > 1)
        note(notes, "%zu lines start with '#', so they are skipped as comments; the first is line %zu",
             end->comments, end->first_comment);
}

void csv_note_header(const csv_layout *in, const char *use, const wg_notes *notes) {
    if (in->header.line)
        note(notes, "the numbers start on line %zu; '%.*s' is taken for a header%s", in->start.line,
             (int)MIN(strcspn(in->header.at, "\n"), 60), in->header.at, use);
}

wg_status csv_fail_number(const char *cell, size_t line, size_t column, wg_error *error) {
    return fail_input(error, "line %zu, column %zu: '%.60s' is not a number%s", line, column + 1, cell,
                      csv_looks_numeric(cell) ? "; save plain numbers, without units or formatting" : "");
}

#include "media/csv_matrix.h"

#include "core/list.h"
#include "core/number.h"
#include "core/printable.h"
#include "media/csv_layout.h"

enum { MOST_COLUMNS = 1 << 16, UNNAMED = MOST_COLUMNS };

typedef struct sheet_row {
    size_t line, first, cells; // `first` is among all the values
    bool is_filled;
} sheet_row;

typedef struct sheet_column {
    size_t numbers, filled;
    size_t word_line; // of the first cell that is neither a number nor a hole; 0 if there is none
    char word[64];
} sheet_column;

// All the cells, before it is known which columns count.
typedef struct sheet {
    LIST(double) values;
    LIST(sheet_row) rows;
    LIST(sheet_column) columns;
    size_t first_number;  // the column of the first row's first number
    size_t corner_column; // of a word before that; or UNNAMED
} sheet;

// ---- Reading ----

static double read_cell(sheet *all, const char *cell, size_t line, size_t index, char mark) {
    sheet_column *column = &all->columns.items[index];
    const bool is_first_row = all->rows.count == 0;
    double value = NAN;
    column->filled++;
    if (csv_number(cell, mark, &value) || csv_is_missing_value(cell)) {
        column->numbers++;
        all->first_number = is_first_row ? MIN(all->first_number, index) : all->first_number;
        return value;
    }
    if (is_first_row && all->first_number == UNNAMED && all->corner_column == UNNAMED &&
        !csv_looks_numeric(cell)) {
        all->corner_column = index;
    } else if (column->word_line == 0) {
        column->word_line = line;
        c_snprintf(column->word, sizeof column->word, "%.60s", cell);
    }
    return NAN;
}

static wg_status read_row(sheet *all, csv_cursor *cursor, char mark, wg_error *error) {
    sheet_row row = {.line = cursor->line, .first = all->values.count};
    char cell[CSV_CELL_SIZE];
    for (; csv_next_cell(cursor, cell); row.cells++) {
        if (row.cells == MOST_COLUMNS)
            return fail_input(error, "line %zu has more than the limit of 65,536 columns", row.line);
        if (!LIST_RESERVE(all->values, 1) || !LIST_RESERVE(all->columns, 1))
            return fail_memory(error);
        if (row.cells == all->columns.count)
            all->columns.items[all->columns.count++] = (sheet_column){0};
        row.is_filled |= *cell != '\0';
        all->values.items[all->values.count++] =
            *cell ? read_cell(all, cell, row.line, row.cells, mark) : NAN;
    }
    if (!LIST_RESERVE(all->rows, 1))
        return fail_memory(error);
    // Blanks at the end of a line are no cell.
    if (row.is_filled || (row.cells > 1 && cursor->separator != ' '))
        all->rows.items[all->rows.count++] = row;
    return WG_OK;
}

// ---- Choosing the columns ----

// Those that count, in order.
typedef struct choice {
    size_t first, count;
    size_t named[3]; // in place of those, the columns of x, y and z, if the header names them all
    bool is_named;
} choice;

static size_t chosen_column(const choice *chosen, size_t k) {
    return chosen->is_named ? chosen->named[k] : chosen->first + k;
}

// As in x, X or "x (m)".
static void find_names(csv_cursor header, choice *chosen) {
    char cell[CSV_CELL_SIZE];
    unsigned found = 0;
    for (size_t column = 0; header.line && csv_next_cell(&header, cell); column++) {
        const int axis = (cell[0] | ('a' - 'A')) - 'x';
        if (axis < 0 || axis > 2 || !strchr(" ([/", cell[1]) || found >> axis & 1)
            continue;
        found |= 1U << axis;
        chosen->named[axis] = column;
    }
    chosen->is_named = found == 7;
    chosen->count = 3;
}

// pandas and R save row numbers as a first column with no name.
static bool has_row_numbers(const sheet *all, const csv_layout *in, size_t first, size_t end) {
    if (!in->header.line)
        return false;
    const row_summary names = csv_summarise_row(in->header);
    return names.first_filled == first + 1 && names.end >= end && names.filled > 1 &&
           all->first_number == first &&
           all->columns.items[first].numbers == all->columns.items[first].filled;
}

// As in "1.5 kg" or "12%", but not in a date or in a name such as "1a".
static bool has_unit(const char *word) {
    const char *rest = word + strspn(word, "+-0123456789.,");
    return csv_looks_numeric(word) && (*rest == ' ' || *rest == '%') && !strpbrk(rest, "0123456789");
}

// Columns without a number are dropped from both sides. They are margins, names or remarks.
static bool is_margin(const sheet *all, size_t index, const csv_layout *in, const wg_notes *notes) {
    const sheet_column *column = &all->columns.items[index];
    const bool is_meant_as_numbers =
        in->header.line ? has_unit(column->word) : csv_looks_numeric(column->word);
    if (column->numbers > 0 || (column->word_line && is_meant_as_numbers))
        return false;
    if (column->word_line)
        note(notes, "column %zu has no numbers, so it is skipped; it starts with '%s' on line %zu", index + 1,
             column->word, column->word_line);
    return true;
}

static choice choose_columns(const sheet *all, const csv_layout *in, const wg_notes *notes) {
    choice chosen = {0};
    find_names(in->header, &chosen);
    if (chosen.is_named)
        return chosen;
    size_t end = all->columns.count;
    while (chosen.first < end && is_margin(all, chosen.first, in, notes))
        chosen.first++;
    while (end > chosen.first && is_margin(all, end - 1, in, notes))
        end--;
    if (end > chosen.first + 1 && has_row_numbers(all, in, chosen.first, end)) {
        note(notes, "the first column has no name, so it is taken for row numbers and skipped");
        chosen.first++;
    }
    chosen.count = end - chosen.first;
    if (chosen.count == 3 && end < all->columns.count && !all->columns.items[end].filled && !in->header.line)
        note(notes, "column %zu is empty, which leaves three; to keep it as holes, write nan there", end + 1);
    return chosen;
}

static wg_status check_columns(const sheet *all, const choice *chosen, wg_error *error) {
    size_t needed = 0;
    for (size_t k = 0; k < chosen->count; k++) {
        const size_t index = chosen_column(chosen, k);
        needed = MAX(needed, index + 1);
        if (index < all->columns.count && all->columns.items[index].word_line)
            return csv_fail_number(all->columns.items[index].word, all->columns.items[index].word_line, index,
                                   error);
    }
    for (const sheet_row *row = all->rows.items; row < all->rows.items + all->rows.count; row++)
        if (row->is_filled && row->cells < needed)
            return fail_input(
                error,
                "line %zu has %zu cell%s, but the table has %zu columns; keep the separators of "
                "empty cells, or write nan in them",
                row->line, row->cells, row->cells == 1 ? "" : "s", needed);
    return chosen->count > 0 ? WG_OK : fail_input(error, "it holds no numbers");
}

// ---- The table ----

// In a bare matrix, a row of empty cells keeps its place. Elsewhere each row says where it is.
static wg_status gather(const sheet *all, const choice *chosen, const wg_notes *notes, table *out,
                        wg_error *error) {
    size_t rows = all->rows.count;
    while (rows > 1 && !all->rows.items[rows - 1].is_filled)
        rows--;
    out->columns = chosen->count;
    out->has_corner = !chosen->is_named && all->first_number == chosen->first + 1;
    out->has_title = out->has_corner && all->corner_column == chosen->first;
    out->values = calloc(rows, chosen->count * sizeof *out->values);
    if (!out->values)
        return fail_memory(error);
    size_t empty_line = 0;
    for (const sheet_row *row = all->rows.items; row < all->rows.items + rows; row++) {
        if (!row->is_filled && (out->has_corner || chosen->count <= 3))
            continue;
        empty_line = empty_line || row->is_filled ? empty_line : row->line;
        for (size_t k = 0; k < chosen->count; k++)
            out->values[out->rows * chosen->count + k] =
                row->is_filled ? all->values.items[row->first + chosen_column(chosen, k)] : NAN;
        out->rows++;
    }
    if (empty_line)
        note(notes, "a row of empty cells is read as a row of holes; the first is line %zu", empty_line);
    return WG_OK;
}

// A title has too few cells to be taken for the names.
static void take_names(csv_cursor header, const choice *chosen, table *out) {
    char cell[CSV_CELL_SIZE];
    size_t found = 0;
    for (size_t column = 0; header.line && chosen->count <= 3 && csv_next_cell(&header, cell); column++)
        for (size_t k = 0; k < chosen->count; k++)
            if (chosen_column(chosen, k) == column && *cell && strlen(cell) < COLUMN_NAME_SIZE &&
                is_printable(cell))
                found += c_snprintf(out->names[k], COLUMN_NAME_SIZE, "%s", cell) > 0;
    if (found < MAX(chosen->count, 2))
        memset(out->names, 0, sizeof out->names);
}

static wg_status read_sheet(sheet *all, const csv_layout *in, const wg_notes *notes, table *out,
                            wg_error *error) {
    csv_cursor cursor = in->start;
    // Under a header, a row of dashes says that the columns have no units.
    if (in->header.line && *cursor.at == '-' && csv_summarise_row(cursor).numbers == 0 &&
        !csv_next_row(&cursor))
        return fail_input(error, "it holds no numbers");
    do
        TRY(read_row(all, &cursor, in->mark, error));
    while (csv_next_row(&cursor));
    const choice chosen = choose_columns(all, in, notes);
    if (!chosen.is_named)
        csv_note_header(in, ", and the columns are used in their order", notes);
    csv_note_comments(&cursor, notes);
    TRY(check_columns(all, &chosen, error));
    take_names(in->header, &chosen, out);
    return gather(all, &chosen, notes, out, error);
}

wg_status csv_read_matrix(const char *content, const wg_notes *notes, table *out, wg_error *error) {
    csv_layout in = {0};
    TRY(csv_find_start(content, &in, error));
    TRY(csv_choose_mark(&in, notes, error));
    sheet all = {.first_number = UNNAMED, .corner_column = UNNAMED};
    const wg_status status = read_sheet(&all, &in, notes, out, error);
    free(all.values.items);
    free(all.rows.items);
    free(all.columns.items);
    return status;
}

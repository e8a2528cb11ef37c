#include "scene/data/arrange.h"

#include "core/number.h"
#include "core/select.h"

#include <stdlib.h>

// Points with gaps between them are still a grid if they are this many, and fill this share of it.
enum { FEWEST_WITH_GAPS = 16, MOST_POINTS = 1 << 24 };
static const double least_filled = 0.6;

static void take_values(dataset *data, data_table *table, size_t columns, size_t rows) {
    data->values = table->values;
    table->values = NULL;
    data->columns = (uint32_t)columns;
    data->rows = (uint32_t)rows;
    data->count = columns * rows;
}

// ---- A matrix ----

// Whether the values after the first rise all the way, or fall all the way.
static bool is_axis(const double *values, size_t count, size_t stride) {
    const double way = count > 2 ? values[2 * stride] - values[stride] : NAN;
    for (size_t k = 2; k < count; k++)
        if (!((values[k * stride] - values[(k - 1) * stride]) * copysign(1, way) > 0))
            return false;
    return isfinite(way);
}

static bool has_axes(const data_table *table) {
    return is_axis(table->values, table->columns, 1) && is_axis(table->values, table->rows, table->columns);
}

static wg_status arrange_matrix(dataset *data, data_table *table, bool with_axes, wg_error *error) {
    const size_t skipped = with_axes;
    const size_t columns = table->columns - skipped;
    const size_t rows = table->rows - skipped;
    double *values = table->values;
    data->is_grid = true;
    data->has_coordinates = with_axes;
    data->x = calloc(columns, sizeof *data->x);
    data->y = calloc(rows, sizeof *data->y);
    if (!data->x || !data->y)
        return fail_memory(error);
    for (size_t k = 0; k < columns; k++)
        data->x[k] = with_axes ? values[k + 1] : (double)k;
    for (size_t k = 0; k < rows; k++)
        data->y[k] =
            with_axes ? values[(k + 1) * table->columns] : (double)(table->is_picture ? rows - 1 - k : k);
    for (size_t k = 0; with_axes && k < rows; k++)
        memmove(values + k * columns, values + (k + 1) * table->columns + 1, columns * sizeof *values);
    take_values(data, table, columns, rows);
    return WG_OK;
}

// ---- Points that form a grid ----

static bool has_place(const double *point) {
    return isfinite(point[0]) && isfinite(point[1]);
}

// The values that one coordinate takes, in order. Gives their count.
static size_t find_levels(const data_table *table, size_t axis, double *levels) {
    size_t count = 0;
    for (const double *point = table->values; point < table->values + 3 * table->rows; point += 3)
        if (has_place(point) && (count == 0 || point[axis] != levels[count - 1]))
            levels[count++] = point[axis];
    qsort(levels, count, sizeof *levels, compare_doubles);
    size_t kept = 0;
    for (size_t k = 0; k < count; k++)
        if (kept == 0 || levels[k] != levels[kept - 1])
            levels[kept++] = levels[k];
    return kept;
}

static size_t level_of(const double *levels, size_t count, double value) {
    return (size_t)((const double *)bsearch(&value, levels, count, sizeof value, compare_doubles) - levels);
}

// False if two points have one place.
static bool fill_grid(dataset *grid, const data_table *table) {
    for (size_t k = 0; k < grid->count; k++)
        grid->values[k] = NAN;
    for (const double *point = table->values; point < table->values + 3 * table->rows; point += 3) {
        if (!has_place(point))
            continue;
        double *height = &grid->values[level_of(grid->x, grid->columns, point[0]) +
                                       level_of(grid->y, grid->rows, point[1]) * grid->columns];
        if (!isnan(*height) && *height != point[2])
            return false;
        *height = point[2];
    }
    return true;
}

static bool fills_enough(const data_table *table, size_t columns, size_t rows) {
    const double places = (double)columns * (double)rows;
    const double share = table->rows >= FEWEST_WITH_GAPS ? least_filled : 1;
    return columns > 1 && rows > 1 && (double)table->rows >= share * places;
}

// The rows may come in any order. If they are no grid, the dataset stays as it is.
static wg_status try_grid(dataset *data, const data_table *table, wg_error *error) {
    dataset grid = {.is_grid = true,
                    .has_coordinates = true,
                    .x = calloc(table->rows, sizeof *grid.x),
                    .y = calloc(table->rows, sizeof *grid.y)};
    bool has_memory = grid.x && grid.y;
    if (has_memory) {
        grid.columns = (uint32_t)find_levels(table, 0, grid.x);
        grid.rows = (uint32_t)find_levels(table, 1, grid.y);
    }
    if (fills_enough(table, grid.columns, grid.rows)) {
        grid.count = (size_t)grid.columns * grid.rows;
        grid.values = calloc(grid.count, sizeof *grid.values);
        has_memory = grid.values != NULL;
    }
    if (grid.values && fill_grid(&grid, table)) {
        *data = grid;
        return WG_OK;
    }
    free(grid.x);
    free(grid.y);
    free(grid.values);
    return has_memory ? WG_OK : fail_memory(error);
}

// ---- A list of points ----

// Two columns lie in the plane z = 0.
static wg_status widen_pairs(data_table *table, wg_error *error) {
    double *wide = calloc(table->rows, 3 * sizeof *wide);
    if (!wide)
        return fail_memory(error);
    for (size_t k = 0; k < table->rows; k++)
        memcpy(wide + 3 * k, table->values + 2 * k, 2 * sizeof *wide);
    free(table->values);
    table->values = wide;
    return WG_OK;
}

static wg_status arrange_list(dataset *data, data_table *table, wg_error *error) {
    const size_t count = table->rows * (table->has_triples ? table->columns : 1);
    if (!table->has_triples && (table->is_picture || table->columns < 2 || table->columns > 3))
        return fail_input(error, "points and curves need two or three columns, and this has %zu",
                          table->columns);
    if (count > MOST_POINTS)
        return fail_input(error, "it has more than the limit of 16,777,216 points");
    if (!table->has_triples && table->columns == 2)
        TRY(widen_pairs(table, error));
    const uint32_t columns = (uint32_t)ceil(sqrt((double)count));
    take_values(data, table, columns, divide_up((uint32_t)count, columns));
    data->count = count;
    data->has_coordinates = true;
    return WG_OK;
}

// ---- Choosing ----

static wg_status arrange_three_columns(dataset *data, data_table *table, bool wants_heights,
                                       const wg_notes *notes, wg_error *error) {
    TRY(try_grid(data, table, error));
    if (data->is_grid) {
        note(notes, "the three columns are read as x, y and z on a grid of %u x %u", data->columns,
             data->rows);
        return WG_OK;
    }
    if (wants_heights)
        return arrange_matrix(data, table, false, error);
    if (table->rows < FEWEST_WITH_GAPS)
        note(notes, "the three columns are read as points x, y, z; for a matrix, set the kind to heights");
    return arrange_list(data, table, error);
}

wg_status dataset_arrange(dataset *data, data_table *table, formula_reading kind, const wg_notes *notes,
                          wg_error *error) {
    if (kind == FORMULA_AS_POINT || kind == FORMULA_AS_POINTS || kind == FORMULA_AS_CURVE)
        return arrange_list(data, table, error);
    if (kind != FORMULA_AS_TYPED && kind != FORMULA_AS_HEIGHT && kind != FORMULA_AS_HEIGHTS &&
        kind != FORMULA_AS_IMAGE)
        return fail_input(error, "the kinds of data are heights, points, curve and image");
    if (table->has_triples) {
        take_values(data, table, table->columns, table->rows);
        data->is_grid = data->has_coordinates = true;
        return WG_OK;
    }
    if (table->has_corner && has_axes(table)) {
        note(notes, "the first row is read as x, and the first column as y; for a hole in the corner, write "
                    "nan there");
        return arrange_matrix(data, table, true, error);
    }
    if (table->has_title)
        return fail_input(error,
                          "the first cell is a word, so the first row and column should be x and y, but they "
                          "do not both rise or fall all the way");
    if (table->has_corner)
        note(notes, "the first cell is read as a hole, since the first row and column do not both rise or "
                    "fall as x and y would");
    else if (table->columns > 3 && !isfinite(table->values[0]) && has_axes(table))
        note(notes,
             "the first cell is read as a hole; to have the first row and column read as x and y, leave "
             "that cell of a CSV file empty");
    if (table->columns == 3 && !table->is_picture)
        return arrange_three_columns(data, table, kind != FORMULA_AS_TYPED, notes, error);
    if (table->columns == 2 && table->rows > 2 && kind == FORMULA_AS_TYPED && !table->is_picture)
        note(notes, "the two columns are read as a matrix; for x and y, set the kind to points or curve");
    return arrange_matrix(data, table, false, error);
}

#include "scene/options/look.h"

#include "core/names.h"
#include "core/strings.h"
#include "scene/options/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *const view_names[] = {"auto", "top", "front", "side"};

READER(view) {
    static const view_angles named[] = {{0}, {VIEW_TOP, -90, 90}, {VIEW_FRONT, -90, 0}, {VIEW_SIDE, 0, 0}};
    for (size_t k = 0; k < COUNT_OF(named); k++) {
        if (names_equal(value, view_names[k])) {
            *(view_angles *)field = named[k];
            return WG_OK;
        }
    }
    double angles[2] = {0};
    if (part_count(value, ',') != 2)
        return fail_form(option, value, error);
    TRY(parse_parts(value, ',', angles, error));
    if (fabs(angles[1]) > 90)
        return fail_input(error, "the elevation, which comes second, must be from -90 to 90 degrees, not %g",
                          angles[1]);
    *(view_angles *)field = (view_angles){VIEW_BY_ANGLES, angles[0], angles[1]};
    return WG_OK;
}

WRITER(view) {
    const view_angles *view = field;
    if (view->kind == VIEW_BY_ANGLES)
        add_parts(out, (const double[]){view->azimuth, view->elevation}, 2, ",");
    else
        text_add(out, view_names[view->kind]);
    return true;
}

// A comma may end the list, which tells one whole level from a count.
static wg_status parse_levels(const char *value, contour_levels *levels, wg_error *error) {
    const size_t length = strlen(value);
    char *list = string_copy_start(value, length - (value[length - 1] == ','));
    if (!list)
        return fail_memory(error);
    levels->count = part_count(list, ',');
    const wg_status status =
        levels->count <= MAX_CONTOURS ? parse_parts(list, ',', levels->values, error) : WG_OK;
    free(list);
    return status;
}

wg_status contours_parse(const char *value, contour_levels *levels, wg_error *error) {
    *levels = (contour_levels){.are_listed = value && value[strspn(value, "0123456789")] != '\0'};
    if (levels->are_listed)
        TRY(parse_levels(value, levels, error));
    else if (value)
        levels->count = strtoul(value, NULL, 10);
    if (levels->count > MAX_CONTOURS)
        return fail_input(error, "an object has at most %d contour lines%s", MAX_CONTOURS,
                          levels->are_listed ? "" : ". For one at this level, put a comma after it.");
    return WG_OK;
}

READER(contours) {
    contour_levels levels;
    TRY(contours_parse(value, &levels, error));
    return value_text.read(option, value, field, pool, error);
}

WRITER(contours) {
    return value_text.write(option, field, index, out);
}

const value_type value_view = {read_view, write_view, false};
const value_type value_contours = {read_contours, write_contours, false};

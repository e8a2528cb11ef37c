#include "web/attachments.h"

static attachment *find(const attachments *all, const char *name, bool is_data, formula_reading kind) {
    for (size_t at = 0; at < all->size;) {
        attachment *found = (attachment *)(all->bytes + at);
        if (found->is_data == is_data && found->kind == kind &&
            strncmp(found->name, name, sizeof found->name - 1) == 0)
            return found;
        at += (size_t)found->size;
    }
    return NULL;
}

const attachment *attachments_find_still(const attachments *all, const shape *shape) {
    return shape->object.kernel ? find(all, shape->name, false, FORMULA_AS_TYPED) : NULL;
}

static wg_status lend_data(void *all, const char *path, formula_reading kind, dataset *data,
                           wg_error *error) {
    attachment *found = find(all, path, true, kind);
    if (!found)
        return fail_input(error, "a page cannot read files, and this one does not hold '%.200s'", path);
    double *numbers = (double *)(found + 1);
    *data = (dataset){.is_grid = found->is_grid,
                      .has_coordinates = found->has_coordinates,
                      .columns = found->columns,
                      .rows = found->rows,
                      .count = (size_t)found->count,
                      .x = found->has_axes ? numbers : NULL,
                      .y = found->has_axes ? numbers + found->columns : NULL,
                      .values = found->has_axes ? numbers + found->columns + found->rows : numbers,
                      .bounds = found->extent.box};
    return WG_OK;
}

data_reader attachments_reader(attachments *all) {
    return (data_reader){.lend = lend_data, .user = all};
}

static wg_status recall_extent(void *all, const shape *shape, const extent_desc *desc, extent *extent,
                               wg_error *error) {
    (void)desc, (void)error;
    *extent = attachments_find_still(all, shape)->extent;
    return WG_OK;
}

kernel_measurer attachments_measurer(attachments *all) {
    return (kernel_measurer){recall_extent, all};
}

#include "web/attachments.h"

#include "scene/options/table.h"

// One file may be there as several kinds.
static void *find(const attachments *all, const char *name, bool is_data, formula_reading kind) {
    for (size_t at = 0; at < all->size;) {
        attachment *found = (attachment *)(all->bytes + at);
        if (found->is_data == is_data && (!is_data || ((attached_data *)found)->kind == kind) &&
            strncmp(found->name, name, sizeof found->name - 1) == 0)
            return found;
        at += (size_t)found->size;
    }
    return NULL;
}

static wg_status lend_data(void *all, const char *path, formula_reading kind, dataset *data,
                           wg_error *error) {
    attached_data *found = find(all, path, true, kind);
    if (!found)
        return fail_input(error, "a page cannot read files, and this one does not hold '%.200s'", path);
    const attachment *head = &found->head;
    double *numbers = (double *)(found + 1);
    double *values = found->has_axes ? numbers + head->columns + head->rows : numbers;
    *data = (dataset){.is_grid = found->is_grid,
                      .is_image = found->is_image,
                      .has_coordinates = found->has_coordinates,
                      .columns = head->columns,
                      .rows = head->rows,
                      .count = found->count,
                      .x = found->has_axes ? numbers : NULL,
                      .y = found->has_axes ? numbers + head->columns : NULL,
                      .values = values,
                      .colors = found->has_colors ? (uint32_t *)(values + found->count) : NULL,
                      .value_range = {found->value_range[0], found->value_range[1]},
                      .bounds = found->bounds};
    return WG_OK;
}

static const char *take_word(const char **words) {
    const char *word = *words;
    *words += strlen(word) + 1;
    return word[0] ? word : NULL;
}

// Only the simulation knew what the scene's colour names, so the look is as it was settled then.
static void show_simulation(still *found, shape *shape) {
    const attachment *head = &found->head;
    const size_t count = (size_t)head->columns * head->rows;
    const char *words = (const char *)(still_paint(found) + (found->paint == PAINT_NONE ? 0 : count));
    object *object = &shape->object;
    object->color = take_word(&words);
    object->color_by = take_word(&words);
    object->style = found->is_sheet ? WG_STYLE_SURFACE : WG_STYLE_CUBES;
    object->authors[scene_option_index("color")] = object->authors[scene_option_index("style")] = BY_USER;
    shape->sim = (struct sim_program *)found; // a scene only tests this
    shape->shown = (shown_state){.kind = found->kind,
                                 .count = count,
                                 .size = {head->columns, head->rows},
                                 .is_flat = found->is_flat,
                                 .paint = found->paint,
                                 .value_name = take_word(&words)};
    shape->surface.rows = head->rows;
    shape->surface.sampling = object->sampling = WG_SAMPLING_DEFAULT;
}

static wg_status load_still(const void *all, model *model, const scene *scene, shape *shape,
                            const wg_notes *notes, wg_error *error) {
    (void)model, (void)scene, (void)notes;
    still *found = find(all, shape->name, false, FORMULA_AS_TYPED);
    if (!found)
        return fail_input(error, "a page cannot run kernels, and this one holds no result of '%.200s'",
                          shape->object.kernel);
    shape->kernel = (struct shape_kernel *)found;
    shape->kernel_id = (uintptr_t)found;
    shape->surface.resolution = shape->object.resolution = found->head.columns;
    if (found->is_simulation)
        show_simulation(found, shape);
    return WG_OK;
}

void attachments_serve(attachments *all, model *model) {
    model->reader = (data_reader){.lend = lend_data, .user = all};
    model->kernels = (kernel_loader){load_still, all};
}

static wg_status recall_extent(void *user, const shape *shape, const extent_desc *desc, extent *extent,
                               wg_error *error) {
    (void)user, (void)desc, (void)error;
    *extent = shape_still(shape)->extent;
    return WG_OK;
}

const kernel_measurer still_measurer = {recall_extent, NULL};

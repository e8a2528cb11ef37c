// A drawable for each object of a model, kept from one picture to the next.
#pragma once

#include "render/draw/drawable.h"

// Start from {0}.
typedef struct drawable_list {
    size_t count;
    drawable *items[WG_MAX_OBJECTS];
} drawable_list;

#define FOR_EACH_DRAWABLE(each, list)                                                                        \
    for (drawable *const *each##_at = (list)->items, *(each) = NULL;                                         \
         each##_at < (list)->items + (list)->count && ((each) = *each##_at); each##_at++)

// Refuses a model with an object that cannot be drawn as its options ask. It needs no device.
wg_status drawables_check(const model *model, const picture_size *size, wg_error *error);

// Gives each of the model's objects a drawable, with its plan.
wg_status drawables_assign(drawable_list *list, gpu *gpu, const model *model, const picture_size *size,
                           wg_error *error);
size_t drawables_count_rasterised(const drawable_list *list);

// These two call every drawable's function of the same name.
wg_status drawables_request(const drawable_list *list, canvas *canvas, wg_error *error);
wg_status drawables_prepare(const drawable_list *list, canvas *canvas, wg_error *error);

void drawables_destroy(drawable_list *list, gpu *gpu);

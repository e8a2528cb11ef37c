#include "web/overlay.h"

#include "scene/figure/compose.h"
#include "web/browser.h"

static uint32_t pack(float4 color) {
    return (uint32_t)lroundf(255 * color.x) | (uint32_t)lroundf(255 * color.y) << 8 |
           (uint32_t)lroundf(255 * color.z) << 16 | (uint32_t)lroundf(255 * color.w) << 24;
}

static double measure(void *user, const char *utf8, size_t length) {
    (void)user;
    return overlay_measure(utf8, length);
}

static void draw_items(const figure *figure, size_t first, size_t end) {
    for (size_t k = first; k < end; k++) {
        const figure_item *item = &figure->items.items[k];
        if (item->kind == FIGURE_LINE)
            overlay_line(item->color, item->size, item->x0, item->y0, item->x1, item->y1);
        else if (item->kind == FIGURE_PATCH)
            overlay_fill(item->color, item->x0, item->y0, item->x1, item->y1);
        else
            overlay_text(item->color, item->size, figure_text(figure, item), item->x0, item->y0,
                         item->is_turned);
    }
}

wg_status overlay_draw(const model *model, const shot *shot, wg_error *error) {
    figure figure = {0};
    const wg_status status = figure_lay_out(&figure, model, shot, &(text_ruler){measure, NULL}, error);
    if (status == WG_OK) {
        const picture_size *size = &shot->look.size;
        overlay_fill(pack(shot_background(shot)), 0, 0, size->width + 1, size->height + 1);
        draw_items(&figure, 0, figure.behind);
        overlay_lift();
        draw_items(&figure, figure.behind, figure.items.count);
    }
    figure_free(&figure);
    return status;
}

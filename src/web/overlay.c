#include "web/overlay.h"

#include "web/browser.h"

static uint32_t pack(float4 color) {
    return (uint32_t)lroundf(255 * color.x) | (uint32_t)lroundf(255 * color.y) << 8 |
           (uint32_t)lroundf(255 * color.z) << 16 | (uint32_t)lroundf(255 * color.w) << 24;
}

void overlay_draw(const model *model, const shot *shot) {
    (void)model;
    overlay_fill(pack(shot_background(shot)), 0, 0, shot->look.size.width + 1, shot->look.size.height + 1);
    overlay_lift();
}

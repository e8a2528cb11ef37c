// All that a picture has besides its objects, as lines, patches and runs of text in pixels from the top left:
// the axes, the title, the legend and the labels of points. Whoever draws it brings the font.
#pragma once

#include "core/list.h"
#include "scene/projection.h"

typedef enum figure_kind { FIGURE_LINE, FIGURE_PATCH, FIGURE_TEXT } figure_kind;

typedef struct figure_item {
    figure_kind kind;
    uint32_t color; // R, G, B, A bytes from the lowest
    double x0, y0;  // a line's start, a patch's top left, or the start of a text's base line
    double x1, y1;  // a line's end, or a patch's bottom right
    double size;    // a line's width, with round ends; or a text's em
    bool is_turned; // the text reads upward
    size_t text;    // where it starts in the figure's letters
} figure_item;

// Start from {0}. Laying it out again reuses its memory.
typedef struct figure {
    LIST(figure_item) items; // in the order of drawing
    size_t behind;           // the first this many go under the objects
    LIST(char) letters;      // UTF-8, each text ended by a NUL
} figure;

typedef struct text_ruler {
    double (*width)(void *user, const char *utf8, size_t length); // in ems
    void *user;
} text_ruler;

static inline const char *figure_text(const figure *figure, const figure_item *item) {
    return figure->letters.items + item->text;
}

static inline void figure_free(figure *figure) {
    free(figure->items.items);
    free(figure->letters.items);
    *figure = (struct figure){0};
}

// A figure in the making: its inks, the room that is left, and ways to add lines and labels.
#pragma once

#include "scene/figure/figure.h"
#include "scene/figure/markup.h"
#include "scene/figure/rect.h"

enum { MAX_LABELS = WG_MAX_OBJECTS + 64 };

typedef struct pen {
    uint32_t color;
    double width;
} pen;

typedef struct layout {
    figure *figure; // NULL in a trial, which only takes room
    const model *model;
    const shot *shot;
    projection eye;
    text_ruler ruler;

    double em; // of ordinary text, in pixels
    pen ink, edge, grid;
    uint32_t paper; // goes under text that may lie over objects

    rect page; // the picture within its margin
    rect room; // what the title and the legend leave of that
    size_t taken_count;
    rect taken[MAX_LABELS];
} layout;

typedef struct label {
    phrase words;
    double size, width; // in pixels
    bool is_turned;
} label;

void layout_start(layout *layout, figure *figure, const model *model, const shot *shot,
                  const text_ruler *ruler);

uint32_t pack_color(vec3 color, double alpha);

// False for a point behind the eye, or very far outside the picture.
bool layout_find(const layout *layout, vec3 point, spot *found);

// Lines along rows and columns, and patches, are moved onto whole pixels.
void layout_line(layout *layout, const pen *pen, spot from, spot to);
void layout_patch(layout *layout, uint32_t color, rect area);

// Between two points of the scene, as far as the eye sees it.
void layout_segment(layout *layout, const pen *pen, vec3 from, vec3 to);

void label_make(const layout *layout, label *label, const char *markup, double size);

// Sets the width after a change to the words or the size.
void label_measure(const layout *layout, label *label);

// Makes it at most this wide: smaller, down to `least_size`, and then shorter.
void label_squeeze(const layout *layout, label *label, double width, double least_size);

rect label_area(const label *label, spot middle);

// How far the label reaches from its middle along a direction.
double label_reach(const label *label, spot direction);

// Whether two labels there would read as one.
bool layout_is_too_close(const layout *layout, rect a, rect b);

// Whether the area lies in the room, clear of all that is taken.
bool layout_is_free(const layout *layout, rect area);

void layout_take(layout *layout, rect area);

// Neither checks nor takes its area.
void layout_write(layout *layout, const label *label, spot middle);

// Writes the label and takes its area, if that is free.
bool layout_try(layout *layout, const label *label, spot middle);

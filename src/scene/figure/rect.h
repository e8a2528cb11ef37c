// Places and rectangles in a picture, in pixels from its top left.
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct spot {
    double x, y;
} spot;

typedef struct rect {
    double left, top, right, bottom;
} rect;

static inline spot spot_moved(spot from, spot direction, double distance) {
    return (spot){from.x + direction.x * distance, from.y + direction.y * distance};
}

static inline double spot_dot(spot a, spot b) {
    return a.x * b.x + a.y * b.y;
}

// Of length 1, or zero if the two are the same.
static inline spot spot_direction(spot from, spot to) {
    const double length = hypot(to.x - from.x, to.y - from.y);
    return length > 1e-9 ? (spot){(to.x - from.x) / length, (to.y - from.y) / length} : (spot){0, 0};
}

static inline rect rect_at(spot at) {
    return (rect){at.x, at.y, at.x, at.y};
}

static inline spot rect_middle(rect r) {
    return (spot){(r.left + r.right) / 2, (r.top + r.bottom) / 2};
}

static inline rect rect_grown(rect r, double across, double down) {
    return (rect){r.left - across, r.top - down, r.right + across, r.bottom + down};
}

static inline rect rect_joined(rect a, rect b) {
    return (rect){fmin(a.left, b.left), fmin(a.top, b.top), fmax(a.right, b.right), fmax(a.bottom, b.bottom)};
}

static inline rect rect_shared(rect a, rect b) {
    return (rect){fmax(a.left, b.left), fmax(a.top, b.top), fmin(a.right, b.right), fmin(a.bottom, b.bottom)};
}

static inline bool rects_overlap(rect a, rect b) {
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static inline bool rect_holds(rect outer, rect inner) {
    return outer.left <= inner.left && inner.right <= outer.right && outer.top <= inner.top &&
           inner.bottom <= outer.bottom;
}

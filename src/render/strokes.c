#include "render/strokes.h"

#include <stddef.h>

// Glyphs are paths on a grid whose places are the letters a to q: a pair is x and y, with y up from the base
// line at e to the top of a digit at q. A space lifts the pen.
enum { BASE_LINE = 'e', DIGIT_HEIGHT = 'q' - 'e', GAP = 3 };

typedef struct glyph {
    char character;
    int width;
    const char *path;
} glyph;

static const glyph glyphs[] = {
    {'0', 7, "debfaiambpdqeqgphmhigfeede"},
    {'1', 7, "boeqee behe"},
    {'2', 7, "aobpdqeqgphnglaehe"},
    {'3', 7, "apcqeqgpgmelcl elgkhihhgfeeceaf"},
    {'4', 7, "fefqahhh"},
    {'5', 7, "gqbqakclelgkhihhgfeeceaf"},
    {'6', 7, "gqeqcpbnakahbfdeeegfhhhigkeldlbkaj"},
    {'7', 7, "aqhqce"},
    {'8', 7, "dlbmbpdqeqgpgmeldlbkaiahbfdeeegfhhhigkel"},
    {'9', 7, "bedeffghhkhngpeqdqbpanambkdjejgkhl"},
    {'.', 1, "aebebfafae"},
    {'-', 5, "ajfj"},
    {'+', 6, "ajgj dgdm"},
    {'e', 7, "ajhjhkgmendnbmakahbfdefehf"},
    {'x', 7, "aehn anhe"},
    {'y', 8, "anee indbcaaa"},
    {'z', 7, "anhnaehe"},
};

static const glyph *find_glyph(char character) {
    for (size_t k = 0; k < sizeof glyphs / sizeof glyphs[0]; k++)
        if (glyphs[k].character == character)
            return &glyphs[k];
    return NULL;
}

void strokes_add_line(stroke_list *list, const pen *pen, double x0, double y0, double x1, double y1) {
    if (list->count < MAX_STROKES)
        list->items[list->count++] = (Stroke){.ends = {(float)x0, (float)y0, (float)x1, (float)y1},
                                              .color = pen->color,
                                              .half_width = (float)pen->width / 2};
}

double strokes_text_width(const pen *pen, const char *text) {
    int width = -GAP;
    for (; *text; text++)
        width += find_glyph(*text) ? find_glyph(*text)->width + GAP : 0;
    return width * pen->text_height / DIGIT_HEIGHT;
}

static void add_glyph(stroke_list *list, const pen *pen, double left, double base, const glyph *glyph) {
    const double unit = pen->text_height / DIGIT_HEIGHT;
    for (const char *at = glyph->path; at[2]; at += at[2] == ' ' ? 3 : 2)
        if (at[2] != ' ')
            strokes_add_line(list, pen, left + unit * (at[0] - 'a'), base - unit * (at[1] - BASE_LINE),
                             left + unit * (at[2] - 'a'), base - unit * (at[3] - BASE_LINE));
}

void strokes_add_text(stroke_list *list, const pen *pen, double x, double y, const char *text) {
    double left = x - strokes_text_width(pen, text) / 2;
    for (; *text; text++) {
        const glyph *glyph = find_glyph(*text);
        if (!glyph)
            continue;
        add_glyph(list, pen, left, y + pen->text_height / 2, glyph);
        left += (glyph->width + GAP) * pen->text_height / DIGIT_HEIGHT;
    }
}

// The code of stb_truetype. It is private, or it would take the place of the copy that Dear ImGui links.
#ifndef __clang_analyzer__
#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
#undef STB_TRUETYPE_IMPLEMENTATION
#endif

#include "render/font.h"

#include "core/embedded.h"
#include "core/utf8.h"

#include <math.h>

enum { SPARE_BYTES = 1 << 15, REPLACEMENT = 0xFFFD };

void font_begin(font *font) {
    if (!font->info.data)
        stbtt_InitFont(&font->info, (const unsigned char *)embedded_font, 0);
    if (font->kept_after_clearing == 0)
        font->kept_after_clearing = font->coverage.count;
    if (font->coverage.count > 2 * font->kept_after_clearing + SPARE_BYTES)
        font->glyphs.count = font->coverage.count = font->kept_after_clearing = 0;
    font->glyphs.failed = font->coverage.failed = false;
}

void font_free(font *font) {
    free(font->glyphs.items);
    free(font->coverage.items);
    *font = (struct font){0};
}

// Reads one character, if there is one before `end`.
static uint32_t decode(const char **at, const char *end) {
    const uint8_t first = *at < end ? (uint8_t) * (*at)++ : 0;
    int rest = first >= 0xF0 ? 3 : first >= 0xE0 ? 2 : first >= 0xC0;
    uint32_t character = rest ? first & 0x3FU >> rest : first;
    for (; rest > 0 && *at < end && utf8_continues(**at); rest--)
        character = character << 6 | ((uint8_t) * (*at)++ & 0x3FU);
    return rest == 0 ? character : REPLACEMENT;
}

// From the start of a character to that of the one at `next`, in ems.
static double advance(const font *font, uint32_t character, const char *next, const char *end) {
    int units = 0;
    stbtt_GetCodepointHMetrics(&font->info, (int)character, &units, NULL);
    if (next < end)
        units += stbtt_GetCodepointKernAdvance(&font->info, (int)character, (int)decode(&next, end));
    return (double)units * stbtt_ScaleForMappingEmToPixels(&font->info, 1);
}

double font_width(void *font, const char *utf8, size_t length) {
    double width = 0;
    for (const char *at = utf8; at < utf8 + length;) {
        const uint32_t character = decode(&at, utf8 + length);
        width += advance(font, character, at, utf8 + length);
    }
    return width;
}

static bool draw_glyph(font *font, glyph *made) {
    const int index = stbtt_FindGlyphIndex(&font->info, (int)made->character);
    const float scale = stbtt_ScaleForMappingEmToPixels(&font->info, made->size);
    const float shift = (float)made->quarter / 4;
    int right = 0;
    int bottom = 0;
    stbtt_GetGlyphBitmapBoxSubpixel(&font->info, index, scale, scale, shift, 0, &made->left, &made->top,
                                    &right, &bottom);
    made->width = right - made->left;
    made->height = bottom - made->top;
    made->first_byte = font->coverage.count;
    // Whole words, for the shader.
    const size_t bytes = ((size_t)made->width * (size_t)made->height + 3) / 4 * 4;
    if (!LIST_RESERVE(font->coverage, bytes + 1) || !LIST_RESERVE(font->glyphs, 1))
        return false;
    uint8_t *block = memset(font->coverage.items + made->first_byte, 0, bytes);
    stbtt_MakeGlyphBitmapSubpixel(&font->info, block, made->width, made->height, made->width, scale, scale,
                                  shift, 0, index);
    font->coverage.count += bytes;
    font->glyphs.items[font->glyphs.count++] = *made;
    font->missing = index == 0 ? made->character : font->missing;
    return true;
}

bool font_next_glyph(font *font, font_pen *pen, glyph *found, double *x) {
    const char *end = pen->next + strlen(pen->next);
    if (pen->next == end)
        return false;
    const double quarters = round(4 * pen->x);
    *x = floor(quarters / 4);
    *found = (glyph){decode(&pen->next, end), (float)pen->size, .quarter = (uint32_t)(quarters - 4 * *x)};
    pen->x += pen->size * advance(font, found->character, pen->next, end);
    for (size_t k = 0; k < font->glyphs.count; k++) {
        const glyph *known = &font->glyphs.items[k];
        if (known->character == found->character && known->size == found->size &&
            known->quarter == found->quarter) {
            *found = *known;
            return true;
        }
    }
    return draw_glyph(font, found);
}

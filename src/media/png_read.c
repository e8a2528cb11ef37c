// libpng's simplified interface would correct for gamma, and a filter wants the stored values.
#include "media/png_read.h"

#include "media/exif.h"

#include <png.h>

typedef struct png_decoder {
    png_structp png;
    png_infop info;
    FILE *stream;
    bool may_be_wide;
    wg_error *error;
} png_decoder;

static void on_error(png_structp png, const char *message) {
    const png_decoder *in = png_get_error_ptr(png);
    error_set(in->error, WG_BAD_INPUT, "the PNG is damaged: %s",
              feof(in->stream) ? "it is cut short" : message);
    png_longjmp(png, 1);
}

// Warnings are about chunks that we do not use, such as colour profiles.
static void on_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

// Returns the number of passes.
static int ask_for_rgba(png_structp png, png_infop info, bool is_wide) {
    png_set_expand(png);
    if (!is_wide)
        png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    return passes;
}

static wg_status decode(const png_decoder *in, image *out, unsigned *orientation) {
    png_init_io(in->png, in->stream);
    png_set_user_limits(in->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // ours gives a better message
    png_read_info(in->png, in->info);
    TRY(image_allocate(out, png_get_image_width(in->png, in->info), png_get_image_height(in->png, in->info),
                       in->may_be_wide && png_get_bit_depth(in->png, in->info) == 16, in->error));
    for (int passes = ask_for_rgba(in->png, in->info, out->is_wide); passes > 0; passes--)
        for (size_t y = 0; y < out->height; y++)
            png_read_row(in->png, out->pixels + image_pixel_bytes(out) * y * out->width, NULL);
    png_read_end(in->png, in->info);
    png_bytep exif = NULL;
    png_uint_32 exif_size = 0;
    if (png_get_eXIf_1(in->png, in->info, &exif_size, &exif))
        *orientation = exif_orientation(exif, exif_size);
    return WG_OK;
}

static wg_status decode_or_return(const png_decoder *in, image *out, unsigned *orientation) {
    if (setjmp(png_jmpbuf(in->png)))
        return WG_BAD_INPUT;
    return decode(in, out, orientation);
}

wg_status image_decode_png(FILE *stream, bool may_be_wide, image *out, unsigned *orientation,
                           wg_error *error) {
    png_decoder in = {.stream = stream, .may_be_wide = may_be_wide, .error = error};
    in.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &in, on_error, on_warning);
    in.info = png_create_info_struct(in.png);
    wg_status status = WG_OK;
    if (in.info)
        status = decode_or_return(&in, out, orientation);
    else
        status = fail_memory(error);
    png_destroy_read_struct(&in.png, &in.info, NULL);
    return status;
}

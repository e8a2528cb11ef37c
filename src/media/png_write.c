#include "media/png_write.h"

#include <png.h>

// zlib's default, 6, takes twice as long on our pictures for files that are barely smaller.
enum { COMPRESSION_LEVEL = 3 };

typedef struct png_sink {
    output_file *file;
    wg_error *error;
    wg_status status;
} png_sink;

static void on_error(png_structp png, png_const_charp message) {
    png_sink *sink = png_get_error_ptr(png);
    if (sink->status == WG_OK)
        sink->status = fail_system(sink->error, "cannot encode '%s': %s", sink->file->path, message);
    png_longjmp(png, 1);
}

// libpng would print warnings.
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void on_bytes(png_structp png, png_bytep bytes, size_t count) {
    png_sink *sink = png_get_io_ptr(png);
    sink->status = output_write(sink->file, bytes, count, sink->error);
    if (sink->status != WG_OK)
        png_longjmp(png, 1);
}

// The file is flushed when it is committed.
static void on_flush(png_structp png) {
    (void)png;
}

static bool is_opaque(const uint8_t *rgba, size_t pixel_count) {
    for (size_t k = 0; k < pixel_count; k++)
        if (rgba[4 * k + 3] != UINT8_MAX)
            return false;
    return true;
}

static void encode(png_structp png, png_infop info, const uint8_t *rgba, uint32_t width, uint32_t height) {
    const bool opaque = is_opaque(rgba, (size_t)width * height);
    png_set_IHDR(png, info, width, height, 8, opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_compression_level(png, COMPRESSION_LEVEL);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB | PNG_FILTER_UP);
    png_write_info(png, info);
    if (opaque)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (uint32_t y = 0; y < height; y++)
        png_write_row(png, rgba + (size_t)y * width * 4);
    png_write_end(png, NULL);
}

// libpng reports a failure by jumping back here, after the sink has recorded it.
static void try_encode(png_structp png, png_infop info, const uint8_t *rgba, uint32_t width,
                       uint32_t height) {
    if (setjmp(png_jmpbuf(png)) == 0)
        encode(png, info, rgba, width, height);
}

wg_status png_write(output_file *file, const uint8_t *rgba, uint32_t width, uint32_t height,
                    wg_error *error) {
    png_sink sink = {.file = file, .error = error};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &sink, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    if (info) {
        png_set_write_fn(png, &sink, on_bytes, on_flush);
        try_encode(png, info, rgba, width, height);
    } else {
        sink.status = fail_memory(error);
    }
    png_destroy_write_struct(&png, &info);
    return sink.status;
}

wg_status png_save(const char *path, const uint8_t *rgba, uint32_t width, uint32_t height, wg_error *error) {
    output_file file;
    TRY(output_open(&file, path, error));
    return output_finish(&file, png_write(&file, rgba, width, height, error), error);
}

#include "media/png_write.h"

#include "media/png_bands.h"

#include <png.h>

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

// libpng reports a failure by jumping back to setjmp, after the sink has recorded it.
static bool write_header(png_structp png, png_infop info, const png_pixels *pixels) {
    if (setjmp(png_jmpbuf(png)) != 0)
        return false;
    png_set_IHDR(png, info, pixels->width, pixels->height, 8,
                 pixels->channels == 3 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGB_ALPHA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    return true;
}

static bool write_chunk(png_structp png, const char *name, const void *bytes, size_t count) {
    if (setjmp(png_jmpbuf(png)) != 0)
        return false;
    png_write_chunk(png, (png_const_bytep)name, bytes, count);
    return true;
}

static bool write_data(void *png, const void *bytes, size_t count) {
    return write_chunk(png, "IDAT", bytes, count);
}

wg_status png_write(output_file *file, const uint8_t *rgba, uint32_t width, uint32_t height,
                    wg_error *error) {
    png_sink sink = {.file = file, .error = error};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, &sink, on_error, on_warning);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    const png_pixels pixels = {rgba, width, height, is_opaque(rgba, (size_t)width * height) ? 3 : 4};
    if (info)
        png_set_write_fn(png, &sink, on_bytes, on_flush);
    const bool is_whole = info && write_header(png, info, &pixels) &&
                          png_compress(&pixels, write_data, png) && write_chunk(png, "IEND", NULL, 0);
    if (!is_whole && sink.status == WG_OK)
        sink.status = fail_memory(error);
    png_destroy_write_struct(&png, &info);
    return sink.status;
}

wg_status png_save(const char *path, const uint8_t *rgba, uint32_t width, uint32_t height, wg_error *error) {
    output_file file;
    TRY(output_open(&file, path, error));
    return output_finish(&file, png_write(&file, rgba, width, height, error), error);
}

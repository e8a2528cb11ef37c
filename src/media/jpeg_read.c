#include "media/jpeg_read.h"

#include "media/exif.h"

#include <jpeglib.h>

#include <jerror.h>
#include <setjmp.h>
#include <string.h>

// Real files have a dozen scans. Each takes a pass over the whole picture, so thousands would take minutes.
enum { MAX_SCANS = 500 };

typedef struct jpeg_decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    const wg_notes *notes;
    wg_error *error;
    wg_status failure;
} jpeg_decoder;

static void on_error(j_common_ptr jpeg) {
    jpeg_decoder *in = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        in->failure = fail_memory(in->error);
    else
        in->failure = fail_input(in->error, "the JPEG is damaged, or of a rare kind: %s", message);
    longjmp(in->escape, 1);
}

// libjpeg only warns of missing or corrupt data, and paints it grey. A few warnings leave the picture whole.
static void on_message(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    if (level >= 0 || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL)
        return;
    const jpeg_decoder *in = jpeg->client_data;
    // Cameras pad their files with a few bytes. Many more are left over when decoding has lost its way.
    const bool is_padding =
        code == JWRN_EXTRANEOUS_DATA && (in->jpeg.input_scan_number == 0 || jpeg->err->msg_parm.i[0] <= 16);
    if (!is_padding)
        on_error(jpeg);
    if (jpeg->err->num_warnings++ == 0)
        note(in->notes, "the JPEG has stray bytes; if the picture looks wrong, the file is damaged");
}

static void on_progress(j_common_ptr jpeg) {
    jpeg_decoder *in = jpeg->client_data;
    if (in->jpeg.input_scan_number > MAX_SCANS) {
        in->failure = fail_input(in->error, "the JPEG has more than the limit of %d scans", MAX_SCANS);
        longjmp(in->escape, 1);
    }
}

static unsigned find_orientation(const struct jpeg_decompress_struct *jpeg) {
    static const char prefix[] = "Exif\0";
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->data_length >= sizeof prefix && memcmp(marker->data, prefix, sizeof prefix) == 0)
            return exif_orientation(marker->data + sizeof prefix, marker->data_length - sizeof prefix);
    return 1;
}

// Adobe's programs, and those that follow them, store 255 for no ink.
static void inks_to_rgba(uint8_t *pixel, size_t count, bool inverted) {
    const unsigned flip = inverted ? 0 : 255;
    for (; count > 0; count--, pixel += 4) {
        for (size_t k = 0; k < 3; k++)
            pixel[k] = (uint8_t)(((pixel[k] ^ flip) * (pixel[3] ^ flip) + 127) / 255);
        pixel[3] = 255;
    }
}

static wg_status decode(jpeg_decoder *in, FILE *stream, image *out, unsigned *orientation) {
    struct jpeg_decompress_struct *jpeg = &in->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &in->progress;
    jpeg_stdio_src(jpeg, stream);
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    *orientation = find_orientation(jpeg);
    TRY(image_allocate(out, jpeg->image_width, jpeg->image_height, false, in->error));
    const bool has_inks = jpeg->out_color_space == JCS_CMYK;
    if (!has_inks)
        jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < out->height) {
        JSAMPROW row = out->pixels + (size_t)4 * jpeg->output_scanline * out->width;
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    if (has_inks)
        inks_to_rgba(out->pixels, (size_t)out->width * out->height, jpeg->saw_Adobe_marker);
    jpeg_finish_decompress(jpeg);
    return WG_OK;
}

static wg_status decode_or_return(jpeg_decoder *in, FILE *stream, image *out, unsigned *orientation) {
    if (setjmp(in->escape))
        return in->failure;
    return decode(in, stream, out, orientation);
}

wg_status image_decode_jpeg(FILE *stream, const wg_notes *notes, image *out, unsigned *orientation,
                            wg_error *error) {
    jpeg_decoder in = {.progress.progress_monitor = on_progress, .notes = notes, .error = error};
    in.jpeg.err = jpeg_std_error(&in.errors);
    in.jpeg.client_data = &in;
    in.errors.error_exit = on_error;
    in.errors.emit_message = on_message;
    const wg_status status = decode_or_return(&in, stream, out, orientation);
    jpeg_destroy_decompress(&in.jpeg);
    return status;
}

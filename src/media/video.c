#include "media/video.h"

#include "core/number.h"

#include <errno.h>
#include <string.h>

// Left alone, ffmpeg converts with the BT.601 matrix and says nothing of it, and players then guess BT.709.
#define TO_BT709 "scale=out_color_matrix=bt709:out_range=tv:flags=accurate_rnd+full_chroma_int"
// From 7.1 on, ffmpeg takes the tags from the frames; before, from the options.
#define FRAME_TAGS "setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv"
#define COLOR_TAGS "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv"

// Colour is stored for blocks of 2 x 2 pixels, so an odd side repeats its last row or column.
static void describe_yuv(text *out, const video_desc *desc) {
    const uint32_t right = desc->width % 2;
    const uint32_t bottom = desc->height % 2;
    text_add(out, "-vf ");
    if (right || bottom)
        text_printf(out, "pad=%u:%u,fillborders=right=%u:bottom=%u:mode=smear,", desc->width + right,
                    desc->height + bottom, right, bottom);
    text_printf(out, TO_BT709 ",format=%s," FRAME_TAGS " " COLOR_TAGS " ",
                desc->transparent ? "yuva420p" : "yuv420p");
}

// ffmpeg chooses the H.264 encoder. x264 heeds -crf alone; OpenH264 ignores it, and would blur a large
// picture at its default bit rate.
static void describe_bit_rate(text *out, const video_desc *desc) {
    const double bits_per_pixel = 0.5, least = 1e6, most = 2e8;
    const double rate = bits_per_pixel * desc->width * desc->height * desc->fps;
    text_printf(out, "-b:v %.0f ", fmin(fmax(rate, least), most));
}

static void describe_encoding(text *out, const video_desc *desc) {
    static const char *const codecs[] = {
        [VIDEO_MP4] = "-c:v h264 -crf 18 -movflags +faststart -f mp4",
        [VIDEO_WEBM] = "-c:v libvpx-vp9 -crf 20 -b:v 0 -row-mt 1 -cpu-used 4 -f webm",
        [VIDEO_GIF] = "-c:v ffv1 -pix_fmt bgra -f nut", // the first of its three steps
    };
    text_printf(out, "-f rawvideo -pixel_format rgba -video_size %ux%u -framerate %.9g -i pipe:0 ",
                desc->width, desc->height, desc->fps);
    if (desc->format != VIDEO_GIF)
        describe_yuv(out, desc);
    if (desc->format == VIDEO_MP4)
        describe_bit_rate(out, desc);
    text_add(out, codecs[desc->format]);
    text_add(out, " -fflags +bitexact " FFMPEG_FILE_0);
}

// Beside the output if possible, since the system's temporary folder is often small, or held in memory.
static wg_status open_scratch(const video *clip, output_file *scratch, wg_error *error) {
    if (clip->file.draft.target)
        return output_open(scratch, clip->file.path, error);
    if (draft_open_scratch(&scratch->draft))
        return WG_OK;
    return fail_system(error, "cannot make a temporary file: %s", strerror(errno));
}

// A GIF's palette depends on every frame. Rather than wait for it in memory, the frames go to a lossless
// file first.
static wg_status start_encoder(video *clip, wg_error *error) {
    TRY(output_open(&clip->file, clip->desc.path, error));
    const bool is_gif = clip->desc.format == VIDEO_GIF;
    if (is_gif) {
        TRY(open_scratch(clip, &clip->frames, error));
        TRY(open_scratch(clip, &clip->palette, error));
    }
    text arguments = {0};
    describe_encoding(&arguments, &clip->desc);
    const ffmpeg_job job = {arguments.data, {is_gif ? &clip->frames.draft : &clip->file.draft}};
    wg_status status = text_check(&arguments, error);
    if (status == WG_OK)
        status = ffmpeg_start(&clip->encoder, &job, error);
    text_free(&arguments);
    return status;
}

wg_status video_open(video *clip, const video_desc *desc, wg_error *error) {
    *clip = (video){.desc = *desc};
    const wg_status status = start_encoder(clip, error);
    return status == WG_OK ? WG_OK : video_finish(clip, status, NULL, error);
}

wg_status video_add_frame(video *clip, pages *frame, wg_error *error) {
    if (pages_send(frame, (size_t)clip->desc.width * clip->desc.height * 4, clip->encoder.input))
        return WG_OK;
    clip->refused_frame = true;
    return fail_system(error, "ffmpeg stopped taking frames: %s", strerror(errno));
}

static wg_status run_gif_step(video *clip, const char *arguments, const wg_progress *progress,
                              wg_error *error) {
    const ffmpeg_job job = {arguments, {&clip->frames.draft, &clip->palette.draft, &clip->file.draft}};
    TRY(ffmpeg_start(&clip->encoder, &job, error));
    return ffmpeg_finish(&clip->encoder, progress, error);
}

// Ordered dithering stays put from frame to frame, so still parts neither flicker nor take up room.
static wg_status make_gif(video *clip, const wg_progress *progress, wg_error *error) {
    TRY(run_gif_step(clip, "-f nut -i " FFMPEG_FILE_0 " -vf palettegen -c:v rawvideo -f nut " FFMPEG_FILE_1,
                     progress, error));
    return run_gif_step(clip,
                        "-f nut -i " FFMPEG_FILE_0 " -f nut -i " FFMPEG_FILE_1
                        " -lavfi paletteuse=dither=bayer:bayer_scale=4 -loop 0 -f gif " FFMPEG_FILE_2,
                        progress, error);
}

static wg_status end_encoding(video *clip, wg_status status, const wg_progress *progress, wg_error *error) {
    if (status != WG_OK && !clip->refused_frame)
        return status;
    TRY(ffmpeg_finish(&clip->encoder, progress, error));
    return status == WG_OK && clip->desc.format == VIDEO_GIF ? make_gif(clip, progress, error) : status;
}

wg_status video_finish(video *clip, wg_status status, const wg_progress *progress, wg_error *error) {
    const bool is_up_to_ffmpeg = status == WG_OK || clip->refused_frame;
    status = end_encoding(clip, status, progress, error);
    if (is_up_to_ffmpeg && status == WG_SYSTEM_ERROR)
        error_prefix(error, "cannot write '%s': ", clip->desc.path);
    process_kill(&clip->encoder);
    output_discard(&clip->frames);
    output_discard(&clip->palette);
    return output_finish(&clip->file, status, error);
}

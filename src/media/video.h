// Encoding RGBA frames as a video, through ffmpeg.
#pragma once

#include "core/file.h"
#include "media/ffmpeg.h"
#include "os/pages.h"

typedef enum video_format { VIDEO_MP4, VIDEO_WEBM, VIDEO_GIF } video_format;

// A GIF times its frames in hundredths of a second, and browsers stretch a frame of one hundredth to ten.
#define VIDEO_MAX_GIF_FPS 50.0

typedef struct video_desc {
    const char *path;
    video_format format;
    uint32_t width, height;
    double fps;
    bool transparent; // MP4 cannot be
} video_desc;

typedef struct video {
    video_desc desc;
    output_file file;
    output_file frames, palette; // a GIF's intermediate files, which are never committed
    process encoder;
    bool refused_frame;
} video;

// On failure there is nothing to finish. The program must have called signals_prepare.
wg_status video_open(video *clip, const video_desc *desc, wg_error *error);

// May be called from another thread, one call at a time. See pages_send.
wg_status video_add_frame(video *clip, pages *frame, wg_error *error);

// Completes the file if `status` is WG_OK, and discards it if not. Returns the first failure; if ffmpeg died,
// with its reason. `progress` is only asked whether to cancel.
wg_status video_finish(video *clip, wg_status status, const wg_progress *progress, wg_error *error);

// What `render` is to make: which kind of file, which frames, and what each of them shows.
#pragma once

#include "app/settings.h"
#include "media/video.h"
#include "scene/shot.h"

typedef enum frame_target { TARGET_PICTURE, TARGET_SEQUENCE, TARGET_VIDEO, TARGET_RAW } frame_target;

typedef struct frame_plan {
    const settings *settings;
    frame_target target;
    video_format video;
    double fps;
    uint32_t first, end; // frames first to end - 1
    look look;
} frame_plan;

// Refuses a bad file name or range of frames. It touches no file.
wg_status frame_plan_make(const settings *settings, frame_plan *plan, wg_error *error);

// Depends on the scene and `frame` alone, so any part of a run matches the whole.
shot_desc frame_plan_picture(const frame_plan *plan, uint32_t frame);

// The file that the frame goes into.
void frame_plan_path(const frame_plan *plan, uint32_t frame, text *out);

static inline size_t frame_plan_bytes(const frame_plan *plan) {
    return (size_t)plan->look.size.width * plan->look.size.height * 4;
}

// Whether the name is that of a picture, a sequence, a video or raw frames.
bool frame_plan_takes(const char *path);

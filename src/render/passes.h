// A picture as a list of passes, recorded one short step at a time. list_passes in passes.c is the whole
// frame.
#pragma once

#include "render/backdrop.h"
#include "render/compose.h"
#include "render/drawables.h"

// All that the passes work with.
typedef struct stage {
    canvas canvas;
    drawable_list drawables;
    backdrop backdrop;
    composer composer;
} stage;

// How far a picture has come. Start from {0}.
typedef struct pass_list {
    struct pass *items; // of the sample in progress
    size_t count, capacity;
    size_t next;
    uint32_t sample;         // in progress, and so the number that are finished
    uint32_t samples_wanted; // the picture is written at the latest when this many are
    double turn_fraction;    // of the pass in progress
    bool has_depths;         // a pass has written those that picking reads
} pass_list;

// Makes room for the stage's passes, and goes to the first.
wg_status passes_begin(pass_list *passes, const stage *stage, wg_error *error);
void passes_rewind(pass_list *passes);
void passes_free(pass_list *passes);

step passes_record_step(pass_list *passes, stage *stage, gpu_commands *commands);

// How much of the sample in progress is done.
double passes_sample_fraction(const pass_list *passes);

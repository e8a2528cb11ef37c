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
    struct pass *items; // of the sample in progress, or of one of its layers
    size_t count, capacity;
    size_t next;
    uint32_t sample;         // in progress, and so the number that are finished
    uint32_t samples_wanted; // the picture is written at the latest when this many are
    bool is_layered;
    uint32_t layers;    // of this sample that have been drawn
    bool awaits_review; // only the device knows yet whether there is another layer
    bool has_more_layers;
    uint32_t likely_layers; // that the last sample needed, also of an earlier picture
    bool has_seen_through;  // some sample has shown a layer
    double turn_fraction;   // of the pass in progress
    bool has_depths;        // a pass has written those that picking reads
} pass_list;

// Makes room for the stage's passes, and goes to the first.
wg_status passes_begin(pass_list *passes, const stage *stage, wg_error *error);
void passes_rewind(pass_list *passes);
void passes_free(pass_list *passes);

step passes_record_step(pass_list *passes, stage *stage, gpu_commands *commands);

// Called once a submission with a step that needs review has run, before anything else is recorded.
wg_status passes_review(pass_list *passes, const stage *stage, wg_error *error);

// How much of the sample in progress is done.
double passes_sample_fraction(const pass_list *passes);

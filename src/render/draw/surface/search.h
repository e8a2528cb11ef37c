// The compute renderer's search for the nearest primitive on each sample's ray, through queues of a fixed
// size.
#pragma once

#include "render/draw/surface/points.h"

// The last three are for the descent alone, and the last of them for a sheet's flat patches.
typedef enum search_stage {
    STAGE_SCATTER,
    STAGE_LARGE,
    STAGE_NODES,
    STAGE_RAYS,
    STAGE_RESOLVE,
    SEARCH_STAGES
} search_stage;

typedef struct search {
    const gpu_pipeline *pipelines[SEARCH_STAGES];
    gpu_buffer control, report;
    uint32_t capacity;                 // of one unit of the queues
    bool has_short_threads;            // each takes as little as it can, to stay within SOFTWARE_TRIPS
    float tolerance, shadow_tolerance; // of flat patches, in pixels and texels; 0 for none
    uint32_t unreported;               // pieces recorded since the report was last read
} search;

typedef struct search_piece {
    const drawable *drawable;
    const surface_points *points;
    const turn *turn;
    region region;
    uint32_t write_mode;
    bool clears; // the visibility buffer first
} search_piece;

wg_status search_request(search *search, const surface_points *points, const drawable *self, canvas *canvas,
                         wg_error *error);
wg_status search_prepare(search *search, const surface_points *points, canvas *canvas, wg_error *error);
void search_destroy(search *search, gpu *gpu);

bool search_allows_flats(const shape *shape, const look *look);

// Draws into the shadow map, or into the visibility buffer.
void search_record(search *search, const canvas *canvas, gpu_commands *commands, const search_piece *piece);
// Completes the visibility buffer, once all pieces are in it.
void search_record_resolve(const search *search, const canvas *canvas, gpu_commands *commands,
                           const search_piece *whole);
const gpu_buffer *search_visibility(const canvas *canvas);

// If the report says that a queue overflowed, one of the pieces that it covers is incomplete.
void search_record_report(const search *search, gpu_commands *commands);
wg_status search_read_report(search *search, const gpu *gpu, SearchReport *report, wg_error *error);

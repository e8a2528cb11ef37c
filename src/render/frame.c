#include "render/frame.h"

#include "core/number.h"
#include "render/compose.h"
#include "render/compute.h"
#include "render/raster.h"

// Cubes that pass between a shadow map's samples leave noise in it, so it is drawn afresh this often.
enum { SAMPLES_PER_SHADOW_MAP = 4 };

static bool is_compute(const canvas *canvas) {
    return canvas->scene.method == WG_METHOD_COMPUTE;
}

static region whole_grid(const canvas *canvas) {
    const uint32_t side = canvas->scene.surface.resolution - scene_is_sheet(&canvas->scene);
    return (region){.columns = side, .rows = side};
}

// The cubes that one submission may visit: a few tenths of a second's worth on a slow device of the kind,
// well short of the two seconds after which Windows resets a GPU.
static uint64_t most_cubes(const canvas *canvas) {
    const wg_device_kind kind = canvas->gpu->info.kind;
    if (!is_compute(canvas))
        return 1U << (kind == WG_DEVICE_SOFTWARE ? 18 : kind == WG_DEVICE_DISCRETE ? 24 : 22);
    const uint64_t most = 1U << (kind == WG_DEVICE_SOFTWARE ? 23 : kind == WG_DEVICE_DISCRETE ? 30 : 26);
    const size_t cost = canvas->scene.source == WG_SOURCE_STORED ? 0 : surface_cost(&canvas->scene.surface);
    return MAX(most / (1 + cost / 200) / (scene_is_sheet(&canvas->scene) ? 4 : 1), 4096);
}

static double pixel_load(const canvas *canvas) {
    const double most = canvas->gpu->info.kind == WG_DEVICE_DISCRETE ? 1 << 27 : 1 << 24;
    return (double)canvas->scene.width * canvas->scene.height / most;
}

// Keeps the first `rows` rows, or else half the columns, and leaves the rest waiting.
static void split_off(frame *frame, region *kept, uint32_t rows) {
    region rest = *kept;
    if (rows < kept->rows) {
        kept->rows = rows;
        rest.first_row += rows;
        rest.rows -= rows;
    } else {
        kept->columns = divide_up(kept->columns, 2);
        rest.first_column += kept->columns;
        rest.columns -= kept->columns;
    }
    if (region_size(&rest) > 0)
        frame->waiting[frame->waiting_count++] = rest;
}

// The rasteriser draws whole rows; the compute renderer does best with squares.
static void halve(frame *frame, const canvas *canvas, region *kept) {
    const bool across_rows = !is_compute(canvas) || kept->rows >= kept->columns;
    split_off(frame, kept, across_rows ? divide_up(kept->rows, 2) : kept->rows);
}

static bool visits_every_cube(const canvas *canvas, const region *region) {
    return canvas->scene.source != WG_SOURCE_DESCENT || region->by_force;
}

static region take_region(frame *frame, const canvas *canvas) {
    region taken = frame->waiting[--frame->waiting_count];
    const grid_band *band = canvas->bands.count ? bands_find(&canvas->bands, taken.first_row) : NULL;
    if (band && taken.first_row + taken.rows > band->end_row)
        split_off(frame, &taken, band->end_row - taken.first_row);
    while (visits_every_cube(canvas, &taken) && region_size(&taken) > most_cubes(canvas))
        halve(frame, canvas, &taken);
    return taken;
}

void frame_split_last_piece(frame *frame, const canvas *canvas) {
    region failed = frame->last;
    frame->drawn -= region_size(&failed);
    frame->failures++;
    if (visits_every_cube(canvas, &failed) || region_size(&failed) > 4 * most_cubes(canvas))
        halve(frame, canvas, &failed);
    else
        failed.by_force = true;
    frame->waiting[frame->waiting_count++] = failed;
}

static step record_piece(frame *frame, const canvas *canvas, gpu_commands *commands, pass_kind kind) {
    frame->last = take_region(frame, canvas);
    frame->drawn += region_size(&frame->last);
    const piece piece = {.kind = kind,
                         .region = frame->last,
                         .sample = frame->sample,
                         .top = frame->top,
                         .is_first = frame->pieces++ == 0,
                         .is_last = frame->waiting_count == 0};
    if (is_compute(canvas))
        compute_record_search(canvas, commands, &piece);
    else
        raster_record(canvas, commands, &piece);
    const double load = visits_every_cube(canvas, &piece.region)
                            ? (double)region_size(&piece.region) / (double)most_cubes(canvas)
                            : 0.25;
    return (step){kind == PASS_SHADOW ? "shadows" : "draw", load + pixel_load(canvas), true,
                  is_compute(canvas)};
}

static void enter(frame *frame, const canvas *canvas, stage next) {
    frame->stage = next;
    frame->waiting[0] = whole_grid(canvas);
    frame->waiting_count = 1;
    frame->pieces = frame->failures = 0;
    frame->drawn = 0;
}

static bool needs_shadow_map(const frame *frame, const canvas *canvas) {
    const double cube_texels = framing_cube_edge(&canvas->scene.framing, &canvas->scene.surface) /
                               canvas->scene.framing.radius * canvas->light.focal;
    const bool map_is_noisy = is_compute(canvas) && !scene_is_sheet(&canvas->scene) && cube_texels < 2;
    const bool map_is_due =
        frame->sample == 0 || (map_is_noisy && frame->sample % SAMPLES_PER_SHADOW_MAP == 0);
    return canvas->scene.shadows && map_is_due;
}

static void start_sample(frame *frame, const canvas *canvas) {
    frame->top = 0;
    enter(frame, canvas, needs_shadow_map(frame, canvas) ? STAGE_SHADOWS : STAGE_DRAW);
}

// One band a step. All but the largest grids have just one.
static step record_evaluation(frame *frame, canvas *canvas, gpu_commands *commands) {
    const render_scene *scene = &canvas->scene;
    const uint32_t bands = scene->evaluation == WG_EVALUATE_GPU ? canvas->bands.count : 0;
    if (frame->band == 0) {
        canvas_record_uploads(canvas, commands);
        gpu_mark(commands, "upload");
    }
    if (scene->kernel) {
        surface_runner_record(scene->kernel, commands, scene->time);
    } else if (frame->band < bands) {
        const grid_band *band = &canvas->bands.items[frame->band++];
        grid_record(&canvas->grid, commands, &scene->surface, scene->time, &band->stored, &band->points);
    }
    // The points stay on the device: this barrier is all that stands between the pass and the draw.
    gpu_barrier(commands, GPU_COMPUTE | GPU_COPY, GPU_DRAW | GPU_COMPUTE);

    if (frame->band == bands)
        start_sample(frame, canvas);
    return (step){.name = scene->source == WG_SOURCE_STORED ? "evaluate" : "upload", .load = bands > 1};
}

// A pass ends only when the next step is asked for, because its last piece may yet be taken back.
static void leave_finished_pass(frame *frame, const canvas *canvas) {
    if (frame->stage == STAGE_EVALUATE || frame->waiting_count > 0)
        return;
    if (frame->stage == STAGE_SHADOWS)
        enter(frame, canvas, STAGE_DRAW);
    else if (!is_compute(canvas))
        enter(frame, canvas, STAGE_COMPOSE);
    else if (frame->stage == STAGE_DRAW && !canvas->gpu->info.has_atomics64)
        enter(frame, canvas, STAGE_PAYLOAD);
    else
        enter(frame, canvas, STAGE_SHADE);
}

static void record_shade(frame *frame, const canvas *canvas, gpu_commands *commands) {
    compute_record_shade(canvas, commands, frame->sample, frame->top, canvas_target(canvas));
    frame->top += canvas->strip_rows;
    enter(frame, canvas, frame->top < canvas->scene.height ? STAGE_DRAW : STAGE_COMPOSE);
}

static void record_compose(frame *frame, const canvas *canvas, gpu_commands *commands,
                           uint32_t samples_wanted) {
    const bool show = canvas->scene.is_watched || frame->sample + 1 >= samples_wanted;
    compose_sample(canvas, commands, frame->sample++, show);
    frame->has_shown |= show;
    start_sample(frame, canvas);
}

step frame_record_step(frame *frame, canvas *canvas, gpu_commands *commands, uint32_t samples_wanted) {
    leave_finished_pass(frame, canvas);
    switch (frame->stage) {
    case STAGE_EVALUATE:
        return record_evaluation(frame, canvas, commands);
    case STAGE_SHADOWS:
        return record_piece(frame, canvas, commands, PASS_SHADOW);
    case STAGE_DRAW:
        return record_piece(frame, canvas, commands, PASS_PICTURE);
    case STAGE_PAYLOAD:
        return record_piece(frame, canvas, commands, PASS_PAYLOAD);
    case STAGE_SHADE:
        record_shade(frame, canvas, commands);
        return (step){.name = "shade", .load = pixel_load(canvas)};
    default:
        record_compose(frame, canvas, commands, samples_wanted);
        return (step){.name = "compose", .load = canvas->scene.samples > 1 ? pixel_load(canvas) : 0};
    }
}

bool frame_record_preview(frame *frame, const canvas *canvas, gpu_commands *commands) {
    const bool has_colors = frame->stage == (canvas->gpu->info.has_atomics64 ? STAGE_DRAW : STAGE_PAYLOAD);
    if (!is_compute(canvas) || frame->sample > 0 || frame->top > 0 || !has_colors || frame->pieces == 0)
        return false;
    compute_record_shade(canvas, commands, 0, 0, &canvas->picture);
    frame->has_shown = true;
    return true;
}

double frame_sample_fraction(const frame *frame, const canvas *canvas) {
    const region whole = whole_grid(canvas);
    const double of_pass =
        frame->stage >= STAGE_SHADE ? 1 : (double)frame->drawn / (double)MAX(region_size(&whole), 1);
    if (!needs_shadow_map(frame, canvas))
        return of_pass;
    return (of_pass + (frame->stage > STAGE_SHADOWS)) / 2;
}

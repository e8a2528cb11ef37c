#include "render/draw/surface/compute.h"

#include "core/number.h"
#include "os/clock.h"

// A close-up can fail once at every halving of the grid. More failures than that are the formula's doing.
enum { FAILURES_THAT_MEAN_SLOW = 24 };

enum { PICTURES_BETWEEN_TRIES = 64 };

static const double seconds_between_previews = 0.5;

wg_status compute_request(compute *compute, const surface_points *points, const drawable *self,
                          canvas *canvas, wg_error *error) {
    TRY(search_request(&compute->search, points, self, canvas, error));
    const pipeline_recipe recipe = {{"shade.comp"},
                                    &merge_layout,
                                    .constants = {shot_has_shadows(&canvas->shot), false, points->is_sheet}};
    return pipelines_request(&canvas->grid.pipelines, &recipe, &compute->shade, error);
}

// Parts that were too much for the queues may fit by now, so they are tried whole again from time to time.
static void age_overflows(compute *compute, const surface_points *points) {
    if (++compute->overflows_age < PICTURES_BETWEEN_TRIES &&
        compute->overflows_code_id == points->surface.code_id)
        return;
    compute->is_careful |= compute->shadow_overflows.count + compute->picture_overflows.count > 0;
    compute->shadow_overflows.count = compute->picture_overflows.count = compute->overflows_age = 0;
    compute->overflows_code_id = points->surface.code_id;
}

// Care lasts until a picture has got by without it.
wg_status compute_prepare(compute *compute, const surface_points *points, canvas *canvas, wg_error *error) {
    compute->is_careful &= compute->had_overflow || !compute->has_finished_turn;
    compute->had_overflow = compute->has_finished_turn = false;
    age_overflows(compute, points);
    compute->previewed_at = clock_seconds();
    return search_prepare(&compute->search, points, canvas, error);
}

// ---- Recording ----

// As for the rasteriser, a few tenths of a second's worth on a slow device of the kind.
static uint64_t most_cubes(const surface_points *points, wg_device_kind kind) {
    const uint64_t most = 1U << (kind == WG_DEVICE_SOFTWARE ? 23 : kind == WG_DEVICE_DISCRETE ? 30 : 26);
    const size_t cost = points->source == WG_SOURCE_STORED ? 0 : surface_cost(&points->surface);
    const size_t slowness = points->surface.in_doubles ? 32 : 1; // most GPUs have few units for doubles
    return MAX(most / (1 + cost * slowness / 200) / (points->is_sheet ? 4 : 1), 4096);
}

static bool finds_colors(const compute *compute, const canvas *canvas, const turn *turn) {
    return turn->kind == DRAW_PICTURE && (canvas->gpu->info.has_atomics64 || compute->phase == PHASE_PAYLOAD);
}

// A search ends only when the next step is asked for, because its last piece may yet be taken back.
static void choose_phase(compute *compute, const surface_points *points, const canvas *canvas,
                         const turn *turn) {
    if (turn->steps > 0 && compute->pieces.waiting_count > 0)
        return;
    if (turn->steps == 0)
        compute->phase = PHASE_SEARCH;
    else if (turn->kind == DRAW_SHADOW || compute->phase == PHASE_SHADE)
        compute->phase = PHASE_DONE;
    else
        compute->phase = finds_colors(compute, canvas, turn) ? PHASE_SHADE : PHASE_PAYLOAD;
    if (compute->phase == PHASE_SEARCH || compute->phase == PHASE_PAYLOAD)
        pieces_start(&compute->pieces, points, most_cubes(points, canvas->gpu->info.kind), false);
    compute->pieces.overflows =
        turn->kind == DRAW_SHADOW ? &compute->shadow_overflows : &compute->picture_overflows;
}

static step record_piece(compute *compute, const drawable *self, const canvas *canvas, gpu_commands *commands,
                         const turn *turn) {
    step step = pieces_take(&compute->pieces, canvas, turn);
    const search_piece piece = {.drawable = self,
                                .points = compute->pieces.points,
                                .turn = turn,
                                .region = compute->pieces.last,
                                .write_mode = !finds_colors(compute, canvas, turn) ? WRITE_DEPTH
                                              : compute->phase == PHASE_PAYLOAD    ? WRITE_PAYLOAD
                                                                                   : WRITE_KEY,
                                .clears = turn->kind == DRAW_PICTURE && turn->steps == 0};
    search_record(&compute->search, canvas, commands, &piece);
    compute->piece_is_last_step = step.needs_review = true;
    step.load += compute->is_careful;
    return step;
}

static step record_shade(const compute *compute, const drawable *self, const canvas *canvas,
                         gpu_commands *commands, const turn *turn, const gpu_image *image) {
    gpu_binding bindings[BINDING_COUNT];
    DrawPass pass = target_bind(self, canvas, turn, bindings);
    bindings[BINDING_VISIBILITY].buffer = search_visibility(canvas);
    target_begin_merge(canvas, commands, turn, image, bindings, &pass);
    gpu_bind(commands, compute->shade, bindings);
    gpu_push(commands, compute->shade, &pass, sizeof pass);
    gpu_dispatch(commands, divide_up(image->width, PIXEL_GROUP_WIDTH),
                 divide_up(turn->bottom - turn->top, PIXEL_GROUP_HEIGHT), 1);
    return (step){.name = "shade",
                  .load = canvas_pixel_load(canvas),
                  .fraction = (double)compute->pieces.done / (double)MAX(compute->pieces.total, 1),
                  .shows = compute->phase != PHASE_SHADE};
}

// A window shows what a slow first sample has found so far.
static bool preview_is_due(const compute *compute, const drawable *self, const canvas *canvas,
                           const turn *turn) {
    return self->is_slow && canvas->shot.is_watched && !canvas->shot.is_layered && turn->is_first &&
           turn->sample == 0 && turn->top == 0 && finds_colors(compute, canvas, turn) &&
           compute->pieces.taken > 0 && clock_seconds() > compute->previewed_at + seconds_between_previews;
}

step compute_record(compute *compute, const surface_points *points, const drawable *self,
                    const canvas *canvas, gpu_commands *commands, const turn *turn) {
    compute->piece_is_last_step = false;
    choose_phase(compute, points, canvas, turn);
    if (compute->phase == PHASE_DONE) {
        compute->has_finished_turn |= turn->kind == DRAW_PICTURE;
        return (step){0};
    }
    if (compute->phase == PHASE_SHADE) {
        const search_piece whole = {.drawable = self, .points = points, .turn = turn};
        search_record_resolve(&compute->search, canvas, commands, &whole);
        return record_shade(compute, self, canvas, commands, turn, canvas_target(canvas));
    }
    if (!preview_is_due(compute, self, canvas, turn))
        return record_piece(compute, self, canvas, commands, turn);
    compute->previewed_at = clock_seconds();
    return record_shade(compute, self, canvas, commands, turn, &canvas->picture);
}

// ---- Taking work back ----

static void say_if_slow(compute *compute, drawable *self, const gpu *gpu) {
    const surface_points *points = compute->pieces.points;
    if (compute->pieces.failures < FAILURES_THAT_MEAN_SLOW || points->source != WG_SOURCE_DESCENT)
        return;
    self->is_slow = true;
    shape_notes relay;
    if (compute->slow_code_id != points->surface.code_id)
        note(shape_notes_open(&relay, &self->shape, &gpu->notes),
             "this is slow: the formula varies too wildly for its bounds to rule cubes out, so they are "
             "drawn one by one, in pieces. A lower resolution is quicker.");
    compute->slow_code_id = points->surface.code_id;
}

// After a batch of steps it is not known which piece overflowed, and later steps have used its result.
wg_status compute_review(compute *compute, drawable *self, const canvas *canvas, uint64_t *groups,
                         bool *start_again, wg_error *error) {
    const bool can_take_back = compute->search.unreported == 1 && compute->piece_is_last_step;
    SearchReport report;
    TRY(search_read_report(&compute->search, canvas->gpu, &report, error));
    *groups += report.indirect_groups;
    if (report.was_cut_short)
        return fail_input(
            error,
            "the sums and special functions take too many trips round their loops for this "
            "source on a software device, which stops each thread at 65,535. Use the instanced renderer.");
    if (!report.overflowed)
        return WG_OK;
    compute->is_careful = compute->had_overflow = true;
    *start_again |= !can_take_back;
    if (can_take_back) {
        pieces_split_last(&compute->pieces);
        say_if_slow(compute, self, canvas->gpu);
    }
    return WG_OK;
}

#include "render/passes.h"

#include "core/number.h"

#include <stdlib.h>

// Cubes that pass between a shadow map's samples leave noise in it, so it is drawn afresh this often.
enum { SAMPLES_PER_SHADOW_MAP = 4 };

// The most see-through layers that a pixel shows. A moving picture in a window has to be quick.
enum { MOST_LAYERS = 256, MOST_MOVING_LAYERS = 8 };

typedef struct pass pass;
typedef step pass_function(pass_list *passes, stage *stage, gpu_commands *commands, pass *pass);

struct pass {
    pass_function *record;
    drawable *drawable; // if the pass is one object's turn
    turn turn;
};

// ---- The passes. One that gives a step without a name, and any but an object's turn, is then over. ----

static step upload(pass_list *passes, stage *stage, gpu_commands *commands, pass *pass) {
    (void)passes, (void)pass;
    // The last picture may still be reading what this overwrites.
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    backdrop_upload(&stage->backdrop, &stage->canvas, commands);
    FOR_EACH_DRAWABLE (each, &stage->drawables) {
        gpu_update(commands, &each->uniforms, &each->blocks, sizeof each->blocks);
        each->type->upload(each, &stage->canvas, commands);
    }
    gpu_barrier(commands, GPU_COPY, GPU_COMPUTE | GPU_DRAW);
    return (step){.name = "upload"};
}

static step take_turn(pass_list *passes, stage *stage, gpu_commands *commands, pass *pass) {
    drawable *drawable = pass->drawable;
    const step step = drawable->type->record(drawable, &stage->canvas, commands, &pass->turn);
    pass->turn.steps++;
    drawable->awaits_review |= step.needs_review;
    passes->turn_fraction = step.fraction;
    passes->has_depths |= pass->turn.kind == DRAW_PICTURE && !step.name && !stage->canvas.shot.is_layered &&
                          drawable_is_rasterised(drawable) == (stage->canvas.computed == 0);
    return step;
}

static step start_shadow_map(pass_list *passes, stage *stage, gpu_commands *commands, pass *pass) {
    (void)passes;
    compose_shadow_map(&stage->composer, &stage->canvas, commands, pass->turn.is_first);
    return (step){.name = "shadows"};
}

// Compute shaders wait for all earlier work as they start, but the rasteriser waits only for its attachments.
static step finish_shadow_map(pass_list *passes, stage *stage, gpu_commands *commands, pass *pass) {
    (void)passes, (void)stage, (void)pass;
    gpu_barrier(commands, GPU_COPY | GPU_COMPUTE, GPU_DRAW);
    return (step){0};
}

static step start_depths(pass_list *passes, stage *stage, gpu_commands *commands, pass *pass) {
    (void)passes;
    compose_depths(&stage->composer, &stage->canvas, commands, pass->turn.top, pass->turn.bottom);
    return (step){.name = "compose", .load = canvas_pixel_load(&stage->canvas)};
}

static step draw_nothing(pass_list *passes, stage *stage, gpu_commands *commands, pass *pass) {
    (void)passes;
    if (pass->turn.top == 0)
        backdrop_record_alone(&stage->backdrop, &stage->canvas, commands, canvas_target(&stage->canvas));
    compose_no_depths(&stage->canvas, commands);
    return (step){.name = "draw", .load = canvas_pixel_load(&stage->canvas)};
}

static step keep_opaque(pass_list *passes, stage *stage, gpu_commands *commands, pass *pass) {
    (void)passes;
    compose_keep_opaque(&stage->composer, &stage->canvas, commands,
                        &(LayerPass){.top = pass->turn.top, .bottom = pass->turn.bottom});
    return (step){.name = "compose", .load = canvas_pixel_load(&stage->canvas)};
}

static uint32_t most_layers(const shot *shot) {
    return shot->is_watched && shot->look.samples <= 2 ? MOST_MOVING_LAYERS : MOST_LAYERS;
}

// Asking the device whether there is another layer ends the submission. So that waits until there are as many
// as the last sample had. One too many changes nothing.
static step blend_layer(pass_list *passes, stage *stage, gpu_commands *commands, pass *pass) {
    const canvas *canvas = &stage->canvas;
    const LayerPass rows = {pass->turn.top, pass->turn.bottom, passes->layers + 1};
    compose_layer(&stage->composer, canvas, commands, &rows);
    if (rows.bottom == canvas->eye.height) {
        passes->layers = rows.layer;
        passes->has_depths = passes->has_more_layers = true;
        passes->awaits_review = rows.layer >= MIN(passes->likely_layers, most_layers(&canvas->shot));
    }
    return (step){.name = "compose",
                  .load = passes->awaits_review ? 1 : canvas_pixel_load(canvas),
                  .needs_review = passes->awaits_review};
}

static step finish_sample(pass_list *passes, stage *stage, gpu_commands *commands, pass *pass) {
    const canvas *canvas = &stage->canvas;
    const bool has_several = canvas_accumulates(canvas);
    passes->layers = 0;
    const bool show = ++passes->sample >= passes->samples_wanted || canvas->shot.is_watched;
    if (has_several)
        compose_sample(&stage->composer, canvas, commands, pass->turn.sample, show);
    if (show)
        backdrop_record_labels(&stage->backdrop, canvas, commands);
    return (step){.name = "compose", .load = has_several ? canvas_pixel_load(canvas) : 0, .shows = show};
}

// ---- The list ----

typedef enum selection { RASTERISED = 1, COMPUTED = 2 } selection;

static void add(pass_list *passes, pass_function *record, const turn *turn) {
    passes->items[passes->count++] = (pass){.record = record, .turn = *turn};
}

// A turn without a backdrop is that of a see-through layer.
static bool takes_part(const drawable *drawable, const turn *turn) {
    if (turn->kind == DRAW_PICTURE)
        return shape_is_see_through(&drawable->shape) == !turn->backdrop;
    return turn->kind != DRAW_SHADOW || shape_casts_shadow(&drawable->shape);
}

static void add_turns(pass_list *passes, const stage *stage, unsigned selected, turn *turn) {
    FOR_EACH_DRAWABLE (each, &stage->drawables) {
        if (takes_part(each, turn) && selected & (drawable_is_rasterised(each) ? RASTERISED : COMPUTED)) {
            passes->items[passes->count++] = (pass){take_turn, each, *turn};
            turn->is_first = false;
        }
    }
}

static bool shadow_map_is_due(const stage *stage, uint32_t sample) {
    bool is_noisy = false;
    FOR_EACH_DRAWABLE (each, &stage->drawables)
        is_noisy |= each->has_noisy_shadow && shape_casts_shadow(&each->shape);
    return shot_has_shadows(&stage->canvas.shot) &&
           (sample == 0 || (is_noisy && sample % SAMPLES_PER_SHADOW_MAP == 0));
}

// What a sample needs before it is drawn.
static void list_preparations(pass_list *passes, const stage *stage) {
    const canvas *canvas = &stage->canvas;
    const uint32_t sample = passes->sample;
    if (sample == 0) {
        turn evaluate = {.kind = DRAW_EVALUATE};
        add(passes, upload, &evaluate);
        add_turns(passes, stage, RASTERISED | COMPUTED, &evaluate);
    }
    if (shadow_map_is_due(stage, sample)) {
        turn shadow = {DRAW_SHADOW, sample, .bottom = canvas->light.height, .is_first = true};
        add_turns(passes, stage, RASTERISED, &shadow);
        add(passes, start_shadow_map, &shadow);
        add_turns(passes, stage, COMPUTED, &shadow);
        if (canvas->rasterised > 0)
            add(passes, finish_shadow_map, &shadow);
    }
}

// Draws the opaque objects on a backdrop; or, with none, one layer of the others. The rasteriser goes first,
// and compute shaders go on from the depths that it left.
static void list_drawing(pass_list *passes, const stage *stage, const backdrop *backdrop) {
    const canvas *canvas = &stage->canvas;
    turn picture = {DRAW_PICTURE, passes->sample, .is_first = true, .backdrop = backdrop};
    add_turns(passes, stage, RASTERISED, &picture);
    const bool has_rasterised = !picture.is_first;
    for (; canvas_has_plain_depths(canvas) && picture.top < canvas->eye.height;
         picture.top = picture.bottom) {
        picture.bottom = MIN(picture.top + canvas->strip_rows, canvas->eye.height);
        picture.is_first = !has_rasterised;
        if (has_rasterised)
            add(passes, start_depths, &picture);
        add_turns(passes, stage, COMPUTED, &picture);
        if (picture.is_first)
            add(passes, draw_nothing, &picture);
        if (canvas->shot.is_layered)
            add(passes, backdrop ? keep_opaque : blend_layer, &picture);
    }
}

// One sample of the picture. Each further layer of see-through objects gets a list of its own, until no pixel
// has another.
static void list_passes(pass_list *passes, const stage *stage) {
    if (passes->layers == 0) {
        list_preparations(passes, stage);
        list_drawing(passes, stage, &stage->backdrop);
    }
    if (stage->canvas.shot.is_layered && (passes->layers == 0 || passes->has_more_layers))
        list_drawing(passes, stage, NULL);
    else
        add(passes, finish_sample, &(turn){DRAW_PICTURE, .sample = passes->sample});
}

step passes_record_step(pass_list *passes, stage *stage, gpu_commands *commands) {
    step step = {0};
    while (!step.name) {
        if (passes->next == passes->count) {
            passes->next = passes->count = 0;
            list_passes(passes, stage);
        }
        pass *pass = &passes->items[passes->next];
        step = pass->record(passes, stage, commands, pass);
        if (!step.name || !pass->drawable) {
            passes->next++;
            passes->turn_fraction = 0;
        }
    }
    return step;
}

wg_status passes_review(pass_list *passes, const stage *stage, wg_error *error) {
    if (!passes->awaits_review)
        return WG_OK;
    passes->awaits_review = false;
    uint32_t open_layers = 0;
    TRY(compose_read_layers(&stage->canvas, &open_layers, error));
    passes->likely_layers = open_layers + 1;
    passes->has_seen_through |= open_layers > 0;
    passes->has_more_layers = open_layers == passes->layers && open_layers < most_layers(&stage->canvas.shot);
    return WG_OK;
}

wg_status passes_begin(pass_list *passes, const stage *stage, wg_error *error) {
    const size_t strips = divide_up(stage->canvas.eye.height, stage->canvas.strip_rows);
    const size_t most = (2 + strips) * (stage->drawables.count + 4) + 2;
    if (passes->capacity < most) {
        pass *items = realloc(passes->items, most * sizeof *items);
        if (!items)
            return fail_memory(error);
        passes->items = items;
        passes->capacity = most;
    }
    passes->is_layered = stage->canvas.shot.is_layered;
    passes_rewind(passes);
    return WG_OK;
}

void passes_rewind(pass_list *passes) {
    *passes = (pass_list){.items = passes->items,
                          .capacity = passes->capacity,
                          .is_layered = passes->is_layered,
                          .likely_layers = passes->likely_layers};
}

void passes_free(pass_list *passes) {
    free(passes->items);
    *passes = (pass_list){0};
}

double passes_sample_fraction(const pass_list *passes) {
    double done = 0;
    double turns = 0;
    for (size_t k = 0; k < passes->count && passes->next < passes->count; k++) {
        if (!passes->items[k].drawable || passes->items[k].turn.kind == DRAW_EVALUATE)
            continue;
        turns++;
        done += k < passes->next ? 1 : k == passes->next ? passes->turn_fraction : 0;
    }
    // How many layers there are is not known, so each counts for half of what is left.
    const double fraction = turns > 0 ? done / turns : 0;
    return passes->is_layered ? 1 - ldexp(1 - fraction / 2, -(int)passes->layers) : fraction;
}

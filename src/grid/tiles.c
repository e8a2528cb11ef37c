#include "grid/tiles.h"

#include "shaders/implicit/tiles.h"

#include <float.h>

_Static_assert((uint64_t)FINE_TILES *TAPE_MOST_INSTRUCTIONS <= UINT32_MAX, "counts cannot wrap");

// As in tiles.glsl.
static const size_t tiles_bytes = sizeof(TilesHead) + TAPE_MOST_INSTRUCTIONS * sizeof(TapeInstruction) +
                                  (COARSE_TILES + FINE_TILES) * sizeof(uint64_t) +
                                  (TAPE_MOST_INSTRUCTIONS + COARSE_ENTRIES + FINE_ENTRIES) * sizeof(uint32_t);

wg_status tiles_request(tiles *tiles, lattice *lattice, grid *grid, double time, double margin,
                        wg_error *error) {
    static const gpu_layout layout = {1, {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER}};
    const pipeline_recipe recipe = {
        .shaders = {"implicit/prune.comp"}, .layout = &layout, .defines = "PRUNING"};
    tiles->margin = margin;
    implicit_set_time(lattice->implicit, time);
    TRY(tape_write(&lattice->tape, lattice->implicit->evaluator, error));
    if (lattice_is_pruned(lattice))
        TRY(lattice_request(lattice, grid, recipe, CODE_BOUNDS, &tiles->prune, error));
    return WG_OK;
}

wg_status tiles_prepare(tiles *tiles, lattice *lattice, gpu *gpu, wg_error *error) {
    const gpu_buffer_desc report = {"tiles' report", sizeof(TilesHead), 0, GPU_MEMORY_READBACK};
    TRY(lattice_prepare(lattice, gpu, lattice_is_pruned(lattice) ? tiles_bytes : 0, error));
    return tiles_need_review(lattice, gpu) ? gpu_buffer_ensure(gpu, &report, &tiles->report, error) : WG_OK;
}

// It allows for the rounding of a tile's sides, of a ray's points, and of which tile those are in.
static vec3 margin_of(const tiles *tiles, const implicit *implicit) {
    vec3 margin =
        vec3_scale(box_size(&implicit->box), 1 / TILE_MARGINS_ACROSS + tiles->margin / implicit->resolution);
    for (size_t axis = 0; axis < 3; axis++)
        margin.at[axis] +=
            16 * FLT_EPSILON * fmax(fabs(implicit->box.lower.at[axis]), fabs(implicit->box.upper.at[axis]));
    return margin;
}

void tiles_upload(const tiles *tiles, lattice *lattice, gpu_commands *commands, double time) {
    lattice_upload(lattice, commands, time);
    if (!lattice_is_pruned(lattice))
        return;
    const TilesHead head = {.margin = float4_of(margin_of(tiles, lattice->implicit), 0),
                            .tape_length = (uint32_t)lattice->tape.instructions.count,
                            .step_length = lattice_step_length(lattice)};
    const size_t start = lattice_uniform_bytes(lattice);
    gpu_update_at(commands, &lattice->uniforms.buffer, start, &head, sizeof head);
    gpu_update_at(commands, &lattice->uniforms.buffer, start + sizeof head, lattice->tape.instructions.items,
                  head.tape_length * sizeof(TapeInstruction));
}

void tiles_destroy(tiles *tiles, gpu *gpu) {
    gpu_buffer_destroy(gpu, &tiles->report);
}

// ---- Pruning ----

// Listing a tile's instructions costs about as much again as bounding them.
static double most_tiles(const lattice *lattice, const gpu *gpu) {
    return lattice_most_bounds(lattice, gpu) / 2;
}

static uint32_t piece_tiles(const lattice *lattice, const gpu *gpu) {
    return TILE_GROUP_SIZE * (uint32_t)fmax(most_tiles(lattice, gpu) / TILE_GROUP_SIZE, 1);
}

uint32_t tiles_pieces(const lattice *lattice, const gpu *gpu) {
    if (!lattice_is_pruned(lattice))
        return 0;
    const uint32_t most = piece_tiles(lattice, gpu);
    return divide_up(COARSE_TILES, most) + divide_up(FINE_TILES, most);
}

double tiles_record(const tiles *tiles, const lattice *lattice, gpu_commands *commands, uint32_t piece) {
    const uint32_t most = piece_tiles(lattice, commands->gpu);
    const uint32_t coarse_pieces = divide_up(COARSE_TILES, most);
    const bool is_fine = piece >= coarse_pieces;
    const TilePass pass = {is_fine, (is_fine ? piece - coarse_pieces : piece) * most};
    const uint32_t count = MIN(most, (is_fine ? FINE_TILES : COARSE_TILES) - pass.first_tile);
    gpu_barrier(commands, GPU_ANY, GPU_COMPUTE);
    gpu_bind(commands, tiles->prune, &(gpu_binding){.buffer = &lattice->uniforms.buffer});
    gpu_push(commands, tiles->prune, &pass, sizeof pass);
    gpu_dispatch(commands, count / TILE_GROUP_SIZE, 1, 1);
    return count / most_tiles(lattice, commands->gpu);
}

// ---- Lavapipe ----

bool tiles_need_review(const lattice *lattice, const gpu *gpu) {
    return lattice_is_pruned(lattice) && gpu_is_software(gpu);
}

void tiles_record_report(const tiles *tiles, const lattice *lattice, gpu_commands *commands) {
    if (!tiles_need_review(lattice, commands->gpu))
        return;
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    gpu_copy(commands, &lattice->uniforms.buffer, lattice_uniform_bytes(lattice), &tiles->report, 0,
             sizeof(TilesHead));
    gpu_barrier(commands, GPU_COPY, GPU_HOST | GPU_COPY);
}

wg_status tiles_review(const tiles *tiles, const lattice *lattice, gpu *gpu, wg_error *error) {
    if (!tiles_need_review(lattice, gpu))
        return WG_OK;
    TRY(gpu_buffer_invalidate(gpu, &tiles->report, error));
    const TilesHead *head = tiles->report.mapped;
    if (!head->was_cut_short)
        return WG_OK;
    return fail_input(
        error,
        "too many of the formula's %u operations matter at one place for drawing it in this way on a "
        "software device, which limits a thread's loops. The true surface (--style surface) needs the "
        "fewest.",
        head->tape_length);
}

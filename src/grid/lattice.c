#include "grid/lattice.h"

// In instructions. Bounds cost a few times what a value does. The interpreter adds to each operation, and on
// lavapipe it may go through all its cases.
static double bounds_cost(const lattice *lattice, const gpu *gpu) {
    const double interpreting =
        (gpu_is_software(gpu) ? 200.0 : 80.0) * (double)lattice->tape.instructions.count;
    return 60 + 4 * (double)formula_get_work(lattice->implicit->evaluator).cost + interpreting;
}

double lattice_most_bounds(const lattice *lattice, const gpu *gpu) {
    const wg_device_kind kind = gpu->info.kind;
    return (kind == WG_DEVICE_SOFTWARE   ? 1e10
            : kind == WG_DEVICE_DISCRETE ? 6e11
                                         : 4e10) /
           bounds_cost(lattice, gpu);
}

// A ray's own steps must pay for its normal even where nothing is pruned.
uint32_t lattice_step_length(const lattice *lattice) {
    return MAX((uint32_t)lattice->tape.instructions.count / 64, 32);
}

static double steps_per_bound(const lattice *lattice) {
    return fmax((double)lattice->tape.instructions.count / lattice_step_length(lattice), 1);
}

double lattice_most_ray_steps(const lattice *lattice, const gpu *gpu) {
    return lattice_most_bounds(lattice, gpu) * steps_per_bound(lattice);
}

static size_t trips(const lattice *lattice) {
    return formula_get_work(lattice->implicit->evaluator).trips;
}

// On lavapipe eight threads share the trips, and a step may take twice those of a value.
uint32_t lattice_most_steps(const lattice *lattice, const gpu *gpu) {
    const double share = steps_per_bound(lattice);
    const double instructions = lattice_is_pruned(lattice) ? lattice_step_length(lattice) : 2;
    const double most =
        gpu_is_software(gpu) ? 4096 / (instructions + 4 * (double)trips(lattice) / share) : 16384;
    return (uint32_t)fmax(fmin(most, 1.6e7 * share / bounds_cost(lattice, gpu)), 1);
}

wg_status lattice_check_loops(const lattice *lattice, const gpu *gpu, size_t evaluations, wg_error *error) {
    if (!gpu_is_software(gpu) || trips(lattice) * evaluations <= SOFTWARE_TRIPS / 2)
        return WG_OK;
    return fail_input(
        error,
        "the formula's sums and special functions take %zu trips round their loops, past the limit of %zu "
        "for drawing it in this way on a software device",
        trips(lattice), SOFTWARE_TRIPS / 2 / evaluations);
}

wg_status lattice_request(const lattice *lattice, grid *grid, pipeline_recipe recipe, unsigned parts,
                          const gpu_pipeline **pipeline, wg_error *error) {
    const bool is_pruned = lattice_is_pruned(lattice);
    if (!is_pruned)
        TRY(formula_check_size(lattice->implicit->formula, FORMULA_MAX_BOUNDED_SIZE,
                               "an implicit surface on the GPU",
                               "Write what repeats as a sum, or export a mesh.", error));
    const implicit_code code = {lattice->implicit, lattice->coloring, parts, gpu_is_software(grid->gpu),
                                is_pruned ? &lattice->tape : NULL};
    // Shaders write the tiles, so those must be in a storage buffer.
    recipe.code = (generated_code){implicit_code_id(&code), implicit_emit, &code,
                                   is_pruned ? SIZE_MAX : lattice_uniform_bytes(lattice)};
    return pipelines_request(&grid->pipelines, &recipe, pipeline, error);
}

size_t lattice_uniform_bytes(const lattice *lattice) {
    return sizeof(float) * implicit_uniform_floats(lattice->implicit, lattice->coloring);
}

// One that is left over from another formula could be too large to bind as uniforms.
wg_status lattice_prepare(lattice *lattice, gpu *gpu, size_t extra_bytes, wg_error *error) {
    const size_t bytes = lattice_uniform_bytes(lattice) + extra_bytes;
    if (lattice->uniforms.buffer.size > bytes) {
        gpu_wait_idle(gpu);
        formula_buffer_destroy(gpu, &lattice->uniforms);
    }
    return formula_buffer_reserve(gpu, &lattice->uniforms, bytes / sizeof(float), error);
}

void lattice_upload(lattice *lattice, gpu_commands *commands, double time) {
    implicit_uniforms(lattice->implicit, lattice->coloring, time, lattice_most_steps(lattice, commands->gpu),
                      lattice->uniforms.values);
    gpu_update(commands, &lattice->uniforms.buffer, lattice->uniforms.values, lattice_uniform_bytes(lattice));
}

void lattice_destroy(lattice *lattice, gpu *gpu) {
    formula_buffer_destroy(gpu, &lattice->uniforms);
    tape_release(&lattice->tape);
}

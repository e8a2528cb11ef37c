#include "grid/lattice.h"

// In instructions. Bounds cost a few times what a value does.
static double bounds_cost(const lattice *lattice) {
    return 60 + 4 * (double)formula_get_work(lattice->implicit->evaluator).cost;
}

double lattice_most_bounds(const lattice *lattice, const gpu *gpu) {
    const wg_device_kind kind = gpu->info.kind;
    return (kind == WG_DEVICE_SOFTWARE   ? 1e10
            : kind == WG_DEVICE_DISCRETE ? 6e11
                                         : 4e10) /
           bounds_cost(lattice);
}

static size_t trips(const lattice *lattice) {
    return formula_get_work(lattice->implicit->evaluator).trips;
}

// On lavapipe eight threads share the trips, and a step may take twice those of a value.
uint32_t lattice_most_steps(const lattice *lattice, const gpu *gpu) {
    const double most = gpu_is_software(gpu) ? 2048 / (1 + 2 * (double)trips(lattice)) : 16384;
    return (uint32_t)fmax(fmin(most, 1.6e7 / bounds_cost(lattice)), 1);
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
    TRY(formula_check_size(lattice->implicit->formula, FORMULA_MAX_BOUNDED_SIZE,
                           "an implicit surface on the GPU", "Write what repeats as a sum, or export a mesh.",
                           error));
    const implicit_code code = {lattice->implicit, lattice->coloring, parts, gpu_is_software(grid->gpu)};
    recipe.code = (generated_code){implicit_code_id(&code), implicit_emit, &code,
                                   sizeof(float) * implicit_uniform_floats(code.implicit, code.coloring)};
    return pipelines_request(&grid->pipelines, &recipe, pipeline, error);
}

wg_status lattice_prepare(lattice *lattice, gpu *gpu, wg_error *error) {
    return formula_buffer_reserve(gpu, &lattice->uniforms,
                                  implicit_uniform_floats(lattice->implicit, lattice->coloring), error);
}

void lattice_upload(lattice *lattice, gpu_commands *commands, double time) {
    implicit_uniforms(lattice->implicit, lattice->coloring, time, lattice_most_steps(lattice, commands->gpu),
                      lattice->uniforms.values);
    gpu_update(commands, &lattice->uniforms.buffer, lattice->uniforms.values, lattice->uniforms.buffer.size);
}

void lattice_destroy(lattice *lattice, gpu *gpu) {
    formula_buffer_destroy(gpu, &lattice->uniforms);
}

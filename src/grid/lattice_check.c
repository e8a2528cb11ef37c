#include "grid/lattice_check.h"

#include "grid/tiles.h"
#include "grid/validate.h"
#include "scene/implicit/roots.h"
#include "shaders/implicit/shared.h"

#include <float.h>

enum { MOST_CORNERS = 1 << 20, BATCH = 1 << 14, RAYS = 1024, MOST_ROUNDS = 16, EVALUATIONS_ON_END = 6 };

// Not a value that a shader writes.
static const uint32_t unwritten_bits = 0x7FD5A5A5;

#define STORAGE VK_DESCRIPTOR_TYPE_STORAGE_BUFFER

static const gpu_layout layout = {3, {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, STORAGE, STORAGE}};

typedef struct checker {
    grid *grid;
    const implicit *implicit;
    const wg_validate_desc *desc;
    wg_validation *values;
    lattice_validation *result;
    lattice lattice;
    tiles tiles;
    gpu_buffer probes, control;
    uint64_t random;
    uint64_t sign_counts[2]; // of the corners where f is below 0, and above
    vec3 sign_corners[2];    // one of each
} checker;

static uint64_t next_random(checker *c) {
    return c->random = hash64(c->random);
}

static wg_status run_probes(checker *c, const gpu_pipeline *pipeline, uint32_t count, wg_error *error) {
    gpu_commands *commands = &c->grid->commands;
    const gpu_binding bindings[] = {
        {.buffer = &c->lattice.uniforms.buffer}, {.buffer = &c->control}, {.buffer = &c->probes}};
    TRY(gpu_buffer_flush(c->grid->gpu, &c->probes, error));
    TRY(gpu_begin(commands, error));
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    gpu_update(commands, &c->control, &(RayControl){0}, sizeof(RayControl));
    gpu_barrier(commands, GPU_ANY, GPU_COMPUTE);
    gpu_bind(commands, pipeline, bindings);
    gpu_push(commands, pipeline, &count, sizeof count);
    gpu_dispatch(commands, divide_up(count, PROBE_GROUP_SIZE), 1, 1);
    gpu_barrier(commands, GPU_COMPUTE, GPU_HOST);
    tiles_record_report(&c->tiles, &c->lattice, commands);
    TRY(gpu_run(commands, error));
    TRY(tiles_review(&c->tiles, &c->lattice, c->grid->gpu, error));
    return gpu_buffer_invalidate(c->grid->gpu, &c->probes, error);
}

static wg_status upload_and_prune(checker *c, wg_error *error) {
    gpu_commands *commands = &c->grid->commands;
    TRY(gpu_begin(commands, error));
    gpu_barrier(commands, GPU_ANY, GPU_COPY);
    tiles_upload(&c->tiles, &c->lattice, commands, c->desc->time);
    TRY(gpu_run(commands, error));
    for (uint32_t piece = 0; piece < tiles_pieces(&c->lattice, c->grid->gpu); piece++) {
        TRY(gpu_begin(commands, error));
        tiles_record(&c->tiles, &c->lattice, commands, piece);
        TRY(gpu_run(commands, error));
    }
    return WG_OK;
}

// ---- Values ----

// Only the sign of f matters where it overflows.
static double value_error(double gpu, double cpu) {
    if (isnan(gpu) || isnan(cpu))
        return isnan(gpu) && isnan(cpu) ? 0 : INFINITY;
    const double limited = fmax(fmin(cpu, FLT_MAX), -FLT_MAX);
    return fabs(fmax(fmin(gpu, FLT_MAX), -FLT_MAX) - limited) / fmax(1, fabs(limited));
}

// As for a grid's points, rounding is an excuse only where the formula magnifies it.
static bool rounding_explains_value(const checker *c, vec3 point, double gpu, double cpu) {
    const formula_allowance allowance = formula_allowance_at(c->implicit->evaluator, point.at);
    if (isnan(gpu) || isnan(cpu))
        return allowance.may_flip;
    return allowance.output[0] > 1e-5 * fmax(1, fabs(cpu)) && fabs(gpu - cpu) <= allowance.output[0];
}

static void compare_value(checker *c, const LatticeProbe *probe) {
    wg_validation *values = c->values;
    vec3 point;
    for (size_t axis = 0; axis < 3; axis++)
        point.at[axis] = implicit_corner(c->implicit, axis, probe->corner[axis]);
    const double cpu = implicit_value(c->implicit->evaluator, point);
    if (cpu < 0 || cpu > 0) {
        c->sign_counts[cpu > 0]++;
        c->sign_corners[cpu > 0] = point;
    }
    uint32_t bits = 0;
    memcpy(&bits, &probe->value, sizeof bits);
    const bool is_unwritten = bits == unwritten_bits;
    const double error = is_unwritten ? INFINITY : value_error(probe->value, cpu);
    values->points++;
    values->unwritten += is_unwritten;
    values->holes += error == 0 && isnan(cpu);
    if (!is_unwritten && error > values->tolerance) {
        const bool is_excused = rounding_explains_value(c, point, probe->value, cpu);
        (*(is_excused ? &values->ill_conditioned : &values->wrong))++;
        if (is_excused)
            return;
    }
    if (error > values->max_error || (!values->has_worst && !isnan(cpu))) {
        values->has_worst = true;
        values->max_error = error;
        values->worst_gpu[0] = probe->value;
        values->worst_cpu[0] = cpu;
        memcpy(c->result->worst_corner, probe->corner, sizeof probe->corner);
        memcpy(values->worst_index, probe->corner, sizeof values->worst_index);
    }
}

static wg_status check_values(checker *c, const gpu_pipeline *pipeline, wg_error *error) {
    const uint64_t side = c->implicit->resolution + 1;
    const uint64_t all = side * side * side;
    const uint64_t wanted = MIN(all, MOST_CORNERS);
    LatticeProbe *probes = c->probes.mapped;
    for (uint64_t first = 0; first < wanted; first += BATCH) {
        TRY(progress_report(&c->desc->progress, 0.5 * (double)first / (double)wanted, error));
        const uint32_t count = (uint32_t)MIN(BATCH, wanted - first);
        for (uint32_t k = 0; k < count; k++) {
            // One corner from each run of them, so that none comes twice.
            const uint64_t run = all / wanted + (first + k < all % wanted);
            const uint64_t index =
                (first + k) * (all / wanted) + MIN(first + k, all % wanted) + next_random(c) % run;
            probes[k] = (LatticeProbe){.corner = {(uint32_t)(index % side), (uint32_t)(index / side % side),
                                                  (uint32_t)(index / side / side)}};
            memcpy(&probes[k].value, &unwritten_bits, sizeof unwritten_bits);
        }
        TRY(run_probes(c, pipeline, count, error));
        for (uint32_t k = 0; k < count; k++)
            compare_value(c, &probes[k]);
    }
    return WG_OK;
}

// ---- Rays ----

static vec3 random_place(checker *c) {
    vec3 place;
    for (size_t axis = 0; axis < 3; axis++)
        place.at[axis] = ldexp((double)(next_random(c) >> 11), -53);
    return place;
}

// From one wall to the one opposite, or to `target` unless that is NULL.
static RayProbe random_ray(checker *c, size_t face, const vec3 *target) {
    vec3 from = random_place(c);
    vec3 to = random_place(c);
    from.at[face / 2] = (double)(face % 2);
    to.at[face / 2] = 1 - from.at[face / 2];
    const vec3 size = box_size(&c->implicit->box);
    if (target)
        to = vec3_div(vec3_sub(*target, c->implicit->box.lower), size);
    return (RayProbe){float4_of(vec3_add(c->implicit->box.lower, vec3_mul(from, size)), 1),
                      float4_of(vec3_mul(vec3_sub(to, from), size), c->desc->tolerance / 2),
                      {0, 1, 0, SUSPENDED}};
}

// Whether floats cannot tell this point from the surface. A pole or a jump is no excuse, unless it bounds a
// solid.
static bool is_within_rounding(const checker *c, vec3 point) {
    const implicit *implicit = c->implicit;
    box near = box_of_point(point);
    for (size_t axis = 0; axis < 3; axis++) {
        const double reach = 8 * FLT_EPSILON * (fabs(point.at[axis]) + box_size(&implicit->box).at[axis]);
        near.lower.at[axis] -= reach;
        near.upper.at[axis] += reach;
    }
    const formula_bounds bounds = implicit_bounds(implicit->evaluator, &near);
    if (bounds.flags & (FORMULA_JUMP | FORMULA_POLE))
        return implicit->is_solid && bounds.low < 0;
    // The GPU's bounds allow for more rounding than can happen.
    const double slack = 16 * formula_allowance_at(implicit->evaluator, point.at).output[0];
    return (bounds.low <= slack && bounds.high >= -slack) ||
           (implicit->is_solid && bounds.flags && bounds.low < 0);
}

static void compare_root(const checker *c, const RayProbe *probe) {
    ray_validation *rays = &c->result->rays;
    const vec3 start = vec3_of(probe->origin.x, probe->origin.y, probe->origin.z);
    const vec3 way = vec3_of(probe->direction.x, probe->direction.y, probe->direction.z);
    double cpu = 1;
    const root_search found =
        probe->search.w == SUSPENDED
            ? ROOT_UNDECIDED
            : implicit_first_root(c->implicit->evaluator, c->implicit->is_solid, start, way, &cpu);
    rays->count++;
    if (found == ROOT_UNDECIDED) {
        rays->undecided++;
        return;
    }
    const bool is_hit = probe->search.w == FOUND;
    const double gpu = is_hit ? probe->search.x : 1;
    const double error = is_hit == (found == ROOT_FOUND) ? fabs(gpu - cpu) : INFINITY;
    // An early root must lie on the surface. Before a late one, the ray must have run along the surface.
    const double doubtful = is_hit && gpu <= cpu ? gpu : (gpu + cpu) / 2;
    if (error > c->desc->tolerance && is_within_rounding(c, vec3_add(start, vec3_scale(way, doubtful)))) {
        rays->ill_conditioned++;
        return;
    }
    rays->hits += is_hit && found == ROOT_FOUND;
    rays->wrong += error > c->desc->tolerance;
    rays->max_error = fmax(rays->max_error, error);
}

static bool has_suspended_ray(const RayProbe *probes, uint32_t count) {
    for (uint32_t k = 0; k < count; k++)
        if (probes[k].search.w == SUSPENDED)
            return true;
    return false;
}

static wg_status check_rays(checker *c, const gpu_pipeline *pipeline, const vec3 *target, wg_error *error) {
    RayProbe *probes = c->probes.mapped;
    for (uint32_t k = 0; k < RAYS; k++)
        probes[k] = random_ray(c, k % 6, target);
    const uint32_t most_rounds = MOST_ROUNDS + 4096 / lattice_most_steps(&c->lattice, c->grid->gpu);
    for (uint32_t round = 0; round < most_rounds && has_suspended_ray(probes, RAYS); round++)
        TRY(run_probes(c, pipeline, RAYS, error));
    for (uint32_t k = 0; k < RAYS; k++) {
        TRY(progress_report(&c->desc->progress, target ? 1 : 0.5 + 0.5 * k / RAYS, error));
        compare_root(c, &probes[k]);
    }
    return WG_OK;
}

// ---- Both ----

static wg_status check(checker *c, wg_error *error) {
    gpu *gpu = c->grid->gpu;
    const gpu_pipeline *values = NULL;
    const gpu_pipeline *rays = NULL;
    const pipeline_recipe value_recipe = {.shaders = {"implicit/probe.comp"}, .layout = &layout};
    const pipeline_recipe ray_recipe = {
        .shaders = {"implicit/probe.comp"}, .layout = &layout, .defines = "RAYS"};
    implicit_set_time(c->implicit, c->desc->time);
    if (formula_suits_tape(c->implicit->formula))
        TRY(tiles_request(&c->tiles, &c->lattice, c->grid, c->desc->time, 0, error));
    TRY(lattice_check_loops(&c->lattice, gpu, EVALUATIONS_ON_END, error));
    TRY(lattice_request(&c->lattice, c->grid, value_recipe, CODE_VALUE, &values, error));
    TRY(lattice_request(&c->lattice, c->grid, ray_recipe, CODE_VALUE | CODE_BOUNDS | CODE_ALONG_LINE, &rays,
                        error));
    const gpu_buffer_desc probes = {"probes", MAX(BATCH * sizeof(LatticeProbe), RAYS * sizeof(RayProbe)),
                                    VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GPU_MEMORY_READBACK};
    const gpu_buffer_desc control = {"rays' budget", sizeof(RayControl) + sizeof(float),
                                     VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, GPU_MEMORY_DEVICE};
    TRY(tiles_prepare(&c->tiles, &c->lattice, gpu, error));
    TRY(gpu_buffer_create(gpu, &probes, &c->probes, error));
    TRY(gpu_buffer_create(gpu, &control, &c->control, error));
    TRY(pipelines_await_all(&c->grid->pipelines, error));
    TRY(upload_and_prune(c, error));
    TRY(check_values(c, values, error));
    TRY(check_rays(c, rays, NULL, error));
    // Rays at random miss a surface that is small for its box. Those to a corner inside it cannot.
    const size_t rarer = c->sign_counts[1] < c->sign_counts[0];
    const bool must_aim = c->result->rays.hits == 0 && c->sign_counts[rarer] > 0;
    return must_aim ? check_rays(c, rays, &c->sign_corners[rarer], error) : WG_OK;
}

wg_status lattice_validate(grid *grid, const implicit *implicit, const wg_validate_desc *desc,
                           wg_validation *values, lattice_validation *result, wg_error *error) {
    *values = (wg_validation){.tolerance = desc->tolerance};
    *result = (lattice_validation){0};
    checker c = {grid, implicit, desc, values, result, .lattice.implicit = implicit, .random = desc->seed};
    const wg_status status = check(&c, error);
    gpu_wait_idle(grid->gpu);
    gpu_buffer_destroy(grid->gpu, &c.probes);
    gpu_buffer_destroy(grid->gpu, &c.control);
    tiles_destroy(&c.tiles, grid->gpu);
    lattice_destroy(&c.lattice, grid->gpu);
    const ray_validation *rays = &result->rays;
    validation_conclude(values, rays->wrong > 0, rays->undecided + rays->ill_conditioned > rays->count / 2);
    return status;
}

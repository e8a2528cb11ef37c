#include "os/thread.h"
#include "render/recipes.h"

typedef struct build_job {
    const gpu *gpu;
    const surface *surface;
    recipe recipe;
    gpu_pipeline *pipeline;
    thread *thread;
    wg_status status;
    wg_error error;
} build_job;

static void run_job(void *argument) {
    build_job *job = argument;
    job->status = recipe_build(job->gpu, &job->recipe, job->surface, job->pipeline, &job->error);
}

// Validation messages go to the caller's callback, which need not expect other threads.
static wg_status run_jobs(const gpu *gpu, build_job *jobs, size_t count, side_work meanwhile,
                          wg_error *error) {
    for (size_t k = 0; k < count && !gpu->messenger; k++)
        jobs[k].thread = thread_start(run_job, &jobs[k]);
    wg_status status = meanwhile.run(meanwhile.user, error);
    for (build_job *job = jobs; job < jobs + count; job++) {
        if (job->thread)
            thread_join(job->thread);
        else
            run_job(job);
        if (status == WG_OK && job->status != WG_OK) {
            status = job->status;
            error_set(error, status, "%s", job->error.message);
        }
    }
    return status;
}

// The entry with this key; or else the one longest unused, emptied.
static gpu_pipeline *find_entry(pipeline_cache *cache, const gpu *gpu, uint64_t key) {
    size_t chosen = 0;
    for (size_t k = 0; k < PIPELINES_KEPT && cache->entries[chosen].key != key; k++)
        if (cache->entries[k].key == key || cache->entries[k].last_used < cache->entries[chosen].last_used)
            chosen = k;
    gpu_pipeline *pipeline = &cache->entries[chosen].pipeline;
    if (cache->entries[chosen].key != key && pipeline->handle) {
        gpu_wait_idle(gpu);
        gpu_pipeline_destroy(gpu, pipeline);
    }
    cache->entries[chosen].key = key;
    cache->entries[chosen].last_used = ++cache->clock;
    return pipeline;
}

wg_status pipelines_prepare(pipeline_cache *cache, gpu *gpu, const render_scene *scene, unsigned roles,
                            side_work meanwhile, wg_error *error) {
    build_job jobs[PIPELINE_ROLES];
    size_t count = 0;
    for (unsigned role = 0; role < PIPELINE_ROLES; role++) {
        if (!(roles >> role & 1))
            continue;
        const recipe wanted = recipe_for(gpu, scene, (pipeline_role)role);
        gpu_pipeline *pipeline = find_entry(cache, gpu, recipe_key(&wanted, scene));
        cache->ready[role] = pipeline;
        if (!pipeline->handle)
            jobs[count++] =
                (build_job){.gpu = gpu, .surface = &scene->surface, .recipe = wanted, .pipeline = pipeline};
    }
    return run_jobs(gpu, jobs, count, meanwhile, error);
}

void pipelines_destroy(pipeline_cache *cache, const gpu *gpu) {
    for (size_t k = 0; k < PIPELINES_KEPT; k++)
        gpu_pipeline_destroy(gpu, &cache->entries[k].pipeline);
}

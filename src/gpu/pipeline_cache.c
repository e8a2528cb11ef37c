#include "gpu/pipeline_cache.h"

#include "core/file.h"
#include "core/number.h"
#include "gpu/disk_cache.h"
#include "os/thread.h"
#include "shader/compile.h"

#include <stdlib.h>

// Enough that switching back and forth in the window compiles nothing.
enum { SPARE_PIPELINES = 40 };

typedef struct pipeline_job {
    gpu_pipeline pipeline; // first, so that a pipeline leads to its job
    const gpu *gpu;
    pipeline_recipe recipe;
    gpu_layout layout;
    text generated;
    thread *thread;
    wg_status status;
    wg_error error;
} pipeline_job;

// The build has compiled the fixed shaders as they are without generated code or macros.
static wg_status load_shader(const pipeline_job *job, const char *path, text *storage, gpu_spirv *spirv,
                             wg_error *error) {
    *spirv = gpu_built_in_shader(path);
    if (spirv->words && !job->generated.data && !job->recipe.defines[0])
        return WG_OK;
    const shader_desc desc = {.path = path, .generated = job->generated.data, .defines = job->recipe.defines};
    disk_cache *disk = job->gpu->disk;
    const uint64_t key = disk ? shader_id(&desc) : 0;
    if (!disk_cache_load(disk, key, storage)) {
        TRY(shader_compile(&desc, storage, error));
        disk_cache_store(disk, key, storage->data, storage->length);
    }
    *spirv = gpu_spirv_of(storage);
    return WG_OK;
}

static wg_status create_pipeline(pipeline_job *job, const gpu_spirv spirv[2], wg_error *error) {
    static const VkSpecializationMapEntry entries[] = {
        {0, 0, 4}, {1, 4, 4}, {2, 8, 4}, {3, 12, 4}, {4, 16, 4}};
    const pipeline_recipe *recipe = &job->recipe;
    VkBool32 values[COUNT_OF(entries)] = {[RECIPE_CONSTANTS] = gpu_is_software(job->gpu)};
    memcpy(values, recipe->constants, sizeof recipe->constants);
    const VkSpecializationInfo constants = {COUNT_OF(entries), entries, sizeof values, values};
    if (path_has_extension(recipe->shaders[0], ".comp")) {
        const gpu_compute_desc desc = {
            .label = recipe->shaders[0], .shader = spirv[0], .layout = &job->layout, .constants = &constants};
        return gpu_compute_create(job->gpu, &desc, &job->pipeline, error);
    }
    gpu_graphics_desc desc = recipe->graphics;
    desc.label = recipe->shaders[0];
    desc.vertex = spirv[0];
    desc.fragment = spirv[1];
    desc.layout = &job->layout;
    desc.constants = &constants;
    return gpu_graphics_create(job->gpu, &desc, &job->pipeline, error);
}

static void build(void *argument) {
    pipeline_job *job = argument;
    text storage[2] = {{0}};
    gpu_spirv spirv[2] = {{0}};
    job->status = text_check(&job->generated, &job->error);
    for (size_t k = 0; k < 2 && job->status == WG_OK && job->recipe.shaders[k]; k++)
        job->status = load_shader(job, job->recipe.shaders[k], &storage[k], &spirv[k], &job->error);
    if (job->status == WG_OK)
        job->status = create_pipeline(job, spirv, &job->error);
    text_free(&job->generated);
    text_free(&storage[0]);
    text_free(&storage[1]);
}

static wg_status await(pipeline_job *job, wg_error *error) {
    if (job->thread)
        thread_join(job->thread);
    job->thread = NULL;
    if (job->status != WG_OK)
        error_set(error, job->status, "%s", job->error.message);
    return job->status;
}

static wg_status free_slot(pipeline_job **slot, wg_error *error) {
    pipeline_job *job = *slot;
    *slot = NULL;
    return job ? await(job, error) : WG_OK;
}

static wg_status start(pipeline_cache *cache, pipeline_job *job, const pipeline_recipe *recipe,
                       wg_error *error) {
    pipeline_job **slot = &cache->running[cache->next++ % MOST_PIPELINE_THREADS];
    TRY(free_slot(slot, error));
    *job = (pipeline_job){.gpu = cache->gpu, .recipe = *recipe, .layout = *recipe->layout};
    if (recipe->code.uniform_bytes > cache->gpu->limits.maxUniformBufferRange) {
        job->layout.types[0] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
        text_add(&job->generated, "#define UNIFORMS_IN_STORAGE\n");
    }
    if (recipe->code.emit)
        recipe->code.emit(recipe->code.user, &job->generated);
    // Validation messages go to the caller's callback, which need not expect other threads.
    job->thread = cache->gpu->messenger ? NULL : thread_start(build, job);
    if (!job->thread) {
        build(job);
        return await(job, error);
    }
    *slot = job;
    return WG_OK;
}

static void destroy_job(void *value) {
    pipeline_job *job = value;
    if (job->pipeline.handle) {
        gpu_wait_idle(job->gpu);
        gpu_pipeline_destroy(job->gpu, &job->pipeline);
    }
    free(job);
}

static uint64_t recipe_key(const pipeline_recipe *recipe) {
    uint64_t key = hash_string(recipe->code.emit ? hash64(recipe->code.id) : 0, recipe->shaders[0]);
    key = hash_string(hash_string(key, recipe->shaders[1] ? recipe->shaders[1] : ""), recipe->defines);
    return hash_bytes(key, recipe->constants, sizeof recipe->constants);
}

wg_status pipelines_request(pipeline_cache *cache, const pipeline_recipe *recipe,
                            const gpu_pipeline **pipeline, wg_error *error) {
    const uint64_t key = recipe_key(recipe);
    pipeline_job *job = cache_find(&cache->built, key);
    if (!job) {
        job = calloc(1, sizeof *job);
        TRY(cache_add(&cache->built, key, job, destroy_job, error));
    }
    *pipeline = &job->pipeline;
    return job->thread || job->pipeline.handle ? WG_OK : start(cache, job, recipe, error);
}

wg_status pipelines_await(const gpu_pipeline *pipeline, wg_error *error) {
    return await((pipeline_job *)pipeline, error);
}

wg_status pipelines_await_all(pipeline_cache *cache, wg_error *error) {
    wg_status first = WG_OK;
    for (size_t k = 0; k < MOST_PIPELINE_THREADS; k++) {
        const wg_status status = free_slot(&cache->running[k], first == WG_OK ? error : NULL);
        first = first == WG_OK ? status : first;
    }
    return first;
}

void pipelines_trim(pipeline_cache *cache) {
    (void)pipelines_await_all(cache, NULL); // a pipeline that failed is built again when it is next requested
    cache_trim(&cache->built, SPARE_PIPELINES);
    cache_begin(&cache->built);
}

void pipelines_destroy(pipeline_cache *cache) {
    (void)pipelines_await_all(cache, NULL);
    cache_free(&cache->built);
}

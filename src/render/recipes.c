#include "render/recipes.h"

#include "core/file.h"
#include "core/number.h"
#include "shader/compile.h"

#define UNIFORM VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
#define STORAGE VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
#define IMAGE VK_DESCRIPTOR_TYPE_STORAGE_IMAGE

static const gpu_layout raster_layout = {5, {UNIFORM, STORAGE, UNIFORM, UNIFORM, STORAGE}};
static const gpu_layout search_layout = {7, {UNIFORM, STORAGE, UNIFORM, UNIFORM, STORAGE, STORAGE, STORAGE}};
static const gpu_layout shade_layout = {7, {UNIFORM, STORAGE, UNIFORM, UNIFORM, STORAGE, STORAGE, IMAGE}};
static const gpu_layout accumulate_layout = {3, {IMAGE, IMAGE, IMAGE}};
static const gpu_layout stroke_layout = {1, {STORAGE}};

static const VkVertexInputBindingDescription mesh_binding = {.stride = sizeof(mesh_vertex)};
static const VkVertexInputAttributeDescription mesh_attributes[] = {
    {.location = 0, .format = VK_FORMAT_R32G32B32_SFLOAT, .offset = offsetof(mesh_vertex, corner)},
    {.location = 1, .format = VK_FORMAT_R32_UINT, .offset = offsetof(mesh_vertex, face)},
};
static const VkPipelineVertexInputStateCreateInfo mesh_input = {
    .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
    .vertexBindingDescriptionCount = 1,
    .pVertexBindingDescriptions = &mesh_binding,
    .vertexAttributeDescriptionCount = COUNT_OF(mesh_attributes),
    .pVertexAttributeDescriptions = mesh_attributes,
};

static recipe raster_recipe(const render_scene *scene, bool is_shadow) {
    const bool is_plain = scene->method == WG_METHOD_PLAIN && !scene_is_sheet(scene);
    const bool traced = !is_shadow && scene->samples > 1;
    recipe made = {
        .shaders = {is_plain ? "plain.vert" : "instanced.vert", traced ? "cubes_traced.frag" : "cubes.frag"},
        .layout = &raster_layout,
        .code = {.color = is_shadow ? NULL : scene->coloring->formula},
        .constants = {scene->shadows, traced},
        .graphics = {.vertex_input = is_plain ? &mesh_input : NULL,
                     .color_format = is_shadow ? VK_FORMAT_UNDEFINED : PICTURE_FORMAT,
                     .depth_test = true,
                     .cull_back_faces = is_plain},
    };
    if (scene_is_sheet(scene)) {
        made.shaders[0] = "sheet.vert";
        made.shaders[1] = "sheet.frag";
    }
    if (is_shadow)
        made.shaders[1] = NULL;
    return made;
}

static recipe search_recipe(const gpu *gpu, const render_scene *scene, const char *shader,
                            bool needs_bounds) {
    recipe made = {
        .shaders = {shader},
        .layout = &search_layout,
        .code = {.points = scene->source != WG_SOURCE_STORED,
                 .bounds = needs_bounds,
                 .color = scene->coloring->formula},
    };
    c_snprintf(made.defines, sizeof made.defines, "%s %s", scene_is_sheet(scene) ? "SHEET" : "",
               gpu->info.has_atomics64 ? "ATOMICS_64" : "");
    return made;
}

recipe recipe_for(const gpu *gpu, const render_scene *scene, pipeline_role role) {
    switch (role) {
    case PIPELINE_RASTER:
    case PIPELINE_RASTER_SHADOW:
        return raster_recipe(scene, role == PIPELINE_RASTER_SHADOW);
    case PIPELINE_SCATTER:
        return search_recipe(gpu, scene, "runtime/scatter.comp", false);
    case PIPELINE_NODES:
        return search_recipe(gpu, scene, "runtime/nodes.comp", true);
    case PIPELINE_RAYS:
        return search_recipe(gpu, scene, "runtime/rays.comp", true);
    case PIPELINE_LARGE:
        return search_recipe(gpu, scene, "runtime/large.comp", false);
    case PIPELINE_SHADE:
        return (recipe){
            {"shade.comp"}, &shade_layout, .constants = {scene->shadows, false, scene_is_sheet(scene)}};
    case PIPELINE_ACCUMULATE:
        return (recipe){.shaders = {"accumulate.comp"}, .layout = &accumulate_layout};
    default:
        return (recipe){{"stroke.vert", "stroke.frag"},
                        &stroke_layout,
                        .graphics = {.color_format = PICTURE_FORMAT, .blend = true}};
    }
}

static bool has_generated_code(const recipe *recipe) {
    return recipe->code.points || recipe->code.color;
}

uint64_t recipe_key(const recipe *recipe, const render_scene *scene) {
    uint64_t key = has_generated_code(recipe) ? hash64(scene->surface.code_id + recipe->code.points) : 0;
    key = hash64(key ^ (recipe->code.color ? scene->coloring->id : 0));
    key = hash_string(hash_string(key, recipe->shaders[0]), recipe->shaders[1] ? recipe->shaders[1] : "");
    return hash_bytes(hash_string(key, recipe->defines), recipe->constants, sizeof recipe->constants);
}

// The build has compiled the fixed shaders as they are without generated code.
static wg_status load_shader(const recipe *recipe, const char *path, const text *generated, text *storage,
                             gpu_spirv *spirv, wg_error *error) {
    *spirv = gpu_built_in_shader(path);
    if (spirv->words && !generated->data)
        return WG_OK;
    const shader_desc desc = {.path = path, .generated = generated->data, .defines = recipe->defines};
    TRY(shader_compile(&desc, storage, error));
    *spirv = gpu_spirv_of(storage);
    return WG_OK;
}

static wg_status create_pipeline(const gpu *gpu, const recipe *recipe, const gpu_spirv spirv[2],
                                 gpu_pipeline *pipeline, wg_error *error) {
    static const VkSpecializationMapEntry entries[] = {{0, 0, 4}, {1, 4, 4}, {2, 8, 4}, {3, 12, 4}};
    const VkBool32 values[] = {recipe->constants[0], recipe->constants[1], recipe->constants[2],
                               gpu_is_software(gpu)};
    const VkSpecializationInfo constants = {COUNT_OF(entries), entries, sizeof values, values};
    if (path_has_extension(recipe->shaders[0], ".comp")) {
        const gpu_compute_desc desc = {.label = recipe->shaders[0],
                                       .shader = spirv[0],
                                       .layout = recipe->layout,
                                       .constants = &constants};
        return gpu_compute_create(gpu, &desc, pipeline, error);
    }
    gpu_graphics_desc desc = recipe->graphics;
    desc.label = recipe->shaders[0];
    desc.vertex = spirv[0];
    desc.fragment = spirv[1];
    desc.layout = recipe->layout;
    desc.constants = &constants;
    return gpu_graphics_create(gpu, &desc, pipeline, error);
}

wg_status recipe_build(const gpu *gpu, const recipe *recipe, const surface *surface, gpu_pipeline *pipeline,
                       wg_error *error) {
    text generated = {0};
    text storage[2] = {{0}};
    gpu_spirv spirv[2] = {{0}};
    surface_code code = recipe->code;
    code.for_software = gpu_is_software(gpu);
    if (has_generated_code(recipe))
        surface_emit(surface, &code, &generated);
    wg_status status = text_check(&generated, error);
    for (size_t k = 0; k < 2 && status == WG_OK && recipe->shaders[k]; k++)
        status = load_shader(recipe, recipe->shaders[k], &generated, &storage[k], &spirv[k], error);
    if (status == WG_OK)
        status = create_pipeline(gpu, recipe, spirv, pipeline, error);
    text_free(&generated);
    text_free(&storage[0]);
    text_free(&storage[1]);
    return status;
}

#include "sim/sizes.h"

#include "core/file.h"
#include "core/scalar.h"
#include "sim/binding.h"
#include "sim/names.h"

wg_status resource_allocate_start(sim_resource *resource, wg_error *error) {
    if (!resource->start)
        resource->start = calloc(resource->count, resource->element_size);
    return resource->start ? WG_OK : fail_memory(error);
}

static wg_status set_size(sim_resource *resource, const size_t size[3], size_t axes, wg_error *error) {
    const double count = (double)size[0] * (double)size[1] * (double)size[2];
    const size_t stride = MAX(resource->element_size, resource->layout ? resource->layout->stride : 0);
    if (count * (double)stride > UINT32_MAX)
        return fail_input(error, "with %.16g elements, it is past the limit of 4 GiB", count);
    resource->count = (size_t)count;
    resource->axes = axes;
    for (size_t axis = 0; axis < 3; axis++)
        resource->size[axis] = (uint32_t)size[axis];
    return WG_OK;
}

static wg_status set_extent(sim_resource *resource, const uint32_t extent[3], size_t axes, wg_error *error) {
    return set_size(resource, (const size_t[]){extent[0], extent[1], extent[2]}, axes, error);
}

// A file's slowest axis comes first.
static wg_status set_shape(sim_resource *resource, const size_t *shape, size_t axes, wg_error *error) {
    size_t size[3] = {1, 1, 1};
    for (size_t axis = 0; axis < axes; axis++)
        size[axis] = shape[axes - 1 - axis];
    return set_size(resource, size, axes, error);
}

// ---- Files ----

// A picture's samples are 0 to 1 in an image of floats.
static double number_in(const sim_file *file, size_t index, wg_scalar type) {
    const uint8_t *bytes = file->pixels;
    if (!bytes)
        return file->values[index];
    const double sample = file->is_wide ? 256 * bytes[2 * index] + bytes[2 * index + 1] : bytes[index];
    return !scalar_is_real(type) ? sample : sample / (file->is_wide ? 65535 : 255);
}

// An alpha that the file lacks is 1.
static wg_status store_file(sim_resource *resource, const sim_file *file, wg_error *error) {
    TRY(resource_allocate_start(resource, error));
    const size_t columns = file->count / resource->count;
    uint8_t *to = resource->start;
    for (size_t n = 0; n < resource->count; n++) {
        for (size_t k = 0; k < resource->component_count; to += scalar_size(resource->scalars[k++])) {
            const wg_scalar type = resource->scalars[k];
            const double value = k < columns ? number_in(file, n * columns + k, type) : 1;
            if (scalar_store(type, value, to, error) != WG_OK) {
                error_prefix(error, "element %zu, counting from 0: ", n);
                return WG_BAD_INPUT;
            }
        }
    }
    return WG_OK;
}

static wg_status take_buffer_file(sim_resource *resource, const sim_file *file, wg_error *error) {
    const size_t count = file->count / resource->component_count;
    const bool is_grid = file->rank >= 2 && file->shape[0] * file->shape[1] == count && file->shape[1] > 1;
    TRY(set_shape(resource, is_grid ? file->shape : &count, is_grid ? 2 : 1, error));
    return store_file(resource, file, error);
}

static void set_format(sim_resource *resource, size_t usual_channels) {
    static const wg_scalar scalars[][4] = {{WG_FLOAT32, WG_FLOAT32, WG_FLOAT32, WG_FLOAT32},
                                           {WG_INT32, WG_INT32, WG_INT32, WG_INT32},
                                           {WG_UINT32, WG_UINT32, WG_UINT32, WG_UINT32}};
    if (!resource->format)
        resource->format =
            texel_format_for(resource->layout ? resource->layout->texel : WG_FLOAT32, usual_channels);
    resource->type = resource->format->name;
    resource->component_count = resource->format->channels;
    resource->element_size = 4 * resource->component_count;
    resource->scalars = scalars[texel_scalar(resource->format)];
}

static wg_status take_image_file(sim_resource *resource, const sim_file *file, wg_error *error) {
    const size_t axes = resource->layout && !file->pixels ? resource->layout->axes : 2;
    if (file->rank != axes && file->rank != axes + 1)
        return fail_input(error,
                          "an image comes from a PNG, a JPEG, a CSV matrix, or a .npy array of the shape "
                          "(%srows, columns[, channels])",
                          axes == 3 ? "layers, " : "");
    const size_t channels = file->rank > axes ? file->shape[axes] : 1;
    set_format(resource, channels);
    if (!file->pixels && channels != resource->component_count &&
        !(channels == 3 && resource->component_count == 4))
        return fail_input(error, "its format %s has %zu channels, but the array has %zu", resource->type,
                          resource->component_count, channels);
    TRY(set_shape(resource, file->shape, axes, error));
    return store_file(resource, file, error);
}

static wg_status load_file(sim_program *program, sim_resource *resource, const char *name,
                           const sim_request *request, wg_error *error) {
    if (!request->read)
        return fail_input(
            error, "'%.200s' is not a size, and the library reads no data files: pass the numbers themselves",
            name);
    const char *path =
        recipe_locate(&program->recipe, name, resource->given->is_pragma ? BESIDE_KERNEL : AS_GIVEN);
    if (!path)
        return fail_memory(error);
    note(&request->desc.files, "%s", path);
    if (resource->given->is_pragma || request->scene_path)
        TRY(file_refuse_stream(path, "data file", error));
    sim_file file = {0};
    wg_status status = request->read(path, resource->is_image ? 0 : resource->component_count,
                                     !resource->is_image && !scalar_is_real(resource->scalars[0]),
                                     &request->desc.notes, &file, error);
    if (status == WG_OK)
        status = (resource->is_image ? take_image_file : take_buffer_file)(resource, &file, error);
    free(file.values);
    free(file.pixels);
    return status;
}

// ---- Images ----

// Where the :FORMAT starts, or else the end.
static size_t length_before_format(const char *value) {
    const char *colon = strrchr(value, ':');
    return colon && !strpbrk(colon, "./\\") ? (size_t)(colon - value) : strlen(value);
}

static wg_status read_format(sim_resource *resource, wg_error *error) {
    const char *suffix = resource->given->value + length_before_format(resource->given->value);
    if (*suffix)
        TRY(texel_format_named(suffix + 1, &resource->format, error));
    if (*suffix && resource->layout && texel_scalar(resource->format) != resource->layout->texel)
        return fail_input(error, "the pass '%s' takes it as %s, which the format %s does not hold",
                          resource->first_pass, scalar_name(resource->layout->texel), resource->format->name);
    return WG_OK;
}

static bool looks_like_size(const char *value) {
    return value[strspn(value, "0123456789xX,- ")] == '\0';
}

static wg_status size_image(sim_program *program, sim_resource *resource, const sim_request *request,
                            wg_error *error) {
    const char *given = resource->given->value;
    const char *value = pool_keep_start(&program->recipe.pool, given, length_before_format(given));
    if (!value)
        return fail_memory(error);
    uint32_t extent[3];
    const size_t axes = parse_extent(value, strlen(value), extent);
    if (axes < 2 && looks_like_size(value))
        return fail_input(error, "expected WxH or WxHxD, each from 1 up, not '%.100s'", value);
    if (axes == 0) {
        TRY(load_file(program, resource, value, request, error));
    } else {
        set_format(resource, 4);
        TRY(set_extent(resource, extent, axes, error));
    }
    if (resource->layout && resource->layout->axes != resource->axes)
        return fail_input(error, "the pass '%s' takes it as %zuD, so its size is %s", resource->first_pass,
                          resource->layout->axes, resource->axes == 2 ? "WxHxD" : "WxH");
    return WG_OK;
}

// ---- Buffers ----

static wg_status size_buffer(sim_program *program, sim_resource *resource, const sim_request *request,
                             wg_error *error) {
    const char *value = resource->given->value;
    uint32_t extent[3];
    const size_t axes = parse_extent(value, strlen(value), extent);
    double count = 0;
    if (axes > 0)
        return set_extent(resource, extent, axes, error);
    if (!number_parse(value, &count) && !looks_like_size(value))
        return load_file(program, resource, value, request, error);
    if (count < 1 || count != floor(count))
        return fail_input(error, "the count must be a whole number, at least 1, not '%.100s'", value);
    return set_size(resource, (const size_t[]){(size_t)fmin(count, 1e15), 1, 1}, 1, error);
}

static const wg_buffer *find_data(const sim_program *program, const sim_resource *resource,
                                  const wg_sim_desc *desc) {
    for (size_t k = 0; k < desc->data_count; k++)
        if (resource_lookup(program, desc->data[k].name) == (size_t)(resource - program->resources.items))
            return &desc->data[k];
    return NULL;
}

// As for one run of a kernel, what is written has an element for each thread.
static size_t usual_count(const sim_program *program, const sim_resource *resource,
                          const sim_request *request) {
    const wg_buffer *data = find_data(program, resource, &request->desc);
    FOR_EACH_IN (sim_resource, list, program->resources)
        if (list->counter == (size_t)(resource - program->resources.items))
            return 1;
    if (resource->layout->count > 0 || data)
        return data ? data->size / resource->element_size : resource->layout->count;
    const uint32_t *threads = request->threads;
    return resource->is_written ? (size_t)fmin((double)threads[0] * threads[1] * threads[2], 1e15) : 0;
}

static wg_status take_data(sim_resource *resource, const wg_buffer *data, wg_error *error) {
    if (!data->data || data->size != resource->count * resource->element_size)
        return fail_input(error, "its %zu elements take %zu bytes each, but %zu bytes were given",
                          resource->count, resource->element_size, data->data ? data->size : 0);
    TRY(resource_allocate_start(resource, error));
    memcpy(resource->start, data->data, data->size);
    return WG_OK;
}

// ---- All of them ----

static wg_status blame_resource(const sim_resource *resource, wg_status status, wg_error *error) {
    if (status != WG_OK)
        error_prefix(error, "for the %s '%s': ", resource->is_image ? "image" : "buffer", resource->name);
    return status;
}

static wg_status measure(sim_program *program, sim_resource *resource, const sim_request *request,
                         wg_error *error) {
    const shader_variable *layout = resource->layout;
    if (resource->is_image)
        return resource->given ? size_image(program, resource, request, error) : WG_OK;
    if (!layout)
        return fail_input(
            error, "no kernel uses it, or a buffer that it is swapped or copied with, so it has no type");
    resource->type = layout->type;
    resource->component_count = layout->component_count;
    resource->element_size = layout->element_size;
    resource->scalars = layout->scalars;
    if (resource->given)
        TRY(size_buffer(program, resource, request, error));
    else
        TRY(set_size(resource, (const size_t[]){usual_count(program, resource, request), 1, 1}, 1, error));
    if (layout->count > 0 && resource->count != layout->count)
        return fail_input(error, "the pass '%s' fixes its length at %zu, but %zu elements were given",
                          resource->first_pass, layout->count, resource->count);
    sim_resource *owner = &program->resources.items[resource->owner];
    owner->storage_bytes = MAX(owner->storage_bytes, layout->offset + resource_span(resource));
    return WG_OK;
}

static wg_status size_resource(sim_program *program, sim_resource *resource, const sim_request *request,
                               wg_error *error) {
    TRY(blame_resource(resource, measure(program, resource, request, error), error));
    if (resource->count == 0)
        return fail_input(error, "in the pass '%s': the %s '%s' has no size: %s", resource->first_pass,
                          resource->is_image ? "image" : "buffer", resource->name,
                          resource->is_image ? "give its size or its file" : "give its length or its data");
    if (resource->is_image)
        resource->storage_bytes = resource_span(resource);
    const wg_buffer *data = find_data(program, resource, &request->desc);
    return data ? blame_resource(resource, take_data(resource, data, error), error) : WG_OK;
}

static bool have_same_elements(const sim_resource *a, const sim_resource *b) {
    if (a->is_image || b->is_image)
        return a->format == b->format;
    return resource_span(a) / a->count == resource_span(b) / b->count && a->element_size == b->element_size;
}

static wg_status check_operands(const sim_program *program, const sim_pass *pass, wg_error *error) {
    const sim_resource *a = &program->resources.items[pass->operands[0]],
                       *b = &program->resources.items[pass->operands[1]];
    char extents[2][EXTENT_TEXT_SIZE];
    if (a == b)
        return fail_input(error, "'%s' and '%s' are one resource", pass->typed.operands[0],
                          pass->typed.operands[1]);
    if (a->is_image != b->is_image)
        return fail_input(error, "'%s' is an image and '%s' a buffer: a kernel must go between the two",
                          (a->is_image ? a : b)->name, (a->is_image ? b : a)->name);
    if (a->count != b->count ||
        (a->is_image && (memcmp(a->size, b->size, sizeof a->size) != 0 || a->axes != b->axes)))
        return fail_input(error, "the sizes must be equal, but '%s' has %s elements and '%s' has %s", a->name,
                          resource_extent(a, extents[0]), b->name, resource_extent(b, extents[1]));
    if (!have_same_elements(a, b))
        return fail_input(error, "the elements must be alike, but '%s' holds %s and '%s' holds %s", a->name,
                          a->type, b->name, b->type);
    if (pass->typed.kind == PASS_SWAP &&
        (a->members > 1 || b->members > 1 || a->storage_bytes != b->storage_bytes))
        return fail_input(error,
                          "'%s' shares its block with other members: give it a block of its own, or use copy",
                          (a->members > 1 ? a : b)->name);
    return WG_OK;
}

wg_status size_resources(sim_program *program, const sim_request *request, wg_error *error) {
    const wg_sim_desc *desc = &request->desc;
    for (size_t k = 0, index = 0; k < desc->data_count; k++)
        TRY(resource_find(program, desc->data && desc->data[k].name ? desc->data[k].name : "", &index,
                          error));
    FOR_EACH_IN (sim_resource, resource, program->resources)
        if (resource->is_image && resource->given)
            TRY(blame_resource(resource, read_format(resource, error), error));
    share_types(program);
    FOR_EACH_IN (sim_resource, resource, program->resources)
        TRY(size_resource(program, resource, request, error));
    FOR_EACH_IN (sim_pass, pass, program->passes)
        if (pass->typed.operands[1])
            TRY(pass_blame(pass, check_operands(program, pass, error), error));
    return WG_OK;
}

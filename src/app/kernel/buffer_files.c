#include "app/kernel/buffer_files.h"

#include "media/float_text.h"
#include "media/npy_write.h"
#include "media/png_write.h"
#include "media/table_read.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

wg_status buffer_allocate(host_buffer *buffer, double count, wg_error *error) {
    if (count * (double)buffer->variable.element_size > UINT32_MAX)
        return fail_input(
            error,
            "the buffer '%s', with %.16g elements, is past Vulkan's limit of 4 GiB (maxStorageBufferRange)",
            buffer->variable.name, count);
    buffer->count = (size_t)count;
    buffer->data = calloc(buffer->count, buffer->variable.element_size);
    return buffer->data ? WG_OK : fail_memory(error);
}

wg_status buffer_read_table(const wg_variable *variable, const char *path, const wg_notes *notes, table *out,
                            wg_error *error) {
    const table_desc desc = {variable->component_count, !scalar_is_real(variable->scalars[0]), notes};
    const wg_status status = table_read(path, &desc, out, error);
    if (status != WG_OK)
        error_prefix(error, "for the %s buffer '%s': ", variable->type, variable->name);
    return status;
}

static wg_status store_table(host_buffer *buffer, const table *numbers, const char *path, wg_error *error) {
    const wg_variable *variable = &buffer->variable;
    TRY(buffer_allocate(buffer, (double)numbers->rows, error));
    uint8_t *to = buffer->data;
    for (size_t k = 0; k < numbers->rows * variable->component_count; k++) {
        const wg_scalar type = variable->scalars[k % variable->component_count];
        if (scalar_store(type, numbers->values[k], to, error) != WG_OK) {
            error_prefix(error, "%s: element %zu of '%s', counting from 0: ", path,
                         k / variable->component_count, variable->name);
            return WG_BAD_INPUT;
        }
        to += scalar_size(type);
    }
    return WG_OK;
}

static wg_status buffer_load(host_buffer *buffer, const char *path, const wg_notes *notes, wg_error *error) {
    table numbers;
    wg_status status = buffer_read_table(&buffer->variable, path, notes, &numbers, error);
    if (status == WG_OK)
        status = store_table(buffer, &numbers, path, error);
    table_free(&numbers);
    return status;
}

wg_status buffer_fill(host_buffer *buffer, const wg_setting *flag, const wg_notes *notes,
                      const wg_notes *files, wg_error *error) {
    double count = 0;
    if (!number_parse(flag->value, &count)) {
        note(files, "%s", flag->value);
        return buffer_load(buffer, flag->value, notes, error);
    }
    if (count < 1 || (count < 1e18 && count != (double)(uint64_t)count))
        return fail_input(error, "--buffer %s=%s: the count must be a whole number, at least 1", flag->name,
                          flag->value);
    return buffer_allocate(buffer, count, error);
}

wg_status buffer_check_path(const host_buffer *buffer, const char *path, wg_error *error) {
    const bool is_picture = buffer->variable.kind == WG_VARIABLE_IMAGE && buffer->axes == 2;
    if (is_picture && path_has_extension(path, ".png"))
        return WG_OK;
    if (path_has_extension(path, ".csv") || path_has_extension(path, ".npy") || strcmp(path, "-") == 0)
        return WG_OK;
    return fail_input(error, "cannot save %s as '%s': the name must end in %s.csv or .npy",
                      buffer->variable.kind == WG_VARIABLE_IMAGE ? "this image" : "a buffer", path,
                      is_picture ? ".png, " : "");
}

const char *scalar_format(wg_scalar type, const void *from, char out[NUMBER_TEXT_SIZE]) {
    const double value = scalar_load(type, from);
    uint64_t bits = 0;
    memcpy(&bits, from, scalar_size(type));
    if (type == WG_FLOAT32 || isnan(value))
        *float_text((float)value, out) = '\0';
    else if (type == WG_FLOAT64)
        number_format(value, out);
    else if (type == WG_UINT64)
        c_snprintf(out, NUMBER_TEXT_SIZE, "%" PRIu64, bits);
    else
        c_snprintf(out, NUMBER_TEXT_SIZE, "%" PRId64, type == WG_INT64 ? (int64_t)bits : (int64_t)value);
    return out;
}

static wg_status write_csv(const host_buffer *buffer, output_file *file, wg_error *error) {
    const size_t components = buffer->variable.component_count;
    const uint8_t *from = buffer->data;
    for (size_t k = 0; k < buffer->count * components; k++) {
        const wg_scalar type = buffer->variable.scalars[k % components];
        char number[NUMBER_TEXT_SIZE];
        const size_t length = strlen(scalar_format(type, from, number));
        number[length] = (k + 1) % components == 0 ? '\n' : ',';
        TRY(output_write(file, number, length + 1, error));
        from += scalar_size(type);
    }
    return WG_OK;
}

// An element of mixed types becomes a record, with a field for each run of one type. Returns the rank.
static size_t describe_element(const wg_variable *variable, text *descr) {
    static const char *const codes[] = {"<f4", "<i4", "<u4", "<f8", "<i8", "<u8"};
    for (size_t first = 0, end = 0, field = 0; first < variable->component_count; first = end) {
        while (end < variable->component_count && variable->scalars[end] == variable->scalars[first])
            end++;
        if (end - first == variable->component_count) {
            text_add(descr, codes[variable->scalars[first]]);
            return variable->component_count > 1 ? 2 : 1;
        }
        text_printf(descr, "%s('f%zu', '%s'", first ? ", " : "[", field++, codes[variable->scalars[first]]);
        if (end - first > 1)
            text_printf(descr, ", (%zu,)", end - first);
        text_add(descr, ")");
    }
    text_add(descr, "]");
    return 1;
}

static wg_status write_npy(const host_buffer *buffer, output_file *file, wg_error *error) {
    text descr = {0};
    const size_t axes = MAX(buffer->axes, 1);
    size_t shape[4] = {buffer->count};
    for (size_t axis = 0; axes > 1 && axis < axes; axis++)
        shape[axis] = buffer->size[axes - 1 - axis];
    shape[axes] = buffer->variable.component_count;
    const size_t rank = axes - 1 + describe_element(&buffer->variable, &descr);
    wg_status status = text_check(&descr, error);
    if (status == WG_OK)
        status = npy_write_header(file, descr.data, shape, rank, error);
    text_free(&descr);
    TRY(status);
    return output_write(file, buffer->data, buffer->count * buffer->variable.element_size, error);
}

void note_if_transparent(const uint8_t *rgba, size_t pixels, const wg_notes *notes) {
    for (size_t k = 0; k < pixels; k++)
        if (rgba[4 * k + 3] != 0)
            return;
    note(notes, "the result is wholly transparent, since its alpha is 0 everywhere; write an alpha of 1 to "
                "see its colours");
}

// Floats run from 0 to 1, and integers to 255. One channel is grey.
static wg_status save_png(const host_buffer *buffer, const char *path, const wg_notes *notes,
                          wg_error *error) {
    const size_t channels = buffer->variable.component_count;
    const wg_scalar type = buffer->variable.scalars[0];
    uint8_t *pixels = calloc(buffer->count, 4);
    if (!pixels)
        return fail_memory(error);
    for (size_t k = 0; k < 4 * buffer->count; k++) {
        const size_t channel = channels == 1 && k % 4 < 3 ? 0 : k % 4;
        double value = channel == 3 ? 255 : 0;
        if (channel < channels)
            value = scalar_load(type, buffer->data + 4 * (k / 4 * channels + channel)) *
                    (scalar_is_real(type) ? 255 : 1);
        pixels[k] = (uint8_t)lround(fmin(fmax(value, 0), 255));
    }
    note_if_transparent(pixels, buffer->count, notes);
    const wg_status status = png_save(path, pixels, buffer->size[0], buffer->size[1], error);
    free(pixels);
    return status;
}

wg_status buffer_save(const host_buffer *buffer, const char *path, const wg_notes *notes, wg_error *error) {
    if (path_has_extension(path, ".png"))
        return save_png(buffer, path, notes, error);
    output_file file;
    TRY(output_open(&file, path, error));
    const bool is_npy = path_has_extension(path, ".npy");
    return output_finish(&file, is_npy ? write_npy(buffer, &file, error) : write_csv(buffer, &file, error),
                         error);
}

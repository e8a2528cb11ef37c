// Storage images. Vulkan itself drops a write outside one, so the guard only counts.
#include "shader/guard/image.h"

#include "core/number.h"

#include <stdlib.h>
#include <string.h>

enum { IMAGE_SAMPLED_WORD = 7, IMAGE_FORMAT_WORD = 8, USED_FOR_STORAGE = 2 };

static size_t destination_slot(const shader_interface *interface) {
    size_t index = 0;
    while (index < interface->variable_count &&
           !(interface->variables[index].kind == WG_VARIABLE_IMAGE && interface->variables[index].written))
        index++;
    return CHECK_SLOT(index);
}

void guard_count_pixel(guard *g, const spirv_instruction *write) {
    spirv_editor *editor = g->editor;
    const spirv_instruction *vector = spirv_type_of(g->module, write->words[2]);
    const uint32_t function = spirv_new_id(editor);
    VALUE(editor, SpvOpFunctionCall, g->void_type, function, write->words[2]);

    uint32_t pixel = 0, at[2], size[2];
    guard_begin_function(g, function, SPIRV_WORDS(g->void_type, vector->result), &pixel);
    const size_t slot = destination_slot(g->interface);
    for (uint32_t axis = 0; axis < 2; axis++) {
        const uint32_t coordinate = VALUE(editor, SpvOpCompositeExtract, vector->words[2], pixel, axis);
        at[axis] = VALUE(editor, SpvOpIAdd, g->uint_type, coordinate, g->zero); // now unsigned
        size[axis] = guard_load_check(g, CHECK_IMAGE_WIDTH + axis);
        const uint32_t next =
            guard_begin_unless(g, VALUE(editor, SpvOpULessThan, g->bool_type, at[axis], size[axis]));
        guard_change_check(g, SpvOpAtomicIAdd, guard_uint(g, slot + SLOT_WRITES_PAST), g->one);
        spirv_emit(editor, SpvOpReturn, NULL, 0);
        EMIT(editor, SpvOpLabel, next);
    }
    const uint32_t row_start = VALUE(editor, SpvOpIMul, g->uint_type, at[1], size[0]);
    guard_mark_written(g, slot, VALUE(editor, SpvOpIAdd, g->uint_type, row_start, at[0]));
    spirv_emit(editor, SpvOpReturn, NULL, 0);
    spirv_emit(editor, SpvOpFunctionEnd, NULL, 0);
}

// ---- Formats ----

typedef struct reformatter {
    spirv_editor editor;
    uint32_t kept;      // the one storage image type that stays, since SPIR-V forbids two that are alike
    uint32_t *operands; // room for the longest instruction
} reformatter;

// A filter that uses any other kind has been refused.
static bool is_plain_storage_image(const spirv *module, const spirv_instruction *it) {
    return it->op == SpvOpTypeImage && it->words[IMAGE_SAMPLED_WORD] == USED_FOR_STORAGE &&
           spirv_definition(module, it->words[2])->op == SpvOpTypeFloat && it->words[3] == SpvDim2D &&
           it->words[5] == 0 && it->words[6] == 0;
}

static uint32_t channels_of(uint32_t format) {
    switch (format) {
    case SpvImageFormatR32f:
    case SpvImageFormatR16f:
    case SpvImageFormatR16:
    case SpvImageFormatR8:
        return 1;
    case SpvImageFormatRg32f:
    case SpvImageFormatRg16f:
    case SpvImageFormatRg16:
    case SpvImageFormatRg8:
        return 2;
    case SpvImageFormatR11fG11fB10f:
        return 3;
    default:
        return 4;
    }
}

// One channel is shown as grey. A missing blue is 0, and a missing alpha 1.
static uint32_t widen_texel(spirv_editor *editor, const spirv_instruction *write, uint32_t wanted) {
    const spirv_instruction *image = spirv_type_of(editor->module, write->words[1]);
    const spirv_instruction *type = spirv_type_of(editor->module, write->words[3]);
    const bool is_vector = type->op == SpvOpTypeVector;
    const uint32_t channels =
        MIN(is_vector ? type->words[3] : 1, channels_of(image->words[IMAGE_FORMAT_WORD]));
    if (channels >= wanted)
        return write->words[3];
    const uint32_t real = image->words[2],
                   one_as_bits =
                       spirv_definition(editor->module, real)->op == SpvOpTypeFloat ? 0x3F800000 : 1;
    uint32_t parts[4] = {write->words[3], 0, GLOBAL(editor, SpvOpConstant, real, 0),
                         GLOBAL(editor, SpvOpConstant, real, one_as_bits)};
    for (uint32_t k = 0; is_vector && k < channels; k++)
        parts[k] = VALUE(editor, SpvOpCompositeExtract, real, write->words[3], k);
    if (channels == 1)
        parts[1] = parts[2] = parts[0];
    return spirv_value(editor, SpvOpCompositeConstruct, TYPE(editor, SpvOpTypeVector, real, 4), parts, 4);
}

static bool replace_image_format(void *user, const spirv_instruction *it) {
    reformatter *r = user;
    const spirv *module = r->editor.module;
    if (it->op == SpvOpCapability) // which a device may lack, and which RGBA8 does not need
        return it->words[1] == SpvCapabilityStorageImageReadWithoutFormat;
    if (is_plain_storage_image(module, it) && it->result != r->kept)
        return true;
    for (uint32_t word = 1; word < it->length; word++) {
        const bool is_image =
            it->is_id[word] && is_plain_storage_image(module, spirv_definition(module, it->words[word]));
        r->operands[word] = is_image ? r->kept : it->words[word];
    }
    if (it->result == r->kept)
        r->operands[IMAGE_FORMAT_WORD] = SpvImageFormatRgba8;
    if (it->op == SpvOpImageWrite && it->live)
        r->operands[3] = widen_texel(&r->editor, it, 4);
    spirv_emit(&r->editor, it->op, r->operands + 1, it->length - 1);
    return true;
}

wg_status guard_make_images_rgba8(const spirv *module, spirv *changed, wg_error *error) {
    *changed = (spirv){0};
    reformatter r = {spirv_edit_begin(module), UINT32_MAX, malloc((UINT16_MAX + 1) * sizeof(uint32_t))};
    if (!r.operands)
        return fail_memory(error);
    SPIRV_EACH(it, module) {
        if (r.kept == UINT32_MAX && is_plain_storage_image(module, it))
            r.kept = it->result;
    }
    spirv_edit_each(&r.editor, replace_image_format, &r);
    free(r.operands);
    return spirv_edit_finish(&r.editor, changed, error);
}

// ---- A format for each image ----

typedef struct retyper {
    spirv_editor editor;
    const shader_interface *interface;
    const image_form *forms;
} retyper;

// NULL unless this is the variable of a storage image.
static const image_form *form_of(const retyper *r, uint32_t id) {
    const shader_resource *resource = shader_resource_of(r->interface, id);
    return resource && resource->kind == RESOURCE_STORAGE_IMAGE
               ? &r->forms[resource - r->interface->resources]
               : NULL;
}

static uint32_t image_type_for(retyper *r, uint32_t variable) {
    const spirv_instruction *declared = spirv_pointee(r->editor.module, variable);
    uint32_t operands[IMAGE_FORMAT_WORD - 1];
    memcpy(operands, declared->words + 2, sizeof operands);
    operands[IMAGE_FORMAT_WORD - 2] = form_of(r, variable)->format;
    return spirv_type(&r->editor, SpvOpTypeImage, operands, COUNT_OF(operands));
}

// The variable moves down, to stand after its new type.
static bool retype_variable(retyper *r, const spirv_instruction *it) {
    const uint32_t type = image_type_for(r, it->result);
    if (type == spirv_pointee(r->editor.module, it->result)->result)
        return false;
    const uint32_t pointer = TYPE(&r->editor, SpvOpTypePointer, SpvStorageClassUniformConstant, type);
    r->editor.section = SPIRV_NEW_VALUES;
    EMIT(&r->editor, SpvOpVariable, pointer, it->result, SpvStorageClassUniformConstant);
    return true;
}

static bool widen_write(retyper *r, const spirv_instruction *it) {
    const spirv_instruction *load = spirv_definition(r->editor.module, it->words[1]);
    const image_form *form = load->op == SpvOpLoad ? form_of(r, load->words[3]) : NULL;
    uint32_t operands[8];
    if (!form || it->length > COUNT_OF(operands))
        return false;
    memcpy(operands, it->words + 1, (it->length - 1) * sizeof *operands);
    operands[2] = widen_texel(&r->editor, it, form->channels);
    spirv_emit(&r->editor, it->op, operands, it->length - 1);
    return true;
}

static bool retype(void *user, const spirv_instruction *it) {
    retyper *r = user;
    if (it == r->editor.module->instructions)
        EMIT(&r->editor, SpvOpCapability, SpvCapabilityStorageImageExtendedFormats);
    if (it->op == SpvOpCapability) // which a device may lack, and which an image with a format does not need
        return it->words[1] == SpvCapabilityStorageImageReadWithoutFormat;
    if (it->op == SpvOpVariable && form_of(r, it->result))
        return retype_variable(r, it);
    if (it->op == SpvOpLoad && form_of(r, it->words[3])) {
        EMIT(&r->editor, SpvOpLoad, image_type_for(r, it->words[3]), it->result, it->words[3]);
        return true;
    }
    return it->op == SpvOpImageWrite && widen_write(r, it);
}

wg_status guard_set_image_formats(const spirv *module, const shader_interface *interface,
                                  const image_form *forms, spirv *changed, wg_error *error) {
    retyper r = {spirv_edit_begin(module), interface, forms};
    spirv_edit_each(&r.editor, retype, &r);
    return spirv_edit_finish(&r.editor, changed, error);
}

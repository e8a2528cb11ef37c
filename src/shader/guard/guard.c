#include "shader/guard/guard.h"

#include "shader/guard/access.h"
#include "shader/guard/budget.h"
#include "shader/guard/image.h"
#include "shader/guard/log.h"
#include "shader/guard/loop.h"
#include "shader/guard/races.h"

static void decorate_binding(spirv_editor *editor, uint32_t id, uint32_t binding) {
    editor->section = SPIRV_NEW_DECORATIONS;
    EMIT(editor, SpvOpDecorate, id, SpvDecorationDescriptorSet, 0);
    EMIT(editor, SpvOpDecorate, id, SpvDecorationBinding, binding);
}

// Before SPIR-V 1.3, a storage buffer is a uniform with another decoration.
static void declare_checks(guard *g) {
    spirv_editor *editor = g->editor;
    const bool is_modern = spirv_is_at_least(g->module, 1, 3);
    const uint32_t storage = is_modern ? SpvStorageClassStorageBuffer : SpvStorageClassUniform;
    const uint32_t array = TYPE(editor, SpvOpTypeRuntimeArray, g->uint_type);
    const uint32_t block = TYPE(editor, SpvOpTypeStruct, array);
    g->word_pointer_type = TYPE(editor, SpvOpTypePointer, storage, g->uint_type);
    g->checks = GLOBAL(editor, SpvOpVariable, TYPE(editor, SpvOpTypePointer, storage, block), storage);
    LIST_ADD(g->globals, g->checks);
    decorate_binding(editor, g->checks, g->interface->binding_count);
    EMIT(editor, SpvOpDecorate, array, SpvDecorationArrayStride, sizeof(uint32_t));
    EMIT(editor, SpvOpMemberDecorate, block, 0, SpvDecorationOffset, 0);
    EMIT(editor, SpvOpDecorate, block, is_modern ? SpvDecorationBlock : SpvDecorationBufferBlock);
}

static bool declare(guard *g) {
    g->void_type = spirv_type(g->editor, SpvOpTypeVoid, NULL, 0);
    g->bool_type = spirv_type(g->editor, SpvOpTypeBool, NULL, 0);
    g->uint_type = TYPE(g->editor, SpvOpTypeInt, 32, 0);
    g->zero = guard_uint(g, 0);
    g->one = guard_uint(g, 1);
    for (size_t k = 0; k < g->interface->resource_count; k++)
        if (g->interface->resources[k].kind != RESOURCE_PUSH_CONSTANTS)
            decorate_binding(g->editor, g->interface->resources[k].id, g->interface->resources[k].binding);
    declare_checks(g);
    if (g->desc->probes_loops)
        guard_probe_loops(g);
    if (g->desc->logs_accesses || g->desc->prints)
        guard_declare_log(g);
    if (g->desc->logs_accesses)
        guard_declare_races(g);
    return guard_declare_budget(g);
}

// Goes after the module's last capability.
static void declare_clock(guard *g) {
    uint32_t name[6] = {0};
    memcpy(name, "SPV_KHR_shader_clock", sizeof "SPV_KHR_shader_clock");
    EMIT(g->editor, SpvOpCapability, SpvCapabilityShaderClockKHR);
    spirv_emit(g->editor, SpvOpExtension, name, COUNT_OF(name));
}

// Only the chosen entry stays. From SPIR-V 1.4 on, it must list every global that it uses.
static void rewrite_entry(guard *g, const spirv_instruction *it) {
    const bool is_mode = it->op != SpvOpEntryPoint;
    const uint32_t function = g->module->entry->words[2];
    if (is_mode ? it->words[1] != function : it != g->module->entry)
        return;
    text operands = {0};
    text_add_bytes(&operands, it->words + 1, (it->length - 1) * sizeof(uint32_t));
    if (!is_mode && g->inputs.count > 0)
        text_add_bytes(&operands, g->inputs.items, g->inputs.count * sizeof(uint32_t));
    if (!is_mode && spirv_is_at_least(g->module, 1, 4))
        text_add_bytes(&operands, g->globals.items, g->globals.count * sizeof(uint32_t));
    uint32_t *words = (void *)operands.data;
    g->editor->sections[SPIRV_PREAMBLE].failed |= operands.failed;
    if (!operands.failed) {
        words[is_mode ? 0 : 1] = g->outer_entry ? g->outer_entry : function;
        spirv_emit(g->editor, it->op, words, operands.length / sizeof *words);
    }
    text_free(&operands);
}

static bool replace(void *user, const spirv_instruction *it) {
    guard *g = user;
    const bool follows_capabilities = it->op != SpvOpCapability && it[-1].op == SpvOpCapability;
    if (follows_capabilities && g->desc->logs_accesses)
        EMIT(g->editor, SpvOpCapability, SpvCapabilityImageQuery);
    if (follows_capabilities && g->budget.must_stop && g->desc->has_clock)
        declare_clock(g);
    if (it->op == SpvOpEntryPoint || it->op == SpvOpExecutionMode || it->op == SpvOpExecutionModeId) {
        rewrite_entry(g, it);
        return true;
    }
    if (it->op == SpvOpDecorate &&
        (it->words[2] == SpvDecorationDescriptorSet || it->words[2] == SpvDecorationBinding))
        return shader_resource_of(g->interface, it->words[1]) != NULL;
    if (spirv_marks_group_size(it))
        return !spirv_group_size_constant(g->module);
    if (it->live && it->op == SpvOpImageWrite && g->desc->counts && !g->desc->formats)
        guard_count_pixel(g, it);
    if (it->live && g->desc->logs_accesses) {
        guard_count_barrier(g, it);
        guard_log_texel(g, it);
    }
    return guard_print(g, it) || guard_watch_loop(g, it) || (it->live && guard_access(g, it));
}

static wg_status rewrite(const spirv *module, const shader_interface *interface, const guard_desc *desc,
                         spirv *guarded, wg_error *error) {
    spirv_editor editor = spirv_edit_begin(module);
    guard g = {.editor = &editor, .module = module, .interface = interface, .desc = desc};
    g.entry_name = guard_keep(&g, spirv_entry_name(module->entry));
    const bool is_declared = declare(&g) && !g.inputs.failed && !g.globals.failed;
    if (is_declared)
        spirv_edit_each(&editor, replace, &g);
    editor.sections[SPIRV_PREAMBLE].failed |= !is_declared || desc->sites->list.failed;
    free(g.budget.loops);
    free(g.inputs.items);
    free(g.globals.items);
    TRY(spirv_edit_finish(&editor, guarded, error));
    return g.refusal ? fail_input(error, "%s", g.refusal) : WG_OK;
}

wg_status guard_kernel(const spirv *module, const shader_interface *interface, const guard_desc *desc,
                       spirv *guarded, wg_error *error) {
    *guarded = (spirv){0};
    spirv reformatted;
    wg_status status = desc->formats
                           ? guard_set_image_formats(module, interface, desc->formats, &reformatted, error)
                           : guard_make_images_rgba8(module, &reformatted, error);
    if (status == WG_OK)
        status = rewrite(&reformatted, interface, desc, guarded, error);
    spirv_free(&reformatted);
    return status;
}

#include "shader/spirv/module.h"

#include <spirv-tools/libspirv.h>
#include <stdlib.h>
#include <string.h>

wg_status spirv_validate(const void *bytes, size_t size, bool scalar_layout, wg_error *error) {
    const uint32_t *words = bytes;
    if (size < SPIRV_HEADER_WORDS * sizeof *words || size % sizeof *words != 0 || words[0] != SpvMagicNumber)
        return fail_input(error, "this is not SPIR-V, or it is cut short");
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_3);
    spv_validator_options options = spvValidatorOptionsCreate();
    spvValidatorOptionsSetScalarBlockLayout(options, scalar_layout);
    spvValidatorOptionsSetAllowLocalSizeId(options, true);
    spv_diagnostic diagnostic = NULL;
    spv_const_binary_t binary = {words, size / sizeof *words};
    wg_status status = WG_OK;
    if (spvValidateWithOptions(context, options, &binary, &diagnostic) != SPV_SUCCESS) {
        const char *cause = diagnostic ? diagnostic->error : "no reason was given";
        status =
            fail_input(error, "the SPIR-V is not valid for Vulkan: %.*s", (int)strcspn(cause, "\n"), cause);
    }
    spvDiagnosticDestroy(diagnostic);
    spvValidatorOptionsDestroy(options);
    spvContextDestroy(context);
    return status;
}

typedef struct parser {
    spirv *module;
    size_t next_word;
    uint32_t function;
} parser;

static bool refers_to_id(spv_operand_type_t type) {
    return type == SPV_OPERAND_TYPE_ID || type == SPV_OPERAND_TYPE_TYPE_ID ||
           type == SPV_OPERAND_TYPE_SCOPE_ID || type == SPV_OPERAND_TYPE_MEMORY_SEMANTICS_ID;
}

static spv_result_t add_instruction(void *user, const spv_parsed_instruction_t *parsed) {
    parser *in = user;
    spirv *module = in->module;
    if (parsed->result_id >= module->words[SPIRV_BOUND_WORD])
        return SPV_ERROR_INVALID_ID;
    if (parsed->opcode == SpvOpFunction)
        in->function = parsed->result_id;
    for (size_t k = 0; k < parsed->num_operands; k++)
        module->is_id[in->next_word + parsed->operands[k].offset] = refers_to_id(parsed->operands[k].type);
    if (parsed->result_id)
        module->definitions[parsed->result_id] = (uint32_t)module->count;
    module->instructions[module->count++] = (spirv_instruction){
        .op = (SpvOp)parsed->opcode,
        .length = parsed->num_words,
        .words = module->words + in->next_word,
        .is_id = module->is_id + in->next_word,
        .type = parsed->type_id,
        .result = parsed->result_id,
        .function = in->function,
    };
    in->next_word += parsed->num_words;
    return SPV_SUCCESS;
}

wg_status spirv_parse(const void *bytes, size_t size, spirv *module, wg_error *error) {
    const size_t count = size / sizeof(uint32_t);
    *module = (spirv){
        .words = malloc(size),
        .word_count = count,
        .is_id = calloc(count, sizeof(bool)),
        .instructions = calloc(count, sizeof(spirv_instruction)),
        .definitions = calloc(((const uint32_t *)bytes)[SPIRV_BOUND_WORD], sizeof(uint32_t)),
    };
    if (!module->words || !module->is_id || !module->instructions || !module->definitions)
        return fail_memory(error);
    memcpy(module->words, bytes, size);
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_3);
    parser in = {module, SPIRV_HEADER_WORDS, 0};
    const spv_result_t result =
        spvBinaryParse(context, &in, module->words, count, NULL, add_instruction, NULL);
    spvContextDestroy(context);
    return result == SPV_SUCCESS ? WG_OK : fail_input(error, "the SPIR-V cannot be read");
}

void spirv_free(spirv *module) {
    free(module->words);
    free(module->is_id);
    free(module->instructions);
    free(module->definitions);
    *module = (spirv){0};
}

static void mark_live(spirv *module, uint32_t function) {
    spirv_instruction *it = &module->instructions[module->definitions[function]];
    for (; !it->live && it->op != SpvOpFunctionEnd; it++) {
        it->live = true;
        for (uint32_t word = 1; word < it->length; word++)
            if (it->is_id[word])
                module->instructions[module->definitions[it->words[word]]].used = true;
        if (it->op == SpvOpFunctionCall)
            mark_live(module, it->words[3]);
    }
}

wg_status spirv_choose_entry(spirv *module, const char *name, wg_error *error) {
    SPIRV_EACH(it, module) {
        if (spirv_is_compute_entry(it) && strcmp(spirv_entry_name(it), name) == 0) {
            module->entry = it;
            mark_live(module, it->words[2]);
            return WG_OK;
        }
    }
    return fail_input(error, "there is no compute entry '%s'", name);
}

bool spirv_is_from_set(const spirv *module, const spirv_instruction *it, const char *name) {
    return it->op == SpvOpExtInst &&
           strcmp((const char *)&spirv_definition(module, it->words[3])->words[2], name) == 0;
}

const spirv_instruction *spirv_group_size_constant(const spirv *module) {
    const spirv_instruction *found = NULL;
    SPIRV_EACH(it, module) {
        if (spirv_marks_group_size(it) && found)
            return NULL;
        if (spirv_marks_group_size(it))
            found = spirv_definition(module, it->words[1]);
    }
    return found;
}

// SPIRV-Tools gives out its names only by disassembling, so this disassembles a module of one instruction.
void spirv_add_capability_name(text *out, uint32_t capability) {
    const uint32_t words[] = {SpvMagicNumber, 0x10000, 0, 1, 0, 2U << 16 | SpvOpCapability, capability};
    spv_context context = spvContextCreate(SPV_ENV_VULKAN_1_3);
    spv_text listing = NULL;
    spvBinaryToText(context, words, COUNT_OF(words), SPV_BINARY_TO_TEXT_OPTION_NO_HEADER, &listing, NULL);
    const char *space = listing ? strchr(listing->str, ' ') : NULL;
    if (space)
        text_add_bytes(out, space + 1, strcspn(space + 1, "\n"));
    else
        text_printf(out, "number %u", capability);
    spvTextDestroy(listing);
    spvContextDestroy(context);
}

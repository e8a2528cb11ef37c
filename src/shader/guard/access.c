// Turns `values[i] = x` into a call to this, and likewise loads and atomics:
//
//     void access(uint i, float x) {
//         if (i >= values.length()) { count a stray write; return; }
//         mark element i as written;
//         values[i] = x;
//     }
//
// A call leaves the control flow around it as it was, where a branch in place would not.
#include "shader/guard/access.h"

#include "shader/guard/races.h"
#include "shader/spirv/discarded.h"

#include <string.h>

enum { MAX_LENGTH = 16, MAX_PARAMETERS = 2 * SPIRV_MAX_INDICES + MAX_LENGTH + SPIRV_MAX_CONDITIONS };

typedef struct call_site {
    guard *g;
    const spirv_instruction *it;
    uint32_t count;
    uint32_t arguments[MAX_PARAMETERS];  // ids in the caller
    uint32_t parameters[MAX_PARAMETERS]; // the same values inside the new function
    spirv_conditions conditions;         // without which a read is discarded
    bool selects;                        // it reads whatever the index, and then chooses that or zero
    uint32_t is_inside;                  // for that choice; 0 while no index has been checked
} call_site;

static bool is_guarded(const guard *g, const spirv_instruction *it, uint32_t word, spirv_access *access) {
    if (!spirv_find_access(g->module, it, word, access))
        return false;
    if (access->variable->words[3] == SpvStorageClassWorkgroup)
        return access->index_count > 0 || g->desc->logs_accesses;
    const shader_resource *resource = shader_resource_of(g->interface, access->variable->result);
    return resource && resource->kind == RESOURCE_STORAGE;
}

static uint32_t parameter_for(const call_site *s, uint32_t id) {
    for (uint32_t k = 0; k < s->count; k++)
        if (s->arguments[k] == id)
            return s->parameters[k];
    return id;
}

// Constants and other globals need no passing.
static void add_argument(call_site *s, uint32_t id) {
    if (spirv_definition(s->g->module, id)->function)
        s->arguments[s->count++] = id;
}

static bool collect_arguments(call_site *s) {
    bool any_guarded = false;
    for (uint32_t word = 1; word < s->it->length; word++) {
        spirv_access access;
        if (is_guarded(s->g, s->it, word, &access)) {
            any_guarded = true;
            for (uint32_t k = 0; k < access.index_count; k++)
                add_argument(s, access.indices[k]);
        } else if (s->it->is_id[word]) {
            add_argument(s, s->it->words[word]);
        }
    }
    return any_guarded;
}

// A negative index becomes a huge one, and so does a 64-bit one that does not fit.
static uint32_t as_uint(const call_site *s, uint32_t id) {
    guard *g = s->g;
    const spirv_instruction *type = spirv_type_of(g->module, id);
    const uint32_t value = parameter_for(s, id);
    if (type->words[2] == 32)
        return type->result == g->uint_type ? value : VALUE(g->editor, SpvOpBitcast, g->uint_type, value);
    const uint32_t most = GLOBAL(g->editor, SpvOpConstant, type->result, UINT32_MAX, 0);
    const uint32_t fits = VALUE(g->editor, SpvOpULessThan, g->bool_type, value, most);
    const uint32_t low = VALUE(g->editor, SpvOpUConvert, g->uint_type, value);
    return VALUE(g->editor, SpvOpSelect, g->uint_type, fits, low, guard_uint(g, UINT32_MAX));
}

static void check_index(call_site *s, uint32_t index, uint32_t length, size_t slot, size_t counter) {
    guard *g = s->g;
    const uint32_t is_inside = BOOL(g, SpvOpULessThan, index, length);
    if (s->selects) {
        s->is_inside = s->is_inside ? BOOL(g, SpvOpLogicalAnd, s->is_inside, is_inside) : is_inside;
        return;
    }
    const uint32_t next = guard_begin_unless(g, is_inside);
    if (g->desc->counts)
        guard_change_check(g, SpvOpAtomicIAdd, guard_uint(g, slot + counter), g->one);
    if (g->desc->counts && counter == SLOT_WRITES_PAST)
        guard_change_check(g, SpvOpAtomicUMax, guard_uint(g, slot + SLOT_FURTHEST), index);
    guard_return(g, guard_nothing(g, s->it->type), next);
}

static uint32_t length_of(const call_site *s, const spirv_instruction *type, uint32_t block,
                          uint32_t member) {
    if (type->op == SpvOpTypeRuntimeArray)
        return VALUE(s->g->editor, SpvOpArrayLength, s->g->uint_type, block, member);
    return type->op == SpvOpTypeArray ? as_uint(s, type->words[3]) : guard_uint(s->g, type->words[3]);
}

// Returns the index of the element, or 0 if the access is not to one element of an array.
static uint32_t check_indices(call_site *s, const spirv_access *access, size_t slot, bool is_buffer) {
    const spirv *module = s->g->module;
    const spirv_instruction *type = spirv_pointee(module, access->variable->result);
    uint32_t member = 0, element = 0;
    for (uint32_t k = 0; k < access->index_count; k++) {
        if (type->op == SpvOpTypeStruct) {
            (void)spirv_constant(module, access->indices[k], &member);
            type = spirv_definition(module, type->words[2 + member]);
            continue;
        }
        const bool is_array = type->op == SpvOpTypeArray || type->op == SpvOpTypeRuntimeArray;
        const bool is_element = is_buffer && k == 1 && is_array;
        uint32_t component = 0;
        if (is_array || spirv_definition(module, access->indices[k])->op != SpvOpConstant ||
            !spirv_constant(module, access->indices[k], &component) || component >= type->words[3]) {
            const uint32_t index = as_uint(s, access->indices[k]);
            const size_t write_counter = is_element ? SLOT_WRITES_PAST : SLOT_INNER_WRITES_PAST;
            check_index(s, index, length_of(s, type, access->variable->result, member), slot,
                        access->writes ? write_counter : SLOT_READS_PAST);
            element = is_element ? index : element;
        }
        type = spirv_definition(module, type->words[2]);
    }
    return element;
}

static void check_and_mark(call_site *s, const spirv_access *access) {
    guard *g = s->g;
    const shader_resource *resource = shader_resource_of(g->interface, access->variable->result);
    if (!resource) {
        check_indices(s, access, CHECK_SLOT(g->interface->variable_count), false);
        return;
    }
    uint32_t member = 0;
    const bool is_member = access->index_count > 0 && spirv_constant(g->module, access->indices[0], &member);
    const size_t first = resource->first_variable + member;
    const uint32_t element = check_indices(s, access, CHECK_SLOT(first), true);
    if (!access->writes || !g->desc->counts)
        return;
    if (element)
        guard_mark_written(g, CHECK_SLOT(first), element);
    for (size_t k = 0; !element && k < (is_member ? 1 : resource->variable_count); k++)
        guard_change_check(g, SpvOpAtomicOr, guard_uint(g, CHECK_SLOT(first + k) + SLOT_WRITTEN_WHOLE),
                           g->one);
}

static uint32_t rebuild_pointer(const call_site *s, const spirv_access *access, uint32_t original) {
    uint32_t operands[1 + SPIRV_MAX_INDICES] = {access->variable->result};
    for (uint32_t k = 0; k < access->index_count; k++)
        operands[1 + k] = parameter_for(s, access->indices[k]);
    return spirv_value(s->g->editor, SpvOpAccessChain, spirv_definition(s->g->module, original)->type,
                       operands, 1 + access->index_count);
}

static void log_access(const call_site *s, const spirv_access *access) {
    if (!s->g->desc->logs_accesses || !guard_may_race(s->g->module, s->g->interface, access))
        return;
    uint32_t indices[SPIRV_MAX_INDICES];
    for (uint32_t k = 0; k < access->index_count; k++)
        indices[k] = as_uint(s, access->indices[k]);
    guard_log_access(s->g, s->it, access, indices);
}

static void leave_if_discarded(const call_site *s) {
    for (uint32_t k = 0; k < s->conditions.count; k++) {
        const uint32_t condition = parameter_for(s, s->conditions.ids[k]);
        const uint32_t matters = s->conditions.wanted[k] ? condition : BOOL(s->g, SpvOpLogicalNot, condition);
        guard_return(s->g, guard_nothing(s->g, s->it->type), guard_begin_unless(s->g, matters));
    }
}

static uint32_t zero_if_outside(const call_site *s, uint32_t value) {
    guard *g = s->g;
    const spirv_instruction *type = spirv_definition(g->module, s->it->type);
    uint32_t condition = s->is_inside;
    if (type->op == SpvOpTypeVector)
        condition =
            spirv_value(g->editor, SpvOpCompositeConstruct,
                        TYPE(g->editor, SpvOpTypeVector, g->bool_type, type->words[3]),
                        (const uint32_t[]){condition, condition, condition, condition}, type->words[3]);
    return VALUE(g->editor, SpvOpSelect, type->result, condition, value, guard_nothing(g, type->result));
}

// Robust access makes a stray read of a buffer harmless. With no branch before them, a thread's reads are all
// under way at once, which is what a kernel that waits for memory needs.
static bool can_select(const guard *g, const spirv_instruction *it) {
    if (it->op != SpvOpLoad || g->desc->counts || g->desc->logs_accesses ||
        spirv_type_of(g->module, it->words[3])->words[2] == SpvStorageClassWorkgroup)
        return false;
    const SpvOp type = spirv_definition(g->module, it->type)->op;
    return type == SpvOpTypeFloat || type == SpvOpTypeInt || type == SpvOpTypeVector;
}

static void emit_body(call_site *s) {
    const spirv_instruction *it = s->it;
    spirv_editor *editor = s->g->editor;
    uint32_t words[MAX_LENGTH];
    leave_if_discarded(s);
    for (uint32_t word = 1; word < it->length; word++) {
        spirv_access access;
        words[word] = it->is_id[word] ? parameter_for(s, it->words[word]) : it->words[word];
        if (is_guarded(s->g, it, word, &access)) {
            check_and_mark(s, &access);
            log_access(s, &access);
            words[word] = rebuild_pointer(s, &access, it->words[word]);
        }
    }
    uint32_t result = 0;
    if (it->type)
        result = spirv_value(editor, it->op, it->type, words + 3, it->length - 3);
    else
        spirv_emit(editor, it->op, words + 1, it->length - 1);
    guard_end_function(s->g, s->is_inside ? zero_if_outside(s, result) : result);
}

bool guard_access(guard *g, const spirv_instruction *it) {
    call_site s = {.g = g, .it = it};
    if (it->length > MAX_LENGTH || !collect_arguments(&s))
        return false;
    s.selects = can_select(g, it);
    if (it->op == SpvOpLoad && (g->desc->counts || g->desc->logs_accesses))
        s.conditions = spirv_conditions_of_use(g->module, it);
    for (uint32_t k = 0; k < s.conditions.count; k++)
        add_argument(&s, s.conditions.ids[k]);
    const uint32_t result_type = it->type ? it->type : g->void_type;
    const uint32_t function = spirv_new_id(g->editor);
    uint32_t call[3 + MAX_PARAMETERS] = {result_type, it->result ? it->result : spirv_new_id(g->editor),
                                         function};
    memcpy(call + 3, s.arguments, s.count * sizeof *call);
    spirv_emit(g->editor, SpvOpFunctionCall, call, 3 + s.count);

    uint32_t types[1 + MAX_PARAMETERS] = {result_type};
    for (uint32_t k = 0; k < s.count; k++)
        types[1 + k] = spirv_definition(g->module, s.arguments[k])->type;
    guard_begin_function(g, function, types, 1 + s.count, s.parameters);
    emit_body(&s);
    return true;
}

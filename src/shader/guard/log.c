#include "shader/guard/log.h"

#include "shader/source.h"

// One thread alone would take seconds to fill a log.
enum { RECORDS_FOR_A_THREAD = 100000, PRINT_FORMAT_WORD = 5 };

void guard_declare_log(guard *g) {
    g->log.records_left = guard_private(g, guard_uint(g, RECORDS_FOR_A_THREAD));
    g->log.group = guard_built_in(g, SpvBuiltInWorkgroupId, 3);
    g->log.group_count = guard_built_in(g, SpvBuiltInNumWorkgroups, 3);
    g->log.thread = guard_built_in(g, SpvBuiltInLocalInvocationIndex, 1);
}

// A built-in variable that the kernel declares itself may be signed.
static uint32_t load_built_in(guard *g, guard_variable variable, uint32_t type) {
    const uint32_t value = VALUE(g->editor, SpvOpLoad, variable.type, variable.id);
    return variable.type == type ? value : VALUE(g->editor, SpvOpBitcast, type, value);
}

static uint32_t group_number(guard *g) {
    const uint32_t vector = TYPE(g->editor, SpvOpTypeVector, g->uint_type, 3);
    const uint32_t id = load_built_in(g, g->log.group, vector),
                   count = load_built_in(g, g->log.group_count, vector);
    uint32_t number = g->zero;
    for (uint32_t axis = 3; axis-- > 0;) {
        number = UINT(g, SpvOpIMul, number, UINT(g, SpvOpCompositeExtract, count, axis));
        number = UINT(g, SpvOpIAdd, number, UINT(g, SpvOpCompositeExtract, id, axis));
    }
    return number;
}

static void give_up_unless(guard *g, uint32_t has_room) {
    const uint32_t next = guard_begin_unless(g, has_room);
    EMIT(g->editor, SpvOpStore, g->log.records_left, g->zero);
    EMIT(g->editor, SpvOpStore, guard_check_pointer(g, guard_uint(g, CHECK_LOG_OVERFLOWED)), g->one);
    guard_return(g, 0, next);
}

// Looking before adding keeps the count from wrapping round, and a thread that has seen the log full stays
// away from it.
static uint32_t claim_words(guard *g, size_t count) {
    const uint32_t left = UINT(g, SpvOpLoad, g->log.records_left);
    guard_return(g, 0, guard_begin_unless(g, BOOL(g, SpvOpINotEqual, left, g->zero)));
    EMIT(g->editor, SpvOpStore, g->log.records_left, UINT(g, SpvOpISub, left, g->one));
    const uint32_t capacity = guard_load_check(g, CHECK_LOG_CAPACITY);
    const uint32_t has_room = BOOL(g, SpvOpULessThan, guard_poll_check(g, CHECK_LOG_USED), capacity);
    give_up_unless(g, BOOL(g, SpvOpLogicalAnd, has_room, BOOL(g, SpvOpINotEqual, left, g->one)));
    const uint32_t first =
        guard_change_check(g, SpvOpAtomicIAdd, guard_uint(g, CHECK_LOG_USED), guard_uint(g, count));
    give_up_unless(g, BOOL(g, SpvOpULessThan, first, capacity));
    return UINT(g, SpvOpIAdd, first, guard_load_check(g, CHECK_LOG_START));
}

void guard_finish_with_record(guard *g, uint32_t site, const uint32_t *words, size_t count) {
    const uint32_t first = claim_words(g, RECORD_HEAD_WORDS + count);
    const uint32_t head[RECORD_HEAD_WORDS] = {[RECORD_SITE] = site,
                                              [RECORD_GROUP] = group_number(g),
                                              [RECORD_THREAD] =
                                                  load_built_in(g, g->log.thread, g->uint_type)};
    for (size_t k = 0; k < RECORD_HEAD_WORDS + count; k++)
        EMIT(g->editor, SpvOpStore, guard_check_pointer(g, UINT(g, SpvOpIAdd, first, guard_uint(g, k))),
             k < RECORD_HEAD_WORDS ? head[k] : words[k - RECORD_HEAD_WORDS]);
    guard_end_function(g, 0);
}

// ---- printf ----

typedef struct printed {
    guard_site site;
    uint32_t words[2 * SITE_MAX_VALUES];
} printed;

static wg_scalar scalar_of(const spirv_instruction *type) {
    if (type->op == SpvOpTypeBool)
        return WG_UINT32;
    const bool is_wide = type->words[2] == 64;
    if (type->op == SpvOpTypeFloat)
        return is_wide ? WG_FLOAT64 : WG_FLOAT32;
    if (type->words[3])
        return is_wide ? WG_INT64 : WG_INT32;
    return is_wide ? WG_UINT64 : WG_UINT32;
}

static void add_scalar(guard *g, printed *line, const spirv_instruction *type, uint32_t value) {
    uint32_t *count = &line->site.log_words;
    line->site.print.types[line->site.print.count++] = (uint8_t)scalar_of(type);
    if (type->op == SpvOpTypeBool) {
        line->words[(*count)++] = UINT(g, SpvOpSelect, value, g->one, g->zero);
    } else if (type->words[2] == 64) {
        const uint32_t halves =
            VALUE(g->editor, SpvOpBitcast, TYPE(g->editor, SpvOpTypeVector, g->uint_type, 2), value);
        for (uint32_t half = 0; half < 2; half++)
            line->words[(*count)++] = UINT(g, SpvOpCompositeExtract, halves, half);
    } else {
        line->words[(*count)++] = type->result == g->uint_type ? value : UINT(g, SpvOpBitcast, value);
    }
}

static void add_scalars(guard *g, printed *line, const spirv_instruction *type, uint32_t value) {
    if (type->op == SpvOpTypeVector || type->op == SpvOpTypeMatrix) {
        for (uint32_t k = 0; k < type->words[3]; k++)
            add_scalars(g, line, spirv_definition(g->module, type->words[2]),
                        VALUE(g->editor, SpvOpCompositeExtract, type->words[2], value, k));
    } else if (type->op != SpvOpTypeBool && type->op != SpvOpTypeInt && type->op != SpvOpTypeFloat) {
        g->refusal = "printf takes only numbers, vectors and matrices after its format";
    } else if (line->site.print.count == SITE_MAX_VALUES) {
        g->refusal = "one printf takes at most 64 numbers";
    } else {
        add_scalar(g, line, type, value);
    }
}

static void add_arguments(guard *g, const spirv_instruction *it, printed *line) {
    print_site *print = &line->site.print;
    for (uint32_t word = PRINT_FORMAT_WORD + 1; word < it->length && !g->refusal; word++) {
        const spirv_instruction *argument = spirv_definition(g->module, it->words[word]);
        const uint32_t first = print->count;
        add_scalars(g, line, argument->type ? spirv_definition(g->module, argument->type) : argument,
                    argument->result);
        if (first < print->count)
            print->widths[first] = (uint8_t)(print->count - first);
    }
}

bool guard_print(guard *g, const spirv_instruction *it) {
    if (!spirv_is_printf(g->module, it))
        return false;
    if (!g->desc->prints || !it->live)
        return true;
    const spirv_instruction *format =
        it->length > PRINT_FORMAT_WORD ? spirv_definition(g->module, it->words[PRINT_FORMAT_WORD]) : it;
    if (format->op != SpvOpString) {
        g->refusal = "printf needs a string as its format";
        return true;
    }
    text meant = {0};
    source_restore_escapes((const char *)&format->words[2], &meant);
    printed line = {.site.print.format = guard_keep(g, text_string(&meant))};
    g->desc->sites->list.failed |= meant.failed;
    text_free(&meant);
    add_arguments(g, it, &line);
    const uint32_t count = line.site.log_words, function = spirv_new_id(g->editor);
    uint32_t call[1 + COUNT_OF(line.words)] = {function}, types[1 + COUNT_OF(line.words)] = {g->void_type};
    for (uint32_t k = 0; k < count; k++) {
        call[1 + k] = line.words[k];
        types[1 + k] = g->uint_type;
    }
    spirv_value(g->editor, SpvOpFunctionCall, g->void_type, call, 1 + count);
    guard_begin_function(g, function, types, 1 + count, line.words);
    guard_finish_with_record(g, guard_add_site(g, it, line.site), line.words, count);
    return true;
}

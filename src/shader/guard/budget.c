// Vulkan cannot stop a kernel, so the kernel stops itself. Each trip of a loop starts with
//
//     if (must_stop(site)) return;
//
// which mostly just counts the trip. Every so many trips it reads the device's clock, and the first thread to
// have looped for longer than the budget sets CHECK_STOPPED. All others then leave too, also those that
// start later, so a huge dispatch ends about as soon as a small one.
//
// A loop that counts up to a bound has an end, so it is not timed. That holds unless the bound is so large
// that it must be a mistake, such as n - 1 for an unsigned n of 0. A bound that is no constant is therefore
// tested on each trip.
#include "shader/guard/budget.h"

#include "shader/spirv/loops.h"

enum {
    TRIPS_BETWEEN_LOOKS = 32,
    HUGE_BOUND = 1 << 30,
    FIRST_POLL = 20,        // in the clock's units; a short thread never waits for the shared word
    UNITS_BETWEEN_LOOKS = 8 // without a clock, a trip is taken to last a quarter of a microsecond
};

typedef struct thread_state {
    uint32_t credit, has_started, start, next_poll, has_stopped;
} thread_state;

static uint32_t read_clock(guard *g) {
    if (!g->desc->has_clock) {
        const uint32_t time = guard_private(g, g->zero);
        const uint32_t now = UINT(g, SpvOpIAdd, UINT(g, SpvOpLoad, time), guard_uint(g, UNITS_BETWEEN_LOOKS));
        EMIT(g->editor, SpvOpStore, time, now);
        return now;
    }
    const uint32_t ticks =
        VALUE(g->editor, SpvOpReadClockKHR, TYPE(g->editor, SpvOpTypeVector, g->uint_type, 2),
              guard_uint(g, SpvScopeDevice));
    const uint32_t low = UINT(g, SpvOpCompositeExtract, ticks, 0),
                   high = UINT(g, SpvOpCompositeExtract, ticks, 1);
    return UINT(g, SpvOpBitwiseOr, UINT(g, SpvOpShiftRightLogical, low, guard_uint(g, CLOCK_SHIFT)),
                UINT(g, SpvOpShiftLeftLogical, high, guard_uint(g, 32 - CLOCK_SHIFT)));
}

static uint32_t time_in_loops(guard *g, const thread_state *state) {
    const uint32_t now = read_clock(g);
    const uint32_t has_started = BOOL(g, SpvOpINotEqual, UINT(g, SpvOpLoad, state->has_started), g->zero);
    const uint32_t start = UINT(g, SpvOpSelect, has_started, UINT(g, SpvOpLoad, state->start), now);
    EMIT(g->editor, SpvOpStore, state->start, start);
    EMIT(g->editor, SpvOpStore, state->has_started, g->one);
    // Mesa 22's lavapipe gives only the clock's low word, which wraps every 4.3 s. Time then seems to run
    // backwards.
    const uint32_t elapsed = UINT(g, SpvOpISub, now, start);
    const uint32_t unwrapped = UINT(g, SpvOpIAdd, elapsed, guard_uint(g, 1U << (32 - CLOCK_SHIFT)));
    return UINT(g, SpvOpSelect, BOOL(g, SpvOpULessThan, unwrapped, elapsed), unwrapped, elapsed);
}

// Ends the function. All threads read one word here, so they do so ever less often.
static void emit_poll(guard *g, const thread_state *state, uint32_t elapsed, uint32_t site) {
    const uint32_t wait = UINT(g, SpvOpIAdd, UINT(g, SpvOpShiftRightLogical, elapsed, guard_uint(g, 4)),
                               guard_uint(g, FIRST_POLL));
    EMIT(g->editor, SpvOpStore, state->next_poll, UINT(g, SpvOpIAdd, elapsed, wait));
    const uint32_t next =
        guard_begin_unless(g, BOOL(g, SpvOpULessThanEqual, elapsed, guard_load_check(g, CHECK_BUDGET)));
    const uint32_t device = g->one, relaxed = g->zero;
    UINT(g, SpvOpAtomicCompareExchange, guard_check_pointer(g, guard_uint(g, CHECK_STOPPED)), device, relaxed,
         relaxed, UINT(g, SpvOpIAdd, site, g->one), g->zero);
    EMIT(g->editor, SpvOpBranch, next);
    EMIT(g->editor, SpvOpLabel, next);
    const uint32_t stopped = guard_poll_check(g, CHECK_STOPPED),
                   must_stop = BOOL(g, SpvOpINotEqual, stopped, g->zero);
    EMIT(g->editor, SpvOpStore, state->has_stopped, stopped);
    EMIT(g->editor, SpvOpStore, state->credit,
         UINT(g, SpvOpSelect, must_stop, g->zero, guard_uint(g, TRIPS_BETWEEN_LOOKS)));
    guard_end_function(g, must_stop);
}

// bool must_stop(uint trips, uint site)
static void emit_must_stop(guard *g) {
    spirv_editor *editor = g->editor;
    const thread_state state = {.credit = guard_private(g, g->zero),
                                .has_started = guard_private(g, g->zero),
                                .start = guard_private(g, g->zero),
                                .next_poll = guard_private(g, guard_uint(g, FIRST_POLL)),
                                .has_stopped = guard_private(g, g->zero)};
    const uint32_t no = spirv_global(editor, SpvOpConstantFalse, g->bool_type, NULL, 0);
    const uint32_t yes = spirv_global(editor, SpvOpConstantTrue, g->bool_type, NULL, 0);
    uint32_t given[2];
    guard_begin_function(g, g->budget.must_stop, SPIRV_WORDS(g->bool_type, g->uint_type, g->uint_type),
                         given);
    const uint32_t credit = UINT(g, SpvOpLoad, state.credit);
    const uint32_t look = guard_begin_unless(g, BOOL(g, SpvOpULessThanEqual, credit, given[0]));
    EMIT(editor, SpvOpStore, state.credit, UINT(g, SpvOpISub, credit, given[0]));
    guard_return(g, no, look);

    const uint32_t known =
        UINT(g, SpvOpBitwiseOr, UINT(g, SpvOpLoad, state.has_stopped), guard_load_check(g, CHECK_STOPPED));
    guard_return(g, yes, guard_begin_unless(g, BOOL(g, SpvOpIEqual, known, g->zero)));
    EMIT(editor, SpvOpStore, state.credit, guard_uint(g, TRIPS_BETWEEN_LOOKS));
    const uint32_t elapsed = time_in_loops(g, &state);
    guard_return(
        g, no,
        guard_begin_unless(g, BOOL(g, SpvOpUGreaterThanEqual, elapsed, UINT(g, SpvOpLoad, state.next_poll))));
    emit_poll(g, &state, elapsed, given[1]);
}

// bool goes_on(bool condition, bool bound_is_huge, uint trips, uint site)
static void emit_goes_on(guard *g) {
    uint32_t given[4];
    guard_begin_function(g, g->budget.goes_on,
                         SPIRV_WORDS(g->bool_type, g->bool_type, g->bool_type, g->uint_type, g->uint_type),
                         given);
    guard_return(g, given[0], guard_begin_unless(g, given[1]));
    const uint32_t stops = BOOL(g, SpvOpFunctionCall, g->budget.must_stop, given[2], given[3]);
    guard_end_function(g, BOOL(g, SpvOpLogicalAnd, given[0], BOOL(g, SpvOpLogicalNot, stops)));
}

static bool has_modest_bound(const spirv *module, const spirv_instruction *comparison) {
    uint32_t bound = 0;
    return spirv_constant(module, comparison->words[4], &bound) && bound < HUGE_BOUND;
}

static bool plan_loop(guard *g, const spirv_instruction *loop) {
    const spirv_instruction *comparison = spirv_loop_comparison(g->module, loop);
    if (comparison ? has_modest_bound(g->module, comparison) : !spirv_loop_allows_return(g->module, loop))
        return false;
    // One trip that holds other loops may take any time.
    const bool is_slow = g->desc->has_clock && spirv_loop_has_inner_loop(g->module, loop);
    g->budget.loops[comparison ? comparison->result : spirv_block_of(loop)->result] =
        (watched_loop){.trips = guard_uint(g, is_slow ? TRIPS_BETWEEN_LOOKS : 1),
                       .site = guard_add_site(g, loop, (guard_site){0}),
                       .new_end = spirv_new_id(g->editor)};
    return true;
}

bool guard_declare_budget(guard *g) {
    g->budget.loops = calloc(g->module->words[SPIRV_BOUND_WORD], sizeof *g->budget.loops);
    if (!g->budget.loops)
        return false;
    bool any = false;
    SPIRV_EACH(it, g->module) {
        if (it->live && it->op == SpvOpLoopMerge)
            any |= plan_loop(g, it);
    }
    if (any) {
        g->desc->sites->watches_loops = true;
        g->budget.must_stop = spirv_new_id(g->editor);
        g->budget.goes_on = spirv_new_id(g->editor);
        emit_must_stop(g);
        emit_goes_on(g);
    }
    return true;
}

static void watch_comparison(guard *g, const spirv_instruction *it, const watched_loop *loop) {
    const bool is_signed = it->op == SpvOpSLessThan || it->op == SpvOpSLessThanEqual;
    const uint32_t condition = BOOL(g, it->op, it->words[3], it->words[4]);
    const uint32_t is_huge = BOOL(g, is_signed ? SpvOpSGreaterThanEqual : SpvOpUGreaterThanEqual,
                                  it->words[4], guard_uint(g, HUGE_BOUND));
    EMIT(g->editor, SpvOpFunctionCall, it->type, it->result, g->budget.goes_on, condition, is_huge,
         loop->trips, loop->site);
}

// The check goes between the header and its branch. Leaving by a return adds no way into any other block.
static void watch_header(guard *g, const spirv_instruction *it, const watched_loop *loop) {
    spirv_editor *editor = g->editor;
    const bool is_one_block = it->words[2] == spirv_block_of(it)->result;
    const uint32_t check = spirv_new_id(editor),
                   result_type = spirv_definition(g->module, it->function)->type;
    EMIT(editor, SpvOpLoopMerge, it->words[1], is_one_block ? loop->new_end : it->words[2],
         SpvLoopControlMaskNone);
    EMIT(editor, SpvOpBranch, check);
    EMIT(editor, SpvOpLabel, check);
    const uint32_t stops = BOOL(g, SpvOpFunctionCall, g->budget.must_stop, loop->trips, loop->site);
    const uint32_t next = guard_begin_unless(g, BOOL(g, SpvOpLogicalNot, stops));
    guard_return(g, guard_nothing(g, result_type), next);
    EMIT(editor, SpvOpBranch, loop->new_end);
    EMIT(editor, SpvOpLabel, loop->new_end);
}

// What came from a header now comes from its new end.
static void redirect_phi(guard *g, const spirv_instruction *it) {
    text *section = &g->editor->sections[g->editor->section];
    for (uint32_t word = 0; word < it->length; word++) {
        const bool is_parent = word >= 4 && word % 2 == 0;
        const uint32_t moved = is_parent ? g->budget.loops[it->words[word]].new_end : 0;
        text_add_bytes(section, moved ? &moved : &it->words[word], sizeof moved);
    }
}

bool guard_watch_loop(guard *g, const spirv_instruction *it) {
    if (!g->budget.must_stop || !it->live || it->op == SpvOpLabel)
        return false;
    const watched_loop *loop =
        &g->budget.loops[it->op == SpvOpLoopMerge ? spirv_block_of(it)->result : it->result];
    if (it->op == SpvOpPhi)
        redirect_phi(g, it);
    else if (!loop->site)
        return false;
    else if (it->op == SpvOpLoopMerge)
        watch_header(g, it, loop);
    else
        watch_comparison(g, it, loop);
    return true;
}

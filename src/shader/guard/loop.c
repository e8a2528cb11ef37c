// lavapipe gives each thread 65,535 trips for all its loops together. Once they are spent, every loop ends
// after one trip, without a word. So a new entry finds that out with a short loop of its own:
//
//     cut_threads++;
//     main();
//     uint trips = 0;
//     do trips++; while (trips < probe_trips);
//     if (trips == probe_trips) cut_threads--;
//
// Counting down, not up, also catches an endless loop, after which the compiler drops all code.
#include "shader/guard/loop.h"

// Returns the number of trips made.
static uint32_t emit_probe(guard *g, uint32_t wanted) {
    spirv_editor *editor = g->editor;
    const uint32_t before = spirv_new_id(editor), loop = spirv_new_id(editor), after = spirv_new_id(editor);
    EMIT(editor, SpvOpBranch, before);
    EMIT(editor, SpvOpLabel, before);
    EMIT(editor, SpvOpBranch, loop);
    EMIT(editor, SpvOpLabel, loop);
    const uint32_t trips = spirv_new_id(editor);
    const uint32_t so_far = VALUE(editor, SpvOpPhi, g->uint_type, g->zero, before, trips, loop);
    EMIT(editor, SpvOpIAdd, g->uint_type, trips, so_far, g->one);
    const uint32_t again = VALUE(editor, SpvOpULessThan, g->bool_type, trips, wanted);
    EMIT(editor, SpvOpLoopMerge, after, loop, SpvLoopControlDontUnrollMask);
    EMIT(editor, SpvOpBranchConditional, again, loop, after);
    EMIT(editor, SpvOpLabel, after);
    return trips;
}

void guard_probe_loops(guard *g) {
    spirv_editor *editor = g->editor;
    g->outer_entry = spirv_new_id(editor);
    guard_begin_function(g, g->outer_entry, &g->void_type, 1, NULL);
    const uint32_t counter = guard_uint(g, CHECK_CUT_THREADS);
    guard_change_check(g, SpvOpAtomicIAdd, counter, g->one);
    VALUE(editor, SpvOpFunctionCall, g->void_type, g->module->entry->words[2]);
    const uint32_t wanted = guard_load_check(g, CHECK_PROBE_TRIPS);
    const uint32_t finished = VALUE(editor, SpvOpIEqual, g->bool_type, emit_probe(g, wanted), wanted);
    const uint32_t change =
        VALUE(editor, SpvOpSelect, g->uint_type, finished, guard_uint(g, UINT32_MAX), g->zero);
    guard_change_check(g, SpvOpAtomicIAdd, counter, change);
    guard_end_function(g, 0);
}

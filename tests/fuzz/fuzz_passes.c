// Any text is either refused with a message, or gives passes that are whole and properly nested.
#include "core/text.h"
#include "sim/script.h"

#include <assert.h>

static void check_pass(const script_pass *pass) {
    assert(pass->text && pass->setting_count <= SCRIPT_MAX_SETTINGS);
    assert((pass->kind == PASS_KERNEL) == (pass->file || pass->entry));
    assert((pass->kind == PASS_SWAP || pass->kind == PASS_COPY) == (pass->operands[1] != NULL));
    assert(!pass->over || !pass->threads[0]);
    assert(!pass->threads[0] || (pass->threads[1] && pass->threads[2]));
    for (size_t k = 0; k < pass->setting_count; k++)
        assert(pass->settings[k].name[0] && pass->settings[k].value[0]);
}

// Gives how many passes would run.
static uint64_t check_passes(const script *passes, size_t first, size_t end, size_t depth) {
    uint64_t runs = 0;
    assert(depth <= SCRIPT_MAX_DEPTH);
    for (size_t k = first; k < end; k += 1 + passes->items[k].length) {
        const script_pass *pass = &passes->items[k];
        check_pass(pass);
        assert(k + pass->length < end && (pass->kind == PASS_REPEAT || pass->length == 0));
        runs += pass->kind == PASS_REPEAT
                    ? pass->times * check_passes(passes, k + 1, k + 1 + pass->length, depth + 1)
                    : 1;
    }
    return runs;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    text source = {0};
    text_add_bytes(&source, data, size);
    pool pool = {0};
    script passes = {0};
    wg_error error = {0};
    if (script_parse(text_string(&source), &pool, &passes, &error) == WG_OK)
        assert(passes.count <= SCRIPT_MAX_PASSES &&
               check_passes(&passes, 0, passes.count, 0) <= SCRIPT_MAX_RUNS);
    else
        assert(error.status == WG_BAD_INPUT &&
               strncmp(error.message, "in the pass", strlen("in the pass")) == 0);
    free(passes.items);
    pool_free(&pool);
    text_free(&source);
    return 0;
}

// The text of a simulation's passes, parsed. Names are not looked up here.
#pragma once

#include "core/error.h"
#include "core/list.h"
#include "core/pool.h"

enum {
    SCRIPT_MAX_PASSES = 1024,  // as written
    SCRIPT_MAX_RUNS = 1 << 20, // with the repeats written out
    SCRIPT_MAX_DEPTH = 16,
    SCRIPT_MAX_SETTINGS = 64 // of one pass
};

typedef enum pass_kind { PASS_KERNEL, PASS_SWAP, PASS_COPY, PASS_CLEAR, PASS_REPEAT } pass_kind;

typedef struct script_pass {
    pass_kind kind;
    const char *text; // as written, for messages

    const char *file, *entry; // one may be NULL
    const char *over;         // the resource that gives the threads; or NULL,
    uint32_t threads[3];      // and perhaps these, which are otherwise 0
    wg_setting *settings;
    size_t setting_count;

    const char *operands[2]; // of a swap, a copy or a clear

    uint32_t times; // of a repeat,
    size_t length;  // and how many of the passes after it are inside it
} script_pass;

// Start from {0}, and free `items` even after a failure.
typedef LIST(script_pass) script;

// Adds the passes. Their text is kept in the pool.
wg_status script_parse(const char *source, pool *pool, script *passes, wg_error *error);

// "64", "8x8" or "8,8,2": up to three whole numbers from 1 up. Gives how many, or 0; the rest become 1.
size_t parse_extent(const char *text, size_t length, uint32_t extent[3]);

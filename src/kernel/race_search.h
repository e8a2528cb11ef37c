// Finding races in a log of accesses. It needs no device.
//
// Two accesses race if they reach the same scalar from different threads, one of them changes it, and nothing
// orders them. Only a barrier orders accesses, and only within a group. Two atomics never race; nor does an
// atomic with a read of a buffer, which is the usual way to look before an atomic.
#pragma once

#include "shader/guard/sites.h"
#include "shaders/kernel/checks.h"

enum { MAX_RACES = 8 };

typedef struct logged_access {
    uint32_t site, group, thread, address, epoch;
} logged_access;

_Static_assert(sizeof(logged_access) == (RECORD_HEAD_WORDS + ACCESS_WORDS) * sizeof(uint32_t),
               "a record of the log");

typedef struct race {
    logged_access first, second;
    uint32_t address;
} race;

// One race for each variable and pair of lines.
typedef struct race_list {
    size_t count;
    race items[MAX_RACES];
    size_t searched; // accesses; fewer than the log's if they reach too many scalars
} race_list;

// Within a group, the log must have all accesses before a barrier ahead of all those after it.
wg_status races_search(const logged_access *log, size_t count, const guard_sites *sites, race_list *found,
                       wg_error *error);

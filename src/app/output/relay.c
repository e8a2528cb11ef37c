#include "app/output/relay.h"

#include "core/number.h"
#include "os/thread.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { MEMORY_FOR_LANES = 512 << 20 };

typedef struct lane {
    relay *relay;
    thread *thread;
    relay_job job;
    bool busy;
} lane;

struct relay {
    relay_desc desc;
    uint32_t lane_count, thread_count;
    lane lanes[RELAY_MAX_LANES];
    uint64_t submitted;

    monitor *lock;    // guards all below, and each lane's `busy`
    uint64_t ordered; // jobs that have had their turn
    bool closing, failed;
    wg_error failure;
};

static void unlock_and_tell(relay *relay) {
    monitor_wake_all(relay->lock);
    monitor_leave(relay->lock);
}

static bool await_job(lane *self) {
    relay *relay = self->relay;
    monitor_enter(relay->lock);
    while (!self->busy && !relay->closing && !relay->failed)
        monitor_wait(relay->lock);
    const bool has_work = self->busy && !relay->failed;
    monitor_leave(relay->lock);
    return has_work;
}

static bool await_turn(lane *self) {
    relay *relay = self->relay;
    monitor_enter(relay->lock);
    while (&relay->lanes[relay->ordered % relay->lane_count] != self && !relay->failed)
        monitor_wait(relay->lock);
    const bool has_turn = !relay->failed;
    monitor_leave(relay->lock);
    return has_turn;
}

static bool run_step(lane *self, relay_step *step) {
    relay *relay = self->relay;
    wg_error error = {0};
    if (!step || step(relay->desc.user, &self->job, &error) == WG_OK)
        return true;
    monitor_enter(relay->lock);
    if (!relay->failed)
        relay->failure = error;
    relay->failed = true;
    unlock_and_tell(relay);
    return false;
}

static void run_lane(void *argument) {
    lane *self = argument;
    relay *relay = self->relay;
    while (await_job(self) && run_step(self, relay->desc.in_parallel) && await_turn(self) &&
           run_step(self, relay->desc.in_order)) {
        monitor_enter(relay->lock);
        relay->ordered++;
        unlock_and_tell(relay);

        pages_reclaim(&self->job.buffer);
        monitor_enter(relay->lock);
        self->busy = false;
        unlock_and_tell(relay);
    }
}

// One more than there are processors, since one buffer is always being filled.
static uint32_t count_lanes(const relay_desc *desc) {
    const uint32_t processors = processor_count();
    const size_t useful = MIN((size_t)MAX(processors, 2) + 1, RELAY_MAX_LANES);
    const size_t affordable = MAX(MEMORY_FOR_LANES / desc->buffer_size, 2);
    return (uint32_t)MIN(desc->lanes, MIN(useful, affordable));
}

static wg_status start_lanes(relay *relay, wg_error *error) {
    for (lane *next = relay->lanes; next < relay->lanes + relay->lane_count; next++) {
        next->relay = relay;
        if (!pages_create(&next->job.buffer, relay->desc.buffer_size))
            return fail_memory(error);
        next->thread = thread_start(run_lane, next);
        if (!next->thread)
            return fail_system(error, "cannot start a thread to write with: %s", strerror(errno));
        relay->thread_count++;
    }
    return WG_OK;
}

wg_status relay_create(const relay_desc *desc, relay **created, wg_error *error) {
    *created = NULL;
    relay *relay = malloc(sizeof *relay);
    if (!relay)
        return fail_memory(error);
    *relay = (struct relay){.desc = *desc, .lane_count = count_lanes(desc), .lock = monitor_create()};
    if (!relay->lock) {
        free(relay);
        return fail_memory(error);
    }
    const wg_status status = start_lanes(relay, error);
    if (status == WG_OK)
        *created = relay;
    else
        (void)relay_finish(relay, status, error);
    return status;
}

static wg_status pass_on_failure(const relay *relay, wg_error *error) {
    if (error)
        *error = relay->failure;
    return relay->failure.status;
}

wg_status relay_next(relay *relay, relay_job **job, wg_error *error) {
    lane *next = &relay->lanes[relay->submitted % relay->lane_count];
    monitor_enter(relay->lock);
    while (next->busy && !relay->failed)
        monitor_wait(relay->lock);
    const bool failed = relay->failed;
    monitor_leave(relay->lock);
    *job = &next->job;
    return failed ? pass_on_failure(relay, error) : WG_OK;
}

void relay_submit(relay *relay) {
    monitor_enter(relay->lock);
    relay->lanes[relay->submitted++ % relay->lane_count].busy = true;
    unlock_and_tell(relay);
}

wg_status relay_finish(relay *relay, wg_status status, wg_error *error) {
    monitor_enter(relay->lock);
    relay->closing = true;
    relay->failed |= status != WG_OK;
    unlock_and_tell(relay);
    for (uint32_t k = 0; k < relay->thread_count; k++)
        thread_join(relay->lanes[k].thread);
    if (status == WG_OK && relay->failed)
        status = pass_on_failure(relay, error);
    for (uint32_t k = 0; k < relay->lane_count; k++)
        pages_destroy(&relay->lanes[k].job.buffer);
    monitor_destroy(relay->lock);
    free(relay);
    return status;
}

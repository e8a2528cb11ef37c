#include "app/window/edit/history.h"

#include <stdlib.h>
#include <string.h>

static uint64_t present_work(const history *history) {
    return history->count > 0 ? history->steps[history->present]->work : 0;
}

static void forget_from(history *history, size_t first) {
    while (history->count > first)
        free(history->steps[--history->count]);
}

static wg_status add_step(history *history, wg_error *error) {
    history_step *added = malloc(sizeof *added);
    if (!added)
        return fail_memory(error);
    forget_from(history, history->present + 1);
    if (history->count == COUNT_OF(history->steps)) {
        free(history->steps[0]);
        memmove(history->steps, history->steps + 1, --history->count * sizeof *history->steps);
    }
    history->present = history->count++;
    history->steps[history->present] = added;
    return WG_OK;
}

wg_status history_record(history *history, const scene *scene, gesture by, wg_error *error) {
    const uint64_t work = by == BROWSING ? present_work(history) : ++history->last_work;
    if (by == BROWSING || by != history->open)
        TRY(add_step(history, error));
    history->open = by;
    history->steps[history->present]->scene = *scene;
    history->steps[history->present]->work = work;
    return WG_OK;
}

const scene *history_neighbour(const history *history, int direction) {
    const size_t index = history->present + (size_t)direction;
    return index < history->count ? &history->steps[index]->scene : NULL;
}

void history_move(history *history, int direction) {
    history->present += (size_t)direction;
    history->open = BROWSING;
}

bool history_is_unsaved(const history *history) {
    return present_work(history) != history->saved_work;
}

void history_mark_saved(history *history) {
    history->saved_work = present_work(history);
    history->open = BROWSING;
}

void history_free(history *history) {
    forget_from(history, 0);
    *history = (struct history){0};
}

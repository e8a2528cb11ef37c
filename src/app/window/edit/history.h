// The scenes that undo and redo go through, and whether the present one holds work that is not saved.
#pragma once

#include "scene/scene.h"

enum { HISTORY_LIMIT = 100 };

// Tells one drag, or one stay in a text box, from the next. All its changes are undone together.
typedef uint64_t gesture;

// For a change that is only a look around, such as the next function or resolution. It can be undone, but
// nobody needs to be asked to save it.
enum { BROWSING = 0 };

typedef struct history_step {
    scene scene;
    uint64_t work; // equal for steps that differ by browsing alone
} history_step;

// Start from {0}. The scenes' pools must outlast it.
typedef struct history {
    history_step *steps[HISTORY_LIMIT + 1];
    size_t count, present;
    gesture open; // further changes of this gesture replace the present step
    uint64_t saved_work, last_work;
} history;

// Makes `scene` the present one. What could be redone is forgotten.
wg_status history_record(history *history, const scene *scene, gesture by, wg_error *error);

// The scene one step back, with a `direction` of -1, or one forward. NULL if there is none.
const scene *history_neighbour(const history *history, int direction);
void history_move(history *history, int direction);

// Whether anything but browsing was ever recorded.
static inline bool history_holds_work(const history *history) {
    return history->last_work > 0;
}

bool history_is_unsaved(const history *history);
void history_mark_saved(history *history);

// Leaves it empty and usable.
void history_free(history *history);

// What the keys do. The panel's buttons do the same things.
#pragma once

#include "app/window/viewer.h"

typedef enum action {
    ACTION_PAUSE,
    ACTION_STEP,
    ACTION_STEP_BACK,
    ACTION_RESET_TIME,
    ACTION_MORE_CUBES,
    ACTION_FEWER_CUBES,
    ACTION_NEXT_FUNCTION,
    ACTION_PREVIOUS_FUNCTION,
    ACTION_EDIT_FORMULA,
    ACTION_RESET_CAMERA,
    ACTION_REFINE,
    ACTION_SCREENSHOT,
    ACTION_OPEN,
    ACTION_SAVE_SCENE,
    ACTION_SAVE_COPY,
    ACTION_EXPORT,
    ACTION_UNDO,
    ACTION_REDO,
    ACTION_PANEL,
    ACTION_FULL_SCREEN,
    ACTION_SHOW_KEYS,
    ACTION_QUIT,
    ACTION_NONE,
    ACTION_SAVE_AS // a button alone
} action;

typedef struct key_help {
    const char *keys;
    const char *meaning;
} key_help;

// The keys and then the pointer's gestures, one a call. False past the last.
bool keys_help(size_t index, key_help *help);

action keys_action(const window_event *event);

// To the question whether to save.
answer keys_answer(const window_event *event);

// A change that is refused is reported in the window, and is not an error.
wg_status action_perform(viewer *viewer, action action, wg_error *error);

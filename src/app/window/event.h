// One piece of input. Keys, buttons and modifiers have GLFW's numbers.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum event_kind {
    EVENT_KEY,
    EVENT_TEXT,
    EVENT_BUTTON,
    EVENT_MOVE,
    EVENT_SCROLL,
    EVENT_DROP, // of a file
    EVENT_CLOSE // the window closes, unless window_keep_open is called
} event_kind;

typedef struct window_event {
    event_kind kind;
    int code;         // the key, the character or the button
    int modifiers;    // with a key or a button
    bool down;        // likewise
    bool repeated;    // with a key or a character: the key is being held
    double x, y;      // the pointer in framebuffer pixels, or the notches scrolled
    const char *path; // of the file; it lasts as long as the event
} window_event;

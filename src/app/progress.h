// A progress bar with the time left, on standard error. It shows on a terminal only, and only once the work
// has lasted long enough to need one.
#pragma once

#include <wavegrid/wavegrid.h>

typedef struct progress_bar {
    const char *label;
    bool enabled;
    bool visible;
    double started, next_draw; // by clock_seconds
} progress_bar;

// `label` says what is going on ("Rendering"), and must outlast the bar.
progress_bar progress_bar_start(const char *label, bool quiet);

// `fraction` runs from 0 to 1. Call it as often as you like.
void progress_bar_update(progress_bar *bar, double fraction);

// Updates the bar from inside a library call, and never cancels. It points to the bar.
wg_progress progress_bar_callback(progress_bar *bar);

// Wipes the bar. Call it before printing anything else.
void progress_bar_finish(progress_bar *bar);

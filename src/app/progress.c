#include "app/progress.h"

#include "core/number.h"
#include "os/clock.h"
#include "os/terminal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define FIRST_DRAW_SECONDS 0.5
#define REDRAW_SECONDS 0.1

enum { CELLS = 30, LINE_SIZE = 160 };

// Lines are cut to the terminal's width, since a line that wraps cannot be drawn over.
static int usable_columns(void) {
    const int columns = terminal_columns(stderr);
    return (columns > 1 ? columns : 80) - 1;
}

static void format_time_left(double seconds, char out[NUMBER_TEXT_SIZE]) {
    const unsigned whole = (unsigned)fmin(ceil(seconds), 1e9);
    if (whole < 3600)
        c_snprintf(out, NUMBER_TEXT_SIZE, "%u:%02u left", whole / 60, whole % 60);
    else
        c_snprintf(out, NUMBER_TEXT_SIZE, "%u:%02u:%02u left", whole / 3600, whole / 60 % 60, whole % 60);
}

static void draw(const char *label, double fraction, double elapsed) {
    char cells[CELLS + 1] = {0};
    memset(cells, '-', CELLS);
    memset(cells, '#', (size_t)(fraction * CELLS));
    char time_left[NUMBER_TEXT_SIZE] = "";
    if (fraction > 0)
        format_time_left(elapsed * (1 - fraction) / fraction, time_left);
    char line[LINE_SIZE];
    c_snprintf(line, sizeof line, "%s [%s] %3d%% %s", label, cells, (int)(100 * fraction), time_left);
    fprintf(stderr, "\r%.*s\033[K", usable_columns(), line);
}

progress_bar progress_bar_start(const char *label, bool quiet) {
    const double now = clock_seconds();
    return (progress_bar){.label = label,
                          .enabled = !quiet && stream_is_terminal(stderr),
                          .started = now,
                          .next_draw = now + FIRST_DRAW_SECONDS};
}

void progress_bar_update(progress_bar *bar, double fraction) {
    const double now = clock_seconds();
    if (!bar->enabled || now < bar->next_draw)
        return;
    draw(bar->label, fmin(fmax(fraction, 0), 1), now - bar->started);
    bar->visible = true;
    bar->next_draw = now + REDRAW_SECONDS;
}

static bool update_from_library(void *bar, double fraction) {
    progress_bar_update(bar, fraction);
    return true;
}

wg_progress progress_bar_callback(progress_bar *bar) {
    return (wg_progress){.callback = update_from_library, .user = bar};
}

void progress_bar_finish(progress_bar *bar) {
    if (bar->visible)
        fputs("\r\033[K", stderr);
    bar->visible = false;
}

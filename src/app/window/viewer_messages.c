// What the window tells the user: remarks and problems.
#include "app/messages.h"
#include "app/window/viewer.h"
#include "core/number.h"
#include "os/clock.h"

#include <stdio.h>
#include <string.h>

static const double notice_seconds = 10;

// Remarks that come this close together are about one change, and are shown together.
static const double together_seconds = 0.2;

void viewer_say(viewer *viewer, const char *format, ...) {
    char remark[sizeof viewer->notice];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(remark, sizeof remark, format, arguments);
    va_end(arguments);
    const double until = clock_seconds() + notice_seconds;
    const size_t earlier = strlen(viewer->notice);
    const bool joins = until - viewer->notice_until < together_seconds && earlier < sizeof remark / 4;
    const size_t kept = joins ? earlier : 0;
    c_snprintf(viewer->notice + kept, sizeof viewer->notice - kept, "%s%s", joins ? "\n" : "", remark);
    viewer->notice_until = until;
    const wg_notes notes = app_notes(viewer->first_settings);
    note(&notes, "%s", remark);
}

static void on_note(void *viewer, const char *message) {
    viewer_say(viewer, "%s", message);
}

wg_notes viewer_notes(viewer *viewer) {
    return (wg_notes){on_note, viewer};
}

void viewer_complain(viewer *viewer, const wg_error *problem) {
    if (viewer->problem.status == WG_OK || strcmp(viewer->problem.message, problem->message) != 0)
        message_print(problem->message);
    viewer->problem = *problem;
}

wg_status viewer_tolerate(viewer *viewer, wg_status status, const wg_error *error) {
    if (status != WG_BAD_INPUT)
        return status;
    viewer_complain(viewer, error);
    return WG_OK;
}

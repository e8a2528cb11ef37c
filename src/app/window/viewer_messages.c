// What the window tells the user: remarks and problems.
#include "app/messages.h"
#include "app/window/viewer.h"
#include "core/number.h"
#include "os/clock.h"

#include <stdio.h>
#include <string.h>

static const double notice_seconds = 10;

void viewer_say(viewer *viewer, const char *format, ...) {
    char remark[sizeof viewer->notice];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(remark, sizeof remark, format, arguments);
    va_end(arguments);
    memcpy(viewer->notice, remark, sizeof remark);
    viewer->notice_until = clock_seconds() + notice_seconds;
    const wg_notes notes = app_notes(viewer->settings);
    note(&notes, "%s", remark);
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

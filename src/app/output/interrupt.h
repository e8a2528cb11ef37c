// Putting off Ctrl-C, SIGTERM and SIGHUP for a moment, so that unfinished files can be removed.
#pragma once

#include "core/error.h"

// From now on those signals only ask the work to stop. If it is stuck, they take effect a little later.
void interrupt_defer(void);

bool interrupt_requested(void);

// Cancels once a signal has come.
wg_progress interrupt_watcher(void);

// Ends the process by the signal that came, if one did.
void interrupt_deliver(void);

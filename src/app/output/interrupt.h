// Stopping long work when the user asks, so that unfinished files can be removed.
#pragma once

#include "core/error.h"
#include "os/signals.h"

// Cancels once a signal has come.
wg_progress interrupt_watcher(void);

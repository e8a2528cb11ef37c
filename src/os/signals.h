// How the whole process meets signals. These are for the program: the library leaves its host's alone.
#pragma once

#include <stdbool.h>

// Call it first. A closed pipe or a limit on file size then fails the write and does not end the process, a
// child's exit status is kept, and no file can take the place of a closed standard stream. On Windows the
// standard streams then carry bytes unchanged, and the console shows them as UTF-8.
void signals_prepare(void);

// From now on Ctrl-C and other requests to end only ask the work to stop, so that unfinished files can be
// removed. If the work is stuck, they take effect a little later.
enum { INTERRUPT_GRACE_SECONDS = 2 };
void interrupt_defer(void);

bool interrupt_requested(void);

// Ends the process by the signal that came, if one did.
void interrupt_deliver(void);

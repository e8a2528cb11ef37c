// Telling the user of flags that will have no effect.
#pragma once

#include "app/settings.h"

// A scene file serves every command, so only flags get a note.
void note_ignored_flags(const settings *settings, const wg_notes *notes);

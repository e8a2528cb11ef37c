// Telling the user of flags that will have no effect.
#pragma once

#include "app/settings.h"
#include "scene/model.h"

// A scene file serves every command, so only flags get a note.
void note_ignored_flags(const settings *settings, const wg_notes *notes);

// The same for flags that are idle with what the objects have turned out to be.
void note_ignored_by_shapes(const settings *settings, const model *model, const wg_notes *notes);

// Finding the reason for a picture with nothing in it.
#pragma once

#include "scene/shot.h"

// With a NULL `known_reason`, the object and the camera are asked for one.
void note_blank_shape(const model *model, const shape *shape, const shot *shot, const char *known_reason,
                      const wg_notes *notes);

// Gives a note for each object.
void note_blank_picture(const model *model, const shot *shot, const wg_notes *notes);

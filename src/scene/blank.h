// Finding the reason for a picture with nothing in it.
#pragma once

#include "scene/shot.h"

// Gives a note for each object.
void note_blank_picture(const model *model, const shot *shot, const wg_notes *notes);

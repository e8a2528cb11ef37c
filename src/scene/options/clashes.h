// Parameters and helpers belong to the whole scene, though they may stand beside one object.
#pragma once

#include "scene/options/assignments.h"

// A note for each name that is given beside two objects, in different ways.
void note_name_clashes(const assignment_list *list, const wg_notes *notes);

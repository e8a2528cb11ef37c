// What to tell the user about an implicit surface that will not show, or will show badly.
#pragma once

#include "scene/implicit/implicit.h"

// The surface must have its box. `needs_cells` says that it is wanted as cells of its lattice.
// True if the note explains an empty picture. `notes` may be NULL.
bool implicit_advise(const implicit *implicit, double time, bool needs_cells, const wg_notes *notes);

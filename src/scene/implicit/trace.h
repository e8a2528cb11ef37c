// The extent of a closed surface from values of f alone, for formulas whose bounds are too loose to give it.
// It proves nothing. The evaluator must be set to a time.
#pragma once

#include "scene/implicit/implicit.h"

// False if no surface is found within the limits, or if it seems to run on without end.
bool implicit_trace(const implicit *implicit, const box *limits, box *hull);

// Following the lowered program with intervals.
#pragma once

#include "formula/compiled.h"

// Works out what formula_may_have gives.
wg_status find_possible_flags(const formula *f, unsigned *flags, wg_error *error);

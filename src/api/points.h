// An object's points on the host: what wg_evaluate and wg_validate do.
#pragma once

#include "grid/lattice_check.h"
#include "scene/model.h"

// A formula's shape must have been measured, unless the CPU evaluates it.
wg_status shape_evaluate(wg_context *context, const shape *shape, const wg_evaluate_desc *desc, float *points,
                         size_t capacity, wg_error *error);

// An implicit surface must have been measured, and fills in `lattice` as well.
wg_status shape_validate(wg_context *context, const shape *shape, const wg_validate_desc *desc,
                         wg_validation *result, lattice_validation *lattice, wg_error *error);

wg_status check_evaluation(const shape *shape, wg_evaluation evaluation, double time, wg_error *error);

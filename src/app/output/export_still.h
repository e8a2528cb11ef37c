// What a page cannot compute, as the stills of web/handover.h.
#pragma once

#include "api/model.h"
#include "core/text.h"

// Adds the bytes of a still of a measured shape.
wg_status export_still(wg_context *context, const shape *shape, double time, text *out, wg_error *error);

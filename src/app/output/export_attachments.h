// What a page cannot compute, as the attachments of web/handover.h. Each function adds the bytes of one.
#pragma once

#include "api/model.h"
#include "core/text.h"

// The shape is a kernel's, and has been measured.
wg_status attach_still(wg_context *context, const shape *shape, double time, text *out, const wg_notes *notes,
                       wg_error *error);

// `name` is what the page's scene calls the shape's data file.
void attach_data(const shape *shape, const char *name, text *out, const wg_notes *notes);

// Giving a shape its kernel or its simulation, from the model's cache where that has it.
#pragma once

#include "api/load_desc.h"

// A kernel_loader, whose user is a load_desc.
wg_status shape_load_kernel(const void *desc, model *model, const scene *scene, shape *shape,
                            const wg_notes *notes, wg_error *error);

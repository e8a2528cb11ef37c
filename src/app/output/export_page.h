// A scene as one HTML file that needs nothing else.
#pragma once

#include "api/model.h"
#include "core/file.h"

// An error if the program was built without the page.
wg_status export_page_check_build(wg_error *error);

// The model must be that of the scene, and framed. Only a kernel needs the context. The notes say what the
// page will show differently.
wg_status export_page(wg_context *context, const scene *scene, const model *model, output_file *file,
                      const wg_notes *notes, wg_error *error);

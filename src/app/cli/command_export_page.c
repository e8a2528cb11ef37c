// wavegrid export -o NAME.html
#include "app/commands.h"
#include "app/output/export_page.h"

static wg_status write_page(const settings *settings, model *model, wg_context **context, wg_error *error) {
    TRY(app_open_model(settings, NULL, model, error));
    FOR_EACH_SHAPE (shape, model)
        if (shape->kernel && !*context)
            TRY(app_open_context(settings, context, error));
    TRY(model_measure(*context, model, error));
    const wg_notes notes = app_notes(settings);
    output_file file;
    TRY(output_open(&file, settings->output, error));
    return output_finish(&file, export_page(*context, &settings->scene, model, &file, &notes, error), error);
}

wg_status command_export_page(settings *settings, bool *passed, wg_error *error) {
    (void)passed;
    TRY(export_page_check_build(error));
    model model = {0};
    wg_context *context = NULL;
    const wg_status status = write_page(settings, &model, &context, error);
    wg_context_destroy(context);
    model_free(&model);
    return status;
}

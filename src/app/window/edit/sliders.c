#include "app/window/edit/sliders.h"

#include "core/number.h"
#include "formula/formula.h"

param slider_of(const param *param) {
    struct param slider = *param;
    if (!param->has_limits) {
        slider.minimum = param->value == 0 ? -1 : fmin(0, 2 * param->value);
        slider.maximum = param->value == 0 ? 1 : fmax(0, 2 * param->value);
    }
    slider.has_limits = true;
    return slider;
}

void slider_move(param *param, double value) {
    *param = slider_of(param);
    param->value = param_snap(param, value);
}

wg_status slider_set(param *param, slider_part part, const char *typed, wg_error *error) {
    struct param slider = slider_of(param);
    double *const parts[] = {&slider.minimum, &slider.maximum, &slider.step};
    if (part == SLIDER_STEP && !typed[0])
        slider.step = 0;
    else
        TRY(formula_constant(typed, parts[part], error));
    const double length = slider.maximum - slider.minimum;
    if (!(length > 0))
        return fail_input(error, "'from' must be below 'to'");
    if (slider.step < 0 || slider.step > length * (1 + 1e-9))
        return fail_input(error, "'step' must be from 0 to the slider's length, %g", length);
    *param = slider;
    slider_move(param, fmax(slider.minimum, fmin(slider.value, slider.maximum)));
    return WG_OK;
}

wg_status sliders_add(param_list *params, const char *name, pool *pool, wg_error *error) {
    if (params->count == MAX_PARAMS)
        return fail_input(error, "a scene has at most %d sliders", MAX_PARAMS);
    params->items[params->count] = (param){pool_keep(pool, name), 1, true, -5, 5, 0};
    return params->items[params->count++].name ? WG_OK : fail_memory(error);
}

void sliders_remove(param_list *params, size_t index) {
    params->count--;
    memmove(&params->items[index], &params->items[index + 1],
            (params->count - index) * sizeof *params->items);
}

bool slider_name_in(const char *message, char name[SLIDER_NAME_SIZE]) {
    static const char *const leads[] = {"unknown name '", "add --param "};
    for (size_t k = 0; k < COUNT_OF(leads); k++) {
        const char *lead = strstr(message, leads[k]);
        const char *start = lead ? lead + strlen(leads[k]) : "";
        const size_t length = strcspn(start, "'=");
        if (length > 0 && length < SLIDER_NAME_SIZE) {
            c_snprintf(name, SLIDER_NAME_SIZE, "%.*s", (int)length, start);
            return true;
        }
    }
    return false;
}

// A scene's parameters as sliders.
#pragma once

#include "scene/options/lists.h"

typedef enum slider_part { SLIDER_FROM, SLIDER_TO, SLIDER_STEP } slider_part;

// The parameter with ends. If it has none, they are 0 and twice its value.
param slider_of(const param *param);

// To the nearest step. The ends stay where they were shown.
void slider_move(param *param, double value);

// `typed` is a number or a constant formula; for the step it may be empty. The value follows into the range.
wg_status slider_set(param *param, slider_part part, const char *typed, wg_error *error);

wg_status sliders_add(param_list *params, const char *name, pool *pool, wg_error *error);
void sliders_remove(param_list *params, size_t index);

enum { SLIDER_NAME_SIZE = 32 };

// The name in a parser's error that a slider could stand for. False if there is none.
bool slider_name_in(const char *message, char name[SLIDER_NAME_SIZE]);

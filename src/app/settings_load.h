// Building the settings from the command line and the scene file that it names.
#pragma once

#include "app/settings.h"

// A failure leaves NULL.
wg_status settings_load(int argc, char **argv, settings **loaded, wg_error *error);
void settings_destroy(settings *settings);

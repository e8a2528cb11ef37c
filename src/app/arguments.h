// Takes the command line apart: the command, its operand and the flags, in any order.
#pragma once

#include "app/settings.h"
#include "scene/options/assignments.h"

// Sets the command and its operand from the settings' argv, and lists the flags.
wg_status arguments_read(settings *settings, assignment_list *flags, wg_error *error);

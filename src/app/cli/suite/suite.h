// bench --suite: the standard cases of assets/bench/suite.json, each against its target.
#pragma once

#include "app/report.h"
#include "app/settings.h"

wg_status suite_run(const settings *settings, bool prints_text, json_t **report, wg_error *error);

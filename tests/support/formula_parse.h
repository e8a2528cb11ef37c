// Parsing a formula only to see how that goes. The message is left in test_error.
#pragma once

#include "formula/formula.h"
#include "support/test.h"

static inline wg_status try_desc(formula_desc desc) {
    formula *parsed = NULL;
    const wg_status status = formula_parse(&desc, &parsed, &test_error);
    require((status == WG_OK) == (parsed != NULL));
    formula_destroy(parsed);
    return status;
}

static inline wg_status try_text(const char *source) {
    return try_desc((formula_desc){.text = source});
}

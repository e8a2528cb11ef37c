#include "core/names.h"

#include "core/number.h"
#include "core/strings.h"
#include "core/text.h"

#include <string.h>

enum { LONGEST_COMPARED = 63 };

static const char *skip_separators(const char *name) {
    return name + strspn(name, "-_");
}

bool names_equal(const char *a, const char *b) {
    for (;; a++, b++) {
        a = skip_separators(a);
        b = skip_separators(b);
        if (lower_case(*a) != lower_case(*b))
            return false;
        if (*a == '\0')
            return true;
    }
}

static size_t normalise(const char *name, char out[LONGEST_COMPARED + 1]) {
    size_t length = 0;
    for (name = skip_separators(name); *name && length < LONGEST_COMPARED; name = skip_separators(name + 1))
        out[length++] = lower_case(*name);
    out[length] = '\0';
    return length;
}

// Edit distance, where swapping two neighbours counts as one edit.
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    uint8_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            int best = (int)(i + j);
            if (i > 0 && j > 0) {
                best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
                best = MIN(best, cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[a_length][b_length];
}

const char *names_nearest(const char *typed, const char *const *names, size_t count) {
    char wanted[LONGEST_COMPARED + 1];
    const size_t wanted_length = normalise(typed, wanted);
    const char *nearest = NULL;
    size_t best_score = SIZE_MAX;
    for (size_t k = 0; k < count; k++) {
        char name[LONGEST_COMPARED + 1];
        const size_t length = normalise(names[k], name);
        const size_t shared = MIN(length, wanted_length);
        const bool is_prefix = shared >= 3 && strncmp(wanted, name, shared) == 0;
        const size_t distance = edit_distance(wanted, wanted_length, name, length);
        const size_t score = is_prefix ? MIN(2 * distance, 5) : 2 * distance + 1;
        if ((is_prefix || distance <= 1 + wanted_length / 4) && score < best_score) {
            best_score = score;
            nearest = names[k];
        }
    }
    return nearest;
}

wg_status names_find(const char *kind, const char *typed, const char *const *names, size_t count,
                     size_t *index, wg_error *error) {
    for (*index = 0; *index < count; ++*index)
        if (names_equal(typed, names[*index]))
            return WG_OK;
    *index = 0;
    text hint = {0};
    const char *nearest = names_nearest(typed, names, count);
    if (nearest)
        text_printf(&hint, " Did you mean '%s'?", nearest);
    text_add(&hint, count ? " The choices are: " : " There are none");
    for (size_t k = 0; k < count; k++)
        text_printf(&hint, "%s%s", k ? ", " : "", names[k]);
    error_set(error, WG_BAD_INPUT, "unknown %s '%.200s'.%s.", kind, typed, text_string(&hint));
    text_free(&hint);
    return WG_BAD_INPUT;
}

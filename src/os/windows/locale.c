#include "os/locale.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>

typedef struct saved_locale {
    int threading;
    char name[];
} saved_locale;

// Changing the locale is slow here, and nearly always needless.
void *locale_enter_c(void) {
    if (strcmp(localeconv()->decimal_point, ".") == 0)
        return NULL;
    const char *name = setlocale(LC_NUMERIC, NULL);
    saved_locale *saved = malloc(sizeof *saved + strlen(name) + 1);
    if (!saved)
        return NULL;
    memcpy(saved->name, name, strlen(name) + 1);
    saved->threading = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    (void)setlocale(LC_NUMERIC, "C");
    return saved;
}

void locale_restore(void *previous) {
    saved_locale *saved = previous;
    if (!saved)
        return;
    (void)setlocale(LC_NUMERIC, saved->name);
    if (saved->threading == _DISABLE_PER_THREAD_LOCALE)
        _configthreadlocale(_DISABLE_PER_THREAD_LOCALE);
    free(saved);
}

#include "os/locale.h"

#include <locale.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

void *locale_enter_c(void) {
    const locale_t c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return c_locale ? uselocale(c_locale) : (locale_t)0;
}

void locale_restore(void *previous) {
    if (previous)
        freelocale(uselocale(previous));
}

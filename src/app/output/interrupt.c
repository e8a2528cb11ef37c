#include "app/output/interrupt.h"

static bool may_go_on(void *user, double fraction) {
    (void)user;
    (void)fraction;
    return !interrupt_requested();
}

wg_progress interrupt_watcher(void) {
    return (wg_progress){.callback = may_go_on};
}

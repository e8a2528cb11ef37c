// `wavegrid kernel FILE`: runs a user's compute kernel once, or again after every save.
#include "app/commands.h"
#include "app/kernel/session.h"
#include "app/messages.h"
#include "app/watch.h"
#include "os/clock.h"
#include "os/files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct runner {
    const settings *settings;
    wg_context *context; // opened once the input is known to be good
    watch watch;
} runner;

static bool is_same_file(const char *a, const char *b) {
    return file_is_same(file_inspect(a), file_inspect(b));
}

// Watching a file that each run saves would make it run for ever.
static void watch_file(void *user, const char *path) {
    runner *r = user;
    const pair_list *saves = &r->settings->saves;
    for (size_t k = 0; k < saves->count; k++)
        if (strcmp(path, saves->items[k].value) == 0 || is_same_file(path, saves->items[k].value))
            return;
    wg_error error;
    if (watch_add(&r->watch, path, &error) != WG_OK)
        (void)fprintf(stderr, "wavegrid: cannot watch '%s': %s\n", path, error.message);
}

static wg_status run_session(runner *r, session *s, bool *passed, wg_error *error) {
    if (r->settings->info)
        return session_print_info(s, error);
    const wg_kernel_desc desc = session_kernel_desc(s);
    TRY(session_open(s, &desc, error));
    TRY(session_prepare(s, error));
    if (!r->context)
        TRY(app_open_context(r->settings, &r->context, error));
    TRY(session_run(s, r->context, error));
    return session_report(s, passed, error);
}

static wg_status run_once(runner *r, bool *passed, wg_error *error) {
    session s = {.settings = r->settings, .notes = app_notes(r->settings)};
    if (r->settings->watch)
        s.files = (wg_notes){watch_file, r};
    const wg_status status = run_session(r, &s, passed, error);
    session_close(&s);
    return status;
}

// Ends only on a fault that no edit can mend, or by a signal.
static wg_status run_on_every_save(runner *r, bool *passed, wg_error *error) {
    const wg_notes notes = app_notes(r->settings);
    for (;;) {
        const wg_status status = run_once(r, passed, error);
        if (status == WG_SYSTEM_ERROR || status == WG_TIMED_OUT || r->watch.count == 0)
            return status;
        if (fflush(stdout) != 0)
            return fail_system(error, "cannot write to standard output: %s", strerror(errno));
        if (status != WG_OK)
            message_print(error->message);
        note(&notes, "watching %zu file%s; Ctrl-C stops", r->watch.count, r->watch.count == 1 ? "" : "s");
        while (!watch_changed(&r->watch))
            clock_sleep(WATCH_POLL_SECONDS);
    }
}

wg_status command_kernel(settings *settings, bool *passed, wg_error *error) {
    if (settings->threads[0] && settings->groups[0])
        return fail_input(error, "give --threads or --groups, not both");
    runner r = {.settings = settings};
    const wg_status status =
        settings->watch ? run_on_every_save(&r, passed, error) : run_once(&r, passed, error);
    wg_context_destroy(r.context);
    watch_free(&r.watch);
    return status;
}

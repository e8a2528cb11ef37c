// `wavegrid kernel FILE`: runs a user's compute kernel once, or again after every save.
#include "app/commands.h"
#include "app/inputs.h"
#include "app/kernel/sim_session.h"
#include "app/kernel/vary.h"
#include "app/messages.h"
#include "app/watch.h"
#include "os/clock.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct runner {
    settings *settings;
    input_list inputs;
    wg_context *context; // opened once the input is known to be good
    watch watch;
} runner;

static void watch_file(void *user, const char *path) {
    runner *r = user;
    wg_error error;
    if (watch_add(&r->watch, path, &error) != WG_OK)
        print_harmlessly(stderr, "wavegrid: cannot watch '%s': %s\n", path, error.message);
}

static wg_status run_loaded(void *user, session *s, wg_error *error) {
    runner *r = user;
    TRY(inputs_check_outputs(&r->inputs, r->settings, error));
    if (!r->context)
        TRY(app_open_context(r->settings, &r->context, error));
    return (s->sim ? sim_session_run : session_run)(s, r->context, error);
}

static wg_status run_session(runner *r, session *s, bool *passed, wg_error *error) {
    if (r->settings->info)
        return session_print_info(s, error);
    if (r->settings->varied.count > 0)
        return vary_run(&(vary_desc){r->settings, s->files, run_loaded, r}, passed, error);
    TRY(session_load(s, error));
    TRY(run_loaded(r, s, error));
    return session_report(s, passed, error);
}

static wg_status run_once(runner *r, bool *passed, wg_error *error) {
    inputs_open(&r->inputs, r->settings, r->settings->watch ? &(wg_notes){watch_file, r} : NULL);
    session s = {.settings = r->settings, .notes = app_notes(r->settings), .files = r->inputs.collector};
    const wg_status status = run_session(r, &s, passed, error);
    session_close(&s);
    inputs_close(&r->inputs);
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

#include "kernel/timing.h"

#include "core/number.h"
#include "core/select.h"
#include "os/clock.h"

enum { MOST_REPEATS = 1001, FEWEST_REPEATS = 3 };
static const double seconds_to_warm_up = 0.05, seconds_to_repeat = 2;

static void store_time(void *user, const char *name, double ms) {
    (void)name;
    *(double *)user = ms;
}

wg_status kernel_read_time(gpu_commands *commands, double wall_seconds, double *ms, wg_error *error) {
    *ms = 1e3 * wall_seconds;
    return gpu_is_software(commands->gpu) ? WG_OK : gpu_read_marks(commands, store_time, ms, error);
}

wg_status kernel_time(timed_work *work, void *user, uint32_t repeats, wg_run_result *result,
                      wg_error *error) {
    double times[MOST_REPEATS];
    size_t count = 0;
    for (const double end = clock_seconds() + seconds_to_warm_up;
         repeats > 0 && (count == 0 || clock_seconds() < end); count++)
        TRY(work(user, times, error));
    const double end = clock_seconds() + seconds_to_repeat;
    count = 0;
    do
        TRY(work(user, &times[count++], error));
    while (count < MIN(repeats, MOST_REPEATS) && (count < FEWEST_REPEATS || clock_seconds() < end));
    result->timed_runs = count;
    result->least_ms = select_rank(times, count, 0);
    result->most_ms = select_rank(times, count, count - 1);
    result->gpu_ms = select_rank(times, count, count / 2);
    return WG_OK;
}

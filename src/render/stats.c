#include "render/stats.h"

#include "core/number.h"
#include "os/clock.h"

draw_plan stats_common_plan(const drawable_list *drawables) {
    draw_plan common = {drawables->items[0]->plan.method, drawables->items[0]->plan.source, 0};
    FOR_EACH_DRAWABLE (each, drawables) {
        common.method = each->plan.method == common.method ? common.method : WG_METHOD_AUTO;
        common.source = each->plan.source == common.source ? common.source : WG_SOURCE_AUTO;
        common.cubes += MIN(each->plan.cubes, INT64_MAX - common.cubes);
    }
    common.source = common.method == WG_METHOD_COMPUTE ? common.source : WG_SOURCE_AUTO;
    return common;
}

static void add_pass_time(void *user, const char *name, double ms) {
    wg_picture_stats *stats = user;
    uint32_t k = 0;
    while (k < stats->pass_count && strcmp(stats->passes[k].name, name) != 0)
        k++;
    if (k == WG_MAX_PASSES)
        return;
    stats->pass_count = MAX(stats->pass_count, k + 1);
    stats->passes[k].name = name;
    stats->passes[k].ms += ms;
}

static wg_picture_stats *stats_of_picture(stats_log *log, uint64_t serial) {
    if (log->gathered_serial != serial)
        log->gathered = (wg_picture_stats){0};
    log->gathered_serial = serial;
    return &log->gathered;
}

void stats_add_time(stats_log *log, uint64_t serial, const char *pass, double ms) {
    add_pass_time(stats_of_picture(log, serial), pass, ms);
}

wg_status stats_add_submission(stats_log *log, const gpu_commands *finished, const submission_facts *facts,
                               wg_error *error) {
    const double now = clock_seconds();
    wg_picture_stats *stats = stats_of_picture(log, facts->serial);
    if (times_by_wall_clock(finished->gpu))
        add_pass_time(stats, facts->name, 1e3 * (now - facts->submitted_at));
    else
        TRY(gpu_read_marks(finished, add_pass_time, stats, error));
    stats->groups += finished->groups;
    stats->pieces = MAX(stats->pieces, facts->pieces);
    if (!facts->ends_request)
        return WG_OK;
    stats->method = facts->plan.method;
    stats->source = facts->plan.source;
    stats->cubes = facts->plan.cubes;
    stats->samples = facts->samples;
    stats->frame_ms = 1e3 * (now - facts->began_at);
    log->finished = *stats;
    *stats = (wg_picture_stats){0};
    return WG_OK;
}

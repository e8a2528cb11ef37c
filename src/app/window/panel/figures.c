// The panel's figures: frame times, passes and counts.
#include "app/window/panel/state.h"
#include "core/number.h"

#ifdef WAVEGRID_HAS_PANEL

static const float value_indent = 5.6F;

static void fact(const char *name, const char *format, ...) PRINTF_LIKE(2);

static void fact(const char *name, const char *format, ...) {
    char value[320];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(value, sizeof value, format, arguments);
    va_end(arguments);
    ui_fact(name, value, value_indent);
}

static double in_units(const panel *panel, double seconds) {
    return panel->shows_fps ? 1 / seconds : seconds * 1e3;
}

static void show_frame_times(viewer *viewer) {
    panel *panel = viewer->panel;
    const frame_summary *times = &viewer->frame_times.last_second;
    if (times->count == 0)
        return;
    char label[128];
    const double best = in_units(panel, times->best);
    const double worst = in_units(panel, times->worst);
    const int decimals = fmax(best, worst) < 100;
    c_snprintf(label, sizeof label, "best %.*f   avg %.*f   worst %.*f %s###unit", decimals, best, decimals,
               in_units(panel, frame_summary_average(times)), decimals, worst,
               panel->shows_fps ? "fps" : "ms");
    panel->shows_fps ^= ui_button(label, 0, 1);
}

// Passes are read as often as the frame times change, which is slowly enough to follow.
static const wg_picture_stats *latest_stats(viewer *viewer) {
    panel *panel = viewer->panel;
    const double stamp = viewer->frame_times.last_second.total;
    if (stamp != panel->stats_stamp || !viewer_is_playing(viewer)) {
        panel->stats = (wg_picture_stats){.struct_size = sizeof panel->stats};
        (void)wg_renderer_stats(viewer->renderer, &panel->stats,
                                NULL); // it fails only for a wrong struct_size
        panel->stats_stamp = stamp;
    }
    return &panel->stats;
}

void figures_show(viewer *viewer) {
    const wg_picture_stats *stats = latest_stats(viewer);
    const live_state *state = &viewer->picture.state;
    const bool has_source = stats->source != WG_SOURCE_AUTO;
    char count[NUMBER_TEXT_SIZE];
    show_frame_times(viewer);
    if (live_cube_count(viewer->renderer) > 0)
        fact("Cubes", "%s", count_format(live_cube_count(viewer->renderer), count));
    fact("Renderer", "%s%s%s", stats->method ? method_name(stats->method) : "several", has_source ? ", " : "",
         has_source ? source_name(stats->source) : "");
    fact("Device", "%s", viewer->window.context->gpu->info.name);
    fact("Groups", "%s", count_format(stats->groups, count));
    fact("Samples", "%u of %u", state->samples,
         viewer_is_playing(viewer) ? viewer_moving_samples(viewer) : state->goal);
    for (uint32_t k = 0; k < stats->pass_count; k++) {
        char time[NUMBER_TEXT_SIZE];
        c_snprintf(time, sizeof time, "%.3f ms", stats->passes[k].ms);
        ui_fact(stats->passes[k].name, time, 2 * value_indent);
    }
}

#endif

// What the window tells the user: remarks, problems, and the figures in its title.
#include "app/messages.h"
#include "app/window/view.h"
#include "core/number.h"
#include "os/clock.h"
#include "os/path.h"

#include <stdio.h>
#include <string.h>

static const double notice_seconds = 10;

void view_say(view *view, const char *format, ...) {
    char remark[sizeof view->notice];
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(remark, sizeof remark, format, arguments);
    va_end(arguments);
    memcpy(view->notice, remark, sizeof remark);
    view->notice_until = clock_seconds() + notice_seconds;
    const wg_notes notes = app_notes(view->settings);
    note(&notes, "%s", remark);
}

void view_complain(view *view, const wg_error *problem) {
    if (view->problem.status == WG_OK || strcmp(view->problem.message, problem->message) != 0)
        message_print(problem->message);
    view->problem = *problem;
}

wg_status view_tolerate(view *view, wg_status status, const wg_error *error) {
    if (status != WG_BAD_INPUT)
        return status;
    view_complain(view, error);
    return WG_OK;
}

typedef struct title {
    char text[sizeof((view *)0)->title];
    size_t length;
} title;

static void add(title *title, const char *format, ...) PRINTF_LIKE(2);

static void add(title *title, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    c_vsnprintf(title->text + title->length, sizeof title->text - title->length, format, arguments);
    va_end(arguments);
    title->length += strlen(title->text + title->length);
}

// The first line of some UTF-8, cut between characters if it is long.
static void add_line(title *title, const char *text, size_t most) {
    const size_t line = strcspn(text, "\n");
    size_t length = MIN(line, most);
    while (length > 0 && ((unsigned char)text[length] & 0xC0U) == 0x80U)
        length--;
    add(title, "%.*s%s", (int)length, text, length < line ? "..." : "");
}

static void add_subject(title *title, const view *view) {
    const scene *scene = view_scene(view);
    const char *built_in = wg_function_name(view_function_index(view));
    if (scene->morph != WG_MORPH_OFF)
        add(title, "morph");
    else if (built_in)
        add(title, "%s", built_in);
    else if (scene->kernel)
        add_line(title, path_name(scene->kernel), 48);
    else if (scene->formula)
        add_line(title, scene->formula, 48);
}

static void add_figures(title *title, const view *view) {
    const uint64_t resolution = view_scene(view)->resolution;
    char cubes[NUMBER_TEXT_SIZE];
    add(title, " | %s cube%s", count_format(resolution * resolution, cubes), resolution == 1 ? "" : "s");
    if (view->frame_times.last_second.count == 0)
        return;
    const double seconds = frame_summary_average(&view->frame_times.last_second);
    add(title, " | %.1f ms, %.*f fps", seconds * 1e3, seconds > 0.1, 1 / seconds);
}

static void add_state(title *title, const view *view) {
    const view_picture *picture = &view->picture;
    if (view->paused)
        add(title, fabs(view->subject.time) < 1e12 ? " | paused at t = %.3f" : " | paused at t = %.4g",
            view->subject.time);
    if (picture->slow && !picture->timed)
        add(title, " | slow, %.0f%% drawn",
            99 * (picture->state.samples + picture->state.fraction) / view_moving_samples(view));
    else if (picture->slow)
        add(title, " | slow");
    if (picture->timed && picture->state.samples < picture->state.goal && !view_is_playing(view))
        add(title, " | refining");
    if (view->problem.status != WG_OK) {
        add(title, " | error: ");
        add_line(title, view->problem.message, 200);
    }
}

static void mention_slowness(view *view) {
    if (!view->picture.slow || view->said_slow)
        return;
    view->said_slow = true;
    if (!view->picture.state.slow) // for that cause the library has a note of its own
        view_say(view, "this is slow to draw. A lower resolution or a smaller window is quicker.");
}

void view_update_title(view *view) {
    mention_slowness(view);
    title title = {0};
    add(&title, "Wavegrid | ");
    add_subject(&title, view);
    add_figures(&title, view);
    add_state(&title, view);
    if (strcmp(title.text, view->title) == 0)
        return;
    memcpy(view->title, title.text, sizeof view->title);
    glfwSetWindowTitle(view->window.handle, view->title);
}

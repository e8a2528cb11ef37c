// The window's title: what is on show, and its figures.
#include "app/window/edit/objects.h"
#include "app/window/viewer.h"
#include "core/printable.h"
#include "core/utf8.h"
#include "os/path.h"

typedef struct title {
    char text[sizeof((viewer *)0)->title];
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

// The first line of any text, made harmless, and cut between characters if it is long.
static void add_line(title *title, const char *string, size_t most) {
    text shown = {0};
    text_add_printable(&shown, string);
    const size_t line = strcspn(text_string(&shown), "\n");
    const size_t length = utf8_start(text_string(&shown), MIN(line, most));
    for (size_t k = 0; k < length; k++)
        add(title, "%c", shown.data[k] == '\t' ? ' ' : shown.data[k]);
    add(title, "%s", length < line ? "..." : "");
    text_free(&shown);
}

static void add_subject(title *title, const viewer *viewer) {
    const object *object = &viewer->model.shapes->object;
    if (viewer->model.count > 1)
        add(title, "%zu objects", viewer->model.count);
    else if (object->morph != WG_MORPH_OFF)
        add(title, "morph");
    else if (object->function)
        add(title, "%s", object->function);
    else
        add_line(title, object->formula ? object->formula : path_name(object_file(object)), 48);
}

static void add_figures(title *title, const viewer *viewer) {
    const uint64_t count = live_cube_count(viewer->renderer);
    char cubes[NUMBER_TEXT_SIZE];
    if (count > 0)
        add(title, " | %s cube%s", count_format(count, cubes), count == 1 ? "" : "s");
    if (viewer->frame_times.last_second.count == 0)
        return;
    const double seconds = frame_summary_average(&viewer->frame_times.last_second);
    add(title, " | %.1f ms, %.*f fps", seconds * 1e3, seconds > 0.1, 1 / seconds);
}

static void add_state(title *title, const viewer *viewer) {
    const viewer_picture *picture = &viewer->picture;
    if (viewer_simulates(viewer) && viewer->subject.pace.is_behind && !viewer->paused)
        add(title, " | time slowed");
    if (viewer->paused && viewer_simulates(viewer))
        add(title, " | paused at step %.0f", viewer_steps(viewer));
    else if (viewer->paused)
        add(title, fabs(viewer->subject.time) < 1e12 ? " | paused at t = %.3f" : " | paused at t = %.4g",
            viewer->subject.time);
    if (picture->slow && !picture->timed)
        add(title, " | slow, %.0f%% drawn",
            99 * (picture->state.samples + picture->state.fraction) / viewer_moving_samples(viewer));
    else if (picture->slow)
        add(title, " | slow");
    if (picture->timed && picture->state.samples < picture->state.goal && !viewer_is_playing(viewer))
        add(title, " | refining");
    if (viewer->question.is_asked)
        add(title, " | save changes?");
    else if (viewer_is_unsaved(viewer))
        add(title, " | unsaved");
    if (viewer->export)
        add(title, " | exporting");
    if (viewer->problem.status != WG_OK) {
        add(title, " | error: ");
        add_line(title, viewer->problem.message, 200);
    }
}

static void mention_slowness(viewer *viewer) {
    if (!viewer->picture.slow || viewer->said_slow)
        return;
    viewer->said_slow = true;
    if (!viewer->picture.state.slow) // for that cause the library has a note of its own
        viewer_say(viewer, "this is slow to draw. A lower resolution or a smaller window is quicker.");
}

void viewer_update_title(viewer *viewer) {
    mention_slowness(viewer);
    title title = {0};
    add(&title, "Wavegrid | ");
    add_subject(&title, viewer);
    add_figures(&title, viewer);
    add_state(&title, viewer);
    if (strcmp(title.text, viewer->title) == 0)
        return;
    memcpy(viewer->title, title.text, sizeof viewer->title);
    glfwSetWindowTitle(viewer->window.handle, viewer->title);
}

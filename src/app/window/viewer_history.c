// The changes that the user makes, and taking them back.
#include "app/window/viewer.h"

wg_status viewer_edit(viewer *viewer, const scene *wanted, change_kind kind, gesture by, wg_error *error) {
    TRY(viewer_change(viewer, wanted, kind, error));
    return history_record(&viewer->history, viewer_scene(viewer), by, error);
}

wg_status viewer_undo(viewer *viewer, int direction, wg_error *error) {
    const scene *recorded = history_neighbour(&viewer->history, direction);
    if (!recorded) {
        viewer_say(viewer, "there is nothing to %s", direction < 0 ? "undo" : "redo");
        return WG_OK;
    }
    scene wanted = *recorded;
    wanted.pool = viewer_scene(viewer)->pool; // a reload may have taken over the old one
    wanted.speed = viewer_scene(viewer)->speed;
    TRY(viewer_change(viewer, &wanted, CHANGE_OBJECTS, error));
    history_move(&viewer->history, direction);
    viewer->revision++;
    return WG_OK;
}

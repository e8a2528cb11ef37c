// Choosing which object to change, and which function it is.
#include "app/window/viewer.h"
#include "scene/edit.h"

void viewer_select_object(viewer *viewer, size_t index) {
    viewer->selected = index;
    viewer->own.kept = false;
    viewer->revision++;
}

static size_t built_in_count(void) {
    size_t count = 0;
    while (function_name(count))
        count++;
    return count;
}

const char *viewer_function_name(const viewer *viewer, size_t index) {
    const object *own = !viewer_object(viewer)->function ? viewer_object(viewer)
                        : viewer->own.kept               ? &viewer->own.scene.objects[viewer->selected]
                                                         : NULL;
    if (own && index == built_in_count())
        return own->kernel ? "your kernel" : "your formula";
    return function_name(index);
}

size_t viewer_function_index(const viewer *viewer) {
    const char *function = viewer_object(viewer)->function;
    size_t index = 0;
    return function && function_find(function, &index, NULL) == WG_OK ? index : built_in_count();
}

// An object that is alone brings back its parameters and its look too.
static wg_status return_to_own(viewer *viewer, wg_error *error) {
    if (!viewer_object(viewer)->function)
        return WG_OK;
    scene wanted = viewer_scene(viewer)->object_count == 1 ? viewer->own.scene : *viewer_scene(viewer);
    wanted.objects[viewer->selected] = viewer->own.scene.objects[viewer->selected];
    TRY(viewer_change_objects(viewer, &wanted, error));
    viewer->revision++;
    return WG_OK;
}

wg_status viewer_select_function(viewer *viewer, size_t index, wg_error *error) {
    if (index == built_in_count())
        return return_to_own(viewer, error);
    const scene before = *viewer_scene(viewer);
    scene wanted = before;
    TRY(scene_switch_function(&wanted, viewer->selected, function_name(index), error));
    TRY(viewer_change_objects(viewer, &wanted, error));
    if (!before.objects[viewer->selected].function) {
        viewer->own.kept = true;
        viewer->own.scene = before;
    }
    viewer->revision++;
    return WG_OK;
}

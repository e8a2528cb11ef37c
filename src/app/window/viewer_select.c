// Choosing which object to change, and which function it is.
#include "app/window/viewer.h"
#include "scene/edit.h"

void viewer_select_object(viewer *viewer, size_t index) {
    viewer->own.kept &= index == viewer->selected;
    viewer->selected = index;
}

static size_t built_in_count(void) {
    size_t count = 0;
    while (function_name(count))
        count++;
    return count;
}

const char *viewer_function_name(const viewer *viewer, size_t object, size_t index) {
    const struct object *own = &viewer_scene(viewer)->objects[object];
    if (own->function && viewer->own.kept && object == viewer->selected)
        own = &viewer->own.scene.objects[object];
    if (own->function || index != built_in_count())
        return function_name(index);
    return own->kernel ? "your kernel" : own->formula ? "your formula" : "your data";
}

size_t viewer_function_index(const viewer *viewer, size_t object) {
    const char *function = viewer_scene(viewer)->objects[object].function;
    size_t index = 0;
    return function && function_find(function, &index, NULL) == WG_OK ? index : built_in_count();
}

// An object that is alone brings back its parameters and its look too.
static wg_status return_to_own(viewer *viewer, wg_error *error) {
    if (!viewer_object(viewer)->function)
        return WG_OK;
    scene wanted = viewer_scene(viewer)->object_count == 1 ? viewer->own.scene : *viewer_scene(viewer);
    wanted.objects[viewer->selected] = viewer->own.scene.objects[viewer->selected];
    TRY(viewer_edit(viewer, &wanted, CHANGE_OBJECTS, BROWSING, error));
    viewer->revision++;
    return WG_OK;
}

wg_status viewer_select_function(viewer *viewer, size_t index, wg_error *error) {
    if (index == built_in_count())
        return return_to_own(viewer, error);
    const scene before = *viewer_scene(viewer);
    scene wanted = before;
    TRY(scene_switch_function(&wanted, viewer->selected, function_name(index), error));
    TRY(viewer_edit(viewer, &wanted, CHANGE_OBJECTS, BROWSING, error));
    if (!before.objects[viewer->selected].function) {
        viewer->own.kept = true;
        viewer->own.scene = before;
    }
    viewer->revision++;
    return WG_OK;
}

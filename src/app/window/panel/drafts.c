// What is typed in the boxes. If it is refused, the box keeps the text and shows why, and the window keeps
// the last good scene.
#include "app/window/edit/sliders.h"
#include "app/window/panel/state.h"
#include "os/clock.h"
#include "scene/options/lists.h"

#ifdef WAVEGRID_HAS_PANEL

static const double typing_pause = 0.25;
enum { MAX_NEW_SLIDERS = 16 };

#define FOR_EACH_DRAFT(each, panel)                                                                          \
    for (box_draft * (each) = (panel)->drafts.items;                                                         \
         (each) && (each) < (panel)->drafts.items + (panel)->drafts.count; (each)++)

box_draft *drafts_find(panel *panel, box_id id) {
    FOR_EACH_DRAFT(draft, panel)
    if (box_equal(draft->id, id))
        return draft;
    return NULL;
}

box_draft *drafts_focused(panel *panel) {
    return panel->dialog.task != TASK_NONE ? &panel->dialog.path : drafts_find(panel, panel->focus);
}

// Drops those whose kind has been set to BOX_NONE.
static void sweep(panel *panel) {
    size_t kept = 0;
    FOR_EACH_DRAFT(draft, panel) {
        if (draft->id.kind == BOX_NONE)
            editor_free(&draft->editor);
        else
            panel->drafts.items[kept++] = *draft;
    }
    panel->drafts.count = kept;
}

void drafts_clear(panel *panel) {
    FOR_EACH_DRAFT(draft, panel)
    draft->id.kind = BOX_NONE;
    sweep(panel);
    panel->focus = (box_id){0};
}

static bool is_of_object(box_id id) {
    return id.kind == BOX_SOURCE || (id.option && id.option->group == GROUP_OBJECT);
}

void drafts_forget_object(panel *panel, size_t index) {
    FOR_EACH_DRAFT(draft, panel) {
        if (is_of_object(draft->id) && draft->id.index == index)
            draft->id.kind = BOX_NONE;
        else if (is_of_object(draft->id) && draft->id.index > index)
            draft->id.index--;
    }
    sweep(panel);
}

void drafts_forget_sliders(panel *panel) {
    FOR_EACH_DRAFT(draft, panel)
    draft->id.kind = draft->id.kind == BOX_SLIDER ? BOX_NONE : draft->id.kind;
    sweep(panel);
}

bool drafts_hold_work(const panel *panel) {
    FOR_EACH_DRAFT(draft, panel)
    if (box_holds_formula(draft->id) && draft->problem.status != WG_OK)
        return true;
    return false;
}

static box_draft *begin_draft(viewer *viewer, box_id id) {
    panel *panel = viewer->panel;
    box_draft begun = {.id = id};
    box_read(id, viewer_scene(viewer), &viewer->model, &begun.editor.text);
    editor_select_all(&begun.editor);
    if (!LIST_RESERVE(panel->drafts, 1)) {
        editor_free(&begun.editor);
        return NULL;
    }
    panel->drafts.items[panel->drafts.count] = begun;
    return &panel->drafts.items[panel->drafts.count++];
}

void drafts_focus(viewer *viewer, box_id id) {
    panel *panel = viewer->panel;
    if (box_equal(panel->focus, id))
        return;
    FOR_EACH_DRAFT(draft, panel)
    draft->id.kind = draft->problem.status == WG_OK ? BOX_NONE : draft->id.kind;
    sweep(panel);
    panel->focus = id;
    if (id.kind == BOX_NONE)
        return;
    box_draft *draft = drafts_find(panel, id);
    draft = draft ? draft : begin_draft(viewer, id);
    if (draft)
        draft->caret_moved = true;
    if (is_of_object(id))
        viewer_select_object(viewer, id.index);
    panel->before_typing = *viewer_scene(viewer);
    viewer->gesture++;
}

// ---- Trying the text ----

// A formula is always put into the scene as it was before the typing began, so that the half-typed ones
// between leave no trace.
static wg_status write_draft(viewer *viewer, const box_draft *draft, scene *wanted, wg_error *error) {
    const panel *panel = viewer->panel;
    const bool starts_over = draft->id.kind == BOX_SOURCE && box_equal(draft->id, panel->focus);
    *wanted = starts_over ? panel->before_typing : *viewer_scene(viewer);
    return box_write(draft->id, text_string(&draft->editor.text), wanted, &viewer->model, error);
}

static wg_status submit(viewer *viewer, const box_draft *draft, const scene *wanted, wg_error *error) {
    viewer->notice_until = 0; // remarks on the old text
    const change_kind kind = draft->id.kind == BOX_SLIDER ? CHANGE_SETTINGS : CHANGE_OBJECTS;
    return viewer_edit(viewer, wanted, kind, viewer->gesture, error);
}

// The text of a new object goes on in that object's own box.
static void follow_new_object(viewer *viewer, box_draft *draft) {
    panel *panel = viewer->panel;
    const bool is_focused = box_equal(draft->id, panel->focus);
    draft->id = (box_id){BOX_SOURCE, .index = viewer_scene(viewer)->object_count - 1};
    panel->focus = is_focused ? draft->id : panel->focus;
    panel->before_typing = *viewer_scene(viewer);
    viewer_select_object(viewer, draft->id.index);
}

static wg_status settle(viewer *viewer, box_draft *draft, wg_status status, const wg_error *error) {
    draft->edited_at = 0;
    draft->problem.status = WG_OK;
    if (status == WG_BAD_INPUT)
        draft->problem = *error;
    if (status == WG_OK && draft->id.kind == BOX_NEW_OBJECT)
        follow_new_object(viewer, draft);
    if (status == WG_OK && !box_equal(draft->id, viewer->panel->focus))
        draft->id.kind = BOX_NONE;
    return status == WG_BAD_INPUT ? WG_OK : status;
}

static wg_status apply(viewer *viewer, box_draft *draft, wg_error *error) {
    const char *typed = text_string(&draft->editor.text);
    const bool is_object = draft->id.kind == BOX_SOURCE || draft->id.kind == BOX_NEW_OBJECT;
    if (is_object && typed[strspn(typed, " \n")] == '\0') { // cleared, to type afresh
        draft->edited_at = 0;
        draft->problem.status = WG_OK;
        return WG_OK;
    }
    scene wanted;
    wg_status status = write_draft(viewer, draft, &wanted, error);
    if (status == WG_OK)
        status = submit(viewer, draft, &wanted, error);
    return settle(viewer, draft, status, error);
}

// They may have lacked only a definition.
static wg_status retry_refused(viewer *viewer, wg_error *error) {
    FOR_EACH_DRAFT(draft, viewer->panel)
    if (draft->problem.status != WG_OK && box_holds_formula(draft->id))
        TRY(apply(viewer, draft, error));
    sweep(viewer->panel);
    return WG_OK;
}

wg_status drafts_apply(viewer *viewer, bool at_once, wg_error *error) {
    box_draft *draft = drafts_find(viewer->panel, viewer->panel->focus);
    if (!draft || draft->edited_at == 0)
        return WG_OK;
    if (!at_once && (!box_holds_formula(draft->id) || clock_seconds() - draft->edited_at < typing_pause))
        return WG_OK;
    TRY(apply(viewer, draft, error));
    const bool has_defined = draft->id.option == scene_option("define") && draft->problem.status == WG_OK;
    return has_defined ? retry_refused(viewer, error) : WG_OK;
}

wg_status drafts_add_sliders(viewer *viewer, box_id id, wg_error *error) {
    box_draft *draft = drafts_find(viewer->panel, id);
    if (!draft)
        return WG_OK;
    scene wanted;
    wg_status status = write_draft(viewer, draft, &wanted, error);
    if (status == WG_OK)
        status = submit(viewer, draft, &wanted, error);
    char name[SLIDER_NAME_SIZE];
    for (int added = 0; status == WG_BAD_INPUT && added < MAX_NEW_SLIDERS; added++) {
        if (!slider_name_in(error->message, name) || param_find(&wanted.params, name))
            break;
        status = sliders_add(&wanted.params, name, wanted.pool, error);
        if (status == WG_OK)
            status = submit(viewer, draft, &wanted, error);
    }
    status = settle(viewer, draft, status, error);
    sweep(viewer->panel);
    return status;
}

#endif

// The keys of a text box.
#include "app/window/panel/state.h"
#include "os/clock.h"

#ifdef WAVEGRID_HAS_PANEL

static const struct {
    int key;
    motion plain, with_control;
    bool erases;
} motion_keys[] = {
    {GLFW_KEY_LEFT, MOVE_LEFT, MOVE_WORD_LEFT, false},
    {GLFW_KEY_RIGHT, MOVE_RIGHT, MOVE_WORD_RIGHT, false},
    {GLFW_KEY_UP, MOVE_UP, MOVE_UP, false},
    {GLFW_KEY_DOWN, MOVE_DOWN, MOVE_DOWN, false},
    {GLFW_KEY_HOME, MOVE_ROW_START, MOVE_START, false},
    {GLFW_KEY_END, MOVE_ROW_END, MOVE_END, false},
    {GLFW_KEY_BACKSPACE, MOVE_LEFT, MOVE_WORD_LEFT, true},
    {GLFW_KEY_DELETE, MOVE_RIGHT, MOVE_WORD_RIGHT, true},
};

static void insert(viewer *viewer, box_draft *draft, const char *typed) {
    wg_error problem;
    if (!typed || !typed[0])
        return;
    if (editor_insert(&draft->editor, typed, box_holds_formula(draft->id), &problem) == WG_OK)
        draft->edited_at = clock_seconds();
    else
        viewer_complain(viewer, &problem);
}

static void erase(box_draft *draft, motion motion) {
    const size_t before = draft->editor.text.length;
    editor_erase(&draft->editor, motion);
    if (draft->editor.text.length != before)
        draft->edited_at = clock_seconds();
}

static void copy(box_draft *draft, bool cuts) {
    text selection = {0};
    editor_add_selection(&draft->editor, &selection);
    if (selection.length > 0)
        glfwSetClipboardString(NULL, selection.data);
    if (selection.length > 0 && cuts)
        erase(draft, MOVE_LEFT);
    text_free(&selection);
}

static void handle_key(viewer *viewer, box_draft *draft, int key, int modifiers) {
    // AltGr, which types signs, counts as Ctrl+Alt on some systems.
    const bool control = (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_SUPER)) && !(modifiers & GLFW_MOD_ALT);
    const bool shift = modifiers & GLFW_MOD_SHIFT;
    for (size_t k = 0; k < COUNT_OF(motion_keys); k++) {
        const motion motion = control ? motion_keys[k].with_control : motion_keys[k].plain;
        if (motion_keys[k].key == key && motion_keys[k].erases)
            erase(draft, motion);
        else if (motion_keys[k].key == key)
            editor_move(&draft->editor, motion, shift);
    }
    if (key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER)
        insert(viewer, draft, "\n");
    else if (control && key == GLFW_KEY_A)
        editor_select_all(&draft->editor);
    else if (control && (key == GLFW_KEY_C || key == GLFW_KEY_X))
        copy(draft, key == GLFW_KEY_X);
    else if ((control && key == GLFW_KEY_V) || (shift && key == GLFW_KEY_INSERT))
        insert(viewer, draft, glfwGetClipboardString(NULL));
}

void typing_handle(viewer *viewer, box_draft *draft, const window_event *event) {
    draft->caret_moved = true;
    if (event->kind == EVENT_KEY) {
        handle_key(viewer, draft, event->code, event->modifiers);
        return;
    }
    text character = {0};
    text_add_utf8(&character, (uint32_t)event->code);
    insert(viewer, draft, text_string(&character));
    text_free(&character);
}

#endif

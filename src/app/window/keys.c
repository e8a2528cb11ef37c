#include "app/window/keys.h"

#include <ctype.h>
#include <string.h>

enum { CONTROL_SHIFT = GLFW_MOD_CONTROL | GLFW_MOD_SHIFT };

// Letters and signs are matched as typed characters, so that they follow the keyboard's layout.
static const struct binding {
    key_help help;
    const char *characters;
    int key, modifiers;
    bool repeats;
} bindings[ACTION_NONE] = {
    [ACTION_PAUSE] = {{"Space", "Pause or play"}, .key = GLFW_KEY_SPACE},
    [ACTION_STEP] = {{".", "Step one frame forward"}, ".", .repeats = true},
    [ACTION_STEP_BACK] = {{",", "Step one frame back"}, ",", .repeats = true},
    [ACTION_RESET_TIME] = {{"0 or Backspace", "Start again"}, "0", .key = GLFW_KEY_BACKSPACE},
    [ACTION_MORE_CUBES] = {{"Up or +", "Raise the resolution"}, "+=", .key = GLFW_KEY_UP},
    [ACTION_FEWER_CUBES] = {{"Down or -", "Lower the resolution"}, "-", .key = GLFW_KEY_DOWN},
    [ACTION_NEXT_FUNCTION] = {{"Right or ]", "Next function"}, "]", .key = GLFW_KEY_RIGHT},
    [ACTION_PREVIOUS_FUNCTION] = {{"Left or [", "Previous function"}, "[", .key = GLFW_KEY_LEFT},
    [ACTION_EDIT_FORMULA] = {{"E", "Edit the formula"}, .characters = "e"},
    [ACTION_RESET_CAMERA] = {{"R or Home", "Reset the camera"}, "r", .key = GLFW_KEY_HOME},
    [ACTION_REFINE] = {{"A", "Refine still pictures, or stop"}, .characters = "a"},
    [ACTION_SCREENSHOT] = {{"S or F12", "Save a screenshot"}, "s", .key = GLFW_KEY_F12},
    [ACTION_OPEN] = {{"Ctrl+O", "Open a file"}, .key = GLFW_KEY_O, .modifiers = GLFW_MOD_CONTROL},
    [ACTION_SAVE_SCENE] = {{"Ctrl+S", "Save the scene"}, .key = GLFW_KEY_S, .modifiers = GLFW_MOD_CONTROL},
    [ACTION_SAVE_COPY] = {{"Ctrl+Shift+S", "Save a numbered copy"},
                          .key = GLFW_KEY_S,
                          .modifiers = CONTROL_SHIFT},
    [ACTION_EXPORT] = {{"Ctrl+E", "Export a picture or a mesh"},
                       .key = GLFW_KEY_E,
                       .modifiers = GLFW_MOD_CONTROL},
    [ACTION_UNDO] = {{"Ctrl+Z", "Undo"}, .key = GLFW_KEY_Z, .modifiers = GLFW_MOD_CONTROL},
    [ACTION_REDO] = {{"Ctrl+Y", "Redo"}, .key = GLFW_KEY_Y, .modifiers = GLFW_MOD_CONTROL},
    [ACTION_PANEL] = {{"Tab", "Hide or show the panel"}, .key = GLFW_KEY_TAB},
    [ACTION_FULL_SCREEN] = {{"F or F11", "Full screen"}, "f", .key = GLFW_KEY_F11},
    [ACTION_SHOW_KEYS] = {{"H, ? or F1", "Show these keys"}, "h?", .key = GLFW_KEY_F1},
    [ACTION_QUIT] = {{"Q or Esc", "Quit"}, "q", .key = GLFW_KEY_ESCAPE},
};

static const key_help gestures[] = {
    {"Drag", "Orbit"},
    {"Right or Shift+drag", "Pan"},
    {"Scroll", "Zoom toward the pointer"},
};

bool keys_help(size_t index, key_help *help) {
    if (index >= COUNT_OF(bindings) + COUNT_OF(gestures))
        return false;
    *help = index < COUNT_OF(bindings) ? bindings[index].help : gestures[index - COUNT_OF(bindings)];
    return true;
}

static bool matches(const struct binding *binding, const window_event *event) {
    if (event->repeated && !binding->repeats)
        return false;
    if (event->kind == EVENT_TEXT)
        return binding->characters && event->code > 0 && event->code < 128 &&
               strchr(binding->characters, tolower(event->code));
    // Alt+Tab and its like belong to the desktop. Shift counts only together with Ctrl.
    const int counted =
        (event->modifiers & GLFW_MOD_CONTROL ? CONTROL_SHIFT : 0) | GLFW_MOD_ALT | GLFW_MOD_SUPER;
    const int modifiers = event->modifiers & counted;
    return event->kind == EVENT_KEY && event->down && event->code == binding->key &&
           modifiers == binding->modifiers;
}

action keys_action(const window_event *event) {
    static const struct binding other_redo = {.key = GLFW_KEY_Z, .modifiers = CONTROL_SHIFT};
    action found = 0;
    while (found < ACTION_NONE && !matches(&bindings[found], event))
        found++;
    return matches(&other_redo, event) ? ACTION_REDO : found;
}

answer keys_answer(const window_event *event) {
    static const struct binding answers[] = {[ANSWER_SAVE] = {.key = GLFW_KEY_ENTER},
                                             [ANSWER_DISCARD] = {.characters = "d"},
                                             [ANSWER_STAY] = {.key = GLFW_KEY_ESCAPE}};
    for (answer each = ANSWER_SAVE; each <= ANSWER_STAY; each++)
        if (matches(&answers[each], event))
            return each;
    return keys_action(event) == ACTION_SAVE_SCENE ? ANSWER_SAVE : ANSWER_NONE;
}

// What the C++ files of widgets share.
#pragma once

#include "app/window/panel/ui.h"

#include <imgui.h>

inline float fonts(float count) {
    return count * ImGui::GetFontSize();
}

// End with PopFont.
inline void push_code_font() {
#if IMGUI_VERSION_NUM < 19200
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1]);
#else
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[1], 0);
#endif
}

inline ImVec4 color_of(ui_tone tone) {
    if (tone == UI_FAINT)
        return {0.56F, 0.60F, 0.68F, 1};
    if (tone == UI_WARNING)
        return {1, 0.82F, 0.42F, 1};
    if (tone == UI_ERROR)
        return {1, 0.56F, 0.52F, 1};
    return ImGui::GetStyle().Colors[tone == UI_QUIET ? ImGuiCol_TextDisabled : ImGuiCol_Text];
}

// Text that is cut off at the last widget's edges. Unlike a label's, none of it has a special meaning.
inline void draw_in_last(ImVec2 corner, ui_tone tone, const char *start, const char *end) {
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->PushClipRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), true);
    list->AddText(corner, ImGui::GetColorU32(color_of(tone)), start, end);
    list->PopClipRect();
}

inline void outline_last(ImU32 color) {
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), color,
                                        ImGui::GetStyle().FrameRounding);
}

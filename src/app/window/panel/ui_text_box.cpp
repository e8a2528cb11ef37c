// The frame, text and marks of a text box. What is in it is up to the caller.
#include "app/window/panel/ui_style.h"

#include <algorithm>
#include <cmath>

namespace {

ImVec2 cell_size() {
    // A whole text's size is rounded, so many characters are measured.
    static const char sample[] = "0000000000000000000000000000000000000000000000000000000000000000";
    push_code_font();
    const ImVec2 size(ImGui::CalcTextSize(sample).x / (sizeof sample - 1), ImGui::GetTextLineHeight());
    ImGui::PopFont();
    return size;
}

// In the last box.
ImVec2 corner_of(size_t row, size_t column) {
    const ImVec2 start = ImGui::GetItemRectMin();
    const ImVec2 padding = ImGui::GetStyle().FramePadding;
    const ImVec2 cell = cell_size();
    return {std::floor(start.x + padding.x + cell.x * float(column)),
            start.y + padding.y + cell.y * float(row)};
}

} // namespace

size_t ui_box_columns(void) {
    return size_t(
        std::max(1.0F, (ImGui::CalcItemWidth() - 2 * ImGui::GetStyle().FramePadding.x) / cell_size().x));
}

ui_box_hit ui_box(size_t rows, bool is_focused, bool is_refused) {
    const ImGuiStyle &style = ImGui::GetStyle();
    const ImVec2 cell = cell_size();
    ImGui::InvisibleButton("box",
                           ImVec2(ImGui::CalcItemWidth(), cell.y * float(rows) + 2 * style.FramePadding.y));
    ImDrawList *list = ImGui::GetWindowDrawList();
    list->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                        ImGui::GetColorU32(ImGuiCol_FrameBg), style.FrameRounding);
    if (is_focused || is_refused)
        outline_last(is_refused ? ImGui::GetColorU32(color_of(UI_ERROR))
                                : ImGui::GetColorU32(ImGuiCol_CheckMark));

    const ImGuiIO &io = ImGui::GetIO();
    ui_box_hit hit = {};
    hit.is_pressed = ImGui::IsItemActivated();
    hit.is_dragged = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left);
    if (!hit.is_pressed && !hit.is_dragged)
        return hit;
    const ImVec2 origin = corner_of(0, 0);
    hit.is_double = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    hit.has_shift = io.KeyShift;
    hit.row = long(std::floor((io.MousePos.y - origin.y) / cell.y));
    hit.row = hit.is_pressed ? std::min(std::max(hit.row, 0L), long(rows) - 1) : hit.row;
    hit.column = size_t(std::max(0.0F, std::round((io.MousePos.x - origin.x) / cell.x)));
    return hit;
}

void ui_box_text(size_t row, ui_tone tone, const char *start, const char *end) {
    const ImVec2 corner = corner_of(row, 0);
    push_code_font();
    draw_in_last(corner, tone, start, end);
    ImGui::PopFont();
}

void ui_box_mark(size_t row, size_t from, size_t to) {
    ImVec2 end = corner_of(row + 1, to);
    end.x += from == to ? std::max(1.0F, std::floor(fonts(1) / 12)) : 0;
    ImGui::GetWindowDrawList()->AddRectFilled(
        corner_of(row, from), end, ImGui::GetColorU32(from == to ? ImGuiCol_Text : ImGuiCol_SliderGrab));
}

void ui_scroll_to_last(void) {
    const float top = ImGui::GetWindowPos().y;
    if (ImGui::GetItemRectMin().y < top || ImGui::GetItemRectMax().y > top + ImGui::GetWindowHeight())
        ImGui::SetScrollHereY();
}

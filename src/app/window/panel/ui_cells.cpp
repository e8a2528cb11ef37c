// Small widgets that share a row, lists and pop-ups.
#include "app/window/panel/ui_style.h"

#include <cmath>

namespace {

ImVec2 cell_size() {
    return {ImGui::CalcItemWidth(), ImGui::GetFrameHeight()};
}

void write_in_last(float indent, ui_tone tone, const char *text) {
    const ImVec2 corner = ImGui::GetItemRectMin();
    const float margin = (ImGui::GetItemRectSize().y - ImGui::GetTextLineHeight()) / 2;
    draw_in_last(ImVec2(corner.x + indent, std::floor(corner.y + margin)), tone, text, nullptr);
}

ImU32 opaque(uint32_t rgb) {
    return ImGui::GetColorU32(IM_COL32(rgb >> 16 & 0xFF, rgb >> 8 & 0xFF, rgb & 0xFF, 0xFF));
}

// Its tip is downward if it is open, and to the right if not.
void draw_arrow(bool is_open) {
    const ImVec2 middle(ImGui::GetItemRectMin().x + fonts(0.6F),
                        ImGui::GetItemRectMin().y + ImGui::GetItemRectSize().y / 2);
    const auto at = [&](float along, float across) {
        return is_open ? ImVec2(middle.x - fonts(across), middle.y + fonts(along))
                       : ImVec2(middle.x + fonts(along), middle.y + fonts(across));
    };
    ImGui::GetWindowDrawList()->AddTriangleFilled(at(0.25F, 0), at(-0.2F, 0.28F), at(-0.2F, -0.28F),
                                                  ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

} // namespace

void ui_width(float width) {
    ImGui::SetNextItemWidth(width == 0 ? -FLT_MIN : std::round(fonts(width)));
}

void ui_cell(float width) {
    ImGui::SameLine();
    ui_width(width);
}

void ui_gap(void) {
    ImGui::Spacing();
}

void ui_label(ui_tone tone, const char *text) {
    ImGui::Dummy(cell_size());
    write_in_last(0, tone, text);
}

bool ui_cell_button(const char *label) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(0, ImGui::GetStyle().FramePadding.y));
    const bool clicked = ImGui::Button(label, cell_size());
    ImGui::PopStyleVar();
    return clicked;
}

bool ui_tick(bool *value) {
    return ImGui::Checkbox("##tick", value);
}

bool ui_fold(const char *title, bool starts_open, bool stands_out, bool *clicked) {
    ImGuiStorage *storage = ImGui::GetStateStorage();
    const ImGuiID id = ImGui::GetID("fold");
    *clicked = ImGui::InvisibleButton("fold", cell_size());
    const bool is_open = storage->GetBool(id, starts_open) != *clicked;
    storage->SetBool(id, is_open);
    if (stands_out || ImGui::IsItemHovered())
        ImGui::GetWindowDrawList()->AddRectFilled(
            ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
            ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_HeaderHovered : ImGuiCol_Header),
            ImGui::GetStyle().FrameRounding);
    draw_arrow(is_open);
    write_in_last(fonts(1.2F), UI_PLAIN, title);
    return is_open;
}

bool ui_swatch(const uint32_t *colors, size_t count) {
    const bool clicked = ImGui::InvisibleButton("swatch", cell_size());
    const ImVec2 start = ImGui::GetItemRectMin();
    const ImVec2 end = ImGui::GetItemRectMax();
    const size_t bands = count > 1 ? count - 1 : 1;
    const auto edge = [&](size_t band) { return start.x + (end.x - start.x) * float(band) / float(bands); };
    for (size_t k = 0; k < bands; k++) {
        const ImU32 left = opaque(colors[k]);
        const ImU32 right = opaque(colors[count > 1 ? k + 1 : 0]);
        ImGui::GetWindowDrawList()->AddRectFilledMultiColor(
            ImVec2(edge(k), start.y), ImVec2(edge(k + 1), end.y), left, right, right, left);
    }
    if (ImGui::IsItemHovered())
        outline_last(ImGui::GetColorU32(ImGuiCol_Text));
    return clicked;
}

void ui_tip(const char *text) {
    if (ImGui::IsItemHovered() && !ImGui::IsItemActive())
        ImGui::SetTooltip("%s", text);
}

void ui_begin_disabled(bool is_disabled) {
    ImGui::BeginDisabled(is_disabled);
}

void ui_end_disabled(void) {
    ImGui::EndDisabled();
}

bool ui_begin_popup(bool opens) {
    if (opens)
        ImGui::OpenPopup("popup");
    return ImGui::BeginPopup("popup", ImGuiWindowFlags_NoMove);
}

void ui_end_popup(bool closes) {
    if (closes)
        ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

void ui_begin_list(int rows) {
    ImGui::BeginChild("list", ImVec2(0, float(rows) * ImGui::GetTextLineHeightWithSpacing()));
}

bool ui_list_item(const char *text, bool is_chosen, bool *is_double) {
    ImGui::Selectable("##item", is_chosen);
    write_in_last(fonts(0.5F), UI_PLAIN, text);
    *is_double = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    return ImGui::IsItemClicked();
}

void ui_end_list(void) {
    ImGui::EndChild();
}

// Dear ImGui's widgets, laid out with their labels on the left. Sizes follow the font.
#include "app/window/panel/ui_style.h"

#include <algorithm>
#include <cmath>

namespace {

const float label_width = 5.25F; // in font heights

// Moves to a share of the row, and returns its width.
float share_row(int index, int count) {
    if (index > 0)
        ImGui::SameLine();
    const float gaps = ImGui::GetStyle().ItemSpacing.x * float(count - index - 1);
    return (ImGui::GetContentRegionAvail().x - gaps) / float(count - index);
}

} // namespace

void ui_row_label(const char *label) {
    const float needed = ImGui::CalcTextSize(label).x / fonts(1);
    ui_width(std::min(std::max(label_width, needed), 2 * label_width));
    ui_label(UI_QUIET, label);
    ui_cell(0);
}

void ui_begin_window(ui_place place) {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    const float margin = fonts(0.5F);
    const float tallest = std::max(screen.y - 2 * margin, fonts(2));
    const ImGuiWindowFlags flags = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                   ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                                   ImGuiWindowFlags_NoFocusOnAppearing;
    const float panel_width = fonts(UI_PANEL_FONTS);
    if (place == UI_SIDE_PANEL) {
        ImGui::SetNextWindowPos(ImVec2(0, 0));
        ImGui::SetNextWindowSize(ImVec2(panel_width, screen.y));
        ImGui::SetNextWindowBgAlpha(1);
        ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
        ImGui::Begin("panel", nullptr, flags | ImGuiWindowFlags_NoBringToFrontOnFocus);
        ImGui::PopStyleVar();
    } else if (place == UI_MESSAGES) {
        const float width = std::min(std::max(screen.x - panel_width - 2 * margin, fonts(10)), fonts(36));
        ImGui::SetNextWindowPos(ImVec2(panel_width + margin, screen.y - margin), ImGuiCond_Always,
                                ImVec2(0, 1));
        ImGui::SetNextWindowSizeConstraints(ImVec2(width, 0), ImVec2(width, tallest));
        ImGui::Begin("messages", nullptr, flags | ImGuiWindowFlags_NoInputs);
    } else {
        ImGui::SetNextWindowPos(ImVec2(screen.x / 2, screen.y / 2), ImGuiCond_Always, ImVec2(0.5F, 0.5F));
        const float width = std::min(fonts(30), std::max(screen.x - 2 * margin, fonts(10)));
        ImGui::SetNextWindowSizeConstraints(ImVec2(place == UI_DIALOG ? width : 0, 0),
                                            ImVec2(place == UI_DIALOG ? width : FLT_MAX, tallest));
        ImGui::SetNextWindowBgAlpha(1);
        ImGui::Begin(place == UI_DIALOG ? "dialog" : "centred", nullptr, flags);
    }
    ImGui::PushItemWidth(-FLT_MIN);
}

void ui_end_window(void) {
    ImGui::PopItemWidth();
    ImGui::End();
}

bool ui_section(const char *title, bool starts_open) {
    return ImGui::CollapsingHeader(title, starts_open ? ImGuiTreeNodeFlags_DefaultOpen : 0);
}

void ui_begin_group(int id) {
    ImGui::PushID(id);
}

void ui_end_group(void) {
    ImGui::PopID();
}

void ui_text(ui_tone tone, const char *text) {
    ImGui::PushStyleColor(ImGuiCol_Text, color_of(tone));
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}

void ui_code(ui_tone tone, const char *text) {
    push_code_font();
    ImGui::TextColored(color_of(tone), "%s", text);
    ImGui::PopFont();
}

size_t ui_code_columns(void) {
    push_code_font();
    const float column = ImGui::CalcTextSize("0123456789").x / 10;
    ImGui::PopFont();
    return size_t(std::max(1.0F, ImGui::GetContentRegionAvail().x / column));
}

void ui_fact(const char *name, const char *value, float indent) {
    const float start = ImGui::GetCursorPosX();
    ImGui::TextDisabled("%s", name);
    ImGui::SameLine(start + fonts(indent));
    ImGui::TextUnformatted(value);
}

bool ui_button(const char *label, int index, int count) {
    return ImGui::Button(label, ImVec2(share_row(index, count), 0));
}

bool ui_checkbox(const char *label, bool *value, int index, int count) {
    const float width = share_row(index, count);
    ImGui::BeginGroup();
    const bool changed = ImGui::Checkbox(label, value);
    ImGui::SameLine(0, 0);
    ImGui::Dummy(ImVec2(std::max(0.0F, width - ImGui::GetItemRectSize().x), 0));
    ImGui::EndGroup();
    return changed;
}

bool ui_choice(const char *label, size_t *chosen, const char *(*name)(const void *user, size_t index),
               const void *user) {
    const size_t before = *chosen;
    const char *shown = "";
    for (size_t k = 0; name(user, k); k++)
        shown = k == before ? name(user, k) : shown;
    ui_row_label(label);
    ImGui::PushID(label);
    if (ImGui::BeginCombo("##value", shown, ImGuiComboFlags_HeightLargest)) {
        for (size_t k = 0; name(user, k); k++)
            if (ImGui::Selectable(name(user, k), k == before))
                *chosen = k;
        ImGui::EndCombo();
    }
    ImGui::PopID();
    return *chosen != before;
}

bool ui_slider(const char *label, double *value, ui_range range) {
    // Dear ImGui works out part of a slider in floats.
    const double widest = 1e37;
    const double minimum = std::min(std::max(range.minimum, -widest), widest);
    const double maximum = std::min(std::max(range.maximum, -widest), widest);
    double edited = *value;
    if (label)
        ui_row_label(label);
    ImGui::PushID(label ? label : "");
    ImGui::SliderScalar("##value", ImGuiDataType_Double, &edited, &minimum, &maximum, range.format,
                        range.logarithmic ? ImGuiSliderFlags_Logarithmic : 0);
    ImGui::PopID();
    const bool changed = edited != *value && std::isfinite(edited);
    if (changed)
        *value = edited;
    return changed;
}

bool ui_last_is_active(void) {
    return ImGui::IsItemActive();
}

// Dear ImGui's context: its fonts and colours, the input that goes in and the triangles that come out.
#include "app/window/panel/ui.h"

extern "C" {
#include "os/environment.h"
}

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_internal.h>

#include <cstdlib>

static_assert(sizeof(ui_vertex) == sizeof(ImDrawVert) &&
                  offsetof(ui_vertex, color) == offsetof(ImDrawVert, col) &&
                  sizeof(ImDrawIdx) == sizeof(uint16_t),
              "Dear ImGui must be built with its usual vertices and indices");

namespace {

// Pairs of first and last: Latin, Greek and Cyrillic, punctuation and superscripts, and mathematical signs.
const ImWchar glyphs[] = {0x20, 0x17F, 0x370, 0x45F, 0x2010, 0x209C, 0x2200, 0x22C5, 0};

// Without DejaVu, Dear ImGui's own font stands in, which has Latin-1 alone.
void add_font(const char *file, float pixels) {
    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = pixels;
    config.OversampleH = 2;
    char *path = path_find_font(file);
    if (!path || !atlas->AddFontFromFileTTF(path, pixels, &config, glyphs))
        atlas->AddFontDefault(&config);
    std::free(path);
}

void add_fonts(float pixels) {
    add_font("DejaVuSans.ttf", pixels);
    add_font("DejaVuSansMono.ttf", pixels);
}

void set_sizes(ImGuiStyle &style, float scale) {
    style.WindowPadding = ImVec2(12, 10);
    style.FramePadding = ImVec2(7, 3);
    style.ItemSpacing = ImVec2(6, 4);
    style.ItemInnerSpacing = ImVec2(6, 4);
    style.WindowRounding = 8;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 1;
    style.ScrollbarSize = 10;
    style.ScaleAllSizes(scale);
}

void set_colors(ImVec4 *colors) {
    const ImVec4 field(0.19F, 0.21F, 0.27F, 1);
    const ImVec4 hovered(0.25F, 0.29F, 0.38F, 1);
    const ImVec4 button(0.20F, 0.29F, 0.43F, 1);
    const ImVec4 accent(0.24F, 0.47F, 0.78F, 1);
    const ImVec4 bright(0.45F, 0.72F, 1, 1);
    colors[ImGuiCol_Text] = ImVec4(0.95F, 0.96F, 0.98F, 1);
    colors[ImGuiCol_TextDisabled] = ImVec4(0.68F, 0.72F, 0.79F, 1);
    colors[ImGuiCol_WindowBg] = ImVec4(0.11F, 0.12F, 0.16F, 0.94F);
    colors[ImGuiCol_Border] = ImVec4(1, 1, 1, 0.12F);
    colors[ImGuiCol_PopupBg] = ImVec4(0.14F, 0.16F, 0.20F, 1);
    colors[ImGuiCol_ScrollbarBg] = ImVec4(0, 0, 0, 0);
    colors[ImGuiCol_FrameBg] = field;
    colors[ImGuiCol_FrameBgHovered] = colors[ImGuiCol_FrameBgActive] = hovered;
    colors[ImGuiCol_Header] = ImVec4(1, 1, 1, 0.05F);
    colors[ImGuiCol_HeaderHovered] = colors[ImGuiCol_HeaderActive] = hovered;
    colors[ImGuiCol_Button] = button;
    colors[ImGuiCol_ButtonHovered] = colors[ImGuiCol_ButtonActive] = accent;
    colors[ImGuiCol_SliderGrab] = colors[ImGuiCol_SliderGrabActive] = accent;
    colors[ImGuiCol_CheckMark] = bright;
}

const char *get_clipboard(void * /*user*/) {
    const char *text = glfwGetClipboardString(nullptr);
    return text ? text : "";
}

void set_clipboard(void * /*user*/, const char *text) {
    glfwSetClipboardString(nullptr, text);
}

// The keys for typing a slider's number.
const struct {
    int glfw;
    ImGuiKey imgui;
} editing_keys[] = {{GLFW_KEY_TAB, ImGuiKey_Tab},
                    {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
                    {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
                    {GLFW_KEY_UP, ImGuiKey_UpArrow},
                    {GLFW_KEY_DOWN, ImGuiKey_DownArrow},
                    {GLFW_KEY_HOME, ImGuiKey_Home},
                    {GLFW_KEY_END, ImGuiKey_End},
                    {GLFW_KEY_INSERT, ImGuiKey_Insert},
                    {GLFW_KEY_DELETE, ImGuiKey_Delete},
                    {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
                    {GLFW_KEY_ENTER, ImGuiKey_Enter},
                    {GLFW_KEY_A, ImGuiKey_A},
                    {GLFW_KEY_C, ImGuiKey_C},
                    {GLFW_KEY_V, ImGuiKey_V},
                    {GLFW_KEY_X, ImGuiKey_X},
                    {GLFW_KEY_Y, ImGuiKey_Y},
                    {GLFW_KEY_Z, ImGuiKey_Z}};

// Before 1.87 input was written into fields; since then it is sent as events.
#if IMGUI_VERSION_NUM < 18700

void start_input(ImGuiIO &io) {
    for (const auto &key : editing_keys)
        io.KeyMap[key.imgui] = key.glfw;
}

void feed_modifiers(ImGuiIO &io, int modifiers) {
    io.KeyCtrl = modifiers & GLFW_MOD_CONTROL;
    io.KeyShift = modifiers & GLFW_MOD_SHIFT;
    io.KeyAlt = modifiers & GLFW_MOD_ALT;
    io.KeySuper = modifiers & GLFW_MOD_SUPER;
}

void feed_key(ImGuiIO &io, ImGuiKey key, bool down) {
    io.KeysDown[io.KeyMap[key]] = down;
}

void feed_pointer(ImGuiIO &io, const window_event &event) {
    if (event.kind == EVENT_MOVE)
        io.MousePos = ImVec2(float(event.x), float(event.y));
    else if (event.kind == EVENT_SCROLL)
        io.MouseWheel += float(event.y);
    else if (event.code < ImGuiMouseButton_COUNT)
        io.MouseDown[event.code] = event.down;
}

#else

void start_input(ImGuiIO &io) {
    io.ConfigInputTrickleEventQueue = false;
}

void feed_modifiers(ImGuiIO &io, int modifiers) {
#if IMGUI_VERSION_NUM < 18900
    const ImGuiKey keys[] = {ImGuiKey_ModCtrl, ImGuiKey_ModShift, ImGuiKey_ModAlt, ImGuiKey_ModSuper};
#else
    const ImGuiKey keys[] = {ImGuiMod_Ctrl, ImGuiMod_Shift, ImGuiMod_Alt, ImGuiMod_Super};
#endif
    io.AddKeyEvent(keys[0], modifiers & GLFW_MOD_CONTROL);
    io.AddKeyEvent(keys[1], modifiers & GLFW_MOD_SHIFT);
    io.AddKeyEvent(keys[2], modifiers & GLFW_MOD_ALT);
    io.AddKeyEvent(keys[3], modifiers & GLFW_MOD_SUPER);
}

void feed_key(ImGuiIO &io, ImGuiKey key, bool down) {
    io.AddKeyEvent(key, down);
}

void feed_pointer(ImGuiIO &io, const window_event &event) {
    if (event.kind == EVENT_MOVE)
        io.AddMousePosEvent(float(event.x), float(event.y));
    else if (event.kind == EVENT_SCROLL)
        io.AddMouseWheelEvent(0, float(event.y));
    else if (event.code < ImGuiMouseButton_COUNT)
        io.AddMouseButtonEvent(event.code, event.down);
}

#endif

void connect_clipboard() {
#if IMGUI_VERSION_NUM < 19110
    ImGui::GetIO().GetClipboardTextFn = get_clipboard;
    ImGui::GetIO().SetClipboardTextFn = set_clipboard;
#else
    ImGuiPlatformIO &platform = ImGui::GetPlatformIO();
    platform.Platform_GetClipboardTextFn = [](ImGuiContext *context) { return get_clipboard(context); };
    platform.Platform_SetClipboardTextFn = [](ImGuiContext *context, const char *text) {
        set_clipboard(context, text);
    };
#endif
}

// Before 1.92 the atlas is made once; since then it gains each glyph when that is first drawn. There is one
// texture at a time, so its id only marks it as taken.
#if IMGUI_VERSION_NUM < 19200

void start_atlas(ImGuiIO &io, float pixels) {
    add_fonts(pixels);
    io.Fonts->Build();
}

const uint8_t *take_atlas(ImGuiIO &io, int *width, int *height) {
    unsigned char *texels = nullptr;
    if (!io.Fonts->TexID)
        io.Fonts->GetTexDataAsAlpha8(&texels, width, height);
    io.Fonts->SetTexID(ImTextureID(io.Fonts));
    return texels;
}

int count_lists(const ImDrawData &data) {
    return data.CmdListsCount;
}

#else

void start_atlas(ImGuiIO &io, float pixels) {
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures;
    io.Fonts->TexDesiredFormat = ImTextureFormat_Alpha8;
    add_fonts(pixels);
}

const uint8_t *take_atlas(ImGuiIO &io, int *width, int *height) {
    const ImTextureData *present = io.Fonts->TexData;
    const bool has_changed = present->Status != ImTextureStatus_OK;
    for (ImTextureData *texture : io.Fonts->TexList) {
        const bool is_over =
            texture->Status == ImTextureStatus_WantDestroy || texture->Status == ImTextureStatus_Destroyed;
        texture->SetTexID(is_over ? ImTextureID_Invalid : ImTextureID(1));
        texture->SetStatus(is_over ? ImTextureStatus_Destroyed : ImTextureStatus_OK);
    }
    *width = present->Width;
    *height = present->Height;
    return has_changed ? present->Pixels : nullptr;
}

int count_lists(const ImDrawData &data) {
    return data.CmdLists.Size;
}

#endif

} // namespace

void ui_create(float scale) {
    ImGui::CreateContext();
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigInputTextCursorBlink = false; // blinking would keep an idle window drawing
    start_input(io);
    connect_clipboard();
    start_atlas(io, float(int(float(UI_FONT_PIXELS) * scale)));
    set_sizes(ImGui::GetStyle(), scale);
    set_colors(ImGui::GetStyle().Colors);
}

void ui_destroy(void) {
    ImGui::DestroyContext();
}

const uint8_t *ui_changed_atlas(uint32_t *width, uint32_t *height) {
    int across = 0;
    int down = 0;
    const uint8_t *texels = take_atlas(ImGui::GetIO(), &across, &down);
    *width = uint32_t(across);
    *height = uint32_t(down);
    return texels;
}

void ui_feed(const window_event *event) {
    ImGuiIO &io = ImGui::GetIO();
    feed_modifiers(io, event->modifiers);
    if (event->kind == EVENT_TEXT) {
        io.AddInputCharacter(unsigned(event->code));
    } else if (event->kind == EVENT_KEY) {
        const int code = event->code == GLFW_KEY_KP_ENTER ? GLFW_KEY_ENTER : event->code;
        for (const auto &key : editing_keys)
            if (key.glfw == code)
                feed_key(io, key.imgui, event->down);
    } else {
        feed_pointer(io, *event);
    }
}

void ui_begin_frame(uint32_t width, uint32_t height, double elapsed) {
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = ImVec2(float(width), float(height));
    io.DeltaTime = float(elapsed > 1e-6 ? elapsed : 1e-6);
    ImGui::NewFrame();
}

void ui_end_frame(void) {
    ImGui::Render();
}

bool ui_wants_pointer(void) {
    return ImGui::GetIO().WantCaptureMouse;
}

// A drag of the picture is no active item, so keys go on working during one.
bool ui_wants_keys(void) {
    return ImGui::IsAnyItemActive() || ui_has_open_list();
}

bool ui_has_open_list(void) {
    return !ImGui::GetCurrentContext()->OpenPopupStack.empty();
}

void ui_release_keys(void) {
    ImGui::ClearActiveID();
    ImGui::ClosePopupsOverWindow(nullptr, false);
}

bool ui_get_mesh(size_t index, ui_mesh *mesh) {
    const ImDrawData *data = ImGui::GetDrawData();
    if (!data || int(index) >= count_lists(*data))
        return false;
    const ImDrawList *list = data->CmdLists[int(index)];
    *mesh = ui_mesh{reinterpret_cast<const ui_vertex *>(list->VtxBuffer.Data), list->IdxBuffer.Data,
                    uint32_t(list->VtxBuffer.Size), uint32_t(list->IdxBuffer.Size),
                    uint32_t(list->CmdBuffer.Size)};
    return true;
}

ui_batch ui_get_batch(size_t mesh, size_t index) {
    const ImDrawCmd &batch = ImGui::GetDrawData()->CmdLists[int(mesh)]->CmdBuffer[int(index)];
    const ImVec4 &clip = batch.ClipRect;
    return ui_batch{clip.x, clip.y, clip.z, clip.w, batch.VtxOffset, batch.IdxOffset, batch.ElemCount};
}

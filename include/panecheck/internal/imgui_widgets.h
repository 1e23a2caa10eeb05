// The functions that stand in for Dear ImGui's widgets. Each has the signature of the real one, and
// calls it. Not for direct use.
#ifndef PANECHECK_INTERNAL_IMGUI_WIDGETS_H_
#define PANECHECK_INTERNAL_IMGUI_WIDGETS_H_

#include "panecheck/internal/imgui_call.h"

// It adds overloads to the namespace ImGui, so it must not come after the macro of that name.
#if __has_include(<imgui_stdlib.h>)
#include <imgui_stdlib.h>
#elif __has_include(<misc/cpp/imgui_stdlib.h>)
#include <misc/cpp/imgui_stdlib.h>
#endif

namespace panecheck::expose::internal::wrapped {

// ---- Text and pictures ----

#define PANECHECK_TEXT_(Name)                                  \
  inline void Name##V(const char* format, va_list arguments) { \
    GuiCall call;                                              \
    std::string text = call.Format(format, arguments);         \
    ImGui::Name##V(format, arguments);                         \
    call.Text(std::move(text));                                \
  }                                                            \
  IM_FMTARGS(1) inline void Name(const char* format, ...) {    \
    va_list arguments;                                         \
    va_start(arguments, format);                               \
    wrapped::Name##V(format, arguments);                       \
    va_end(arguments);                                         \
  }
PANECHECK_TEXT_(Text)
PANECHECK_TEXT_(TextDisabled)
PANECHECK_TEXT_(TextWrapped)
PANECHECK_TEXT_(BulletText)
#undef PANECHECK_TEXT_

IM_FMTARGS(2) inline void TextColored(const ImVec4& colour, const char* format, ...) {
  GuiCall call;
  va_list arguments;
  va_start(arguments, format);
  const std::string text = call.Format(format, arguments);
  ImGui::TextColoredV(colour, format, arguments);
  va_end(arguments);
  call.Text(text);
}

IM_FMTARGS(2) inline void LabelText(const char* label, const char* format, ...) {
  GuiCall call;
  va_list arguments;
  va_start(arguments, format);
  const std::string text = call.Format(format, arguments);
  ImGui::LabelTextV(label, format, arguments);
  va_end(arguments);
  if (Entry* entry = call.AddField(Role::kText, label)) entry->element.text = text;
}

inline void TextUnformatted(const char* text, const char* end = nullptr) {
  GuiCall call;
  ImGui::TextUnformatted(text, end);
  if (call.active() && text != nullptr)
    call.Text(end == nullptr ? std::string(text) : std::string(text, end));
}

#if IMGUI_VERSION_NUM >= 18930
inline void SeparatorText(const char* label) {
  GuiCall call;
  ImGui::SeparatorText(label);
  call.Add(Role::kText, label);
}

#endif

inline void ProgressBar(float fraction, const ImVec2& size = {-FLT_MIN, 0},
                        const char* overlay = nullptr) {
  GuiCall call;
  ImGui::ProgressBar(fraction, size, overlay);
  Entry* entry = call.Add(Role::kProgressBar, "");
  if (entry == nullptr) return;
  entry->element.value = fraction;
  entry->element.maximum = 1;
  entry->element.text = overlay == nullptr ? "" : overlay;
}

// The type of a texture, and the colours that may follow, depend on the version.
template <typename Texture>
void Image(const Texture& texture, const ImVec2& size, const ImVec2& uv0 = {0, 0},
           const ImVec2& uv1 = {1, 1}) {
  GuiCall call;
  ImGui::Image(texture, size, uv0, uv1);
  call.Add(Role::kImage, "");
}

template <typename Texture>
void Image(const Texture& texture, const ImVec2& size, const ImVec2& uv0, const ImVec2& uv1,
           const ImVec4& tint, const ImVec4& border = {0, 0, 0, 0}) {
  GuiCall call;
  ImGui::Image(texture, size, uv0, uv1, tint, border);
  call.Add(Role::kImage, "");
}

// ---- Buttons ----

inline bool Button(const char* label, const ImVec2& size = {0, 0}) {
  GuiCall call;
  const bool result = ImGui::Button(label, size);
  return call.Plain(result, Role::kButton, label);
}

inline bool SmallButton(const char* label) {
  GuiCall call;
  const bool result = ImGui::SmallButton(label);
  return call.Plain(result, Role::kButton, label);
}

inline bool ArrowButton(const char* id, ImGuiDir direction) {
  GuiCall call;
  const bool result = ImGui::ArrowButton(id, direction);
  return call.Unnamed(result, Role::kButton, id);
}

inline bool InvisibleButton(const char* id, const ImVec2& size, ImGuiButtonFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::InvisibleButton(id, size, flags);
  return call.Unnamed(result, Role::kCustom, id);
}

template <typename Texture>
bool ImageButton(const char* id, const Texture& texture, const ImVec2& size,
                 const ImVec2& uv0 = {0, 0}, const ImVec2& uv1 = {1, 1},
                 const ImVec4& ground = {0, 0, 0, 0}, const ImVec4& tint = {1, 1, 1, 1}) {
  GuiCall call;
  const bool result = ImGui::ImageButton(id, texture, size, uv0, uv1, ground, tint);
  return call.Unnamed(result, Role::kButton, id);
}

template <typename Texture, typename = std::enable_if_t<!std::is_same_v<Texture, const char>>>
bool ImageButton(Texture* texture, const ImVec2& size, const ImVec2& uv0 = {0, 0},
                 const ImVec2& uv1 = {1, 1}, int padding = -1, const ImVec4& ground = {0, 0, 0, 0},
                 const ImVec4& tint = {1, 1, 1, 1}) {
  GuiCall call;
  const bool result = ImGui::ImageButton(texture, size, uv0, uv1, padding, ground, tint);
  return call.Plain(result, Role::kButton, "");
}

inline bool Checkbox(const char* label, bool* checked) {
  GuiCall call;
  const bool result = ImGui::Checkbox(label, checked);
  return call.Checkable(result, Role::kCheckBox, label, *checked);
}

template <typename Bits>
bool CheckboxFlags(const char* label, Bits* bits, std::common_type_t<Bits> mask) {
  GuiCall call;
  const bool result = ImGui::CheckboxFlags(label, bits, mask);
  return call.Checkable(result, Role::kCheckBox, label, (*bits & mask) == mask,
                        (*bits & mask) != mask && (*bits & mask) != 0);
}

inline bool RadioButton(const char* label, bool checked) {
  GuiCall call;
  const bool result = ImGui::RadioButton(label, checked);
  return call.Checkable(result, Role::kRadioButton, label, checked);
}

inline bool RadioButton(const char* label, int* choice, int own) {
  GuiCall call;
  const bool result = ImGui::RadioButton(label, choice, own);
  return call.Checkable(result, Role::kRadioButton, label, *choice == own);
}

// ---- Text fields ----

// A callback may move the text to a larger buffer during the call, so the text is copied before it.
inline std::string TextBefore(const GuiCall& call, const char* buffer) {
  return call.active() ? buffer : "";
}

inline bool InputText(const char* label, char* buffer, size_t capacity,
                      ImGuiInputTextFlags flags = 0, ImGuiInputTextCallback callback = nullptr,
                      void* data = nullptr) {
  GuiCall call;
  const std::string before = TextBefore(call, buffer);
  const bool result = ImGui::InputText(label, buffer, capacity, flags, callback, data);
  return call.Edit(result, label,
                   (flags & ImGuiInputTextFlags_CallbackResize) != 0 ? before.c_str() : buffer,
                   flags);
}

template <typename Char>
bool InputText(const char* label, std::basic_string<Char>* text, ImGuiInputTextFlags flags = 0,
               ImGuiInputTextCallback callback = nullptr, void* data = nullptr) {
  GuiCall call;
  const bool result = ImGui::InputText(label, text, flags, callback, data);
  return call.Edit(result, label, text->c_str(), flags);
}

inline bool InputTextWithHint(const char* label, const char* hint, char* buffer, size_t capacity,
                              ImGuiInputTextFlags flags = 0,
                              ImGuiInputTextCallback callback = nullptr, void* data = nullptr) {
  GuiCall call;
  const std::string before = TextBefore(call, buffer);
  const bool result =
      ImGui::InputTextWithHint(label, hint, buffer, capacity, flags, callback, data);
  return call.Edit(result, label,
                   (flags & ImGuiInputTextFlags_CallbackResize) != 0 ? before.c_str() : buffer,
                   flags, hint);
}

template <typename Char>
bool InputTextWithHint(const char* label, const char* hint, std::basic_string<Char>* text,
                       ImGuiInputTextFlags flags = 0, ImGuiInputTextCallback callback = nullptr,
                       void* data = nullptr) {
  GuiCall call;
  const bool result = ImGui::InputTextWithHint(label, hint, text, flags, callback, data);
  return call.Edit(result, label, text->c_str(), flags, hint);
}

inline bool InputTextMultiline(const char* label, char* buffer, size_t capacity,
                               const ImVec2& size = {0, 0}, ImGuiInputTextFlags flags = 0,
                               ImGuiInputTextCallback callback = nullptr, void* data = nullptr) {
  GuiCall call;
  const std::string before = TextBefore(call, buffer);
  const bool result =
      ImGui::InputTextMultiline(label, buffer, capacity, size, flags, callback, data);
  return call.Edit(result, label,
                   (flags & ImGuiInputTextFlags_CallbackResize) != 0 ? before.c_str() : buffer,
                   flags);
}

template <typename Char>
bool InputTextMultiline(const char* label, std::basic_string<Char>* text,
                        const ImVec2& size = {0, 0}, ImGuiInputTextFlags flags = 0,
                        ImGuiInputTextCallback callback = nullptr, void* data = nullptr) {
  GuiCall call;
  const bool result = ImGui::InputTextMultiline(label, text, size, flags, callback, data);
  return call.Edit(result, label, text->c_str(), flags);
}

// ---- Numbers ----

#define PANECHECK_NUMBERS_(Suffix, Number, kType, kCount, kFormat)                                \
  inline bool Slider##Suffix(const char* label, std::add_pointer_t<Number> values, Number least,  \
                             Number most, const char* format = (kFormat),                         \
                             ImGuiSliderFlags flags = 0) {                                        \
    GuiCall call;                                                                                 \
    const bool result = ImGui::Slider##Suffix(label, values, least, most, format, flags);         \
    return call.Numbers(result, GuiCall::kSlider, label, kType, values, kCount, &least, &most,    \
                        format);                                                                  \
  }                                                                                               \
  inline bool Drag##Suffix(const char* label, std::add_pointer_t<Number> values, float speed = 1, \
                           Number least = 0, Number most = 0, const char* format = (kFormat),     \
                           ImGuiSliderFlags flags = 0) {                                          \
    GuiCall call;                                                                                 \
    const bool result = ImGui::Drag##Suffix(label, values, speed, least, most, format, flags);    \
    return call.Numbers(result, GuiCall::kDrag, label, kType, values, kCount, &least, &most,      \
                        format);                                                                  \
  }
#define PANECHECK_VECTORS_(kCount)                                                              \
  PANECHECK_NUMBERS_(Float##kCount, float, ImGuiDataType_Float, kCount, "%.3f")                 \
  PANECHECK_NUMBERS_(Int##kCount, int, ImGuiDataType_S32, kCount, "%d")                         \
  inline bool InputFloat##kCount(const char* label, float* values, const char* format = "%.3f", \
                                 ImGuiInputTextFlags flags = 0) {                               \
    GuiCall call;                                                                               \
    const bool result = ImGui::InputFloat##kCount(label, values, format, flags);                \
    return call.Numbers(result, GuiCall::kInput, label, ImGuiDataType_Float, values, kCount,    \
                        nullptr, nullptr, format);                                              \
  }                                                                                             \
  inline bool InputInt##kCount(const char* label, int* values, ImGuiInputTextFlags flags = 0) { \
    GuiCall call;                                                                               \
    const bool result = ImGui::InputInt##kCount(label, values, flags);                          \
    return call.Numbers(result, GuiCall::kInput, label, ImGuiDataType_S32, values, kCount,      \
                        nullptr, nullptr, nullptr);                                             \
  }
PANECHECK_NUMBERS_(Float, float, ImGuiDataType_Float, 1, "%.3f")
PANECHECK_NUMBERS_(Int, int, ImGuiDataType_S32, 1, "%d")
PANECHECK_VECTORS_(2)
PANECHECK_VECTORS_(3)
PANECHECK_VECTORS_(4)
#undef PANECHECK_VECTORS_
#undef PANECHECK_NUMBERS_

inline bool SliderScalar(const char* label, ImGuiDataType type, void* value, const void* least,
                         const void* most, const char* format = nullptr,
                         ImGuiSliderFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::SliderScalar(label, type, value, least, most, format, flags);
  return call.Numbers(result, GuiCall::kSlider, label, type, value, 1, least, most, format);
}

inline bool DragScalar(const char* label, ImGuiDataType type, void* value, float speed = 1,
                       const void* least = nullptr, const void* most = nullptr,
                       const char* format = nullptr, ImGuiSliderFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::DragScalar(label, type, value, speed, least, most, format, flags);
  return call.Numbers(result, GuiCall::kDrag, label, type, value, 1, least, most, format);
}

inline bool VSliderFloat(const char* label, const ImVec2& size, float* value, float least,
                         float most, const char* format = "%.3f", ImGuiSliderFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::VSliderFloat(label, size, value, least, most, format, flags);
  return call.Numbers(result, GuiCall::kVerticalSlider, label, ImGuiDataType_Float, value, 1,
                      &least, &most, format);
}

inline bool VSliderInt(const char* label, const ImVec2& size, int* value, int least, int most,
                       const char* format = "%d", ImGuiSliderFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::VSliderInt(label, size, value, least, most, format, flags);
  return call.Numbers(result, GuiCall::kVerticalSlider, label, ImGuiDataType_S32, value, 1, &least,
                      &most, format);
}

inline bool VSliderScalar(const char* label, const ImVec2& size, ImGuiDataType type, void* value,
                          const void* least, const void* most, const char* format = nullptr,
                          ImGuiSliderFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::VSliderScalar(label, size, type, value, least, most, format, flags);
  return call.Numbers(result, GuiCall::kVerticalSlider, label, type, value, 1, least, most, format);
}

inline bool SliderScalarN(const char* label, ImGuiDataType type, void* values, int count,
                          const void* least, const void* most, const char* format = nullptr,
                          ImGuiSliderFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::SliderScalarN(label, type, values, count, least, most, format, flags);
  return call.Numbers(result, GuiCall::kSlider, label, type, values, count, least, most, format);
}

inline bool DragScalarN(const char* label, ImGuiDataType type, void* values, int count,
                        float speed = 1, const void* least = nullptr, const void* most = nullptr,
                        const char* format = nullptr, ImGuiSliderFlags flags = 0) {
  GuiCall call;
  const bool result =
      ImGui::DragScalarN(label, type, values, count, speed, least, most, format, flags);
  return call.Numbers(result, GuiCall::kDrag, label, type, values, count, least, most, format);
}

inline bool ColorButton(const char* id, const ImVec4& colour, ImGuiColorEditFlags flags = 0,
                        const ImVec2& size = {0, 0}) {
  GuiCall call;
  const bool result = ImGui::ColorButton(id, colour, flags, size);
  return call.Unnamed(result, Role::kButton, id);
}

inline bool SliderAngle(const char* label, float* radians, float least = -360, float most = 360,
                        const char* format = "%.0f deg", ImGuiSliderFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::SliderAngle(label, radians, least, most, format, flags);
  const float degrees = *radians * 180 / IM_PI;
  return call.Numbers(result, GuiCall::kSlider, label, ImGuiDataType_Float, &degrees, 1, &least,
                      &most, format);
}

inline bool InputInt(const char* label, int* value, int step = 1, int fast = 100,
                     ImGuiInputTextFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::InputInt(label, value, step, fast, flags);
  return call.Numbers(result, step > 0 ? GuiCall::kInputWithSteps : GuiCall::kInput, label,
                      ImGuiDataType_S32, value, 1, nullptr, nullptr, nullptr);
}

inline bool InputFloat(const char* label, float* value, float step = 0, float fast = 0,
                       const char* format = "%.3f", ImGuiInputTextFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::InputFloat(label, value, step, fast, format, flags);
  return call.Numbers(result, step > 0 ? GuiCall::kInputWithSteps : GuiCall::kInput, label,
                      ImGuiDataType_Float, value, 1, nullptr, nullptr, format);
}

inline bool InputDouble(const char* label, double* value, double step = 0, double fast = 0,
                        const char* format = "%.6f", ImGuiInputTextFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::InputDouble(label, value, step, fast, format, flags);
  return call.Numbers(result, step > 0 ? GuiCall::kInputWithSteps : GuiCall::kInput, label,
                      ImGuiDataType_Double, value, 1, nullptr, nullptr, format);
}

inline bool InputScalar(const char* label, ImGuiDataType type, void* value,
                        const void* step = nullptr, const void* fast = nullptr,
                        const char* format = nullptr, ImGuiInputTextFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::InputScalar(label, type, value, step, fast, format, flags);
  return call.Numbers(result, step != nullptr ? GuiCall::kInputWithSteps : GuiCall::kInput, label,
                      type, value, 1, nullptr, nullptr, format);
}

inline bool ColorEdit3(const char* label, float* colour, ImGuiColorEditFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::ColorEdit3(label, colour, flags);
  return call.Plain(result, Role::kGroup, label);
}

inline bool ColorEdit4(const char* label, float* colour, ImGuiColorEditFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::ColorEdit4(label, colour, flags);
  return call.Plain(result, Role::kGroup, label);
}

// ---- Lists, trees and menus ----

inline bool Selectable(const char* label, bool selected = false, ImGuiSelectableFlags flags = 0,
                       const ImVec2& size = {0, 0}) {
  GuiCall call;
  const bool result = ImGui::Selectable(label, selected, flags, size);
  return call.Selectable(result, label, selected, flags);
}

inline bool Selectable(const char* label, bool* selected, ImGuiSelectableFlags flags = 0,
                       const ImVec2& size = {0, 0}) {
  GuiCall call;
  const bool result = ImGui::Selectable(label, selected, flags, size);
  return call.Selectable(result, label, *selected, flags);
}

inline bool BeginCombo(const char* label, const char* choice, ImGuiComboFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::BeginCombo(label, choice, flags);
  return call.BeginCombo(result, label, choice);
}

inline bool BeginListBox(const char* label, const ImVec2& size = {0, 0}) {
  GuiCall call;
  const bool result = ImGui::BeginListBox(label, size);
  return call.BeginListBox(result, label);
}

// Each version has only some of the overloads with a callback. A template is compiled only if used.
#define PANECHECK_LIST_(Name)                                                                   \
  inline bool Name(const char* label, int* current, const char* const* items, int count,        \
                   int height = -1) {                                                           \
    GuiCall call;                                                                               \
    const bool result = ImGui::Name(label, current, items, count, height);                      \
    return call.Name(result, label, *current, count, [&](int i) { return items[i]; });          \
  }                                                                                             \
  template <typename Int = int>                                                                 \
  bool Name(const char* label, int* current, const char* (*get)(void*, int), void* data,        \
            std::common_type_t<Int> count, int height = -1) {                                   \
    GuiCall call;                                                                               \
    const bool result = ImGui::Name(label, current, get, data, count, height);                  \
    return call.Name(result, label, *current, count, [&](int i) { return get(data, i); });      \
  }                                                                                             \
  template <typename Int = int>                                                                 \
  bool Name(const char* label, int* current, bool (*get)(void*, int, const char**), void* data, \
            std::common_type_t<Int> count, int height = -1) {                                   \
    GuiCall call;                                                                               \
    const bool result = ImGui::Name(label, current, get, data, count, height);                  \
    return call.Name(result, label, *current, count, [&](int i) {                               \
      const char* text = nullptr;                                                               \
      return get(data, i, &text) ? text : nullptr;                                              \
    });                                                                                         \
  }
PANECHECK_LIST_(Combo)
PANECHECK_LIST_(ListBox)
#undef PANECHECK_LIST_

inline bool Combo(const char* label, int* current, const char* items_between_zeros,
                  int height = -1) {
  GuiCall call;
  const bool result = ImGui::Combo(label, current, items_between_zeros, height);
  std::vector<const char*> items;
  for (const char* at = items_between_zeros; call.active() && *at != 0;
       at += std::string_view(at).size() + 1)
    items.push_back(at);
  return call.Combo(result, label, *current, static_cast<int>(items.size()),
                    [&](int i) { return items[static_cast<size_t>(i)]; });
}

inline bool TreeNode(const char* label) {
  GuiCall call;
  const bool result = ImGui::TreeNode(label);
  return call.TreeNode(result, label, 0);
}

inline bool TreeNodeEx(const char* label, ImGuiTreeNodeFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::TreeNodeEx(label, flags);
  return call.TreeNode(result, label, flags);
}

IM_FMTARGS(2) inline bool TreeNode(const char* id, const char* format, ...) {
  GuiCall call;
  va_list arguments;
  va_start(arguments, format);
  const std::string text = call.Format(format, arguments);
  const bool open = ImGui::TreeNodeV(id, format, arguments);
  va_end(arguments);
  return call.TreeNode(open, text.c_str(), 0);
}

IM_FMTARGS(3)
inline bool TreeNodeEx(const char* id, ImGuiTreeNodeFlags flags, const char* format, ...) {
  GuiCall call;
  va_list arguments;
  va_start(arguments, format);
  const std::string text = call.Format(format, arguments);
  const bool open = ImGui::TreeNodeExV(id, flags, format, arguments);
  va_end(arguments);
  return call.TreeNode(open, text.c_str(), flags);
}

IM_FMTARGS(2) inline bool TreeNode(const void* id, const char* format, ...) {
  GuiCall call;
  va_list arguments;
  va_start(arguments, format);
  const std::string text = call.Format(format, arguments);
  const bool open = ImGui::TreeNodeV(id, format, arguments);
  va_end(arguments);
  return call.TreeNode(open, text.c_str(), 0);
}

IM_FMTARGS(3)
inline bool TreeNodeEx(const void* id, ImGuiTreeNodeFlags flags, const char* format, ...) {
  GuiCall call;
  va_list arguments;
  va_start(arguments, format);
  const std::string text = call.Format(format, arguments);
  const bool open = ImGui::TreeNodeExV(id, flags, format, arguments);
  va_end(arguments);
  return call.TreeNode(open, text.c_str(), flags);
}

inline bool CollapsingHeader(const char* label, ImGuiTreeNodeFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::CollapsingHeader(label, flags);
  return call.TreeNode(result, label, flags);
}

inline bool CollapsingHeader(const char* label, bool* shown, ImGuiTreeNodeFlags flags = 0) {
  if (shown != nullptr && !*shown) return ImGui::CollapsingHeader(label, shown, flags);
  GuiCall call;
  const bool result = ImGui::CollapsingHeader(label, shown, flags);
  return call.TreeNode(result, label, flags);
}

inline bool BeginMenu(const char* label, bool enabled = true) {
  GuiCall call;
  const bool result = ImGui::BeginMenu(label, enabled);
  return call.Menu(result, label, enabled);
}

inline bool MenuItem(const char* label, const char* shortcut = nullptr, bool checked = false,
                     bool enabled = true) {
  GuiCall call;
  const bool result = ImGui::MenuItem(label, shortcut, checked, enabled);
  return call.Checkable(result, Role::kMenuItem, label, checked, false, enabled);
}

inline bool MenuItem(const char* label, const char* shortcut, bool* checked, bool enabled = true) {
  GuiCall call;
  const bool result = ImGui::MenuItem(label, shortcut, checked, enabled);
  return call.Checkable(result, Role::kMenuItem, label, checked != nullptr && *checked, false,
                        enabled);
}

// ---- Tabs and tables ----

inline bool BeginTabBar(const char* id, ImGuiTabBarFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::BeginTabBar(id, flags);
  return call.BeginTabBar(result, id);
}

inline bool BeginTabItem(const char* label, bool* open = nullptr, ImGuiTabItemFlags flags = 0) {
  if (open != nullptr && !*open) return ImGui::BeginTabItem(label, open, flags);
  GuiCall call;
  const bool result = ImGui::BeginTabItem(label, open, flags);
  return call.TabItem(result, Role::kTabItem, label);
}

inline bool TabItemButton(const char* label, ImGuiTabItemFlags flags = 0) {
  GuiCall call;
  const bool result = ImGui::TabItemButton(label, flags);
  return call.TabItem(result, Role::kButton, label);
}

inline bool BeginTable(const char* id, int columns, ImGuiTableFlags flags = 0,
                       const ImVec2& size = {0, 0}, float inner_width = 0) {
  GuiCall call;
  const bool result = ImGui::BeginTable(id, columns, flags, size, inner_width);
  return call.BeginTable(result, id);
}

inline void EndTable() {
  GuiFrame* frame = GuiFrame::Current();
  GuiNode* table = frame == nullptr ? nullptr : frame->EndTable();
  ImGui::EndTable();
  if (table != nullptr && !table->entry.element.scrolls)
    table->entry.element.bounds = BoxOf(GImGui->LastItemData.Rect);
}

inline void TableHeadersRow() {
  ImGui::TableHeadersRow();
  GuiCall().TableHeaders();
}

inline void TableHeader(const char* label) {
  GuiCall call;
  ImGui::TableHeader(label);
  call.Add(Role::kHeaderItem, label);
}

// So that a frame without any widget is published too.
inline void NewFrame() {
  GuiFrame::Current();
  ImGui::NewFrame();
}

}  // namespace panecheck::expose::internal::wrapped

// A name that is declared here hides all of ImGui's overloads. So each also gets a template that
// passes on the calls that no wrapper takes, such as those of a program's own overloads.
#define PANECHECK_USE_(Name)                                                                     \
  using ::panecheck::expose::internal::wrapped::Name;                                            \
  template <typename... Arguments>                                                               \
  auto Wraps##Name(int, Arguments&&... arguments)                                                \
      ->decltype(::panecheck::expose::internal::wrapped::Name(arguments...), std::true_type());  \
  std::false_type Wraps##Name(...);                                                              \
  template <typename First, typename... Rest,                                                    \
            typename = std::enable_if_t<!decltype(Wraps##Name(0, std::declval<First>(),          \
                                                              std::declval<Rest>()...))::value>> \
  auto Name(First&& first, Rest&&... rest)->decltype(::ImGui::Name(first, rest...)) {            \
    return ::ImGui::Name(std::forward<First>(first), std::forward<Rest>(rest)...);               \
  }

namespace PanecheckImGui {

using namespace ::ImGui;  // NOLINT(google-build-using-namespace)

// clang-format off
PANECHECK_USE_(ArrowButton) PANECHECK_USE_(BeginCombo) PANECHECK_USE_(BeginListBox)
PANECHECK_USE_(BeginMenu) PANECHECK_USE_(BeginTabBar) PANECHECK_USE_(BeginTabItem)
PANECHECK_USE_(BeginTable) PANECHECK_USE_(BulletText) PANECHECK_USE_(BulletTextV)
PANECHECK_USE_(Button) PANECHECK_USE_(Checkbox) PANECHECK_USE_(CheckboxFlags)
PANECHECK_USE_(CollapsingHeader) PANECHECK_USE_(ColorEdit3) PANECHECK_USE_(ColorEdit4)
PANECHECK_USE_(Combo) PANECHECK_USE_(DragFloat) PANECHECK_USE_(DragFloat2)
PANECHECK_USE_(DragFloat3) PANECHECK_USE_(DragFloat4) PANECHECK_USE_(DragInt)
PANECHECK_USE_(DragInt2) PANECHECK_USE_(DragInt3) PANECHECK_USE_(DragInt4)
PANECHECK_USE_(DragScalar) PANECHECK_USE_(EndTable) PANECHECK_USE_(Image)
PANECHECK_USE_(ImageButton) PANECHECK_USE_(InputDouble) PANECHECK_USE_(InputFloat)
PANECHECK_USE_(InputFloat2) PANECHECK_USE_(InputFloat3) PANECHECK_USE_(InputFloat4)
PANECHECK_USE_(InputInt) PANECHECK_USE_(InputInt2) PANECHECK_USE_(InputInt3)
PANECHECK_USE_(InputInt4) PANECHECK_USE_(InputScalar) PANECHECK_USE_(InputText)
PANECHECK_USE_(InputTextMultiline) PANECHECK_USE_(InputTextWithHint) PANECHECK_USE_(InvisibleButton)
PANECHECK_USE_(LabelText) PANECHECK_USE_(ListBox) PANECHECK_USE_(MenuItem)
PANECHECK_USE_(NewFrame) PANECHECK_USE_(ProgressBar) PANECHECK_USE_(RadioButton)
PANECHECK_USE_(Selectable) PANECHECK_USE_(SliderAngle) PANECHECK_USE_(SliderFloat)
PANECHECK_USE_(SliderFloat2) PANECHECK_USE_(SliderFloat3) PANECHECK_USE_(SliderFloat4)
PANECHECK_USE_(SliderInt) PANECHECK_USE_(SliderInt2) PANECHECK_USE_(SliderInt3)
PANECHECK_USE_(SliderInt4) PANECHECK_USE_(SliderScalar) PANECHECK_USE_(SmallButton)
PANECHECK_USE_(TabItemButton) PANECHECK_USE_(TableHeader) PANECHECK_USE_(TableHeadersRow)
PANECHECK_USE_(Text) PANECHECK_USE_(TextColored) PANECHECK_USE_(TextDisabled)
PANECHECK_USE_(TextDisabledV) PANECHECK_USE_(TextUnformatted) PANECHECK_USE_(TextV)
PANECHECK_USE_(TextWrapped) PANECHECK_USE_(TextWrappedV) PANECHECK_USE_(TreeNode)
PANECHECK_USE_(TreeNodeEx)
PANECHECK_USE_(VSliderFloat) PANECHECK_USE_(VSliderInt) PANECHECK_USE_(VSliderScalar)
PANECHECK_USE_(SliderScalarN) PANECHECK_USE_(DragScalarN) PANECHECK_USE_(ColorButton)
#if IMGUI_VERSION_NUM >= 18930
PANECHECK_USE_(SeparatorText)
#endif
// clang-format on

}  // namespace PanecheckImGui

#undef PANECHECK_USE_

#endif  // PANECHECK_INTERNAL_IMGUI_WIDGETS_H_

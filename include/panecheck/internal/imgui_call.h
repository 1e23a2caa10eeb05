// Turns one call of a Dear ImGui widget into elements. Not for direct use.
#ifndef PANECHECK_INTERNAL_IMGUI_CALL_H_
#define PANECHECK_INTERNAL_IMGUI_CALL_H_

#include <cstdarg>
#include <cstdio>

#include "panecheck/internal/imgui_frame.h"

namespace panecheck::expose::internal {

// Make it before the call of ImGui, and use it after. It does nothing outside a test, and in a
// window that skips its widgets.
class GuiCall {
 public:
  GuiCall() : frame_(GuiFrame::Current()) {
    if (frame_ == nullptr || GImGui->CurrentWindow == nullptr || GImGui->CurrentWindow->SkipItems)
      return;
    window_ = GImGui->CurrentWindow;
    holder_ = &frame_->HolderIn(window_);
    child_windows_ = window_->DC.ChildWindows.Size;
    start_ = window_->DC.CursorPos;
    id_seed_ = window_->IDStack.back();
    enabled_ = (GImGui->CurrentItemFlags & ImGuiItemFlags_Disabled) == 0;
  }

  bool active() const { return holder_ != nullptr; }

  // Adds the last item. The result is null if the call is not active.
  Entry* Add(Role role, const char* label, bool enabled = true) {
    if (!active()) return nullptr;
    node_ = &frame_->Add(*holder_, Labelled(role, label, LastItem().Rect), window_);
    node_->id = LastItem().ID;
    node_->entry.element.enabled = enabled_ && enabled;
    node_->entry.element.focused =
        node_->id != 0 && GImGui->NavId == node_->id && KeysReachWidget();
    node_->entry.more.Flag("push_button", role == Role::kButton);
    return &node_->entry;
  }

  // For a widget that draws its label to the right of its frame.
  Entry* AddField(Role role, const char* label) {
    Entry* entry = Add(role, label);
    if (entry == nullptr) return nullptr;
    const float label_width = ImGui::CalcTextSize(label, nullptr, true).x;
    if (label_width > 0)
      entry->element.bounds.width -=
          static_cast<double>(label_width + GImGui->Style.ItemInnerSpacing.x);
    return entry;
  }

  bool Plain(bool result, Role role, const char* label) {
    Add(role, label);
    return result;
  }

  // For a widget whose id is not shown.
  bool Unnamed(bool result, Role role, const char* id) {
    if (active()) Add(role, (std::string("##") + id).c_str());
    return result;
  }

  bool Checkable(bool result, Role role, const char* label, bool checked, bool mixed = false,
                 bool enabled = true) {
    if (Entry* entry = Add(role, label, enabled)) {
      entry->element.checked = checked;
      entry->element.mixed = mixed;
    }
    return result;
  }

  void Text(std::string text) {
    if (Entry* entry = Add(Role::kText, "")) entry->element.name = std::move(text);
  }

  // It leaves `arguments` unused.
  std::string Format(const char* format, va_list arguments) const {
    if (!active()) return {};
    va_list copy;
    va_copy(copy, arguments);
    std::string text(static_cast<size_t>((std::max)(std::vsnprintf(nullptr, 0, format, copy), 0)),
                     ' ');
    va_end(copy);
    va_copy(copy, arguments);
    std::vsnprintf(text.data(), text.size() + 1, format, copy);
    va_end(copy);
    return text;
  }

  bool Edit(bool result, const char* label, const char* text, ImGuiInputTextFlags flags,
            const char* hint = nullptr) {
    Entry* entry = AddField(Role::kEdit, label);
    if (entry == nullptr) return result;
    TakeFocusByClick(label);
    entry->element.text = text;
    entry->element.description = hint == nullptr ? "" : hint;
    entry->element.password = (flags & ImGuiInputTextFlags_Password) != 0;
    entry->element.read_only = (flags & ImGuiInputTextFlags_ReadOnly) != 0;
    return result;
  }

  enum NumberKind { kVerticalSlider, kSlider, kDrag, kInput, kInputWithSteps };

  // Several numbers become a group with a nameless element for each.
  bool Numbers(bool result, NumberKind kind, const char* label, ImGuiDataType type,
               const void* values, int count, const void* minimum, const void* maximum,
               const char* format) {
    const Role role = kind <= kSlider ? Role::kSlider : Role::kSpinner;
    // Only a vertical slider's rectangle leaves out the label.
    const Entry* whole = kind == kVerticalSlider
                             ? Add(role, label)
                             : AddField(count == 1 ? role : Role::kGroup, label);
    if (whole == nullptr) return result;
    if (kind >= kInput) TakeFocusByClick(label);
    const auto gap = static_cast<double>(GImGui->Style.ItemInnerSpacing.x);
    const Box box = whole->element.bounds;
    const double step = (box.width + gap) / count;
    const ImGuiDataTypeInfo& info = *ImGui::DataTypeGetInfo(type);
    for (int i = 0; i < count; ++i) {
      Entry& entry =
          count == 1 ? node_->entry : frame_->Add(*node_, Labelled(role, "", {}), window_).entry;
      const void* value = static_cast<const char*>(values) + static_cast<size_t>(i) * info.Size;
      const double buttons = kind == kInputWithSteps ? 2 * (box.height + gap) : 0;
      entry.element.bounds = {box.x + i * step, box.y, step - gap - buttons, box.height};
      entry.element.value = NumberAt(type, value);
      entry.element.minimum = NumberAt(type, minimum);
      entry.element.maximum = NumberAt(type, maximum);
      std::array<char, 128> text = {};
      ImGui::DataTypeFormatString(text.data(), static_cast<int>(text.size()), type, value,
                                  format == nullptr ? info.PrintFmt : format);
      entry.element.text = text.data();
      entry.more.Flag("control_click", kind == kSlider || kind == kDrag);
    }
    return result;
  }

  bool Selectable(bool result, const char* label, bool selected, ImGuiSelectableFlags flags) {
    const bool in_menu = active() && holder_->entry.element.role == Role::kMenu;
    if (Entry* entry = Add(in_menu ? Role::kMenuItem : Role::kListItem, label,
                           (flags & ImGuiSelectableFlags_Disabled) == 0))
      entry->element.selected = selected;
    return result;
  }

  bool TreeNode(bool open, const char* label, ImGuiTreeNodeFlags flags) {
    Entry* entry = Add(Role::kTreeItem, label);
    if (entry == nullptr) return open;
    entry->element.expanded = open && (flags & ImGuiTreeNodeFlags_Leaf) == 0;
    entry->element.selected = (flags & ImGuiTreeNodeFlags_Selected) != 0;
    // A test opens other nodes with a click.
    if ((flags & (ImGuiTreeNodeFlags_OpenOnArrow | ImGuiTreeNodeFlags_OpenOnDoubleClick)) == 0)
      node_->id = 0;
    frame_->OpenTreeNode(*node_);
    return open;
  }

  bool Menu(bool open, const char* label, bool enabled) {
    if (Entry* entry = Add(Role::kMenuItem, label, enabled)) entry->element.expanded = open;
    if (active() && open) AddPopup(Role::kMenu, GImGui->CurrentWindow);
    return open;
  }

  bool BeginCombo(bool open, const char* label, const char* choice) {
    Entry* entry = AddField(Role::kComboBox, label);
    if (entry == nullptr) return open;
    entry->element.text = Labelled(Role::kText, choice == nullptr ? "" : choice, {}).name;
    entry->element.expanded = open;
    if (open) AddPopup(Role::kList, GImGui->CurrentWindow);
    return open;
  }

  // `item` returns the text at an index, or null.
  template <typename Item>
  bool Combo(bool result, const char* label, int current, int count, const Item& item) {
    if (!active()) return result;
    BeginCombo(false, label, current >= 0 && current < count ? item(current) : nullptr);
    for (const ImGuiPopupData& popup : GImGui->OpenPopupStack) {
      if (popup.PopupId != ImHashStr("##ComboPopup", 0, ImHashStr(label, 0, id_seed_)) ||
          popup.Window == nullptr)
        continue;
      node_->entry.element.expanded = true;
      AddRows(AddPopup(Role::kList, popup.Window), current, count, item);
    }
    return result;
  }

  bool BeginListBox(bool shown, const char* label) {
    if (AddField(Role::kList, label) != nullptr && window_->DC.ChildWindows.Size > child_windows_)
      frame_->Adopt(window_->DC.ChildWindows.back(), *node_);
    if (active() && node_->window == window_) MarkUnfilled();
    return shown;
  }

  template <typename Item>
  bool ListBox(bool result, const char* label, int current, int count, const Item& item) {
    BeginListBox(true, label);
    if (active() && node_->window != window_) AddRows(*node_, current, count, item);
    return result;
  }

  bool BeginTabBar(bool shown, const char* id) {
    if (!active() || !shown) return shown;
    Unnamed(shown, Role::kTab, id);
    node_->entry.element.bounds = BoxOf(GImGui->CurrentTabBar->BarRect);
    frame_->CurrentTabBar() = node_;
    return shown;
  }

  bool TabItem(bool result, Role role, const char* label) {
    if (active() && frame_->CurrentTabBar() != nullptr) holder_ = frame_->CurrentTabBar();
    if (Entry* entry = Add(role, label)) entry->element.selected = result && role == Role::kTabItem;
    return result;
  }

  bool BeginTable(bool shown, const char* id) {
    Unnamed(shown, Role::kDataGrid, id);
    if (active() && shown) frame_->BeginTable(*node_);
    if (active() && !shown) MarkUnfilled();
    return shown;
  }

  // ImGui has drawn the headers of all columns.
  void TableHeaders() {
    ImGuiTable* table = GImGui->CurrentTable;
    if (frame_ == nullptr || table == nullptr || table->HostSkipItems) return;
    for (int column = 0, last = table->CurrentColumn; column < table->ColumnsCount; ++column) {
      if (!table->Columns[column].IsEnabled) continue;
      table->CurrentColumn = column;
      frame_->Add(frame_->HolderIn(table->InnerWindow),
                  Labelled(Role::kHeaderItem, ImGui::TableGetColumnName(column), {}),
                  table->InnerWindow);
      table->CurrentColumn = last;
    }
  }

 private:
  // After a click, the space bar does nothing until the keyboard's cursor is shown again.
  static bool KeysReachWidget() {
#if IMGUI_VERSION_NUM >= 19140
    return GImGui->NavCursorVisible;
#else
    return !GImGui->NavDisableHighlight;
#endif
  }

  // A widget that has begun a popup has put its own item aside.
  const ImGuiLastItemData& LastItem() const {
    return GImGui->CurrentWindow == window_
               ? GImGui->LastItemData
               : GImGui->CurrentWindowStack.back().ParentLastItemDataBackup;
  }

  // ImGui has only left room for it, because it is out of view.
  void MarkUnfilled() {
    node_->id = 0;
    node_->entry.element.bounds =
        BoxOf({start_, {window_->DC.CursorPosPrevLine.x, window_->DC.CursorPos.y}});
    node_->entry.more.Flag("unfilled");
  }

  void TakeFocusByClick(const char* label) {
    node_->id = 0;
    node_->entry.element.focused = GImGui->ActiveId == ImHashStr(label, 0, id_seed_);
  }

  GuiNode& AddPopup(Role role, ImGuiWindow* popup) {
    GuiNode& node = frame_->Add(*node_, Labelled(role, "", {}), popup);
    node.entry.element.popup = true;
    frame_->Adopt(popup, node);
    return node;
  }

  // ImGui has drawn these rows itself, one line for each.
  template <typename Item>
  void AddRows(GuiNode& list, int current, int count, const Item& item) {
    const ImGuiWindow* window = list.window;
    for (int i = 0; i < count; ++i) {
      const float top = window->DC.CursorStartPos.y +
                        static_cast<float>(i) * ImGui::GetTextLineHeightWithSpacing();
      const ImRect row(window->WorkRect.Min.x, top, window->WorkRect.Max.x,
                       top + ImGui::GetTextLineHeight());
      const char* text = item(i);
      frame_->Add(list, Labelled(Role::kListItem, text == nullptr ? "" : text, row), list.window)
          .entry.element.selected = i == current;
    }
  }

  static double NumberAt(ImGuiDataType type, const void* data) {
    const auto as = [data](auto like) {
      return static_cast<double>(*static_cast<const decltype(like)*>(data));
    };
    switch (data == nullptr ? ImGuiDataType{ImGuiDataType_COUNT} : type) {
      case ImGuiDataType_S8:
        return as(ImS8());
      case ImGuiDataType_U8:
        return as(ImU8());
      case ImGuiDataType_S16:
        return as(ImS16());
      case ImGuiDataType_U16:
        return as(ImU16());
      case ImGuiDataType_S32:
        return as(ImS32());
      case ImGuiDataType_U32:
        return as(ImU32());
      case ImGuiDataType_S64:
        return as(ImS64());
      case ImGuiDataType_U64:
        return as(ImU64());
      case ImGuiDataType_Float:
        return as(0.0F);
      case ImGuiDataType_Double:
        return as(0.0);
      default:
        return 0;
    }
  }

  GuiFrame* frame_;
  ImGuiWindow* window_ = nullptr;
  GuiNode* holder_ = nullptr;
  GuiNode* node_ = nullptr;
  int child_windows_ = 0;
  ImVec2 start_;
  ImGuiID id_seed_ = 0;
  bool enabled_ = true;
};

}  // namespace panecheck::expose::internal

#endif  // PANECHECK_INTERNAL_IMGUI_CALL_H_

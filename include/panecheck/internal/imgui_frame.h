// Arranges the widgets of one Dear ImGui frame as a tree, and publishes it. Not for direct use.
#ifndef PANECHECK_INTERNAL_IMGUI_FRAME_H_
#define PANECHECK_INTERNAL_IMGUI_FRAME_H_

#include <imgui.h>
#include <imgui_internal.h>

#include <deque>
#include <unordered_map>

#include "panecheck/expose.h"

static_assert(IMGUI_VERSION_NUM >= 18600, "<panecheck/imgui.h> needs Dear ImGui 1.86 or later.");

namespace panecheck::expose::internal {

inline Box BoxOf(const ImRect& box) {
  const ImVec2 origin = ImGui::GetMainViewport()->Pos;
  return {box.Min.x - origin.x, box.Min.y - origin.y, box.GetWidth(), box.GetHeight()};
}

// "Save##toolbar" has the name "Save" and the id "toolbar".
inline Element Labelled(Role role, std::string_view label, const ImRect& box) {
  const size_t marks = (std::min)(label.find("##"), label.size());
  Element element;
  element.role = role;
  element.name = label.substr(0, marks);
  element.id = label.substr((std::min)(label.find_first_not_of('#', marks), label.size()));
  element.bounds = BoxOf(box);
  return element;
}

struct GuiNode {
  Entry entry;
  ImGuiWindow* window = nullptr;  // That it is drawn in.
  ImGuiID id = 0;
  std::vector<GuiNode*> children = {};
  bool is_virtual = false;  // An ImGuiListClipper leaves out some of its rows.
};

class GuiFrame {
 public:
  // Null unless a test runs this program. The first call for a context adds the hook.
  static GuiFrame* Current() {
    ImGuiContext* context = Active() ? ImGui::GetCurrentContext() : nullptr;
    if (context == nullptr) return nullptr;
    static auto* const kFrame = new GuiFrame;
    const auto is_ours = [](const ImGuiContextHook& hook) { return hook.UserData == kFrame; };
    if (std::none_of(context->Hooks.begin(), context->Hooks.end(), is_ours)) {
      ImGuiContextHook hook;
      hook.Type = ImGuiContextHookType_EndFramePost;
      hook.UserData = kFrame;
      hook.Callback = [](ImGuiContext*, ImGuiContextHook*) { kFrame->Publish(); };
      ImGui::AddContextHook(context, &hook);
    }
    return kFrame;
  }

  GuiNode& Add(GuiNode& parent, Element element, ImGuiWindow* window) {
    GuiNode& node = nodes_.emplace_back(GuiNode{{std::move(element)}, window});
    parent.children.push_back(&node);
    return node;
  }

  // The element that the window's next widget belongs to.
  GuiNode& HolderIn(ImGuiWindow* window) {
    WindowNodes& known = NodesOf(window);
    if (window->DC.MenuBarAppending) {
      if (known.menu_bar == nullptr)
        known.menu_bar =
            &Add(*known.outer, Labelled(Role::kMenuBar, "", window->MenuBarRect()), window);
      return *known.menu_bar;
    }
    if (!known.tables.empty() && known.tables.back().table->CurrentColumn >= 0)
      return CellIn(known.tables.back());
    known.content->is_virtual |=
        GImGui->ClipperTempDataStacked > 0 && window == GImGui->CurrentWindow;
    known.tree_path.resize(static_cast<size_t>(window->DC.TreeDepth));
    const auto open = std::find_if(known.tree_path.rbegin(), known.tree_path.rend(),
                                   [](GuiNode* it) { return it != nullptr; });
    return open == known.tree_path.rend() ? *known.content : **open;
  }

  // Makes `node` stand for a popup or a child window.
  void Adopt(ImGuiWindow* window, GuiNode& node) {
    node.window = window;
    node.entry.element.bounds = BoxOf(window->InnerRect);
    node.entry.element.scrolls = true;
    windows_.try_emplace(window, WindowNodes{&node, &node});
  }

  // The widgets up to the matching TreePop belong to the node.
  void OpenTreeNode(GuiNode& node) {
    std::vector<GuiNode*>& path = NodesOf(node.window).tree_path;
    if (path.size() + 1 == static_cast<size_t>(node.window->DC.TreeDepth)) path.push_back(&node);
  }

  GuiNode*& CurrentTabBar() { return tab_bars_[GImGui->CurrentTabBar]; }

  void BeginTable(GuiNode& node) {
    ImGuiTable* table = GImGui->CurrentTable;
    if (table->InnerWindow != table->OuterWindow) Adopt(table->InnerWindow, node);
    NodesOf(table->InnerWindow).tables.push_back({table, &node});
  }

  // Call it before ImGui::EndTable. Returns the table's element, or null.
  GuiNode* EndTable() {
    std::vector<TableNodes>& tables = NodesOf(GImGui->CurrentWindow).tables;
    if (tables.empty() || tables.back().table != GImGui->CurrentTable) return nullptr;
    TableNodes& known = tables.back();
    FinishRow(known);
    GuiNode* node = known.node;
    // NOLINTNEXTLINE(bugprone-signed-char-misuse): old versions keep a number in a char.
    node->entry.element.columns = known.table->ColumnsEnabledCount;
    node->id = known.table->ID;
    const bool in_row =
        known.table->IsInsideRow && (known.table->RowFlags & ImGuiTableRowFlags_Headers) == 0;
    node->entry.more.Set("rows", known.table->RowBgColorCounter + (in_row ? 1 : 0));
    node->entry.more.Flag("by_position").Flag("partial", node->is_virtual);
    tables.pop_back();
    return node;
  }

 private:
  struct TableNodes {
    ImGuiTable* table;
    GuiNode* node;
    int row = -1;
    std::map<int, GuiNode*> cells = {};  // Of the current row, by column.
  };

  struct WindowNodes {
    GuiNode* outer;
    GuiNode* content;
    GuiNode* menu_bar = nullptr;
    std::vector<GuiNode*> tree_path = {};
    std::vector<TableNodes> tables = {};
  };

  static bool HasFlag(const ImGuiWindow* window, ImGuiWindowFlags flag) {
    return (window->Flags & flag) != 0;
  }

  static bool IsChild(const ImGuiWindow* window) {
#ifdef IMGUI_HAS_DOCK
    if (window->DockIsActive) return false;
#endif
    return HasFlag(window, ImGuiWindowFlags_ChildWindow) &&
           !HasFlag(window, ImGuiWindowFlags_Popup) && window->ParentWindow != nullptr;
  }

  static bool IsShown(const ImGuiWindow* window) {
#ifdef IMGUI_HAS_VIEWPORT
    if (window->Viewport != ImGui::GetMainViewport()) return false;
#endif
    // A child window is hidden while it is scrolled out of view.
    return window->Active && (!window->Hidden || IsChild(window));
  }

  WindowNodes& NodesOf(ImGuiWindow* window) {
    if (const auto known = windows_.find(window); known != windows_.end()) return known->second;
    if (IsChild(window)) {
      // Its name is that of its parent, a slash, its id, an underscore and a number.
      const std::string_view name = window->Name;
      const size_t start =
          (std::min)(std::string_view(window->ParentWindow->Name).size() + 1, name.size());
      const size_t end = name.rfind('_');
      const std::string id(
          end == std::string_view::npos || end < start ? "" : name.substr(start, end - start));
      Adopt(window,
            Add(HolderIn(window->ParentWindow), Labelled(Role::kPane, "##" + id, {}), window));
    } else if (HasFlag(window, ImGuiWindowFlags_Tooltip)) {
      Adopt(window, Add(root_, Labelled(Role::kToolTip, "", {}), window));
    } else if (HasFlag(window, ImGuiWindowFlags_Popup) &&
               !HasFlag(window, ImGuiWindowFlags_Modal)) {
      Adopt(window, Add(root_, Labelled(Role::kMenu, "", {}), window));
      root_.children.back()->entry.element.popup = true;
    } else {
      AddWindow(window);
    }
    return windows_.at(window);
  }

  void AddWindow(ImGuiWindow* window) {
    const Role role = HasFlag(window, ImGuiWindowFlags_NoMouseInputs) ? Role::kPane : Role::kWindow;
    GuiNode& outer = Add(root_, Labelled(role, window->Name, window->Rect()), window);
    outer.entry.element.modal = HasFlag(window, ImGuiWindowFlags_Modal);
    if (!HasFlag(window, ImGuiWindowFlags_NoTitleBar)) {
      const ImRect bar = window->TitleBarRect();
      GuiNode& title = Add(outer, Labelled(Role::kTitleBar, "", bar), window);
      const float right = bar.Max.x - GImGui->Style.FramePadding.x;
      const ImRect cross(right - GImGui->FontSize, bar.Min.y, right, bar.Max.y);
      if (window->HasCloseButton)
        Add(title, Labelled(Role::kButton, "Close window", cross), window);
    }
    Adopt(window, Add(outer, Labelled(Role::kPane, "", {}), window));
    windows_.at(window).outer = &outer;
  }

  // Makes all cells of a row at once, so that an empty cell counts too.
  GuiNode& CellIn(TableNodes& known) {
    const ImGuiTable* table = known.table;
    const bool is_header = (table->RowFlags & ImGuiTableRowFlags_Headers) != 0;
    if (known.row != table->CurrentRow) {
      FinishRow(known);
      known.row = table->CurrentRow;
      for (int order = 0, shown = 0; order < table->ColumnsCount; ++order) {
        // NOLINTNEXTLINE(bugprone-signed-char-misuse)
        const int column = table->DisplayOrderToIndex[order];
        if (!table->Columns[column].IsEnabled) continue;
        GuiNode& cell =
            Add(*known.node, Labelled(is_header ? Role::kHeaderItem : Role::kDataItem, "", {}),
                table->InnerWindow);
        known.cells[column] = &cell;
        // Unlike CurrentRow, this counter includes the rows that a clipper has skipped.
        const int row = is_header ? -1 - table->CurrentRow : table->RowBgColorCounter;
        cell.entry.more.Set(
            "key", NumberText(table->ID) + "/" + NumberText(row) + "/" + NumberText(column));
        if (!is_header) cell.entry.more.Set("cell_row", row).Set("cell_column", shown);
        ++shown;
      }
    }
    known.node->is_virtual |= GImGui->ClipperTempDataStacked > 0;
    const float bottom = (std::max)(
        table->RowPosY2, table->InnerWindow->DC.CursorMaxPos.y + GImGui->Style.CellPadding.y);
    for (const auto& [column, cell] : known.cells) {
      const ImGuiTableColumn& span = table->Columns[column];
      cell->entry.element.bounds = BoxOf({span.MinX, table->RowPosY1, span.MaxX, bottom});
    }
    const auto current = known.cells.find(table->CurrentColumn);
    return current == known.cells.end() ? *known.node : *current->second;
  }

  // A cell shows its contents as its text. A Selectable or a header that is alone in a cell is the
  // cell.
  static void FinishRow(TableNodes& known) {
    for (const auto& [column, cell] : std::exchange(known.cells, {})) {
      Element& whole = cell->entry.element;
      // A program may skip the columns that are out of view.
      if (cell->children.empty() && !known.table->Columns[column].IsVisibleX &&
          whole.role == Role::kDataItem) {
        known.node->is_virtual = true;
        std::vector<GuiNode*>& all = known.node->children;
        all.erase(std::find(all.rbegin(), all.rend(), cell).base() - 1);
      }
      std::string text;
      for (const GuiNode* child : cell->children) {
        const Element& part = child->entry.element;
        if (!part.password) text += (text.empty() ? "" : " ") + part.text.value_or(part.name);
      }
      whole.text = text;
      const Element* only =
          cell->children.size() == 1 ? &cell->children[0]->entry.element : nullptr;
      if (only == nullptr || (only->role != Role::kListItem && only->role != Role::kHeaderItem))
        continue;
      whole.name = only->name;
      whole.id = only->id;
      whole.selected = only->selected;
      whole.enabled = only->enabled;
      cell->children.clear();
    }
  }

  static void Flatten(GuiNode& node, size_t depth, std::vector<Entry>& entries) {
    ImGuiWindow* window = node.window;
    if (!IsShown(window)) return;
    Entry& entry = entries.emplace_back(std::move(node.entry));
    entry.depth = depth;
    entry.element.layer = GImGui->Windows.index_from_ptr(GImGui->Windows.find(window)) + 1;
    entry.more.Set("target", NumberText(window->ID) + " " + NumberText(node.id));
    if (node.is_virtual && window->InnerRect.GetHeight() > 0)
      entry.more.Flag("virtual").Set("offset", window->Scroll.y / window->InnerRect.GetHeight());
    for (GuiNode* child : node.children) Flatten(*child, depth + 1, entries);
  }

  // Does what a test cannot do reliably with the mouse and the keyboard.
  static bool Act(const Record& request) {
    const std::string target = request.Text("target");
    char* rest = nullptr;
    ImGuiWindow* window =
        ImGui::FindWindowByID(static_cast<ImGuiID>(std::strtoul(target.c_str(), &rest, 10)));
    const auto id = static_cast<ImGuiID>(std::strtoul(rest, nullptr, 10));
    const std::string action = request.Text("action");
    if (window == nullptr) return false;
    if (action == "scroll_to") {
      // A child window itself is scrolled to in its parent.
      if (IsChild(window) && Real(request, "height") == window->InnerRect.GetHeight())
        window = window->ParentWindow;
      const ImVec2 origin = ImGui::GetMainViewport()->Pos;
      const float x = origin.x + Real(request, "x");
      const float y = origin.y + Real(request, "y");
      ImGui::ScrollToRect(window, {x, y, x + Real(request, "width"), y + Real(request, "height")},
                          ImGuiScrollFlags_KeepVisibleEdgeX | ImGuiScrollFlags_AlwaysCenterY);
    } else if (action == "set_offset") {
      ImGui::SetScrollY(window,
                        (std::max)(Real(request, "value") * window->InnerRect.GetHeight(), 0.0F));
    } else if (const ImGuiTable* table = ImGui::TableFindByID(id)) {
      if (action != "realize_item") return false;
      ScrollToCell(*table, request.Text("text"));
    } else if (id != 0 && (action == "invoke" || action == "toggle_expanded")) {
      GImGui->NavNextActivateId = id;
    } else if (id != 0 && action == "focus") {
      ImGui::ClearActiveID();
      ImGui::FocusWindow(window);
      ImGui::SetFocusID(id, window);
#if IMGUI_VERSION_NUM >= 19140
      ImGui::SetNavCursorVisible(true);
#else
      GImGui->NavDisableHighlight = false;
#endif
    } else {
      return false;
    }
    return true;
  }

  // `place` is a column and a row. The rows may differ in height, so this is a guess.
  static void ScrollToCell(const ImGuiTable& table, const std::string& place) {
    char* rest = nullptr;
    long column = std::strtol(place.c_str(), &rest, 10);
    const float share = (static_cast<float>(std::strtol(rest, nullptr, 10)) + 0.5F) /
                        static_cast<float>((std::max)(table.RowBgColorCounter, 1));
    ImGuiWindow* window = table.InnerWindow;
    const float y = window == table.OuterWindow
                        ? table.OuterRect.Min.y + share * table.OuterRect.GetHeight()
                        : window->DC.CursorStartPos.y + share * window->ContentSize.y;
    for (int order = 0; order < table.ColumnsCount; ++order) {
      const ImGuiTableColumn& span = table.Columns[table.DisplayOrderToIndex[order]];
      if (span.IsEnabled && column-- == 0)
        ImGui::ScrollToRect(window, {span.MinX, y, span.MaxX, y + 1},
                            ImGuiScrollFlags_AlwaysCenterX | ImGuiScrollFlags_AlwaysCenterY);
    }
  }

  // Unlike strtod, this does not depend on the program's locale.
  static float Real(const Record& request, const char* name) {
    const std::string text = request.Text(name);
    float number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
  }

  void Publish() {
    for (ImGuiWindow* window : GImGui->Windows) {
      if (!IsShown(window)) continue;
      if (!IsChild(window)) {
        NodesOf(window);
      } else if (window->SkipItems && !window->ParentWindow->SkipItems) {
        NodesOf(window).content->entry.more.Flag("unfilled");
      }
    }
    // What the program has added with <panecheck/expose.h> lies beneath ImGui's windows.
    std::vector<Entry> entries = std::exchange(Frames::Get().next, {});
    for (GuiNode* window : root_.children) Flatten(*window, 0, entries);
    FrameOptions options;
    options.width = static_cast<double>(ImGui::GetIO().DisplaySize.x);
    Frames::Get().Publish(std::move(entries), options, Act);
    *this = GuiFrame();
  }

  GuiNode root_;
  std::deque<GuiNode> nodes_;
  std::unordered_map<ImGuiWindow*, WindowNodes> windows_;
  std::unordered_map<ImGuiTabBar*, GuiNode*> tab_bars_;
};

}  // namespace panecheck::expose::internal

#endif  // PANECHECK_INTERNAL_IMGUI_FRAME_H_

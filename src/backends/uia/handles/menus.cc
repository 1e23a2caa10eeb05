// Menu bars and popup menus. They are not windows, so they are read through the menu API.

#include <algorithm>

#include "src/backends/uia/handles/node.h"
#include "src/backends/win32/pixels.h"
#include "src/base/rects.h"

namespace panecheck::internal::win32::handles {
namespace {

struct Entry {
  MENUITEMINFOW info = {};
  RECT box = {};
  std::array<wchar_t, 200> text = {};
};

constexpr size_t kMostEntries = RemoteMemory::kSize / sizeof(Entry);

// Returns empty entries. `there` is their address in the other process, if they are filled there.
std::vector<Entry> Blanks(int count, Entry* there = nullptr) {
  std::vector<Entry> entries(std::min(static_cast<size_t>(std::max(count, 0)), kMostEntries));
  for (size_t i = 0; i < entries.size(); ++i) {
    MENUITEMINFOW& info = entries[i].info;
    info.cbSize = sizeof info;
    info.fMask = MIIM_FTYPE | MIIM_ID | MIIM_STATE | MIIM_STRING | MIIM_SUBMENU;
    info.dwTypeData = (there != nullptr ? there : entries.data())[i].text.data();
    info.cch = static_cast<UINT>(entries[i].text.size() - 1);
  }
  return entries;
}

std::vector<Entry> ReadUnderWine(HWND window, HMENU menu, RemoteSender& probe) {
  const auto function = [](const char* name) {
    return reinterpret_cast<const void*>(Lookup<void()>(L"user32.dll", name));
  };
  const auto number = [](const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); };
  RemoteMemory& memory = probe.MemoryOf(window);
  std::vector<RemoteMemory::Call> calls = {{function("GetMenuItemCount"), {number(menu)}}};
  if (!memory.CallUnderWine(calls, probe.deadline())) return {};
  auto* there = memory.At<Entry>(0);
  std::vector<Entry> entries = Blanks(static_cast<int>(calls[0].result), there);
  calls.clear();
  for (size_t i = 0; i < entries.size(); ++i) {
    calls.push_back(
        {function("GetMenuItemInfoW"), {number(menu), i, TRUE, number(&there[i].info)}});
    calls.push_back(
        {function("GetMenuItemRect"), {number(window), number(menu), i, number(&there[i].box)}});
  }
  const size_t size = entries.size() * sizeof(Entry);
  const bool read = memory.Write(0, entries.data(), size) &&
                    memory.CallUnderWine(calls, probe.deadline()) &&
                    memory.Read(0, entries.data(), size);
  return read ? entries : std::vector<Entry>();
}

std::vector<Entry> ReadMenu(HWND window, HMENU menu, RemoteSender& probe) {
  const int count = GetMenuItemCount(menu);
  if (count < 0) return ReadUnderWine(window, menu, probe);
  std::vector<Entry> entries = Blanks(count);
  for (UINT i = 0; i < entries.size(); ++i) {
    GetMenuItemInfoW(menu, i, TRUE, &entries[i].info);
    GetMenuItemRect(GetMenu(window) == menu ? window : nullptr, menu, i, &entries[i].box);
  }
  return entries;
}

struct Menu : Node {
  Menu(HWND handle, HMENU its_menu, Role role) : Node(handle, role), menu(its_menu) {
    part = reinterpret_cast<uintptr_t>(menu);
    starts_popup = role == Role::kMenu;
  }

  void Look(RemoteSender& /*probe*/, unsigned /*details*/) override {
    gone = IsWindow(window) == 0;
    state.enabled = true;
    state.visible = open && IsWindowVisible(window) != 0;
    state.bounds = starts_popup ? WindowRect(window) : Rect();
    if (starts_popup) return;
    for (const Entry& entry : entries) state.bounds = BoundingBox(state.bounds, ToRect(entry.box));
  }

  // Reads all items together, and only once per Probe.
  const std::vector<Entry>& Entries(RemoteSender& probe) {
    if (std::exchange(read_in, probe.serial()) != probe.serial())
      entries = ReadMenu(window, menu, probe);
    return entries;
  }

  void AddChildren(Walk& walk) override;

  HMENU menu;
  bool open = true;
  std::vector<Entry> entries;
  uint64_t read_in = 0;
};

struct MenuItem : Node {
  MenuItem(Menu& its_menu, size_t its_index, Role role)
      : Node(its_menu.window, role), menu(its_menu), index(its_index) {
    part = menu.part * kMostEntries + index;
  }

  void Look(RemoteSender& probe, unsigned details) override {
    menu.Look(probe, details);
    gone = menu.gone || index >= menu.Entries(probe).size();
    if (gone) return;
    const Entry& entry = menu.entries[index];
    const std::string text = Narrow(entry.text.data());
    state.text = state.name = WithoutAmpersands(text.substr(0, text.find('\t')));
    submenu = entry.info.hSubMenu;
    if (submenu == nullptr && entry.info.wID != 0) state.id = Cat(entry.info.wID);
    state.visible = menu.state.visible;
    state.enabled = (entry.info.fState & MFS_DISABLED) == 0;
    state.checked = (entry.info.fState & MFS_CHECKED) != 0;
    state.selected = (entry.info.fState & MFS_HILITE) != 0;
    state.bounds = ToRect(entry.box);
  }

  void AddChildren(Walk& walk) override {
    const auto shown = walk.open_menus.extract(submenu);
    state.expanded = !shown.empty();
    if (submenu == nullptr || (shown.empty() && !walk.with_hidden())) return;
    auto below =
        std::make_unique<Menu>(shown.empty() ? window : shown.mapped(), submenu, Role::kMenu);
    below->open = state.expanded;
    walk.Add(this, std::move(below));
  }

  Menu& menu;
  size_t index;
  HMENU submenu = nullptr;
};

void Menu::AddChildren(Walk& walk) {
  for (size_t i = 0; i < Entries(walk.probe()).size(); ++i) {
    const bool line = (entries[i].info.fType & MFT_SEPARATOR) != 0;
    walk.Add(this, std::make_unique<MenuItem>(*this, i, line ? Role::kSeparator : Role::kMenuItem));
  }
}

}  // namespace

std::unique_ptr<Node> MakeMenu(HWND window, HMENU menu, Role role) {
  return std::make_unique<Menu>(window, menu, role);
}

}  // namespace panecheck::internal::win32::handles

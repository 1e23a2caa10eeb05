// Base classes for elements that are read through window handles.

#ifndef PANECHECK_SRC_BACKENDS_UIA_HANDLES_NODE_H_
#define PANECHECK_SRC_BACKENDS_UIA_HANDLES_NODE_H_

#include <map>
#include <memory>
#include <string>

#include "src/backends/uia/handles/remote.h"
#include "src/backends/win32/messages.h"
#include "src/driver/surface.h"

namespace panecheck::internal::win32::handles {

// A MessageSender that can also pass structures to the other process.
class RemoteSender : public MessageSender {
 public:
  explicit RemoteSender(const Deadline& deadline);
  ~RemoteSender();

  // A number that is unique to this Probe.
  uint64_t serial() const { return serial_; }

  RemoteMemory& MemoryOf(HWND window);

  // Copies `data` to the window's process, sends its address as LPARAM, and copies it back.
  template <typename T>
  LRESULT Exchange(HWND window, UINT message, WPARAM first, T& data) {
    RemoteMemory& memory = MemoryOf(window);
    if (!memory.Write(0, &data, sizeof data)) return 0;
    const LRESULT answer = Send(window, message, first, AsParameter(*memory.At<char>(0)));
    memory.Read(0, &data, sizeof data);
    return answer;
  }

  // Like Exchange, for a structure with the members pszText and cchTextMax. Returns the text.
  template <typename T>
  std::string ExchangeForText(HWND window, UINT message, WPARAM first, T& data) {
    constexpr size_t kPlace = 1024;
    std::array<wchar_t, 1024> text = {};
    RemoteMemory& memory = MemoryOf(window);
    data.pszText = memory.At<wchar_t>(kPlace);
    data.cchTextMax = static_cast<int>(text.size() - 1);
    if (Exchange(window, message, first, data) == 0) return "";
    // The control may point pszText at its own buffer instead of filling ours.
    memory.ReadText(data.pszText, text.data(), text.size() - 1);
    return Narrow(text.data());
  }

 private:
  uint64_t serial_;
  std::map<int, RemoteMemory> memories_;
};

class Walk;

struct Node : Element {
  Node(HWND handle, Role role) : window(handle) { state.role = role; }
  std::string key() const override { return Cat(window, " ", state.role, " ", part); }

  // Sets `gone` if the element is gone. Otherwise reads its name, flags and requested details.
  virtual void Look(RemoteSender& probe, unsigned details) = 0;
  virtual void AddChildren(Walk& /*walk*/) {}
  // Returns false if the element does not support the request.
  virtual bool Do(RemoteSender& /*probe*/, const Request& /*request*/) { return false; }

  HWND window;
  uintptr_t part = 0;  // Tells the items of one window apart.
};

class Walk {
 public:
  Walk(const ReadOptions& options, const Deadline& deadline)
      : options_(options), probe_(deadline) {}

  // Adds the node and its descendants. Returns null if the node is skipped.
  Node* Add(Node* parent, std::unique_ptr<Node> node);
  void AddChildWindows(Node& parent);

  // How many of a collection's items are to be read.
  int ShareOf(Node& collection, LRESULT count) const;

  RemoteSender& probe() { return probe_; }
  Tree& tree() { return tree_; }
  bool with_hidden() const { return options_.hidden; }

  // The windows of the open menus that are not in the tree yet.
  std::map<HMENU, HWND> open_menus;

 private:
  const ReadOptions& options_;
  RemoteSender probe_;
  Tree tree_;
  int depth_ = 0;
};

// An element for any window. It has only the properties and actions that all windows share.
struct WindowNode : Node {
  using Node::Node;
  void Look(RemoteSender& probe, unsigned details) override;
  void AddChildren(Walk& walk) override { walk.AddChildWindows(*this); }
  bool Do(RemoteSender& probe, const Request& request) override;
};

// "&Save" is "Save", and "&&" is "&".
std::string WithoutAmpersands(std::string_view text);

// Each returns null for a window that it does not handle. `kind` is the lower-case class name.
std::unique_ptr<Node> MakeControl(HWND window, const std::string& kind, RemoteSender& probe);
std::unique_ptr<Node> MakeCollection(HWND window, const std::string& kind, RemoteSender& probe);
std::unique_ptr<Node> MakeAccessible(HWND window, RemoteSender& probe);

// `window` is the window that has the menu bar, or the popup menu's own window.
std::unique_ptr<Node> MakeMenu(HWND window, HMENU menu, Role role);

}  // namespace panecheck::internal::win32::handles

#endif  // PANECHECK_SRC_BACKENDS_UIA_HANDLES_NODE_H_

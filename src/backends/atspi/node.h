// An AT-SPI object as an element, and the meaning of its role and states in each toolkit.
#ifndef PANECHECK_SRC_BACKENDS_ATSPI_NODE_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_NODE_H_

#include <cstdint>

#include "src/backends/dbus/bus.h"
#include "src/driver/tree.h"

namespace panecheck::internal::atspi {

using dbus::Bus;
using dbus::Object;
using dbus::Reply;
using dbus::With;

constexpr const char* kRegistry = "org.a11y.atspi.Registry";
constexpr const char* kAccessible = "org.a11y.atspi.Accessible";
constexpr const char* kAction = "org.a11y.atspi.Action";
constexpr const char* kApplication = "org.a11y.atspi.Application";
constexpr const char* kComponent = "org.a11y.atspi.Component";
constexpr const char* kText = "org.a11y.atspi.Text";
constexpr const char* kValue = "org.a11y.atspi.Value";

// kAtk means GTK 3, and any other toolkit that is not known to behave differently.
enum class Toolkit { kAtk, kGtk4, kQt, kChromium };

// The AT-SPI role numbers that the code refers to by name.
enum NativeRole : uint32_t {
  kNativeAlert = 2,
  kNativeDialog = 16,
  kNativeList = 31,
  kNativeMenu = 33,
  kNativePanel = 39,
  kNativePassword = 40,
  kNativePopupMenu = 41,
  kNativePushButton = 43,
  kNativeScrollPane = 49,
  kNativeText = 61,
  kNativeTreeTable = 66,
  kNativeTableRow = 90,
  kNativeWebDocument = 95,
  kNativeGrouping = 99,
};

enum class State {
  kActive = 1,
  kChecked = 4,
  kDefunct = 6,
  kEditable = 7,
  kEnabled = 8,
  kExpanded = 10,
  kFocused = 12,
  kModal = 16,
  kPressed = 20,
  kSelected = 23,
  kSensitive = 24,
  kShowing = 25,
  kVisible = 30,
  kManagesDescendants = 31,
  kIndeterminate = 32,
  kCheckable = 41,
  kReadOnly = 43,
};

struct Node : Element {
  Object object;
  uint32_t native_role = 0;
  uint64_t states = 0;
  Rect extents;      // As the toolkit gives them.
  Point correction;  // To be added to the extents, where the toolkit is known to get them wrong.
  bool has_extents = false;
  bool in_web_page = false;
  bool in_qt_quick = false;
  bool is_stack_page = false;  // GTK 4.10 and later put a page between a stack and its child.
  int depth = 0;

  std::string key() const override { return object.path; }
  bool Has(State bit) const { return (states >> static_cast<int>(bit) & 1) != 0; }
  Node* above() const { return static_cast<Node*>(parent); }
};

inline Node& AsNode(Element* element) { return static_cast<Node&>(*element); }

uint64_t ReadStates(Reply& reply);
// Returns an empty rectangle if the toolkit reports no position.
Rect ReadExtents(Reply& reply);

// Sets the node's role and its popup and clipping flags, from its native role and its ancestors.
void InterpretRole(Node& node, Toolkit toolkit);
// Sets all flags except `visible` from the node's AT-SPI states.
void InterpretStates(Node& node, Toolkit toolkit);

// IsShown returns whether the node is shown, assuming that its parent is. If NeedsExtents returns
// true, the states alone are not enough, and the caller must read the extents first.
bool NeedsExtents(const Node& node, Toolkit toolkit);
bool IsShown(const Node& node, Toolkit toolkit);

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_NODE_H_

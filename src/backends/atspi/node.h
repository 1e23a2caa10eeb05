// An AT-SPI object as an element, and the meaning of its role and states in each toolkit.
#ifndef PANECHECK_SRC_BACKENDS_ATSPI_NODE_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_NODE_H_

#include <cstdint>

#include "src/backends/atspi/bus.h"
#include "src/driver/tree.h"

namespace panecheck::internal::atspi {

constexpr const char* kAccessible = "org.a11y.atspi.Accessible";
constexpr const char* kAction = "org.a11y.atspi.Action";
constexpr const char* kApplication = "org.a11y.atspi.Application";
constexpr const char* kComponent = "org.a11y.atspi.Component";
constexpr const char* kText = "org.a11y.atspi.Text";
constexpr const char* kValue = "org.a11y.atspi.Value";

// kAtk stands for GTK 3, and for whatever else is not known to differ from it.
enum class Toolkit { kAtk, kGtk4, kQt, kChromium };

// The numbers of the protocol, as far as code needs them by name.
enum NativeRole : uint32_t {
  kNativeList = 31,
  kNativeMenu = 33,
  kNativePanel = 39,
  kNativePassword = 40,
  kNativePopupMenu = 41,
  kNativeScrollPane = 49,
  kNativeTable = 55,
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
  kIndeterminate = 32,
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
  bool is_stack_page = false;  // From GTK 4.10 on, this stands between a stack and its child.
  int depth = 0;

  std::string key() const override { return object.path; }
  bool Has(State bit) const { return (states >> static_cast<int>(bit) & 1) != 0; }
  Node* above() const { return static_cast<Node*>(parent); }
};

inline Node& AsNode(Element* element) { return static_cast<Node&>(*element); }

uint64_t ReadStates(Reply& reply);
// Empty where the toolkit says that it has no position.
Rect ReadExtents(Reply& reply);

// From its native role and its ancestors: its role, and whether it floats and clips.
void InterpretRole(Node& node, Toolkit toolkit);
// From its states: all flags but `visible`.
void InterpretStates(Node& node, Toolkit toolkit);

// Whether it is shown, if its parent is. Where the states do not tell, the extents must be read
// first.
bool NeedsExtents(const Node& node, Toolkit toolkit);
bool IsShown(const Node& node, Toolkit toolkit);

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_NODE_H_

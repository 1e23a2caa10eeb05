// The elements of an interface: their roles, snapshots of them, and queries for them.
#ifndef PANECHECK_ELEMENT_H_
#define PANECHECK_ELEMENT_H_

#include <iosfwd>
#include <map>
#include <optional>
#include <string>

#include "panecheck/geometry.h"
#include "panecheck/property_value.h"

namespace panecheck {

// The control types of UI Automation. `panecheck inspect` shows which one an element has.
enum class Role {
  kButton,  // Also a toggle button.
  kCalendar,
  kCheckBox,
  kComboBox,
  kCustom,
  kDataGrid,  // A table.
  kDataItem,  // A cell of a table.
  kDocument,  // A web page.
  kEdit,      // A text field of one line or many.
  kGroup,     // Also a row of a table, where the toolkit has rows.
  kHeaderItem,
  kHyperlink,
  kImage,
  kList,
  kListItem,
  kMenu,
  kMenuBar,
  kMenuItem,  // Also one that opens a menu.
  kPane,      // Any other container, and a canvas.
  kProgressBar,
  kRadioButton,
  kScrollBar,
  kSeparator,
  kSlider,
  kSpinner,  // A number field with arrows.
  kStatusBar,
  kTab,  // The strip of tabs.
  kTabItem,
  kText,  // A label.
  kTitleBar,
  kToolBar,
  kToolTip,
  kTree,
  kTreeItem,
  kWindow,
};

struct ElementState {
  Role role = Role::kCustom;
  // Without padding. A field that has no name of its own takes its label's.
  std::string name;
  std::string id;
  std::string description;  // Often the tooltip.
  std::string label;        // Of the label that belongs to it.
  // What a field holds, the choice of a combo box, or else what it shows. A password reads as dots.
  std::string text;
  std::optional<double> value;  // Of a slider, spinner, progress bar or scroll bar...
  double minimum = 0;           // ...and its range.
  double maximum = 0;
  // On the screen, in real pixels. Empty while it is hidden, and in GTK 3 while it is scrolled
  // away.
  Rect bounds;
  bool visible = false;  // Shown, even if it is covered or has to be scrolled to.
  bool enabled = false;
  bool focused = false;
  bool checked = false;
  bool mixed = false;  // Neither checked nor unchecked.
  bool selected = false;
  bool expanded = false;
  // Only the Qt probe and <panecheck/expose.h> provide these two.
  std::string type;  // The class or the QML type.
  std::map<std::string, PropertyValue> properties;
};

// An element matches if all that is set holds for it.
//
//   window.Find({.role = pc::Role::kButton, .name_contains = "Save"})
//
// In a name or a label, padding, a mnemonic mark and a closing ellipsis or colon do not matter:
// "Save As" finds "Save _As…", unless there is a plain "Save As" too. Letter case matters by
// default.
struct Query {
  std::optional<Role> role = std::nullopt;
  std::optional<std::string> name = std::nullopt;
  std::optional<std::string> name_contains = std::nullopt;
  // RE2 syntax. It may match anywhere in the name; "(?i)" ignores case.
  std::optional<std::string> name_pattern = std::nullopt;
  std::optional<std::string> id = std::nullopt;
  std::optional<std::string> description = std::nullopt;
  std::optional<std::string> label = std::nullopt;
  // Applies to name, name_contains, description and label. A name in the same case is preferred.
  bool ignore_case = false;
  // The class or the QML type, or one that it derives from. It needs the Qt probe, or a program
  // that uses <panecheck/expose.h>.
  std::optional<std::string> type = std::nullopt;
};

std::ostream& operator<<(std::ostream& out, Role role);  // Button
// CheckBox "Subscribe" at 10,20 size 80x22, checked
std::ostream& operator<<(std::ostream& out, const ElementState& state);

}  // namespace panecheck

#endif  // PANECHECK_ELEMENT_H_

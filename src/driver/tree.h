// A snapshot of the elements of a window or a page.
#ifndef PANECHECK_SRC_DRIVER_TREE_H_
#define PANECHECK_SRC_DRIVER_TREE_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "panecheck/element.h"

namespace panecheck::internal {

// How to reach all items of a list. A virtualized list has elements only near its viewport.
enum class ItemSearch {
  kChildren,   // Every item has an element.
  kByRequest,  // The list realizes an item that is asked for by name.
  kByScrolling,
  kByRevealing,  // It has no content while it is scrolled out of view.
};

// How a slider or a spinner is given a number.
enum class NumberEntry { kRequest, kArrowKeys, kTyping, kControlClick, kDragging };

// Each ElementSource derives from this struct, to store its native handle with each element.
struct Element {
  virtual ~Element() = default;

  // Identifies the element: the key is unique, and the same in every snapshot. However, a toolkit
  // may recreate the items of a collection for each snapshot.
  virtual std::string key() const { return {}; }

  ElementState state;
  std::string class_name;  // The toolkit's class names, or the CSS classes on a web page.
  Element* parent = nullptr;
  std::vector<Element*> children;

  bool gone = false;           // It did not answer the last request.
  bool password = false;       // Its text is never read.
  bool may_hide_text = false;  // Whether it is a password field is known only once it has text.
  bool read_only = false;      // A field that takes no text.
  bool repeats_name = false;   // It only repeats an ancestor's name, as a button's label does.
  bool starts_popup = false;   // It and its descendants are in a popup, outside their ancestors.
  bool clips = false;          // Descendants are seen only within its bounds.
  bool out_of_view = false;    // Scrolled away, whatever its bounds suggest.
  bool recycled = false;       // After scrolling, it may stand for another row.
  ItemSearch item_search = ItemSearch::kChildren;
  bool is_row = false;             // It is a table row.
  bool sampled = false;            // Only the first of its many children were read.
  bool uniform_items = false;      // Its items can only be cells and headers, without controls.
  bool cells_by_position = false;  // Its sample includes the cells that ReadOptions names.
  Rect largest_line = {};  // Of an element that wraps over several lines, in screen coordinates.
  bool endless =
      false;  // A table, such as a spreadsheet, of which only the cells in view are read.
  // The program's handlers run only for real input, and not when a value is set.
  bool needs_input = false;
  bool blocks_window = false;        // A dialog inside the window, which takes all input.
  bool unlisted_scroll_bar = false;  // It has one at its right edge, which jumps at a middle click.
  bool check_at_start = false;       // An item whose check box, if it has one, is at its left end.
  bool always_enabled = false;       // It reports being enabled even when it is not.
  bool pressed = false;              // With `needs_input`: the mouse button is down on it.
  bool never_selected = false;       // An item that does not report whether it is selected.
  std::optional<Point> cell =
      std::nullopt;             // Its column and row in a table that is not read whole.
  bool push_button = false;     // A button that is known not to toggle.
  bool from_pixels = false;     // Found by OCR or pixel search; not an accessibility element.
  bool list_elsewhere = false;  // A combo box whose items are not its descendants.
  int clippers_escaped = 0;     // How many of its nearest clipping ancestors do not clip it.
  int columns = 0;              // The column count of a table whose children are its cells.
  std::optional<int> rows = std::nullopt;  // Of a table that has cells only near its view.
  double place = 0;                        // Its position among all of its siblings, from 0 to 1.
  NumberEntry number_entry = NumberEntry::kRequest;
  bool probe_only = false;        // The toolkit's accessibility tree lacks it.
  bool modeless = false;          // With `blocks_window`: input beside the dialog still arrives.
  bool moving = false;            // It has moved since its last read, if only by part of a pixel.
  bool scrolls_by_wheel = false;  // A view without scroll bars in the tree.
  std::optional<double> scroll_offset = std::nullopt;  // Of a list, in lengths of its view.
  std::string cover = {};  // What the last hit test found in its place, if the source tells.
};

using Elements = std::vector<Element*>;

struct Tree {
  std::vector<std::unique_ptr<Element>> storage;
  Element* root = nullptr;
  bool in_menu = false;  // Even without a popup, the next click would only leave a menu.
  int scale = 1;         // Real pixels for each unit of a scroll bar, as a first guess.
  bool has_types = false;
};

constexpr size_t kMostElements = 1'000'000;
constexpr int kDeepestElement = 256;

// Returns descendants in tree order, without `top`. Skips elements that have `repeats_name` set.
Elements Descendants(const Element& top);
Elements DescendantsWhere(const Element& top, const std::function<bool(const Element&)>& wanted);

// Also returns the elements that have `repeats_name` set.
Elements AllDescendants(const Element& top);

// The parent in the accessibility tree, so that a probe does not change it. Null for the root.
Element* ParentOf(const Element& element);
// The element and its ancestors, from the element up.
Elements SelfAndAncestors(Element& element);
bool IsWithin(const Element& element, const Element& ancestor);
bool InPopup(const Element& element);

// The dialogs that are drawn inside the window, from the bottom to the top.
Elements InnerDialogs(const Tree& tree);

// Whether the element is only for layout: a container without a name.
bool IsLayout(const Element& element);

// Such as the background of a button in Qt Quick, unless the program has named it.
bool IsPartOfControl(const Element& element);

// The cells of a table, row by row.
std::vector<Elements> RowsOf(const Element& table);

// Names unnamed buttons, items and the like after the labels inside them. Sets `repeats_name`.
void NameFromContent(Tree& tree);

// The names of the shown leaves below `element`, joined by spaces.
std::string ContentOf(const Element& element);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_TREE_H_

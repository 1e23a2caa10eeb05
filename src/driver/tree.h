// A snapshot of the elements of a window or a page.
#ifndef PANECHECK_SRC_DRIVER_TREE_H_
#define PANECHECK_SRC_DRIVER_TREE_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "panecheck/element.h"

namespace panecheck::internal {

// How to get at all items of a list. A virtualized list has elements only for those near its view.
enum class ItemSearch {
  kChildren,   // They are all there.
  kByRequest,  // The list realizes an item that is asked for by name.
  kByScrolling,
};

// A source of elements derives from this, to keep its own handle with each.
struct Element {
  virtual ~Element() = default;

  // The same in each snapshot of the element, and in that of no other; but a toolkit may make the
  // items of a collection anew each time.
  virtual std::string key() const { return {}; }

  ElementState state;
  std::string class_name;  // What its toolkit calls its kind; on a web page, its CSS classes.
  Element* parent = nullptr;
  std::vector<Element*> children;

  bool gone = false;          // It did not answer when it was last asked.
  bool password = false;      // Its text is never read.
  bool read_only = false;     // A field that takes no text.
  bool repeats_name = false;  // It only repeats an ancestor's name, as a button's label does.
  bool starts_popup = false;  // It and its descendants are in a popup, outside their ancestors.
  bool clips = false;         // Descendants are seen only within its bounds.
  bool out_of_view = false;   // Scrolled away, whatever its bounds suggest.
  bool recycled = false;      // After scrolling, it may stand for another row.
  ItemSearch item_search = ItemSearch::kChildren;
  bool is_row = false;          // Of a table.
  bool sampled = false;         // Only the first of its many children were read.
  bool seen = false;            // Found in the pixels: there is no real element behind it.
  bool list_elsewhere = false;  // A combo box whose items are not below it.
  int clippers_escaped = 0;     // So many of its nearest clipping ancestors do not clip it.
  int columns = 0;              // Of a table whose children are its cells.
  double place = 0;             // Among all of its siblings, from 0 to 1.
};

using Elements = std::vector<Element*>;

struct Tree {
  std::vector<std::unique_ptr<Element>> storage;
  Element* root = nullptr;
  bool in_menu = false;  // Even without a popup, the next click would only leave a menu.
  int scale = 1;         // Real pixels for each unit of a scroll bar, as a first guess.
};

constexpr size_t kMostElements = 1'000'000;
constexpr int kDeepestElement = 256;

// In the order of the tree, without `top`. Echoes are passed over.
Elements Descendants(const Element& top);
Elements DescendantsWhere(const Element& top, const std::function<bool(const Element&)>& wanted);

// The element and its ancestors, from the element up.
Elements SelfAndAncestors(Element& element);
bool IsWithin(const Element& element, const Element& ancestor);
bool InPopup(const Element& element);

// Whether it is mere layout: a container with nothing to call it by.
bool IsLayout(const Element& element);

// The cells of a table, row by row.
std::vector<Elements> RowsOf(const Element& table);

// Gives nameless buttons, items and the like the names of the labels in them, and marks echoes.
void NameFromContent(Tree& tree);

// The names of the shown leaves below `element`, joined by spaces.
std::string ContentOf(const Element& element);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_TREE_H_

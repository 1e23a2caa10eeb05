// Turns the records of the protocol into elements.
#ifndef PANECHECK_SRC_BACKENDS_PROBE_RECORDS_H_
#define PANECHECK_SRC_BACKENDS_PROBE_RECORDS_H_

#include <array>

#include "src/backends/probe/connection.h"
#include "src/driver/surface.h"

namespace panecheck::internal::probe {

struct Node : Element {
  std::string key() const override { return identity; }

  std::string identity;
  std::optional<std::array<double, 4>> exact_bounds;  // In the program's units.
  bool exposed = false;                               // It comes from <panecheck/expose.h>.
  int layer = 0;
  Records records;  // Of an exposed element: its own record, and those of its properties.
};

// Where the program's coordinates lie on the screen.
struct Placement {
  Rect window;
  double scale = 1;
};

// `records` starts with a window record, whose width gives the scale.
Placement PlacementOf(const Records& records, const Rect& window);

// Builds a tree from element records in tree order. Their details are not read yet.
absl::StatusOr<Tree> TreeFrom(Records records, bool exposed);

// Reads the `details` of an element from a newer record of it.
void Update(Node& node, const Record& record, unsigned details, const Placement& placement);

// With an empty `name`, the result has all values.
PropertyList PropertiesFrom(const Records& records, const std::string& name);

// The record that asks a program to do something with an element.
Record ActRequest(const Element& element, const Request& request);

}  // namespace panecheck::internal::probe

#endif  // PANECHECK_SRC_BACKENDS_PROBE_RECORDS_H_

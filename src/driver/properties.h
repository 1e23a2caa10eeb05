// Reads the properties of elements, which only the probe and <panecheck/expose.h> provide.
#ifndef PANECHECK_SRC_DRIVER_PROPERTIES_H_
#define PANECHECK_SRC_DRIVER_PROPERTIES_H_

#include "src/driver/surface.h"

namespace panecheck::internal {

// Adds one property to the element's state. The error for a missing one lists similar names. It is
// transient, because a program can add properties.
absl::Status ReadProperty(Surface& surface, Element& element, const std::string& name,
                          const Deadline& deadline);

// Adds all properties that have a plain value. Does nothing if the source has no properties.
absl::Status ReadAllProperties(Surface& surface, Element& element, const Deadline& deadline);

// False for a misspelt name of an enum, and for the name of a colour.
bool CanHaveText(const PropertyValue& value, const std::string& text);

// An empty `needed_kind` stands for a text that the property cannot have.
absl::Status WrongKindOfProperty(const Element& element, const std::string& name,
                                 std::string_view needed_kind);

// `what` is the thing that was asked for, such as "A property".
absl::Status NeedsProbe(std::string_view what);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_PROPERTIES_H_

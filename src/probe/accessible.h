// Describes an element as Qt's accessibility does, so that tests find the same roles and names with
// the probe as without it.
#ifndef PANECHECK_SRC_PROBE_ACCESSIBLE_H_
#define PANECHECK_SRC_PROBE_ACCESSIBLE_H_

#include <QAccessible>

#include "src/probe/node.h"

namespace panecheck::probe {

// Null if the object has none.
QAccessibleInterface* AccessibleOf(QObject* object);

// Leaves out the bounds, the id and the type.
Description DescribeAccessible(QAccessibleInterface& accessible, bool content);

// Only the length of a password leaves the program.
void SetText(Description& description, const QString& text);

// For requests to focus, to invoke, and to set a text or a value. Null if it is not supported.
Action AccessibleAction(QAccessibleInterface& accessible, const Record& request);

double NumberIn(const Record& request, const char* name);

}  // namespace panecheck::probe

#endif  // PANECHECK_SRC_PROBE_ACCESSIBLE_H_

#ifndef PANECHECK_SRC_PROBE_PROPERTIES_H_
#define PANECHECK_SRC_PROBE_PROPERTIES_H_

#include "src/probe/node.h"

namespace panecheck::probe {

// Appends the property at `path`, such as "font.family". If it does not exist, appends the names of
// those that do. With an empty path, appends all properties that have a plain value.
void AppendProperties(const Node& node, const QString& path, std::string& out);

}  // namespace panecheck::probe

#endif  // PANECHECK_SRC_PROBE_PROPERTIES_H_

// Checks a tool's arguments against its JSON Schema, in draft 4 to 2020-12.
//
// A call that is wrongly refused never reaches its server, so whatever cannot be decided passes:
// `format`, 2019's `$recursiveRef`, references to other documents, and patterns that RE2 does not
// take. Nothing is fetched.

#ifndef PANECHECK_SRC_MCP_SCHEMA_H_
#define PANECHECK_SRC_MCP_SCHEMA_H_

#include <string>
#include <vector>

#include "src/base/json.h"

namespace panecheck::internal {

// A sentence for each of the first few ways in which `value` misses; none if it fits.
std::vector<std::string> SchemaErrors(const Json& schema, const Json& value);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_MCP_SCHEMA_H_

#ifndef PANECHECK_SRC_MCP_COERCION_H_
#define PANECHECK_SRC_MCP_COERCION_H_

#include "src/base/json.h"

namespace panecheck::internal {

// Converts a model's arguments to the types in the schema: "5" to 5 and the reverse, "true" to
// true, and JSON text to a list. Corrects the letter case of an enum value, and drops null members.
// Ambiguous values stay unchanged.
Json Coerced(const Json& schema, const Json& value);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_MCP_COERCION_H_

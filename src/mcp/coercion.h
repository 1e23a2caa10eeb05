#ifndef PANECHECK_SRC_MCP_COERCION_H_
#define PANECHECK_SRC_MCP_COERCION_H_

#include "src/base/json.h"

namespace panecheck::internal {

// Arguments as the model surely meant them, going by the types in the schema: "5" for 5 and the
// reverse, "true" for true, a choice in another letter case, a list for its JSON text, and null for
// nothing. What is not plain stays as it is.
Json Coerced(const Json& schema, const Json& value);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_MCP_COERCION_H_

// The parts of a request that the stateless revision repeats in HTTP headers, for proxies.
#ifndef PANECHECK_SRC_MCP_MIRRORED_HEADERS_H_
#define PANECHECK_SRC_MCP_MIRRORED_HEADERS_H_

#include <map>
#include <optional>
#include <string>

#include "src/base/json.h"

namespace panecheck::internal {

using Headers = std::map<std::string, std::string>;

// Whether HTTP allows this as a header's name.
bool IsHeaderName(std::string_view name);

// Base64 between marks, unless a header can carry the text as it is.
std::string EncodeHeaderValue(const std::string& text);
std::optional<std::string> DecodeHeaderValue(const std::string& value);

// What Mcp-Name must say; null for a method that has none.
const Json& MirroredName(const Json& request);

// Why a tool's `x-mcp-header` marks are not allowed; or nothing.
std::string CheckHeaderMarks(const Json& input_schema);

// The Mcp-Param- headers for the marked arguments.
Headers MirroredArguments(const Json& input_schema, const Json& arguments);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_MCP_MIRRORED_HEADERS_H_

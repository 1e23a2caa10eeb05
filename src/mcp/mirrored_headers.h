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

// Encodes the text as "=?base64?...?=", unless a header can carry it unchanged.
std::string EncodeHeaderValue(const std::string& text);
std::optional<std::string> DecodeHeaderValue(const std::string& value);

// Returns the required value of the Mcp-Name header, or null if the method needs no such header.
const Json& MirroredName(const Json& request);

// Returns why a tool's `x-mcp-header` annotations are invalid, or "" if they are valid.
std::string CheckHeaderMarks(const Json& input_schema);

// The Mcp-Param- headers for the marked arguments.
Headers MirroredArguments(const Json& input_schema, const Json& arguments);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_MCP_MIRRORED_HEADERS_H_

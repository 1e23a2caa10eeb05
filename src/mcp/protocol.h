// What clients and servers of the Model Context Protocol share.
#ifndef PANECHECK_SRC_MCP_PROTOCOL_H_
#define PANECHECK_SRC_MCP_PROTOCOL_H_

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "panecheck/mcp.h"
#include "src/base/json.h"

namespace panecheck::internal {

// From this revision on there is no handshake, and each request states its protocol revision.
constexpr std::string_view kStatelessRevision = "2026-07-28";
constexpr std::array<std::string_view, 4> kHandshakeRevisions = {"2025-11-25", "2025-06-18",
                                                                 "2025-03-26", "2024-11-05"};
bool IsHandshakeRevision(std::string_view revision);

constexpr const char* kVersionKey = "io.modelcontextprotocol/protocolVersion";
constexpr const char* kCapabilitiesKey = "io.modelcontextprotocol/clientCapabilities";
constexpr const char* kClientInfoKey = "io.modelcontextprotocol/clientInfo";
constexpr const char* kServerInfoKey = "io.modelcontextprotocol/serverInfo";
constexpr const char* kLogLevelKey = "io.modelcontextprotocol/logLevel";

// An experimental capability of our own server: it coerces arguments, such as "5" to 5, so our own
// client need not reject them.
constexpr const char* kLenientKey = "panecheck/lenient";

// The size limit for a message that we receive as a client.
constexpr size_t kLargestMessage = size_t{64} << 20;

enum RpcCode : int {
  kParseError = -32700,
  kInvalidRequest = -32600,
  kMethodNotFound = -32601,
  kInvalidParams = -32602,
  kHeaderMismatch = -32020,
  kCapabilityMissing = -32021,
  kUnsupportedVersion = -32022,
};

// A null id makes the message a notification.
Json RpcRequest(const Json& id, std::string_view method, Json params);
Json RpcResult(const Json& id, Json result);
Json RpcError(const Json& id, int code, std::string_view message);

// Our name and version.
Json OwnIdentity();

ToolInfo ToolInfoFrom(const Json& tool, const std::string& server);

// Takes a content block, or an item of a resource's contents.
Content ContentFrom(const Json& block);
Json ToBlock(const Content& content);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_MCP_PROTOCOL_H_

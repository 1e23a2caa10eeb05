#include "src/mcp/protocol.h"

#include <algorithm>
#include <ostream>

#include "src/base/text.h"

namespace panecheck {
namespace internal {

bool IsHandshakeRevision(std::string_view revision) {
  return std::count(kHandshakeRevisions.begin(), kHandshakeRevisions.end(), revision) != 0;
}

Json RpcRequest(const Json& id, std::string_view method, Json params) {
  Json message = Json::object();
  message["jsonrpc"] = "2.0";
  message["method"] = method;
  if (!id.is_null()) message["id"] = id;
  if (!params.is_null()) message["params"] = std::move(params);
  return message;
}

Json RpcResult(const Json& id, Json result) {
  Json message = Json::object();
  message["jsonrpc"] = "2.0";
  message["id"] = id;
  message["result"] = std::move(result);
  return message;
}

Json RpcError(const Json& id, int code, std::string_view message) {
  return {{"jsonrpc", "2.0"}, {"id", id}, {"error", {{"code", code}, {"message", message}}}};
}

Json OwnIdentity() { return {{"name", "panecheck"}, {"version", PANECHECK_VERSION}}; }

ToolInfo ToolInfoFrom(const Json& tool, const std::string& server) {
  return {StringOf(At(tool, "name")),        server,
          StringOf(At(tool, "description")), At(tool, "inputSchema"),
          At(tool, "outputSchema"),          At(tool, "annotations")};
}

Content ContentFrom(const Json& block) {
  const Json& inner = At(block, "resource").is_object() ? At(block, "resource") : block;
  Content content;
  content.type = At(block, "type").is_string() ? StringOf(At(block, "type")) : "resource";
  content.text = StringOf(At(inner, "text"));
  content.data = DecodeBase64(StringOf(FirstOf(inner, {"data", "blob"}))).value_or("");
  content.mime_type = StringOf(At(inner, "mimeType"));
  content.uri = StringOf(At(inner, "uri"));
  return content;
}

Json ToBlock(const Content& content) {
  const bool embedded = content.type == "resource";
  Json fields = Json::object();
  if (content.type == "text" || (embedded && content.data.empty())) fields["text"] = content.text;
  if (!content.data.empty()) fields[embedded ? "blob" : "data"] = EncodeBase64(content.data);
  if (!content.mime_type.empty()) fields["mimeType"] = content.mime_type;
  if (!content.uri.empty()) fields["uri"] = content.uri;
  if (content.type == "resource_link")
    fields["name"] = content.text.empty() ? content.uri : content.text;
  Json block = Json::object();
  (embedded ? block["resource"] : block) = std::move(fields);
  block["type"] = content.type;
  return block;
}

}  // namespace internal

using internal::Quote;

std::ostream& operator<<(std::ostream& out, const Content& content) {
  out << content.type;
  if (!content.uri.empty()) out << " " << Quote(content.uri);
  if (!content.mime_type.empty()) out << " (" << Quote(content.mime_type) << ")";
  if (!content.data.empty()) out << " of " << content.data.size() << " bytes";
  return content.text.empty() ? out : out << " " << Quote(content.text);
}

std::ostream& operator<<(std::ostream& out, const ToolInfo& tool) {
  return out << Quote(tool.name);
}

std::ostream& operator<<(std::ostream& out, const ResourceInfo& resource) {
  return out << Quote(resource.uri);
}

std::ostream& operator<<(std::ostream& out, const PromptInfo& prompt) {
  return out << Quote(prompt.name);
}

std::ostream& operator<<(std::ostream& out, const PromptMessage& message) {
  return out << message.role << ": " << message.content;
}

std::ostream& operator<<(std::ostream& out, const Notification& notification) {
  return out << Quote(notification.method) << " " << internal::ShortJson(notification.params, 200);
}

}  // namespace panecheck

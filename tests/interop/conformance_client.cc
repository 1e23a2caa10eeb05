// The client that the official conformance tool tests. It is given a URL, and does all that a
// scenario may look for.

#include <cstdlib>

#include "panecheck/agent.h"

namespace {

namespace pc = panecheck;
using nlohmann::json;

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

json ArgumentsFor(const pc::ToolInfo& tool, const std::vector<pc::ToolInfo>& all) {
  json arguments = json::object();
  for (const std::string name : tool.input_schema.value("required", json::array())) {
    const std::string type =
        tool.input_schema["properties"].value(name, json::object()).value("type", "");
    arguments[name] = type == "object"   ? all[0].input_schema
                      : type == "string" ? json("text")
                                         : json(2);
  }
  return arguments;
}

TEST(Conformance, Client) {
  pc::McpHarness harness;
  const auto accept = [](const json&) {
    return json{{"action", "accept"}, {"content", {{"confirmed", true}}}};
  };
  harness.Connect(pc::HttpServer(testing::internal::GetArgvs().back(),
                                 {.protocol_version = Variable("MCP_CONFORMANCE_PROTOCOL_VERSION"),
                                  .answers = {{"elicitation/create", accept}}}));
  const std::vector<pc::ToolInfo> tools = *harness.ListTools();
  const json context =
      json::parse(Variable("MCP_CONFORMANCE_CONTEXT"), nullptr, /*allow_exceptions=*/false);
  if (context.contains("toolCalls")) {
    for (const json& call : context["toolCalls"])
      harness.CallTool(call["name"].get<std::string>(), call["arguments"]);
    return;
  }
  for (const pc::ToolInfo& tool : tools) harness.CallTool(tool.name, ArgumentsFor(tool, tools));
  for (const pc::ResourceInfo& resource : *harness.ListResources())
    harness.ReadResource(resource.uri);
  for (const pc::PromptInfo& prompt : *harness.ListPrompts()) harness.GetPrompt(prompt.name);
}

}  // namespace

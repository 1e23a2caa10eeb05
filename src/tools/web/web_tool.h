// A web tool: one definition gives its schema, its checks, its dispatch and its reference page.

#ifndef PANECHECK_TOOLS_WEB_WEB_TOOL_H_
#define PANECHECK_TOOLS_WEB_WEB_TOOL_H_

#include "src/mcp/server.h"
#include "src/tools/web/studio.h"

namespace panecheck::internal::web_tools {

struct Call {
  Studio& studio;
  Record arguments;  // They fit the schema, and have its defaults.
  const CallContext& context;
  Record result = Record::object();
  std::vector<Content> pictures = {};

  const Record& operator[](std::string_view name) const { return At(arguments, name); }
  const std::string& Text(std::string_view name) const { return StringOf(At(arguments, name)); }
  int Number(std::string_view name) const {
    return static_cast<int>(IntegerOf(At(arguments, name)).value_or(0));
  }
};

struct Parameter {
  std::string name;
  Record schema;
  bool required = false;
};

struct WebTool {
  std::string name;
  std::string description;
  std::vector<Parameter> parameters;
  std::string gives;
  absl::Status (*run)(Call& call);
};

// Parts of schemas. A null default is none.
Record TextSchema(const std::string& description, const Record& otherwise = nullptr);
Record FlagSchema(const std::string& description, bool otherwise);
Record IntegerSchema(const std::string& description, int least, int most,
                     const Record& otherwise = nullptr);
Record ShareSchema(const std::string& description, double otherwise);
Record ChoiceSchema(const std::vector<std::string>& choices, const Record& otherwise = nullptr);
Record ListSchema(const std::string& description, Record items, const Record& otherwise = nullptr);
Record ObjectSchema(const std::string& description, const std::vector<Parameter>& members);
Record NameSchema(const std::string& description);

// As the model surely meant them and with the defaults; or why they do not fit.
absl::StatusOr<Record> CheckedArguments(const Record& schema, const Record& arguments);

std::string ReferenceOf(const WebTool& tool);

WebTool CaptureTool();
WebTool CheckpointTool();
WebTool DiffTool();
WebTool CompareTool();
WebTool VisualCheckTool();

inline Record SizeJson(Size size) { return {{"width", size.width}, {"height", size.height}}; }

}  // namespace panecheck::internal::web_tools

#endif  // PANECHECK_TOOLS_WEB_WEB_TOOL_H_

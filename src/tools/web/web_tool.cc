#include "src/tools/web/web_tool.h"

#include "src/base/text.h"
#include "src/mcp/coercion.h"
#include "src/mcp/schema.h"

namespace panecheck::internal::web_tools {
namespace {

constexpr int kLongestName = 200;

Record Described(const char* type, const std::string& description, const Record& otherwise) {
  Record schema = {{"type", type}};
  if (!description.empty()) schema["description"] = description;
  if (!otherwise.is_null()) schema["default"] = otherwise;
  return schema;
}

// Some models fill in every parameter, with "" or [] for those that they do not mean.
void AddDefaults(const Record& schema, Record& value) {
  if (value.is_array()) {
    for (Record& item : value) AddDefaults(At(schema, "items"), item);
  }
  if (!value.is_object()) return;
  for (const auto& [name, property] : MembersOf(At(schema, "properties"))) {
    const Record& given = At(value, name);
    if (given.is_string() ? StringOf(given).empty() : given.empty()) value.erase(name);
    if (value.contains(name)) {
      AddDefaults(property, value[name]);
    } else if (property.contains("default")) {
      value[name] = property["default"];
    }
  }
}

void AddRows(const std::string& name, const Record& schema, bool required, std::string& text) {
  const Record& item = schema.contains("items") ? schema["items"] : schema;
  std::vector<std::string> choices;
  for (const Record& choice : ItemsOf(At(item, "enum")))
    choices.push_back(Cat("`", StringOf(choice), "`"));
  text += Cat("| `", name, "` | ", schema.contains("items") ? "list of " : "",
              choices.empty() ? StringOf(At(item, "type")) : Join(choices, ", "), " | ",
              required                     ? "required"
              : schema.contains("default") ? Cat("`", DumpLine(schema["default"]), "`")
                                           : "",
              " | ", ReplaceAll(StringOf(At(schema, "description")), "*", "\\*"), " |\n");
  const Record::array_t& needed = ItemsOf(At(item, "required"));
  for (const auto& [member, property] : MembersOf(At(item, "properties")))
    AddRows(Cat(name, ".", member), property, std::count(needed.begin(), needed.end(), member) != 0,
            text);
}

}  // namespace

Record TextSchema(const std::string& description, const Record& otherwise) {
  return Described("string", description, otherwise);
}

Record NameSchema(const std::string& description) {
  Record schema = TextSchema(description);
  schema["maxLength"] = kLongestName;
  return schema;
}

Record FlagSchema(const std::string& description, bool otherwise) {
  return Described("boolean", description, otherwise);
}

Record IntegerSchema(const std::string& description, int least, int most, const Record& otherwise) {
  Record schema = Described("integer", description, otherwise);
  schema.update({{"minimum", least}, {"maximum", most}});
  return schema;
}

Record ShareSchema(const std::string& description, double otherwise) {
  Record schema = Described("number", description, otherwise);
  schema.update({{"minimum", 0}, {"maximum", 1}});
  return schema;
}

Record ChoiceSchema(const std::vector<std::string>& choices, const Record& otherwise) {
  Record schema = TextSchema("", otherwise);
  schema["enum"] = choices;
  return schema;
}

Record ListSchema(const std::string& description, Record items, const Record& otherwise) {
  Record schema = Described("array", description, otherwise);
  schema["items"] = std::move(items);
  return schema;
}

Record ObjectSchema(const std::string& description, const std::vector<Parameter>& members) {
  Record schema = Described("object", description, nullptr);
  schema["additionalProperties"] = false;
  for (const Parameter& member : members) {
    schema["properties"][member.name] = member.schema;
    if (member.required) schema["required"].push_back(member.name);
  }
  return schema;
}

absl::StatusOr<Record> CheckedArguments(const Record& schema, const Record& arguments) {
  Record checked = Coerced(schema, arguments.is_null() ? Record::object() : arguments);
  AddDefaults(schema, checked);
  const std::vector<std::string> misfits = SchemaMisfits(schema, checked);
  if (misfits.empty()) return checked;
  return Invalid(Join(misfits, " "));
}

std::string ReferenceOf(const WebTool& tool) {
  std::string text = Cat("## ", tool.name, "\n\n", tool.description,
                         "\n\n| Parameter | Type | Default | Meaning |\n|---|---|---|---|\n");
  for (const Parameter& parameter : tool.parameters)
    AddRows(parameter.name, parameter.schema, parameter.required, text);
  return Cat(text, "\nIt gives ", tool.gives, ".\n");
}

}  // namespace panecheck::internal::web_tools

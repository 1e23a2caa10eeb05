// The shapes as a JSON Schema, for editors.

#include "src/agent/recording/layout.h"
#include "src/session/assertions.h"
#include "src/session/shapes.h"

namespace panecheck::internal::session {
namespace {

Record SchemaOf(const Shape& shape);

Record SchemaOf(const Key& key) {
  const Record scalar = {{"type", {"string", "number", "boolean"}}};
  const auto list_of = [](const Record& item) {
    return Record{{"type", "array"}, {"items", item}};
  };
  Record schema =
      key.type == Key::kFlag    ? Record{{"type", "boolean"}}
      : key.type == Key::kTexts ? Record{{"type", {"array", "string"}}, {"items", scalar}}
      : key.type == Key::kTextMap
          ? Record{{"type", {"object", "array"}}, {"additionalProperties", scalar}}
      : key.type == Key::kAnything                 ? Record::object()
      : key.type == Key::kMap                      ? SchemaOf(key.members)
      : key.type == Key::kAssertions               ? list_of({{"$ref", "#/definitions/assertion"}})
      : key.type != Key::kMaps                     ? scalar
      : key.name == "setup" || key.name == "tests" ? list_of({{"$ref", "#/definitions/step"}})
                                                   : list_of(SchemaOf(key.members));
  if (key.type == Key::kInteger || key.type == Key::kNumber)
    schema["type"] = Record::array({key.type == Key::kInteger ? "integer" : "number", "string"});
  if (key.type == Key::kDuration) schema["pattern"] = "^(0|([0-9.]+(ns|us|ms|s|m|h))+)$";
  if (!key.choices.empty()) schema = {{"enum", key.choices}};
  if (!key.help.empty()) schema["description"] = key.help;
  return schema;
}

Record SchemaOf(const Shape& shape) {
  Record schema = {{"type", "object"}, {"additionalProperties", false}};
  for (const Key& key : shape) {
    schema["properties"][key.name] = SchemaOf(key);
    for (const std::string& alias : key.aliases)
      schema["properties"][alias] = {{"description", "Write " + key.name + "."}};
  }
  return schema;
}

}  // namespace

std::string SessionSchema() {
  Record schema = SchemaOf(FileShape());
  schema["$schema"] = "http://json-schema.org/draft-07/schema#";
  schema["title"] = "A session file of panecheck";
  schema["patternProperties"]["^x-"] = Record::object();
  schema["definitions"]["step"] = SchemaOf(StepShape());
  Record& assertion = schema["definitions"]["assertion"] = {{"type", "object"}};
  assertion["properties"] = {{"anyOf", SchemaOf(Key{"", Key::kAssertions})},
                             {"allOf", SchemaOf(Key{"", Key::kAssertions})},
                             {"not", {{"$ref", "#/definitions/assertion"}}}};
  for (const AssertionType& type : AssertionTypes()) {
    Shape shape = type.keys;
    shape.insert(shape.end(), {{"type"}, {"description"}});
    Record then = SchemaOf(shape);
    then["description"] = type.help;
    assertion["properties"]["type"]["enum"].push_back(type.name);
    assertion["allOf"].push_back({{"if",
                                   {{"required", Record::array({"type"})},
                                    {"properties", {{"type", {{"const", type.name}}}}}}},
                                  {"then", std::move(then)}});
  }
  return LayOut(schema);
}

}  // namespace panecheck::internal::session

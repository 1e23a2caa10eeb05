// Converts the key tables to a JSON Schema, for editors.

#include "src/results/pretty_json.h"
#include "src/session/assertions.h"
#include "src/session/keys.h"

namespace panecheck::internal::session {
namespace {

Json SchemaOf(const KeyList& known_keys);

Json SchemaOf(const Key& key) {
  const Json scalar = {{"type", {"string", "number", "boolean"}}};
  const auto list_of = [](const Json& item) { return Json{{"type", "array"}, {"items", item}}; };
  Json schema = key.type == Key::kFlag    ? Json{{"type", "boolean"}}
                : key.type == Key::kTexts ? Json{{"type", {"array", "string"}}, {"items", scalar}}
                : key.type == Key::kTextMap
                    ? Json{{"type", {"object", "array"}}, {"additionalProperties", scalar}}
                : key.type == Key::kAnything   ? Json::object()
                : key.type == Key::kMap        ? SchemaOf(key.members)
                : key.type == Key::kAssertions ? list_of({{"$ref", "#/definitions/assertion"}})
                : key.type != Key::kMaps       ? scalar
                : key.name == "setup" || key.name == "tests"
                    ? list_of({{"$ref", "#/definitions/step"}})
                    : list_of(SchemaOf(key.members));
  if (key.type == Key::kInteger || key.type == Key::kNumber)
    schema["type"] = Json::array({key.type == Key::kInteger ? "integer" : "number", "string"});
  if (key.type == Key::kDuration) schema["pattern"] = "^(0|([0-9.]+(ns|us|ms|s|m|h))+)$";
  if (!key.choices.empty()) schema = {{"enum", key.choices}};
  if (!key.help.empty()) schema["description"] = key.help;
  return schema;
}

Json SchemaOf(const KeyList& known_keys) {
  Json schema = {{"type", "object"}, {"additionalProperties", false}};
  for (const Key& key : known_keys) {
    schema["properties"][key.name] = SchemaOf(key);
    for (const std::string& alias : key.aliases)
      schema["properties"][alias] = {{"description", "Write " + key.name + "."}};
  }
  return schema;
}

}  // namespace

std::string SessionSchema() {
  Json schema = SchemaOf(FileKeys());
  schema["$schema"] = "http://json-schema.org/draft-07/schema#";
  schema["title"] = "A session file of panecheck";
  schema["patternProperties"]["^x-"] = Json::object();
  schema["definitions"]["step"] = SchemaOf(StepKeys());
  Json& assertion = schema["definitions"]["assertion"] = {{"type", "object"}};
  assertion["properties"] = {{"anyOf", SchemaOf(Key{"", Key::kAssertions})},
                             {"allOf", SchemaOf(Key{"", Key::kAssertions})},
                             {"not", {{"$ref", "#/definitions/assertion"}}}};
  for (const AssertionType& type : AssertionTypes()) {
    KeyList known_keys = type.keys;
    known_keys.insert(known_keys.end(), {{"type"}, {"description"}});
    Json then = SchemaOf(known_keys);
    then["description"] = type.help;
    assertion["properties"]["type"]["enum"].push_back(type.name);
    assertion["allOf"].push_back({{"if",
                                   {{"required", Json::array({"type"})},
                                    {"properties", {{"type", {{"const", type.name}}}}}}},
                                  {"then", std::move(then)}});
  }
  return PrettyJson(schema);
}

}  // namespace panecheck::internal::session

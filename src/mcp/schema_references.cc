#include "src/mcp/schema_references.h"

#include <cstdlib>
#include "src/base/text.h"
#include "src/base/url.h"

namespace panecheck::internal {
namespace {

std::string Unescape(std::string_view step) {
  std::string text;
  for (size_t i = 0; i < step.size(); ++i) {
    const bool escaped = step[i] == '%' && i + 2 < step.size();
    text += escaped ? static_cast<char>(
                          std::strtol(std::string(step.substr(i + 1, 2)).c_str(), nullptr, 16))
                    : step[i];
    if (escaped) i += 2;
  }
  return ReplaceAll(ReplaceAll(text, "~1", "/"), "~0", "~");
}

std::string WithoutFragment(const std::string& uri) { return uri.substr(0, uri.find('#')); }

std::string Absolute(const std::string& base, const std::string& reference) {
  if (!ParseUrl(reference).scheme.empty()) return reference;
  if (WithoutFragment(reference).empty()) return base + reference;
  const Url url = ParseUrl(base);
  const std::string origin = base.substr(0, base.size() - url.path.size() - url.rest.size());
  const std::string file = WithoutFragment(reference);
  return Cat(origin, (Path(url.path).parent_path() / file).lexically_normal().generic_string(),
             reference.substr(file.size()));
}

}  // namespace

SchemaReferences::SchemaReferences(const Json& root)
    : old_draft_(StringOf(At(root, "$schema")).find("/draft-0") != std::string::npos) {
  by_uri_[""] = &root;
  Index(root, "");
}

void SchemaReferences::Index(const Json& schema, std::string base) {
  for (const Json& item : ItemsOf(schema)) Index(item, base);
  if (!schema.is_object()) return;
  const std::string& id = StringOf(old_draft_ ? FirstOf(schema, {"$id", "id"}) : At(schema, "$id"));
  if (!id.empty() && !(old_draft_ && schema.contains("$ref"))) {
    const std::string uri = Absolute(base, EndsWith(id, "#") ? WithoutFragment(id) : id);
    by_uri_[uri] = &schema;
    base = WithoutFragment(uri);
  }
  bases_[&schema] = base;
  for (const char* anchor : {"$anchor", "$dynamicAnchor"}) {
    if (schema.contains(anchor)) by_uri_[Cat(base, "#", StringOf(schema[anchor]))] = &schema;
  }
  for (const char* keyword : {"$defs", "definitions", "properties", "patternProperties",
                              "dependencies", "dependentSchemas"}) {
    for (const auto& member : MembersOf(At(schema, keyword))) Index(member.second, base);
  }
  for (const char* keyword : {"allOf", "anyOf", "oneOf", "not", "if", "then", "else", "items",
                              "prefixItems", "additionalItems", "contains", "additionalProperties",
                              "propertyNames", "unevaluatedItems", "unevaluatedProperties"})
    Index(At(schema, keyword), base);
}

const std::string* SchemaReferences::BaseOf(const Json& schema) const {
  const auto found = bases_.find(&schema);
  return found == bases_.end() ? nullptr : &found->second;
}

const Json* SchemaReferences::Resolve(const std::string& reference,
                                      const std::vector<std::string>& scopes, bool dynamic) const {
  const std::string uri = Absolute(scopes.empty() ? "" : scopes.back(), reference);
  const std::string document = WithoutFragment(uri);
  const std::string fragment = uri.substr(std::min(document.size() + 1, uri.size()));
  const bool is_anchor = !fragment.empty() && fragment[0] != '/';
  const auto found = by_uri_.find(is_anchor ? uri : document);
  if (found == by_uri_.end()) return nullptr;
  const Json* target = found->second;
  if (is_anchor && dynamic && At(*target, "$dynamicAnchor") == fragment) {
    for (const std::string& scope : scopes) {
      const auto outer = by_uri_.find(Cat(scope, "#", fragment));
      if (outer != by_uri_.end() && At(*outer->second, "$dynamicAnchor") == fragment)
        return outer->second;
    }
  }
  const std::vector<std::string> steps = Split(fragment, '/');
  for (size_t i = 1; i < steps.size(); ++i) {
    const auto index = static_cast<size_t>(IntegerOf(steps[i]).value_or(-1));
    target = index < ItemsOf(*target).size() ? &ItemsOf(*target)[index]
                                             : &At(*target, Unescape(steps[i]));
  }
  return target->is_null() ? nullptr : target;
}

}  // namespace panecheck::internal

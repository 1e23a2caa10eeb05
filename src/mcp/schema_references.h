// Resolves `$ref` and `$dynamicRef` within one JSON Schema document. Nothing is fetched.

#ifndef PANECHECK_SRC_MCP_SCHEMA_REFERENCES_H_
#define PANECHECK_SRC_MCP_SCHEMA_REFERENCES_H_

#include <map>
#include <string>
#include <vector>
#include "src/base/json.h"

namespace panecheck::internal {

class SchemaReferences {
 public:
  explicit SchemaReferences(const Json& root);

  // Whether the document is of a draft before 2019, in which `$ref` hides its sibling keywords.
  bool old_draft() const { return old_draft_; }

  // The URI of the resource that `schema` is in, or null if it is not under a known keyword.
  const std::string* BaseOf(const Json& schema) const;

  // Null if the target is in another document. `scopes` has the URIs of the resources that were
  // entered on the way here, the outermost first.
  const Json* Resolve(const std::string& reference, const std::vector<std::string>& scopes,
                      bool dynamic) const;

 private:
  void Index(const Json& schema, std::string base);

  bool old_draft_;
  std::map<const Json*, std::string> bases_;
  std::map<std::string, const Json*> by_uri_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_MCP_SCHEMA_REFERENCES_H_

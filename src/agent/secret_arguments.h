// A server can say in a result's `_meta` which arguments of the call were secrets.
#ifndef PANECHECK_SRC_AGENT_SECRET_ARGUMENTS_H_
#define PANECHECK_SRC_AGENT_SECRET_ARGUMENTS_H_

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "src/base/json.h"
#include "src/base/text.h"

namespace panecheck::internal {

constexpr const char* kSecretArgumentsKey = "panecheck/secretArguments";

// Each item of `places` is a member's name, or a JSON pointer. A tab or a line end is a key that
// leaves the field, so it is no part of a secret.
inline std::vector<std::string> SecretArguments(const Json& arguments, const Json& places) {
  std::vector<std::string> secrets;
  const Json leaves = ItemsOf(places).empty() ? Json() : arguments.flatten();
  for (const Json& place : ItemsOf(places)) {
    const Json& value = At(StartsWith(StringOf(place), "/") ? leaves : arguments, StringOf(place));
    const std::string text = value.is_number_integer() ? TextOfLeaf(value) : StringOf(value);
    for (std::string& part : Split(ReplaceAll(text, "\t", "\n"), '\n')) {
      if (!part.empty()) secrets.push_back(std::move(part));
    }
  }
  return secrets;
}

// Returns each `text` that the arguments type into a field which they call a password field. This
// serves where no server says so: for other people's servers, and for a call that is never sent.
inline std::vector<std::string> TypedPasswords(const Json& arguments) {
  std::vector<std::string> secrets;
  if (!arguments.is_structured()) return secrets;
  bool names_a_password = At(arguments, "sensitive") == true;
  for (const char* key : {"name", "nameContains", "automationId", "element", "label", "selector"})
    names_a_password |=
        AsciiLower(StringOf(At(arguments, key))).find("password") != std::string::npos;
  if (names_a_password) secrets = SecretArguments(arguments, Json::array({"text"}));
  for (const Json& inner : arguments) {
    for (std::string& secret : TypedPasswords(inner)) secrets.push_back(std::move(secret));
  }
  return secrets;
}

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_SECRET_ARGUMENTS_H_

// Handlebars templates over a flat set of string variables. Nothing is escaped for HTML.
#ifndef PANECHECK_SRC_SESSION_TEMPLATES_H_
#define PANECHECK_SRC_SESSION_TEMPLATES_H_

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "src/base/error.h"

namespace panecheck::internal::session {

struct TemplateContext {
  // Returns nullopt for an unknown variable. That is an error, except in a block's condition.
  std::function<absl::StatusOr<std::optional<std::string>>(const std::string& name)> variable;
  // Receives each value that varies between runs, and returns the value to use in its place.
  std::function<std::string(const std::string& helper, std::string fresh)> keep;
};

absl::StatusOr<std::string> Render(std::string_view text, const TemplateContext& context);

// ---- template_functions.cc ----

struct HelperCall {
  std::vector<std::string> arguments;
  std::map<std::string, std::string> options;
};

struct Helper {
  std::string_view name;
  size_t arguments;
  bool varies;
  absl::StatusOr<std::string> (*run)(const HelperCall& call);
};

// Null if there is none of this name.
const Helper* FindHelper(std::string_view name);
std::string RandomUuid();

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_TEMPLATES_H_

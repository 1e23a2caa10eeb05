#include "src/agent/json_path.h"

#include "src/base/text.h"

namespace panecheck::internal {

bool JsonPath::ParseBracket(std::string_view& rest, Step& step) {
  const bool quoted = StartsWith(rest, "['") || StartsWith(rest, "[\"");
  const size_t end = quoted ? rest.find(std::string{rest[1], ']'}, 2) : rest.find(']');
  if (end == std::string_view::npos) return false;
  const std::string inside(rest.substr(quoted ? 2 : 1, end - (quoted ? 2 : 1)));
  rest.remove_prefix(end + (quoted ? 2 : 1));
  if (quoted) {
    step.name = inside;
  } else {
    step.index = IntegerOf(inside);
  }
  return quoted || step.index || inside == "*";
}

absl::StatusOr<JsonPath> JsonPath::Parse(std::string_view text) {
  JsonPath path;
  std::string_view rest = text;
  const bool rooted = text == "$" || StartsWith(text, "$.") || StartsWith(text, "$[");
  if (rooted) {
    rest.remove_prefix(1);
  } else {
    path.literal_ = text;
  }
  for (bool first = !rooted; first || !rest.empty(); first = false) {
    const size_t offset = text.size() - rest.size();
    Step& step = path.steps_.emplace_back();
    step.at_any_depth = StartsWith(rest, "..");
    const size_t dots = step.at_any_depth ? 2 : StartsWith(rest, ".") ? 1 : 0;
    rest.remove_prefix(dots);
    bool fine = false;
    if (StartsWith(rest, "[")) {
      fine = ParseBracket(rest, step);
    } else {
      const std::string_view name = rest.substr(0, rest.find_first_of(".["));
      rest.remove_prefix(name.size());
      if (name != "*") step.name = name;
      fine = !name.empty() && (dots > 0 || first);
    }
    if (fine) continue;
    return Error(ErrorCode::kInvalidArgument,
                 Cat("The path ", Quote(text), " cannot be read from character ", offset + 1, "."),
                 "A path has .name, ['name'], [0], [-1], * and .., but no filters or slices.");
  }
  return path;
}

void JsonPath::Apply(const Step& step, const Record& value, std::vector<const Record*>& out) {
  if (!value.is_structured()) return;
  // A dotted path counts items too, as in "items.0.name".
  const std::optional<int64_t> index =
      step.name && value.is_array() ? IntegerOf(*step.name) : step.index;
  const auto size = static_cast<int64_t>(value.size());
  if (index && value.is_array() && *index >= -size && *index < size) {
    out.push_back(&value[static_cast<size_t>(*index < 0 ? *index + size : *index)]);
  }
  if (step.name && value.contains(*step.name)) out.push_back(&value[*step.name]);
  for (const Record& inner : value) {
    if (!step.name && !step.index) out.push_back(&inner);
    if (step.at_any_depth) Apply(step, inner, out);
  }
}

std::vector<const Record*> JsonPath::Select(const Record& root) const {
  if (literal_ && root.contains(*literal_)) return {&root[*literal_]};
  std::vector<const Record*> values = {&root};
  for (const Step& step : steps_) {
    std::vector<const Record*> next;
    for (const Record* value : values) Apply(step, *value, next);
    values = std::move(next);
  }
  return values;
}

}  // namespace panecheck::internal

#include "src/agent/json_path.h"

#include <re2/re2.h>

#include <algorithm>

#include "src/base/text.h"

namespace panecheck::internal {

bool JsonPath::ParseBracket(std::string_view& rest, Step& step) {
  static const RE2* const kEverything = new RE2(R"(\[\*\])");
  static const RE2* const kSlice = new RE2(R"(\[(-?\d{1,9})?:(-?\d{1,9})?(?::([1-9]\d{0,8})?)?\])");
  static const RE2* const kName = new RE2(R"re([\[,]\s*(?:'([^']*)'|"([^"]*)"|(-?\w+))\s*)re");
  re2::StringPiece text(rest.data(), rest.size());
  std::array<std::string, 3> parts;
  if (RE2::Consume(&text, *kSlice, parts.data(), &parts[1], &parts[2])) {
    step.slice = {IntegerOf(parts[0]).value_or(0), IntegerOf(parts[1]).value_or(0),
                  IntegerOf(parts[2]).value_or(1)};
  } else if (!RE2::Consume(&text, *kEverything)) {
    do {
      if (!RE2::Consume(&text, *kName, parts.data(), &parts[1], &parts[2])) return false;
      step.names.push_back(parts[0] + parts[1] + parts[2]);
    } while (!text.empty() && text[0] == ',');
    if (text.empty() || text[0] != ']') return false;
    text.remove_prefix(1);
  }
  rest = {text.data(), text.size()};
  return true;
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
      if (name != "*") step.names.emplace_back(name);
      fine = !name.empty() && (dots > 0 || first);
    }
    if (fine) continue;
    return Invalid(
        Cat("The path ", Quote(text), " cannot be read from character ", offset + 1, "."),
        "A path has .name, ['name'], [0], [-1], [0,2], [1:3], * and .., but no filters.");
  }
  return path;
}

void JsonPath::Apply(const Step& step, const Json& value, std::vector<const Json*>& out) {
  if (!value.is_structured()) return;
  const auto size = static_cast<int64_t>(ItemsOf(value).size());
  const auto from_start = [size](int64_t index) { return index < 0 ? index + size : index; };
  for (const std::string& name : step.names) {
    const int64_t index = from_start(IntegerOf(name).value_or(size));
    if (index >= 0 && index < size) out.push_back(&value[static_cast<size_t>(index)]);
    if (value.contains(name)) out.push_back(&value[name]);
  }
  if (const std::optional<Slice>& slice = step.slice) {
    const int64_t end = slice->end == 0 ? size : std::min(from_start(slice->end), size);
    for (int64_t i = std::max<int64_t>(from_start(slice->first), 0); i < end; i += slice->stride) {
      out.push_back(&value[static_cast<size_t>(i)]);
    }
  }
  for (const Json& inner : value) {
    if (step.names.empty() && !step.slice) out.push_back(&inner);
    if (step.at_any_depth) Apply(step, inner, out);
  }
}

bool JsonPath::has_one_target() const {
  return std::all_of(steps_.begin(), steps_.end(),
                     [](const Step& step) { return !step.at_any_depth && step.names.size() == 1; });
}

std::vector<const Json*> JsonPath::Select(const Json& root) const {
  if (literal_ && root.contains(*literal_)) return {&root[*literal_]};
  std::vector<const Json*> values = {&root};
  for (const Step& step : steps_) {
    std::vector<const Json*> next;
    for (const Json* value : values) Apply(step, *value, next);
    values = std::move(next);
  }
  return values;
}

}  // namespace panecheck::internal

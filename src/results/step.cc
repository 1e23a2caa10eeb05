#include "src/results/step.h"

#include "src/base/secrets.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

std::string DescribeArgument(const Json& value) {
  if (value.is_string()) return Quote(StringOf(value), 60);
  if (value.is_number()) return Cat(value.get<double>());
  if (value.contains("text")) return StringOf(value["text"]);
  std::vector<std::string> parts;
  if (value.contains("x")) parts.push_back(Cat(value["x"], ",", At(value, "y")));
  if (value.contains("width")) parts.push_back(Cat(value["width"], "x", At(value, "height")));
  for (const Json& item : ItemsOf(value)) parts.push_back(DescribeArgument(item));
  return Join(parts, value.is_array() ? " > " : " size ");
}

}  // namespace

std::vector<Json> ArgumentsOf(const std::vector<Point>& path) {
  std::vector<Json> points(path.size());
  std::transform(path.begin(), path.end(), points.begin(),
                 [](Point point) { return ToJson(point); });
  return points;
}

std::string Describe(const TestStep& step) {
  std::vector<std::string> parts(step.arguments.size());
  std::transform(step.arguments.begin(), step.arguments.end(), parts.begin(), DescribeArgument);
  const std::string arguments = Join(parts, ", ");
  return Redacted(step.query.empty() ? Trimmed(Cat(step.action, " ", arguments))
                                     : Cat(step.query, ".", step.action, "(", arguments, ")"));
}

Json ToJson(const TestStep& step) {
  constexpr size_t kLongestText = 1000;
  Json arguments = RedactedArguments(step.arguments);
  for (Json& argument : arguments) {
    if (argument.is_string()) argument = Truncated(StringOf(argument), kLongestText);
  }
  return {{"action", step.action},
          {"query", Redacted(step.query)},
          {"arguments", arguments},
          {"what", Describe(step)},
          {"place", step.place},
          {"at_ms", step.at_ms},
          {"duration_ms", step.duration_ms},
          {"result", Cat(step.result)},
          {"failed", step.result != ErrorCode::kOk},
          {"step", step.pictures}};
}

}  // namespace panecheck::internal

#include "src/results/pretty_json.h"

#include <algorithm>
#include <array>

namespace panecheck::internal {
namespace {

constexpr size_t kLongestLine = 90;

// The order of members. Unlisted members come just before the last entry, in alphabetical order.
constexpr std::array<std::string_view, 26> kOrder = {
    "format", "version",   "step",   "model",   "system", "prompt",      "claim",
    "method", "type",      "tool",   "name",    "server", "description", "text",
    "params", "arguments", "calls",  "outcome", "result", "error",       "turns",
    "holds",  "reason",    "tokens", "ms",      "tools"};

size_t RankOf(const std::string& key) {
  const auto place =
      static_cast<size_t>(std::find(kOrder.begin(), kOrder.end(), key) - kOrder.begin());
  return place == kOrder.size() ? place - 1 : key == kOrder.back() ? place + 1 : place;
}

// Estimates the printed length. Stops counting above kLongestLine.
size_t RoughLength(const Json& value) {
  if (!value.is_structured()) return value.is_string() ? StringOf(value).size() + 4 : 6;
  size_t length = 2;
  for (auto item = value.begin(); item != value.end() && length <= kLongestLine; ++item) {
    length += RoughLength(*item) + (value.is_object() ? item.key().size() + 4 : 0);
  }
  return length;
}

void Write(const Json& value, size_t indent, std::string& out) {
  if (!value.is_structured() || value.empty()) {
    out += DumpLine(value);
    return;
  }
  std::vector<Json::const_iterator> items;
  for (auto item = value.begin(); item != value.end(); ++item) items.push_back(item);
  if (value.is_object()) {
    std::stable_sort(items.begin(), items.end(),
                     [](auto& a, auto& b) { return RankOf(a.key()) < RankOf(b.key()); });
  }
  const bool one_line = RoughLength(value) <= kLongestLine;
  out += value.is_object() ? '{' : '[';
  for (const auto& item : items) {
    if (&item != items.data()) out += one_line ? ", " : ",";
    if (!one_line) out.append("\n").append(indent + 2, ' ');
    if (value.is_object()) out.append(DumpLine(item.key())).append(": ");
    Write(*item, indent + 2, out);
  }
  if (!one_line) out.append("\n").append(indent, ' ');
  out += value.is_object() ? '}' : ']';
}

}  // namespace

std::string PrettyJson(const Json& document) {
  std::string text;
  Write(document, 0, text);
  return text + "\n";
}

}  // namespace panecheck::internal

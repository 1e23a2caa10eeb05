// Reading and writing JSON without exceptions. Any member may be absent or of another type.

#ifndef PANECHECK_SRC_BASE_JSON_H_
#define PANECHECK_SRC_BASE_JSON_H_

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "src/base/error.h"
#include "src/base/files.h"

namespace panecheck::internal {

using Json = nlohmann::json;

constexpr size_t kLargestJsonFile = size_t{64} << 20;
constexpr int kDeepestJson = 100;

// Returns nullopt if `text` is not JSON, or nests deeper than kDeepestJson.
std::optional<Json> ParseJson(std::string_view text);

// Wraps `value`. Json converts to any type, even Status, so it cannot become a StatusOr implicitly.
absl::StatusOr<Json> OkJson(Json value);

// Accepts the same encodings as ReadTextFile. An error gives the line and column.
absl::StatusOr<Json> ReadJsonFile(const Path& file);

// Indented, with a final line end.
std::string DumpJson(const Json& value);
// Without any line end. Bytes that are not UTF-8 are replaced.
std::string DumpLine(const Json& value);

// Like DumpLine, for messages: redacts secrets and truncates after `limit` characters.
std::string ShortJson(const Json& value, size_t limit);

// A string without its quotes, or any other value as JSON.
std::string TextOfLeaf(const Json& leaf);

// Replaces known secrets, and the values of members such as "password".
Json RedactedJson(Json value);
// The same for the arguments of a call, where a number may be a known secret too.
Json RedactedArguments(Json arguments);

// The member, or null.
const Json& At(const Json& object, std::string_view key);

template <typename... Keys>
const Json& At(const Json& object, std::string_view key, std::string_view next, Keys... more) {
  return At(At(object, key), next, more...);
}

// The first of these members that is there and not null.
const Json& FirstOf(const Json& object, std::initializer_list<std::string_view> keys);

// These return an empty value if `value` has another type.
const std::string& StringOf(const Json& value);
const Json::array_t& ItemsOf(const Json& value);
const Json::object_t& MembersOf(const Json& value);

// Also accepts a string of digits, because 64-bit numbers are often written as strings.
std::optional<int64_t> IntegerOf(const Json& value);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_JSON_H_

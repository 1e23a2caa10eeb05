// Reading other programs' JSON, in which anything may be absent or of another type.
#ifndef PANECHECK_SRC_BASE_LOOSE_JSON_H_
#define PANECHECK_SRC_BASE_LOOSE_JSON_H_

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "src/base/error.h"
#include "src/base/files.h"

namespace panecheck::internal {

using Record = nlohmann::json;

// Nothing if it is not JSON, or nests deeper than kDeepestJson.
std::optional<Record> ParseJson(std::string_view text);

// JSON converts to any type, even to a Status, so it does not convert to a StatusOr by itself.
absl::StatusOr<Record> OkRecord(Record value);

// As ReadJsonFile.
absl::StatusOr<Record> ReadRecordFile(const Path& file);

// Without any line end. Bytes that are not UTF-8 are replaced.
std::string DumpLine(const Record& value);

// The same for a message: without secrets, and cut after `limit` characters.
std::string Brief(const Record& value, size_t limit);

// The member, or null.
const Record& At(const Record& object, std::string_view key);

template <typename... Keys>
const Record& At(const Record& object, std::string_view key, std::string_view next, Keys... more) {
  return At(At(object, key), next, more...);
}

// The first of these members that is there and not null.
const Record& FirstOf(const Record& object, std::initializer_list<std::string_view> keys);

// Empty for what is not of that type.
const std::string& StringOf(const Record& value);
const Record::array_t& ItemsOf(const Record& value);
const Record::object_t& MembersOf(const Record& value);

// Also from a string of digits, as 64-bit numbers are often written.
std::optional<int64_t> IntegerOf(const Record& value);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_LOOSE_JSON_H_

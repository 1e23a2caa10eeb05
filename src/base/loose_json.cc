#include "src/base/loose_json.h"

#include <algorithm>
#include <charconv>

#include "src/base/json.h"
#include "src/base/secrets.h"
#include "src/base/text.h"
#include "src/base/text_file.h"

namespace panecheck::internal {
namespace {

bool IsShallow(const Record& value, int levels) {
  if (!value.is_structured()) return true;
  return levels > 0 && std::all_of(value.begin(), value.end(), [&](const Record& inner) {
           return IsShallow(inner, levels - 1);
         });
}

const Record& Null() {
  static const auto* const kNull = new Record;
  return *kNull;
}

}  // namespace

std::optional<Record> ParseJson(std::string_view text) {
  Record value = Record::parse(text, nullptr, /*allow_exceptions=*/false);
  if (value.is_discarded() || !IsShallow(value, kDeepestJson)) return std::nullopt;
  return std::make_optional(std::move(value));
}

absl::StatusOr<Record> OkRecord(Record value) {
  absl::StatusOr<Record> result;
  result.emplace(std::move(value));
  return result;
}

absl::StatusOr<Record> ReadRecordFile(const Path& file) {
  PC_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(file, kLargestJsonFile));
  if (std::optional<Record> record = ParseJson(text)) return OkRecord(*std::move(record));
  return JsonError(text, file);
}

std::string DumpLine(const Record& value) {
  return value.dump(-1, ' ', false, Record::error_handler_t::replace);
}

std::string Brief(const Record& value, size_t limit) {
  const std::string text = Concealed(DumpLine(value));
  const std::u32string characters = DecodeUtf8(text).value_or(U"");
  return characters.size() <= limit ? text : EncodeUtf8(characters.substr(0, limit)) + "...";
}

const Record& At(const Record& object, std::string_view key) {
  const auto member = object.find(std::string(key));
  return member == object.end() ? Null() : *member;
}

const Record& FirstOf(const Record& object, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (const Record& member = At(object, key); !member.is_null()) return member;
  }
  return Null();
}

const std::string& StringOf(const Record& value) {
  static const auto* const kEmpty = new std::string;
  return value.is_string() ? value.get_ref<const std::string&>() : *kEmpty;
}

const Record::array_t& ItemsOf(const Record& value) {
  static const auto* const kEmpty = new Record::array_t;
  return value.is_array() ? value.get_ref<const Record::array_t&>() : *kEmpty;
}

const Record::object_t& MembersOf(const Record& value) {
  static const auto* const kEmpty = new Record::object_t;
  return value.is_object() ? value.get_ref<const Record::object_t&>() : *kEmpty;
}

std::optional<int64_t> IntegerOf(const Record& value) {
  if (value.is_number_integer()) return value.get<int64_t>();
  if (value.is_number_float() && std::abs(value.get<double>()) < 9e18)
    return static_cast<int64_t>(value.get<double>());
  const std::string& text = StringOf(value);
  int64_t number = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), number);
  if (read.ec != std::errc() || read.ptr != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace panecheck::internal

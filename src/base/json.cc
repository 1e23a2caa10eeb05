
#include <algorithm>
#include <charconv>
#include <functional>

#include "src/base/json.h"
#include "src/base/secrets.h"
#include "src/base/text.h"
#include "src/base/text_file.h"

namespace panecheck::internal {
namespace {

bool IsShallow(const Json& value, int levels) {
  if (!value.is_structured()) return true;
  return levels > 0 && std::all_of(value.begin(), value.end(),
                                   [&](const Json& inner) { return IsShallow(inner, levels - 1); });
}

// Captures the parser's error message, which is lost when parsing without exceptions.
struct ErrorFinder : nlohmann::json_sax<Json> {
  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool key(string_t& /*value*/) override { return true; }
  bool start_object(size_t /*size*/) override { return ++depth <= kDeepestJson; }
  bool end_object() override { return --depth >= 0; }
  bool start_array(size_t /*size*/) override { return ++depth <= kDeepestJson; }
  bool end_array() override { return --depth >= 0; }
  bool parse_error(size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    const std::string text = error.what();
    problem = LastLines(text.substr(text.find("] ") + 2), 1, "");
    return false;
  }

  int depth = 0;
  std::string problem = Cat("it nests deeper than ", kDeepestJson, " levels");
};

const Json& Null() {
  static const auto* const kNull = new Json;
  return *kNull;
}

}  // namespace

std::optional<Json> ParseJson(std::string_view text) {
  Json value = Json::parse(text, nullptr, /*allow_exceptions=*/false);
  if (value.is_discarded() || !IsShallow(value, kDeepestJson)) return std::nullopt;
  return std::make_optional(std::move(value));
}

absl::StatusOr<Json> OkJson(Json value) {
  absl::StatusOr<Json> result;
  result.emplace(std::move(value));
  return result;
}

absl::StatusOr<Json> ReadJsonFile(const Path& file) {
  PC_ASSIGN_OR_RETURN(const std::string text, ReadTextFile(file, kLargestJsonFile));
  if (std::optional<Json> json = ParseJson(text)) return OkJson(*std::move(json));
  ErrorFinder finder;
  Json::sax_parse(text, &finder);
  return Error(ErrorCode::kFileError,
               Cat(ForDisplay(file), " is not valid JSON: ", finder.problem, "."));
}

std::string DumpJson(const Json& value) {
  return value.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

std::string DumpLine(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string ShortJson(const Json& value, size_t limit) {
  return Truncated(Redacted(DumpLine(value)), limit);
}

std::string TextOfLeaf(const Json& leaf) {
  return leaf.is_string() ? StringOf(leaf) : DumpLine(leaf);
}

Json RedactedJson(Json value) {
  if (value.is_string()) return Redacted(StringOf(value));
  if (!value.is_structured()) return value;
  if (At(value, "auth", "email").is_string()) value["auth"]["email"] = "[secret]";
  for (auto item = value.begin(); item != value.end(); ++item) {
    const bool is_secret = value.is_object() && !item->is_structured() &&
                           ((item->is_string() && NamesASecretMember(item.key())) ||
                            IsPinOrPassword(item.key(), TextOfLeaf(*item)));
    *item = is_secret ? Json("[secret]") : RedactedJson(std::move(*item));
  }
  return value;
}

Json RedactedArguments(Json arguments) {
  const std::function<void(Json&)> redact_numbers = [&](Json& value) {
    if (value.is_number_integer() && Redacted(value.dump()) != value.dump()) value = "[secret]";
    if (value.is_structured()) std::for_each(value.begin(), value.end(), redact_numbers);
  };
  redact_numbers(arguments);
  return RedactedJson(std::move(arguments));
}

const Json& At(const Json& object, std::string_view key) {
  const auto member = object.find(std::string(key));
  return member == object.end() ? Null() : *member;
}

const Json& FirstOf(const Json& object, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (const Json& member = At(object, key); !member.is_null()) return member;
  }
  return Null();
}

const std::string& StringOf(const Json& value) {
  static const auto* const kEmpty = new std::string;
  return value.is_string() ? value.get_ref<const std::string&>() : *kEmpty;
}

const Json::array_t& ItemsOf(const Json& value) {
  static const auto* const kEmpty = new Json::array_t;
  return value.is_array() ? value.get_ref<const Json::array_t&>() : *kEmpty;
}

const Json::object_t& MembersOf(const Json& value) {
  static const auto* const kEmpty = new Json::object_t;
  return value.is_object() ? value.get_ref<const Json::object_t&>() : *kEmpty;
}

std::optional<int64_t> IntegerOf(const Json& value) {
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

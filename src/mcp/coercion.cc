#include "src/mcp/coercion.h"

#include <cmath>

#include "src/base/text.h"

namespace panecheck::internal {
namespace {

// "double_click", "doubleClick" and "Double Click" are the same.
std::string Normalized(const std::string& text) {
  return ReplaceAll(ReplaceAll(ReplaceAll(AsciiLower(text), "_", ""), "-", ""), " ", "");
}

Json Whole(const Json& number) {
  const bool whole = number.is_number_float() && IntegerOf(number) &&
                     std::floor(number.get<double>()) == number.get<double>();
  return whole ? Json(*IntegerOf(number)) : number;
}

}  // namespace

Json Coerced(const Json& schema, const Json& value) {
  const std::string& type = StringOf(At(schema, "type"));
  if (value.is_object() && schema.contains("properties")) {
    Json result = Json::object();
    for (const auto& [name, member] : MembersOf(value)) {
      const Json& property = At(schema, "properties", name);
      if (!member.is_null() || !At(property, "type").is_string())
        result[name] = Coerced(property, member);
    }
    return result;
  }
  if (value.is_array() && At(schema, "items").is_object()) {
    Json result = Json::array();
    for (const Json& item : value) result.push_back(Coerced(schema["items"], item));
    return result;
  }
  if (type == "string" && !value.is_string())
    return value.is_null() || value.is_object() ? value : Json(DumpLine(Whole(value)));
  if (type == "string") {
    const Json::array_t& choices = ItemsOf(At(schema, "enum"));
    const auto alike = [&](const Json& choice) {
      return Normalized(StringOf(choice)) == Normalized(StringOf(value));
    };
    return std::count_if(choices.begin(), choices.end(), alike) == 1
               ? *std::find_if(choices.begin(), choices.end(), alike)
               : value;
  }
  const Json parsed =
      ParseJson(type == "boolean" ? AsciiLower(StringOf(value)) : StringOf(value)).value_or(value);
  if ((type == "integer" || type == "number") && parsed.is_number()) return Whole(parsed);
  if (type == "boolean" && parsed.is_number_integer() && parsed >= 0 && parsed <= 1)
    return parsed == 1;
  if (parsed.type_name() != type) return value;
  return value.is_string() ? Coerced(schema, parsed) : value;
}

}  // namespace panecheck::internal

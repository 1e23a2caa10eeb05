// Lets any gMock matcher or plain value be used on a piece of JSON. Not for direct use.
#ifndef PANECHECK_INTERNAL_JSON_MATCHER_H_
#define PANECHECK_INTERNAL_JSON_MATCHER_H_

#include <functional>
#include <nlohmann/json.hpp>
#include <string>
#include <type_traits>

#include "gmock/gmock.h"

namespace panecheck::internal {

// To a matcher of strings it is a string: its text, or its JSON if it is none. Comparisons keep to
// the JSON types, so that 3 is not "3" and a string is neither above nor below a number.
class JsonValue : public std::string {
 public:
  explicit JsonValue(const nlohmann::json& value);

  const nlohmann::json& json() const { return *json_; }

  template <typename T>
  bool operator==(const T& other) const {
    return json() == nlohmann::json(other);
  }
  template <typename T>
  bool operator!=(const T& other) const {
    return !operator==(other);
  }
  template <typename T>
  bool operator<(const T& other) const {
    return Ordered(nlohmann::json(other)) && json() < nlohmann::json(other);
  }
  template <typename T>
  bool operator>(const T& other) const {
    return Ordered(nlohmann::json(other)) && json() > nlohmann::json(other);
  }
  template <typename T>
  bool operator<=(const T& other) const {
    return operator<(other) || operator==(other);
  }
  template <typename T>
  bool operator>=(const T& other) const {
    return operator>(other) || operator==(other);
  }

 private:
  bool Ordered(const nlohmann::json& other) const {
    return json().is_number() ? other.is_number() : json().is_string() && other.is_string();
  }

  const nlohmann::json* json_;
};

struct JsonMatcher {
  std::function<bool(const nlohmann::json&)> matches;
  std::string description;
};

JsonMatcher EqualsJson(const nlohmann::json& expected);

template <typename M>
JsonMatcher ToJsonMatcher(const M& given) {
  using nlohmann::json;
  if constexpr (std::is_same_v<M, json> || std::is_arithmetic_v<M> || std::is_null_pointer_v<M> ||
                std::is_convertible_v<const M&, std::string_view>) {
    return EqualsJson(json(given));
  } else if constexpr (std::is_same_v<M, ::testing::Matcher<const json&>> ||
                       std::is_same_v<M, ::testing::Matcher<json>>) {
    return {[given](const json& value) { return given.Matches(value); },
            ::testing::DescribeMatcher<const json&>(given)};
  } else if constexpr (std::is_same_v<M, decltype(::testing::DoubleEq(0))> ||
                       std::is_same_v<M, ::testing::Matcher<double>>) {
    const ::testing::Matcher<double> matcher = given;
    return {[matcher](const json& value) {
              return value.is_number() && matcher.Matches(value.get<double>());
            },
            ::testing::DescribeMatcher<double>(matcher)};
  } else {
    const auto matcher = ::testing::SafeMatcherCast<const JsonValue&>(given);
    return {[matcher](const json& value) { return matcher.Matches(JsonValue(value)); },
            ::testing::DescribeMatcher<const JsonValue&>(matcher)};
  }
}

}  // namespace panecheck::internal

#endif  // PANECHECK_INTERNAL_JSON_MATCHER_H_

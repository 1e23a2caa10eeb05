// The machinery of pc::HasProperty. Not for direct use.
#ifndef PANECHECK_INTERNAL_PROPERTY_MATCHER_H_
#define PANECHECK_INTERNAL_PROPERTY_MATCHER_H_

#include <functional>
#include <string>
#include <utility>

#include "gmock/gmock.h"
#include "panecheck/element.h"

namespace panecheck::internal {

template <typename T>
constexpr const char* PropertyKindOf() {
  if constexpr (std::is_same_v<T, bool>) return "a bool";
  if constexpr (std::is_floating_point_v<T>) return "a number";
  if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) return "a whole number that fits";
  return "a string";
}

// Lets a matcher such as Gt(3) or HasSubstr("a") look at a property of any kind. If the matcher
// needs another kind of value, `needed` names that kind.
class PropertyOperand {
 public:
  PropertyOperand(const PropertyValue& value, const char*& needed)
      : value_(&value), needed_(&needed) {}

  template <typename T>
  T As() const {
    const std::optional<T> converted = value_->As<T>();
    if (!converted) *needed_ = PropertyKindOf<T>();
    return converted.value_or(T());
  }
  operator std::string() const { return As<std::string>(); }  // NOLINT(google-explicit-constructor)

  bool operator==(const PropertyValue& other) const { return Compare(other) == 0; }
  bool operator!=(const PropertyValue& other) const { return Compare(other) != 0; }
  bool operator<(const PropertyValue& other) const { return Compare(other) < 0; }
  bool operator<=(const PropertyValue& other) const { return Compare(other) <= 0; }
  bool operator>(const PropertyValue& other) const { return Compare(other) > 0; }
  bool operator>=(const PropertyValue& other) const { return Compare(other) >= 0; }

  friend void PrintTo(const PropertyOperand& operand, std::ostream* out) {
    *out << *operand.value_;
  }

 private:
  // Negative, zero or positive. It is NaN if the values have no order.
  double Compare(const PropertyValue& other) const;

  const PropertyValue* value_;
  const char** needed_;
};

::testing::Matcher<const ElementState&> MatchProperty(
    std::string name, std::function<bool(const PropertyOperand&)> holds, const std::string& that,
    const std::string& not_that);

template <typename T>
::testing::Matcher<const ElementState&> MatchPropertyAs(std::string name,
                                                        const ::testing::Matcher<T>& matcher) {
  const auto holds = [matcher](const PropertyOperand& operand) {
    if constexpr (std::is_same_v<std::decay_t<T>, PropertyOperand>) {
      return matcher.Matches(operand);
    } else {
      return matcher.Matches(operand.As<std::decay_t<T>>());
    }
  };
  return MatchProperty(std::move(name), holds, ::testing::DescribeMatcher<T>(matcher),
                       ::testing::DescribeMatcher<T>(matcher, true));
}

// A floating-point matcher, such as DoubleNear, converts only to matchers of its own type.
template <typename M>
::testing::Matcher<const ElementState&> MatchPropertyOfAnyKind(std::string name, const M& matcher) {
  using Operand = const PropertyOperand&;
  if constexpr (std::is_convertible_v<const M&, std::string_view>) {
    return MatchPropertyAs<Operand>(std::move(name), ::testing::Eq(std::string(matcher)));
  } else if constexpr (std::is_convertible_v<const M&, PropertyValue>) {
    return MatchPropertyAs<Operand>(std::move(name), ::testing::Eq(matcher));
  } else if constexpr (std::is_convertible_v<const M&, ::testing::Matcher<Operand>>) {
    return MatchPropertyAs<Operand>(std::move(name), matcher);
  } else if constexpr (std::is_convertible_v<const M&, ::testing::Matcher<float>>) {
    return MatchPropertyAs<float>(std::move(name), matcher);
  } else {
    return MatchPropertyAs<double>(std::move(name), matcher);
  }
}

template <typename T>
::testing::Matcher<const ElementState&> MatchPropertyOfAnyKind(
    std::string name, const ::testing::Matcher<T>& matcher) {
  return MatchPropertyAs<T>(std::move(name), matcher);
}

}  // namespace panecheck::internal

#endif  // PANECHECK_INTERNAL_PROPERTY_MATCHER_H_

#include "panecheck/internal/property_matcher.h"

#include <cmath>

#include "matchers/core/explained.h"
#include "matchers/ui/property_questions.h"
#include "src/driver/properties.h"

namespace panecheck::internal {
namespace {

struct PropertyQuestion {
  std::string name;
  const char* needed_kind;
};

// gMock gives no other way to tell which properties a composed matcher asks for.
thread_local std::vector<PropertyQuestion>* property_questions = nullptr;

}  // namespace

double PropertyOperand::Compare(const PropertyValue& other) const {
  if (other.boolean) return As<bool>() - *other.boolean;
  if (other.text && !other.number && !CanHaveText(*value_, *other.text)) *needed_ = "";
  if (other.text && !other.number) return As<std::string>().compare(*other.text);
  const double number = As<double>();
  if (*value_ == other) return 0;
  if (value_->integer && other.integer) return *value_->integer < *other.integer ? -1 : 1;
  return number - other.number.value_or(NAN);
}

testing::Matcher<const ElementState&> MatchProperty(
    std::string name, std::function<bool(const PropertyOperand&)> holds, const std::string& that,
    const std::string& not_that) {
  const std::string start = Cat("has a property ", Quote(name), " that ");
  return Explained<ElementState>(
      start + that, start + not_that,
      [name = std::move(name), holds = std::move(holds)](const ElementState& state,
                                                         std::string& why) {
        const auto found = state.properties.find(name);
        const char* needed = nullptr;
        const bool matches = found != state.properties.end() && holds({found->second, needed});
        if (property_questions != nullptr) property_questions->push_back({name, needed});
        why = found == state.properties.end()
                  ? Cat("which has no property ", Quote(name))
                  : Cat("whose property ", Quote(name), " is ", found->second);
        return matches && needed == nullptr;
      });
}

absl::Status ReadPropertiesFor(const testing::Matcher<const ElementState&>& matcher,
                               Surface& surface, Element& element, const Deadline& deadline) {
  // AllOf and AnyOf stop early, so each value may lead to further questions.
  while (true) {
    std::vector<PropertyQuestion> questions;
    property_questions = &questions;
    matcher.Matches(element.state);
    property_questions = nullptr;
    const size_t known = element.state.properties.size();
    for (const auto& [name, needed_kind] : questions) {
      if (needed_kind != nullptr) return WrongKindOfProperty(element, name, needed_kind);
      if (element.state.properties.count(name) == 0)
        PC_RETURN_IF_ERROR(ReadProperty(surface, element, name, deadline));
    }
    if (element.state.properties.size() == known) return absl::OkStatus();
  }
}

}  // namespace panecheck::internal

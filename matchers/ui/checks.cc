// The assertions on elements.

#include "matchers/ui/handles.h"
#include "matchers/ui/property_questions.h"
#include "matchers/ui/value_questions.h"
#include "src/driver/explain.h"
#include "src/driver/optional_states.h"
#include "src/driver/tree_subject.h"

namespace panecheck::internal {
namespace {

// Calls `look` until it leaves its last argument, the description of a mismatch, empty.
Verdict Await(const Locator& locator, const char* noun, const std::string& expected,
              const WaitOptions& options,
              const std::function<absl::Status(const BoundSelector&, const Deadline&, bool,
                                               std::string&)>& look) {
  TestContext& context = TestContext::Current();
  if (context.ShouldSkip()) return Skipped();
  const auto& what = Access::Impl(locator);
  if (what == nullptr) return ToVerdict(EmptyHandle("Locator"));
  const Deadline deadline(context.TimeoutOr(options.timeout));
  std::string actual;
  const absl::Status status = Retry(*what->surface, deadline, [&](bool last) {
    actual.clear();
    PC_RETURN_IF_ERROR(look(*what, deadline, last, actual));
    return actual.empty() ? absl::OkStatus() : Error(ErrorCode::kTimeout, actual);
  });
  if (status.ok()) return {};
  if (!actual.empty()) {
    return {ErrorCode::kMismatch, Cat(noun, " does not match (", locator, ", ", deadline.Waited(),
                                      ").\n  expected: ", expected, "\n  actual:   ", actual)};
  }
  return ToVerdict(WithMessage(status, Cat(noun, " could not be checked.\n  expected: ", expected,
                                           "\n  ", MessageOf(status))));
}

// It is an error if the result depends on a state that the element cannot have.
absl::StatusOr<bool> MatchElement(const testing::Matcher<const ElementState&>& matcher,
                                  const Element& element) {
  const uint64_t value_questions = ValueQuestions();
  const bool matches = matcher.Matches(element.state);
  if (ValueQuestions() != value_questions)
    PC_RETURN_IF_ERROR(RequireState(element, OptionalState::kValue));
  const auto depends_on = [&](bool ElementState::*flag) {
    ElementState flipped = element.state;
    flipped.*flag = !(flipped.*flag);
    return matcher.Matches(flipped) != matches;
  };
  for (const auto& [flag, state] : {std::pair(&ElementState::checked, OptionalState::kChecked),
                                    std::pair(&ElementState::mixed, OptionalState::kChecked),
                                    std::pair(&ElementState::selected, OptionalState::kSelected),
                                    std::pair(&ElementState::expanded, OptionalState::kExpanded),
                                    std::pair(&ElementState::enabled, OptionalState::kEnabled)}) {
    if (!CanHave(element, state) && depends_on(flag)) return RequireState(element, state);
  }
  const bool takes_mixed_for_unchecked = element.state.mixed &&
                                         depends_on(&ElementState::checked) &&
                                         !depends_on(&ElementState::mixed);
  return matches && !takes_mixed_for_unchecked;
}

}  // namespace

Verdict CheckElement(const Locator& locator, const testing::Matcher<const ElementState&>& matcher,
                     WaitOptions options) {
  Verdict verdict = Await(
      locator, "Element state", testing::DescribeMatcher<const ElementState&>(matcher), options,
      [&](const BoundSelector& what, const Deadline& deadline, bool last, std::string& mismatch) {
        PC_ASSIGN_OR_RETURN(const Found found, SearchOne(what, Scope::kOrHidden, deadline, last));
        PC_RETURN_IF_ERROR(Refresh(*what.surface, found.one(), kAllDetails, deadline));
        PC_RETURN_IF_ERROR(ReadPropertiesFor(matcher, *what.surface, found.one(), deadline));
        PC_ASSIGN_OR_RETURN(const bool matches, MatchElement(matcher, found.one()));
        if (!matches) mismatch = Cat(found.one().state);
        return absl::OkStatus();
      });
  if (verdict.code == ErrorCode::kElementNotFound && matcher.Matches(ElementState())) {
    verdict.hint += "\nTo assert that it is absent: EXPECT_ELEMENT_COUNT(locator, 0)";
  }
  return verdict;
}

Verdict CheckCount(const Locator& locator, const testing::Matcher<int>& matcher,
                   WaitOptions options) {
  return Await(
      locator, "Element count", testing::DescribeMatcher<int>(matcher), options,
      [&](const BoundSelector& what, const Deadline& deadline, bool last, std::string& mismatch) {
        PC_ASSIGN_OR_RETURN(const Found found, Search(what, Scope::kAllShown, deadline));
        if (matcher.Matches(static_cast<int>(found.elements.size()))) return absl::OkStatus();
        mismatch = Cat(found.elements.size());
        if (!last) return absl::OkStatus();
        mismatch += found.elements.empty() ? "\n  " + MessageOf(ExplainNone(what, found, deadline))
                                           : ListElements(*what.surface, found.elements, deadline);
        return absl::OkStatus();
      });
}

Verdict CheckTree(SourceLocation where, const Locator& target, std::string_view name,
                  const TreeOptions& options) {
  TestContext& context = TestContext::Current();
  if (context.ShouldSkip()) return Skipped();
  const auto& what = Access::Impl(target);
  if (what == nullptr) return ToVerdict(EmptyHandle("target"));
  std::vector<Selector> ignore;
  for (const Locator& locator : options.ignore) {
    if (Access::Impl(locator) == nullptr) return ToVerdict(EmptyHandle("Locator"));
    ignore.push_back(Access::Impl(locator)->selector);
  }
  TreeSubject subject(*what, std::move(ignore));
  return context.CheckBaseline(subject, name, options.timeout, options.steady_for, where);
}

}  // namespace panecheck::internal

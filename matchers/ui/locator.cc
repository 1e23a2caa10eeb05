// The Locator methods that narrow a search or read an element.

#include "panecheck/locator.h"

#include "matchers/ui/handles.h"
#include "src/driver/element_frames.h"
#include "src/driver/element_masks.h"
#include "src/driver/properties.h"
#include "src/driver/tree_text.h"
#include "src/driver/virtual_lists.h"

namespace panecheck {
namespace {

using internal::BoundSelector;
using internal::Cat;
using internal::Deadline;
using internal::Found;
using internal::Scope;
using Step = internal::SelectorStep;
using Impl = std::shared_ptr<const BoundSelector>;

Locator Narrowed(const Impl& from, Step step) {
  return from == nullptr ? Locator() : internal::MakeLocator(from->Then(std::move(step)));
}

Locator Beside(const Impl& from, internal::Side side, const Locator& other) {
  Step step = {Step::kBeside};
  step.side = side;
  if (const Impl& anchor = internal::Access::Impl(other)) step.anchor = anchor->selector;
  return Narrowed(from, std::move(step));
}

using ReadMore = std::function<absl::Status(internal::Element&, const Deadline&)>;

// Waits for exactly one element. `take` converts that element to a StatusOr<T>.
template <typename T, typename Take>
Reading<T> ReadOne(const Impl& what, const char* noun, Scope scope, const WaitOptions& options,
                   SourceLocation where, const Take& take, const ReadMore& read_more = nullptr) {
  return internal::Read(
      noun, where, options.timeout, [&](const Deadline& deadline) -> absl::StatusOr<T> {
        if (what == nullptr) return internal::EmptyHandle("Locator");
        PC_ASSIGN_OR_RETURN(const Found found, AwaitOne(*what, scope, deadline, [&](Found& it) {
                              PC_RETURN_IF_ERROR(Refresh(*what->surface, it.one(),
                                                         internal::kAllDetails, deadline));
                              return read_more ? read_more(it.one(), deadline) : absl::OkStatus();
                            }));
        return take(found.one());
      });
}

absl::Status Lacks(const internal::Element& element, const char* what) {
  return internal::Error(ErrorCode::kUnsupported,
                         Cat("The ", internal::NameOf(element.state), " has no ", what, "."));
}

}  // namespace

Locator Locator::Find(Role role) const { return Find(Query{role}); }

Locator Locator::Find(Role role, std::string_view name) const {
  return Find(Query{role, std::string(name)});
}

Locator Locator::Find(const Query& query) const { return Narrowed(impl_, {Step::kFind, query}); }

Locator Locator::Css(std::string_view selector) const {
  return Narrowed(impl_, {Step::kCss, {std::nullopt, std::string(selector)}});
}
Locator Locator::FindOnScreen(std::string_view text) const {
  return Narrowed(impl_, {Step::kTextOnScreen, {std::nullopt, std::string(text)}});
}

Locator Locator::FindOnScreen(const Image& picture) const {
  return Narrowed(impl_, {Step::kPictureOnScreen, {}, 0, 0, picture.Copy()});
}

Locator Locator::Filter(const Query& query) const {
  return Narrowed(impl_, {Step::kFilter, query});
}

Locator Locator::Having(const Query& query) const {
  return Narrowed(impl_, {Step::kHaving, query});
}

Locator Locator::Nth(int index) const { return Narrowed(impl_, {Step::kNth, {}, index}); }

Locator Locator::Last() const { return Narrowed(impl_, {Step::kLast}); }

Locator Locator::Parent() const { return Narrowed(impl_, {Step::kParent}); }

Locator Locator::Largest() const { return Narrowed(impl_, {Step::kLargest}); }

Locator Locator::Cell(int row, int column) const {
  return Narrowed(impl_, {Step::kCell, {}, row, column});
}

Locator Locator::RightOf(const Locator& other) const {
  return Beside(impl_, internal::Side::kRight, other);
}
Locator Locator::LeftOf(const Locator& other) const {
  return Beside(impl_, internal::Side::kLeft, other);
}
Locator Locator::Below(const Locator& other) const {
  return Beside(impl_, internal::Side::kBelow, other);
}
Locator Locator::Above(const Locator& other) const {
  return Beside(impl_, internal::Side::kAbove, other);
}
Locator Locator::Near(const Locator& other) const {
  return Beside(impl_, internal::Side::kNear, other);
}

Reading<int> Locator::Count(SourceLocation where) const {
  return internal::Read("Count", where, {}, [&](const Deadline& deadline) -> absl::StatusOr<int> {
    if (impl_ == nullptr) return internal::EmptyHandle("Locator");
    // A program that has just started may not have its tree yet.
    PC_ASSIGN_OR_RETURN(const Found found, Retry(*impl_->surface, deadline, [&](bool) {
                          return Search(*impl_, Scope::kAllShown, deadline);
                        }));
    return static_cast<int>(found.elements.size());
  });
}

Reading<std::vector<Locator>> Locator::All(SourceLocation where) const {
  const Reading<int> count = Count(where);
  if (!count.ok()) return {};
  std::vector<Locator> all(static_cast<size_t>(*count));
  for (size_t i = 0; i < all.size(); ++i) all[i] = Nth(static_cast<int>(i));
  return Reading(std::move(all));
}

Reading<ElementState> Locator::State(WaitOptions options, SourceLocation where) const {
  return ReadOne<ElementState>(
      impl_, "State", Scope::kOrHidden, options, where, [](auto& it) { return it.state; },
      [&](internal::Element& it, const Deadline& deadline) {
        return ReadAllProperties(*impl_->surface, it, deadline);
      });
}

Reading<PropertyValue> Locator::ReadProperty(std::string_view name,
                                             bool (*fits)(const PropertyValue&), const char* kind,
                                             WaitOptions options, SourceLocation where) const {
  const std::string key(name);
  return ReadOne<PropertyValue>(
      impl_, "Property", Scope::kOrHidden, options, where,
      [&](auto& it) { return it.state.properties.at(key); },
      [&](internal::Element& it, const Deadline& deadline) {
        PC_RETURN_IF_ERROR(internal::ReadProperty(*impl_->surface, it, key, deadline));
        return fits(it.state.properties.at(key)) ? absl::OkStatus()
                                                 : WrongKindOfProperty(it, key, kind);
      });
}

Reading<std::string> Locator::Text(WaitOptions options, SourceLocation where) const {
  return ReadOne<std::string>(impl_, "Text", Scope::kSkipLargeLists, options, where,
                              [](auto& it) { return it.state.text; });
}

Reading<double> Locator::Value(WaitOptions options, SourceLocation where) const {
  return ReadOne<double>(impl_, "Value", Scope::kSkipLargeLists, options, where,
                         [](auto& it) -> absl::StatusOr<double> {
                           if (!it.state.value)
                             return Lacks(it, "number; Text() gives what it shows");
                           return *it.state.value;
                         });
}

Reading<Rect> Locator::Bounds(WaitOptions options, SourceLocation where) const {
  return ReadOne<Rect>(impl_, "Bounds", Scope::kSkipLargeLists, options, where,
                       [](auto& it) { return it.state.bounds; });
}

Reading<std::vector<std::vector<std::string>>> Locator::Cells(WaitOptions options,
                                                              SourceLocation where) const {
  using Rows = std::vector<std::vector<std::string>>;
  return internal::Read(
      "Cells", where, options.timeout, [&](const Deadline& deadline) -> absl::StatusOr<Rows> {
        if (impl_ == nullptr) return internal::EmptyHandle("Locator");
        PC_ASSIGN_OR_RETURN(Found found, AwaitOne(*impl_, Scope::kWithContents, deadline));
        return ReadAllCells(*impl_->surface, found, deadline);
      });
}

Image Locator::Capture(CaptureOptions options, SourceLocation where) const {
  return internal::Access::Make<Area>(internal::ScreenTarget(*this).source())
      .Capture(options, where);
}

Locator::operator internal::ScreenTarget() const {
  return internal::ScreenTarget(impl_ == nullptr ? nullptr : internal::ElementFrames(*impl_));
}

Locator::operator IgnoredRegion() const {
  return internal::Access::RegionFrom(impl_ == nullptr ? nullptr
                                                       : internal::ElementRegions(*impl_));
}

std::ostream& operator<<(std::ostream& out, const Locator& locator) {
  const Impl& what = internal::Access::Impl(locator);
  return out << (what == nullptr ? "an empty locator" : what->Name());
}

}  // namespace panecheck

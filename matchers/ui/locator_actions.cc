// The Locator methods that perform actions.

#include "matchers/ui/handles.h"
#include "src/driver/actions.h"
#include "src/driver/scrolling.h"

namespace panecheck {
namespace {

using internal::BoundSelector;
using internal::Cat;
using internal::Deadline;
using internal::TestStep;
using internal::Verbatim;
using Work = std::function<absl::Status(const BoundSelector&, const Deadline&)>;

void Act(const Locator& locator, internal::Call& call, const Work& work) {
  call.step.query = Cat(locator);
  const auto& what = internal::Access::Impl(locator);
  internal::Perform(call, [&](const Deadline& deadline) {
    return what == nullptr ? internal::EmptyHandle("Locator") : work(*what, deadline);
  });
}

void Act(const Locator& locator, TestStep step, const Timeout& timeout, SourceLocation where,
         const Work& work) {
  internal::Call call = {std::move(step), where, timeout};
  Act(locator, call, work);
}

// Logs the text only after `work` has confirmed that the element is not a password field.
void EnterText(
    const Locator& locator, const char* action, std::string_view text, const Timeout& timeout,
    SourceLocation where,
    const std::function<absl::StatusOr<bool>(const BoundSelector&, const Deadline&)>& work) {
  internal::Call call = {{action, {internal::Withheld(false)}}, where, timeout};
  Act(locator, call, [&](const BoundSelector& what, const Deadline& deadline) {
    PC_ASSIGN_OR_RETURN(const bool secret, work(what, deadline));
    call.step.arguments = {secret ? internal::Withheld(true) : internal::Json(text)};
    return absl::OkStatus();
  });
}

internal::HoverOptions HoverOptionsOf(const ElementClickOptions& options) {
  return {options.position, true, options.force};
}

void ClickOn(const Locator& locator, const char* verb, int clicks,
             const ElementClickOptions& options, SourceLocation where) {
  Act(locator, verb, options.timeout, where,
      [&](const BoundSelector& what, const Deadline& deadline) {
        return ClickElement(what, HoverOptionsOf(options),
                            {options.button, options.modifiers, clicks}, deadline);
      });
}

Work StateSetter(absl::Status (*set)(const BoundSelector&, bool, const Deadline&), bool value) {
  return [=](const BoundSelector& what, const Deadline& deadline) {
    return set(what, value, deadline);
  };
}

}  // namespace

void Locator::Click(const ElementClickOptions& options, SourceLocation where) const {
  ClickOn(*this, "Click", 1, options, where);
}

void Locator::DoubleClick(const ElementClickOptions& options, SourceLocation where) const {
  ClickOn(*this, "DoubleClick", 2, options, where);
}

void Locator::RightClick(ElementClickOptions options, SourceLocation where) const {
  options.button = MouseButton::kRight;
  ClickOn(*this, "RightClick", 1, options, where);
}

void Locator::Hover(const ElementClickOptions& options, SourceLocation where) const {
  Act(*this, "Hover", options.timeout, where,
      [&](const BoundSelector& what, const Deadline& deadline) {
        return HoverWhenReady(what, {options.position, false, options.force}, deadline).status();
      });
}

void Locator::ClickContextMenu(const std::vector<std::string>& path, WaitOptions options,
                               SourceLocation where) const {
  Act(*this, {"ClickContextMenu", {internal::Json(path)}}, options.timeout, where,
      [&](const BoundSelector& what, const Deadline& deadline) {
        return internal::ClickContextMenu(what, path, deadline);
      });
}

void Locator::DragTo(const Locator& target, const ElementClickOptions& options,
                     SourceLocation where) const {
  Act(*this, {"DragTo", {Verbatim(Cat(target))}}, options.timeout, where,
      [&](const BoundSelector& what, const Deadline& deadline) {
        if (target.impl_ == nullptr) return internal::EmptyHandle("Locator");
        return DragToElement(what, *target.impl_, HoverOptionsOf(options),
                             {options.button, options.modifiers}, deadline);
      });
}

void Locator::Drag(const std::vector<Point>& path, const ElementClickOptions& options,
                   SourceLocation where) const {
  Act(*this, {"Drag", internal::ArgumentsOf(path)}, options.timeout, where,
      [&](const BoundSelector& what, const Deadline& deadline) {
        return DragInElement(what, path, HoverOptionsOf(options),
                             {options.button, options.modifiers}, deadline);
      });
}

void Locator::ScrollIntoView(WaitOptions options, SourceLocation where) const {
  Act(*this, "ScrollIntoView", options.timeout, where, internal::RevealElement);
}

void Locator::ScrollUntilFound(const Locator& item, WaitOptions options,
                               SourceLocation where) const {
  Act(*this, {"ScrollUntilFound", {Verbatim(Cat(item))}}, options.timeout, where,
      [&](const BoundSelector& what, const Deadline& deadline) {
        if (item.impl_ == nullptr) return internal::EmptyHandle("Locator");
        PC_RETURN_IF_ERROR(internal::ScrollUntilFound(what, *item.impl_, deadline));
        return RevealElement(*item.impl_, deadline.AtLeast(internal::kMinimumTimeout));
      });
}

void Locator::Focus(WaitOptions options, SourceLocation where) const {
  Act(*this, "Focus", options.timeout, where,
      [](const BoundSelector& what, const Deadline& deadline) {
        return FocusElement(what, deadline).status();
      });
}

void Locator::Type(std::string_view text, TypeOptions options, SourceLocation where) const {
  EnterText(*this, "Type", text, options.timeout, where,
            [&](const BoundSelector& what, const Deadline& deadline) {
              return TypeInto(what, {text, options.clear, options.secret}, deadline);
            });
}

void Locator::Press(std::string_view chord, WaitOptions options, SourceLocation where) const {
  Act(*this, {"Press", {chord}}, options.timeout, where,
      [&](const BoundSelector& what, const Deadline& deadline) {
        PC_RETURN_IF_ERROR(FocusElement(what, deadline).status());
        return what.surface->input().Press(chord, deadline);
      });
}

void Locator::SetValue(double value, WaitOptions options, SourceLocation where) const {
  Act(*this, {"SetValue", {value}}, options.timeout, where,
      [&](const BoundSelector& what, const Deadline& deadline) {
        return SetNumber(what, value, deadline);
      });
}

void Locator::SetValue(std::string_view text, WaitOptions options, SourceLocation where) const {
  EnterText(*this, "SetValue", text, options.timeout, where,
            [&](const BoundSelector& what, const Deadline& deadline) {
              return SetText(what, text, deadline);
            });
}

void Locator::Check(WaitOptions options, SourceLocation where) const {
  Act(*this, "Check", options.timeout, where, StateSetter(internal::SetChecked, true));
}

void Locator::Uncheck(WaitOptions options, SourceLocation where) const {
  Act(*this, "Uncheck", options.timeout, where, StateSetter(internal::SetChecked, false));
}

void Locator::Select(WaitOptions options, SourceLocation where) const {
  Act(*this, "Select", options.timeout, where, internal::SelectElement);
}

void Locator::Select(std::string_view item, WaitOptions options, SourceLocation where) const {
  Act(*this, {"Select", {item}}, options.timeout, where,
      [&](const BoundSelector& what, const Deadline& deadline) {
        return SelectItem(what, item, deadline);
      });
}

void Locator::Expand(WaitOptions options, SourceLocation where) const {
  Act(*this, "Expand", options.timeout, where, StateSetter(internal::SetExpanded, true));
}

void Locator::Collapse(WaitOptions options, SourceLocation where) const {
  Act(*this, "Collapse", options.timeout, where, StateSetter(internal::SetExpanded, false));
}

}  // namespace panecheck

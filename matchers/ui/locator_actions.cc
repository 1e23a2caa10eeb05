// The parts of Locator that act.

#include "matchers/ui/handles.h"
#include "src/ui/actions.h"
#include "src/ui/scrolling.h"

namespace panecheck {
namespace {

using internal::Cat;
using internal::Deadline;
using internal::Located;
using internal::Quote;
using Work = std::function<absl::Status(const Located&, const Deadline&)>;

// `verb` is read again afterwards, so that `work` can add to it.
void Act(const Locator& locator, const std::string& verb, const Timeout& timeout,
         SourceLocation where, const Work& work) {
  const auto& what = internal::Access::Impl(locator);
  internal::Call call = {Cat(locator, ".", verb), where, timeout};
  internal::Perform(call, [&](const Deadline& deadline) {
    if (what == nullptr) return internal::EmptyHandle("Locator");
    absl::Status status = work(*what, deadline);
    call.what = Cat(locator, ".", verb);
    return status;
  });
}

// The text is told only once the element has turned out to be no password field.
void Enter(const Locator& locator, const char* name, std::string_view text, const Timeout& timeout,
           SourceLocation where,
           const std::function<absl::StatusOr<bool>(const Located&, const Deadline&)>& work) {
  std::string verb = Cat(name, "(...)");
  Act(locator, verb, timeout, where, [&](const Located& what, const Deadline& deadline) {
    PC_ASSIGN_OR_RETURN(const bool secret, work(what, deadline));
    verb = Cat(name, "(", secret ? "a secret" : Quote(text, 60), ")");
    return absl::OkStatus();
  });
}

internal::AimOptions AimOf(const ElementClickOptions& options) {
  return {options.position, true, options.force};
}

void ClickOn(const Locator& locator, const char* verb, int clicks,
             const ElementClickOptions& options, SourceLocation where) {
  Act(locator, verb, options.timeout, where, [&](const Located& what, const Deadline& deadline) {
    return ClickElement(what, AimOf(options), {options.button, options.modifiers, clicks},
                        deadline);
  });
}

Work Setting(absl::Status (*set)(const Located&, bool, const Deadline&), bool value) {
  return [=](const Located& what, const Deadline& deadline) { return set(what, value, deadline); };
}

absl::Status Reveal(const Located& what, const Deadline& deadline) {
  return WithOne(what, internal::Scope::kQuick, deadline, [&](internal::Found& found) {
    return ScrollIntoView(*what.surface, found, internal::Share::kAll, deadline).status();
  });
}

}  // namespace

void Locator::Click(const ElementClickOptions& options, SourceLocation where) const {
  ClickOn(*this, "Click()", 1, options, where);
}

void Locator::DoubleClick(const ElementClickOptions& options, SourceLocation where) const {
  ClickOn(*this, "DoubleClick()", 2, options, where);
}

void Locator::RightClick(ElementClickOptions options, SourceLocation where) const {
  options.button = MouseButton::kRight;
  ClickOn(*this, "RightClick()", 1, options, where);
}

void Locator::Hover(const ElementClickOptions& options, SourceLocation where) const {
  Act(*this, "Hover()", options.timeout, where, [&](const Located& what, const Deadline& deadline) {
    return AimAt(what, {options.position, false, options.force}, deadline).status();
  });
}

void Locator::ClickContextMenu(const std::vector<std::string>& path, WaitOptions options,
                               SourceLocation where) const {
  Act(*this, Cat("ClickContextMenu(", internal::MenuPath(path), ")"), options.timeout, where,
      [&](const Located& what, const Deadline& deadline) {
        return internal::ClickContextMenu(what, path, deadline);
      });
}

void Locator::DragTo(const Locator& target, const ElementClickOptions& options,
                     SourceLocation where) const {
  Act(*this, Cat("DragTo(", target, ")"), options.timeout, where,
      [&](const Located& what, const Deadline& deadline) {
        if (target.impl_ == nullptr) return internal::EmptyHandle("Locator");
        return DragToElement(what, *target.impl_, AimOf(options),
                             {options.button, options.modifiers}, deadline);
      });
}

void Locator::Drag(const std::vector<Point>& path, const ElementClickOptions& options,
                   SourceLocation where) const {
  const std::string verb =
      path.empty() ? "Drag()" : Cat("Drag(", path.front(), " to ", path.back(), ")");
  Act(*this, verb, options.timeout, where, [&](const Located& what, const Deadline& deadline) {
    return DragInElement(what, path, AimOf(options), {options.button, options.modifiers}, deadline);
  });
}

void Locator::ScrollIntoView(WaitOptions options, SourceLocation where) const {
  Act(*this, "ScrollIntoView()", options.timeout, where, Reveal);
}

void Locator::ScrollUntilFound(const Locator& item, WaitOptions options,
                               SourceLocation where) const {
  Act(*this, Cat("ScrollUntilFound(", item, ")"), options.timeout, where,
      [&](const Located& what, const Deadline& deadline) {
        if (item.impl_ == nullptr) return internal::EmptyHandle("Locator");
        PC_RETURN_IF_ERROR(internal::ScrollUntilFound(what, *item.impl_, deadline));
        return Reveal(*item.impl_, deadline.AtLeast(internal::kShortestPatience));
      });
}

void Locator::Focus(WaitOptions options, SourceLocation where) const {
  Act(*this, "Focus()", options.timeout, where, [](const Located& what, const Deadline& deadline) {
    return FocusElement(what, deadline).status();
  });
}

void Locator::Type(std::string_view text, TypeOptions options, SourceLocation where) const {
  Enter(*this, "Type", text, options.timeout, where,
        [&](const Located& what, const Deadline& deadline) {
          return TypeInto(what, {text, options.clear, options.secret}, deadline);
        });
}

void Locator::Press(std::string_view chord, WaitOptions options, SourceLocation where) const {
  Act(*this, Cat("Press(", Quote(chord), ")"), options.timeout, where,
      [&](const Located& what, const Deadline& deadline) {
        PC_RETURN_IF_ERROR(FocusElement(what, deadline).status());
        return what.surface->Press(chord, deadline);
      });
}

void Locator::SetValue(double value, WaitOptions options, SourceLocation where) const {
  Act(*this, Cat("SetValue(", value, ")"), options.timeout, where,
      [&](const Located& what, const Deadline& deadline) {
        return SetNumber(what, value, deadline);
      });
}

void Locator::SetValue(std::string_view text, WaitOptions options, SourceLocation where) const {
  Enter(
      *this, "SetValue", text, options.timeout, where,
      [&](const Located& what, const Deadline& deadline) { return SetText(what, text, deadline); });
}

void Locator::Check(WaitOptions options, SourceLocation where) const {
  Act(*this, "Check()", options.timeout, where, Setting(internal::SetChecked, true));
}

void Locator::Uncheck(WaitOptions options, SourceLocation where) const {
  Act(*this, "Uncheck()", options.timeout, where, Setting(internal::SetChecked, false));
}

void Locator::Select(WaitOptions options, SourceLocation where) const {
  Act(*this, "Select()", options.timeout, where, internal::SelectElement);
}

void Locator::Select(std::string_view item, WaitOptions options, SourceLocation where) const {
  Act(*this, Cat("Select(", Quote(item), ")"), options.timeout, where,
      [&](const Located& what, const Deadline& deadline) {
        return SelectItem(what, item, deadline);
      });
}

void Locator::Expand(WaitOptions options, SourceLocation where) const {
  Act(*this, "Expand()", options.timeout, where, Setting(internal::SetExpanded, true));
}

void Locator::Collapse(WaitOptions options, SourceLocation where) const {
  Act(*this, "Collapse()", options.timeout, where, Setting(internal::SetExpanded, false));
}

}  // namespace panecheck

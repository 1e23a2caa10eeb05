// Matchers for WindowState and ElementState. They are pure, and compose with all of gMock's. Each
// argument is a matcher too, or a plain value.
#ifndef PANECHECK_STATE_MATCHERS_H_
#define PANECHECK_STATE_MATCHERS_H_

#include <string>
#include <utility>

#include "gmock/gmock.h"
#include "panecheck/element.h"
#include "panecheck/internal/property_matcher.h"
#include "panecheck/window_state.h"

namespace panecheck {
namespace internal {

// Becomes a matcher of whichever state it is used on.
class SharedMatcher {
 public:
  SharedMatcher(::testing::Matcher<const WindowState&> window,
                ::testing::Matcher<const ElementState&> element)
      : window_(std::move(window)), element_(std::move(element)) {}

  // NOLINTBEGIN(google-explicit-constructor)
  operator ::testing::Matcher<const WindowState&>() const { return window_; }
  operator ::testing::Matcher<const ElementState&>() const { return element_; }
  // NOLINTEND(google-explicit-constructor)

 private:
  ::testing::Matcher<const WindowState&> window_;
  ::testing::Matcher<const ElementState&> element_;
};

}  // namespace internal

// ---- Windows and elements ----

internal::SharedMatcher Visible();
internal::SharedMatcher Focused();
// On the screen, in real pixels.
internal::SharedMatcher HasBounds(const ::testing::Matcher<const Rect&>& bounds);
internal::SharedMatcher HasBounds(const Rect& bounds);
internal::SharedMatcher HasSize(const ::testing::Matcher<int>& width,
                                const ::testing::Matcher<int>& height);
internal::SharedMatcher HasPosition(const ::testing::Matcher<int>& x,
                                    const ::testing::Matcher<int>& y);

// ---- Elements ----

::testing::Matcher<const ElementState&> Enabled();
// EXPECT_ELEMENT_STATE fails if the element cannot have the state that a matcher asks about, as
// with Not(Checked()) on a label. A mixed check box passes neither Checked() nor Not(Checked()).
::testing::Matcher<const ElementState&> Checked();
::testing::Matcher<const ElementState&> Mixed();
::testing::Matcher<const ElementState&> Selected();
::testing::Matcher<const ElementState&> Expanded();
// These compare the strings as they are: an ellipsis or a colon matters here.
::testing::Matcher<const ElementState&> HasText(const ::testing::Matcher<const std::string&>& text);
::testing::Matcher<const ElementState&> HasName(const ::testing::Matcher<const std::string&>& name);
// An element without a number does not match.
::testing::Matcher<const ElementState&> HasValue(const ::testing::Matcher<double>& value);
::testing::Matcher<const ElementState&> HasValue(double value);

// A Qt property, or one from <panecheck/expose.h>. EXPECT_ELEMENT_STATE fails if the element has no
// such property, or if the property is of another kind than the matcher needs.
//
//   pc::HasProperty("currentIndex", 2)
//   pc::HasProperty("font.family", HasSubstr("Sans"))
//   pc::HasProperty<std::string>("text", SizeIs(3))  // For a matcher that must know the type.
template <typename T = void, typename M>
::testing::Matcher<const ElementState&> HasProperty(std::string name, const M& matcher) {
  if constexpr (std::is_void_v<T>) {
    return internal::MatchPropertyOfAnyKind(std::move(name), matcher);
  } else {
    return internal::MatchPropertyAs<const T&>(std::move(name),
                                               ::testing::SafeMatcherCast<const T&>(matcher));
  }
}

// ---- Windows ----

// An open window is in exactly one of these three states.
::testing::Matcher<const WindowState&> Normal();
::testing::Matcher<const WindowState&> Minimized();
::testing::Matcher<const WindowState&> Maximized();
::testing::Matcher<const WindowState&> Closed();

::testing::Matcher<const WindowState&> HasTitle(
    const ::testing::Matcher<const std::string&>& title);
::testing::Matcher<const WindowState&> HasKind(WindowKind kind);

// By the monitor that shows most of the window, or by that monitor's index.
::testing::Matcher<const WindowState&> OnMonitor(const Monitor& monitor);
::testing::Matcher<const WindowState&> OnMonitor(const ::testing::Matcher<int>& index);

// By the process that has opened the window. Linux cuts a process's name after 15 bytes, and on
// Windows it has no ".exe".
::testing::Matcher<const WindowState&> HasProcessId(const ::testing::Matcher<int>& id);
::testing::Matcher<const WindowState&> HasProcessName(
    const ::testing::Matcher<const std::string&>& name);

}  // namespace panecheck

#endif  // PANECHECK_STATE_MATCHERS_H_

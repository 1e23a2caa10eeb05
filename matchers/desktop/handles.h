// The objects behind the desktop's public handle classes.
#ifndef PANECHECK_MATCHERS_DESKTOP_HANDLES_H_
#define PANECHECK_MATCHERS_DESKTOP_HANDLES_H_

#include <memory>
#include <vector>

#include "matchers/core/access.h"
#include "matchers/core/perform.h"
#include "panecheck/window.h"
#include "src/driver/desktop/windows.h"

namespace panecheck::internal {

struct InputTarget {
  std::shared_ptr<DesktopDriver> desktop;
  std::shared_ptr<const WindowRef> window;  // Null for the whole desktop.
};

struct AppRef {
  std::shared_ptr<DesktopDriver> desktop;
  std::shared_ptr<RunningProgram> program;
};

// The window then counts as one that the test has looked at.
Window MakeWindow(WindowRef window);
// A program that cannot start shows an error box in place of its main window. So that window counts
// only once the test looks at its elements or pixels.
Window MakeMainWindow(WindowRef window);

// `program` may be null.
Reading<std::vector<Window>> ReadWindows(const std::shared_ptr<DesktopDriver>& desktop,
                                         const std::shared_ptr<RunningProgram>& program,
                                         const WindowMatcher& matcher, SourceLocation where);
Window WaitForWindow(const std::shared_ptr<DesktopDriver>& desktop,
                     const std::shared_ptr<RunningProgram>& program, const WindowMatcher& matcher,
                     const Timeout& timeout, SourceLocation where);

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_DESKTOP_HANDLES_H_

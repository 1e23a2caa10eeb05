// One call to a tool: its checked arguments, its result so far, and what the tools share.
#ifndef PANECHECK_SRC_TOOLS_DESKTOP_DESKTOP_CALL_H_
#define PANECHECK_SRC_TOOLS_DESKTOP_DESKTOP_CALL_H_

#include "src/mcp/server.h"
#include "src/tools/desktop/desktop_context.h"
#include "src/tools/tool.h"

namespace panecheck::internal::tools {

class DesktopCall : public Call {
 public:
  DesktopCall(Call call, DesktopContext& context) : Call(std::move(call)), context_(context) {}

  DesktopContext& context() const { return context_; }
  DesktopDriver& desktop() const { return *context_.desktop(); }

  // A deadline of `timeoutMs`, or `times` default timeouts. It expires if the call is cancelled.
  Deadline Wait(int times = 1) const;
  // An error once the call is cancelled or its caller has stopped waiting.
  absl::Status CheckCancelled() const;
  // Retries until `attempt` succeeds or returns a permanent error. Other calls may run between
  // attempts. `last` is true for the final attempt.
  absl::Status Until(const Deadline& deadline,
                     const std::function<absl::Status(bool last)>& attempt) const;
  // Sleeps between keys. Blocks other calls, because they might move the keyboard focus.
  absl::Status Pause(Millis time) const;

  // Returns the window whose handle is in the parameter `name`.
  absl::StatusOr<WindowRef> Window(std::string_view name = "windowHandle") const;
  // Returns nullopt if no window has the keyboard focus.
  absl::StatusOr<std::optional<WindowState>> Foreground() const;
  // Returns the monitor named by `target` or `monitorIndex`, or nullopt if neither names one.
  absl::StatusOr<std::optional<Monitor>> NamedMonitor() const;

  Json Describe(const WindowState& window) const;
  // Sets the result's `targetWindow`.
  void NoteTarget(const WindowState& window);
  void NoteTarget(const WindowRef& window);

  // For Retry. Other calls may run meanwhile.
  void WaitForChange(const Deadline& deadline) const;

 private:
  DesktopContext& context_;
};

using DesktopTool = Tool<DesktopCall>;

DesktopTool AppTool();
DesktopTool WindowTool();
DesktopTool FindTool();
DesktopTool ClickTool();
DesktopTool TypeTool();
DesktopTool ReadTool();
DesktopTool FileTool();
DesktopTool KeyboardTool();
DesktopTool MouseTool();
DesktopTool ScreenshotTool();

// Returns the window that receives the input: the topmost modal dialog, or else `window`.
absl::StatusOr<WindowRef> InputWindow(const WindowRef& window);

// Converts "ctrl,shift", ["ctrl", "shift"] or the bit mask 3 to "ctrl+shift".
absl::StatusOr<std::string> ModifierChord(const Json& modifiers);

absl::Status CheckTypable(const std::string& text);
// Types into the focused window in small parts, so that the call can be cancelled.
absl::Status TypeInParts(const DesktopCall& call, const std::string& text,
                         Millis between_keys = Millis(0));

// Compiles an RE2 pattern into a predicate on strings.
absl::StatusOr<std::function<bool(const std::string&)>> Pattern(const std::string& pattern,
                                                                bool ignore_case);

// Parameters that several tools have.
Parameter TimeoutParameter(const std::string& description);
Parameter MonitorIndexParameter();
Parameter ModifiersParameter();

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_DESKTOP_DESKTOP_CALL_H_

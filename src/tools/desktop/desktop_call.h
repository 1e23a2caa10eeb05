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

  // From now on, `timeoutMs` or so many times the usual wait. It ends if the call is cancelled.
  Deadline Wait(int times = 1) const;
  // An error once the call is cancelled or its caller has stopped waiting.
  absl::Status CheckCancelled() const;
  // Tries until `attempt` succeeds or fails for good, and lets other calls run meanwhile. It is
  // told when it has its last chance.
  absl::Status Until(const Deadline& deadline,
                     const std::function<absl::Status(bool last)>& attempt) const;
  // Lets time pass between keys. No other call runs, since it might take the keyboard away.
  absl::Status Pause(Millis time) const;

  // That of the parameter `name`.
  absl::StatusOr<WindowRef> Window(std::string_view name = "windowHandle") const;
  // Nothing if no window has the keyboard.
  absl::StatusOr<std::optional<WindowState>> Foreground() const;
  // That which `target` or `monitorIndex` names; nothing if neither does.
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

// Where a window's input goes: to its topmost modal dialog, if it has one.
absl::StatusOr<WindowRef> InputWindow(const WindowRef& window);

// "ctrl,shift", ["ctrl", "shift"] or the bits 3, as "ctrl+shift".
absl::StatusOr<std::string> ModifierChord(const Json& modifiers);

absl::Status CheckTypable(const std::string& text);
// Into the window that has the keyboard, a little at a time, so that the call can be cancelled.
absl::Status TypeInParts(const DesktopCall& call, const std::string& text,
                         Millis between_keys = Millis(0));

// An RE2 pattern as a test of texts.
absl::StatusOr<std::function<bool(const std::string&)>> Pattern(const std::string& pattern,
                                                                bool ignore_case);

// Parameters that several tools have.
Parameter TimeoutParameter(const std::string& description);
Parameter MonitorIndexParameter();
Parameter ModifiersParameter();

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_DESKTOP_DESKTOP_CALL_H_

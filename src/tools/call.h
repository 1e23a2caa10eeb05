// One call to a tool: its checked arguments, its result so far, and what the tools share.
#ifndef PANECHECK_SRC_TOOLS_CALL_H_
#define PANECHECK_SRC_TOOLS_CALL_H_

#include "src/mcp/server.h"
#include "src/tools/definition.h"
#include "src/tools/workplace.h"

namespace panecheck::internal::tools {

class Call {
 public:
  Call(Workplace& workplace, Record arguments, const CallContext& context)
      : workplace_(workplace), arguments_(std::move(arguments)), context_(context) {}

  bool Has(std::string_view name) const { return !At(arguments_, name).is_null(); }
  const std::string& Text(std::string_view name) const { return StringOf(At(arguments_, name)); }
  int Number(std::string_view name, int otherwise = 0) const {
    return static_cast<int>(IntegerOf(At(arguments_, name)).value_or(otherwise));
  }
  bool Flag(std::string_view name, bool otherwise = false) const {
    return Has(name) ? At(arguments_, name) == true : otherwise;
  }

  Workplace& workplace() const { return workplace_; }
  Session& session() const { return *workplace_.session(); }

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

  Record Describe(const WindowState& window) const;
  // Sets the result's `targetWindow`.
  void NoteTarget(const WindowState& window);
  void NoteTarget(const WindowRef& window);

  Record result = Record::object();
  std::vector<Content> pictures;
  // For a failure that the engine has no code or hint for.
  std::string error_code;
  std::string hint;

 private:
  Workplace& workplace_;
  Record arguments_;
  const CallContext& context_;
};

// Where a window's input goes: to its topmost modal dialog, if it has one.
absl::StatusOr<WindowRef> InputWindow(const WindowRef& window);

// "ctrl,shift", ["ctrl", "shift"] or the bits 3, as "ctrl+shift".
absl::StatusOr<std::string> ModifierChord(const Record& modifiers);

absl::Status CheckTypable(const std::string& text);
// Into the window that has the keyboard, a little at a time, so that the call can be cancelled.
absl::Status TypeInParts(const Call& call, const std::string& text,
                         Millis between_keys = Millis(0));

// An RE2 pattern as a test of texts.
absl::StatusOr<std::function<bool(const std::string&)>> Pattern(const std::string& pattern,
                                                                bool ignore_case);

// Parameters that several tools have.
Parameter TimeoutParameter(std::string description);
Parameter MonitorIndexParameter();
Parameter ModifiersParameter();

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_CALL_H_

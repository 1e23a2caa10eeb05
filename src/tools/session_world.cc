#include "src/tools/session_world.h"

#include "absl/time/clock.h"
#include "src/base/rects.h"
#include "src/desktop/desktop_witness.h"
#include "src/desktop/frames.h"
#include "src/desktop/input.h"
#include "src/image/marks.h"
#include "src/session/cast.h"
#include "src/tools/desktop_server.h"
#include "src/tools/session_hook.h"

namespace panecheck::internal {
namespace {

using session::Node;

class DesktopWorld : public session::World {
 public:
  DesktopWorld(const session::WorldOptions& options, DesktopOptions desktop)
      : options_(options),
        target_(options.desktop["target_monitor"].text),
        session_(std::make_shared<Session>(
            std::move(desktop), [current = options.current_display] { return current; })) {}

  ~DesktopWorld() override {
    ReleaseEverything(*session_).IgnoreError();
    session_->End();
  }

  const std::shared_ptr<Session>& session() const { return session_; }

  absl::StatusOr<Variables> Environment() override {
    PC_ASSIGN_OR_RETURN(Variables variables, session_->Environment());
    // A server still needs the user's own files, such as npm's; but a program's settings go here.
    variables["XDG_CONFIG_HOME"] = variables["HOME"] + "/.config";
    for (const char* name :
         {"HOME", "TMPDIR", "USERPROFILE", "HOMEDRIVE", "HOMEPATH", "LOCALAPPDATA", "TEMP", "TMP"})
      variables.erase(name);
    variables["PANECHECK_DISPLAY"] = "current";
    return variables;
  }

  absl::StatusOr<McpServer> Tools(const Node& server, session::Scope& scope,
                                  ServerOptions options) override {
    ToolsOptions tools;
    for (const Node& app : server["apps"].items) {
      if (options_.apps.count(app.key) != 0) continue;
      PC_ASSIGN_OR_RETURN(tools.apps[app.key], ExpandCommand(app, scope));
    }
    for (const auto& [name, command] : options_.apps) {
      PC_ASSIGN_OR_RETURN(tools.apps[name], ExpandCommand(Node::Text(command, server.line), scope));
    }
    if (server.Has("allowed_apps")) tools.allowed_apps = server["allowed_apps"].Texts();
    for (const Node& path : server["allowed_paths"].items) {
      PC_ASSIGN_OR_RETURN(const std::string folder, scope.ExpandSetting(path));
      tools.allowed_paths.emplace_back(folder);
    }
    if (const std::string results = GetVariable("TEST_RESULTS_PATH"); !results.empty())
      tools.allowed_paths.emplace_back(results);
    tools.output_folder = options_.output_folder;
    tools.timeout = options_.timeout;
    PC_ASSIGN_OR_RETURN(const std::optional<Monitor> monitor, Target());
    if (monitor && !monitor->primary) tools.monitor = monitor->index;
    return LocalDesktopServer(session_, std::move(tools), std::move(options));
  }

  absl::StatusOr<std::string> Briefing() override {
    PC_ASSIGN_OR_RETURN(const std::optional<Monitor> monitor, Target());
    if (!monitor) return "The test concerns all monitors.";
    return Cat("Work on the ", monitor->primary ? "primary" : "secondary",
               " monitor, whose monitorIndex is ", monitor->index, ".");
  }

  absl::StatusOr<Snapshot> Look() override {
    constexpr Millis kSteady{300};
    const std::shared_ptr<FrameSource> screen = ScreenFrames(session_, std::nullopt);
    const Deadline deadline(options_.timeout);
    // What has not changed since the last look was steady then.
    for (Deadline calm(Millis(0));; screen->WaitForChange(deadline)) {
      const bool lasted = calm.expired();
      PC_ASSIGN_OR_RETURN(const Frame frame, screen->Capture(/*include_pointer=*/true, deadline));
      const bool same = SamePixels(frame.image, latest_);
      latest_ = frame.image.Copy();
      if ((same && lasted) || deadline.expired()) break;
      if (!same) calm = Deadline(kSteady);
    }
    PC_ASSIGN_OR_RETURN(const std::vector<Monitor> monitors, ListMonitors(*session_));
    return Snapshot{latest_, monitors};
  }

  Witness& witness() override {
    if (witness_ == nullptr) witness_ = DesktopWitness(session_);
    return *witness_;
  }

 private:
  absl::StatusOr<std::optional<Monitor>> Target() {
    if (target_.empty() || target_ == "all") return std::nullopt;
    absl::StatusOr<Monitor> monitor = FindMonitorByRole(*session_, target_ == "primary");
    if (target_ == "secondary-or-primary" &&
        CodeOf(monitor.status()) == ErrorCode::kMonitorNotFound)
      monitor = FindMonitorByRole(*session_, true);
    PC_RETURN_IF_ERROR(monitor.status());
    return *monitor;
  }

  session::WorldOptions options_;
  std::string target_;
  std::shared_ptr<Session> session_;
  std::shared_ptr<Witness> witness_;
  Image latest_;
};

absl::StatusOr<std::unique_ptr<session::World>> MakeWorld(const session::WorldOptions& options) {
  std::vector<std::string> monitors = options.desktop["monitors"].Texts();
  const std::string& target = options.desktop["target_monitor"].text;
  const std::vector<Requirement> programs = CheckRequirements();
  const bool can_have_two =
      !kOnWindows && std::all_of(programs.begin(), programs.end(), [](const Requirement& one) {
        return one.found || one.name != "Xorg";
      });
  if (monitors.empty() &&
      (target == "secondary" || (can_have_two && !target.empty() && target != "primary")))
    monitors = {"1920x1080", "1920x1080"};
  absl::StatusOr<DesktopOptions> desktop = DesktopWithMonitors(monitors);
  if (!desktop.ok()) return session::AtLine(options.desktop["monitors"].line, desktop.status());
  return std::make_unique<DesktopWorld>(options, *std::move(desktop));
}

}  // namespace

absl::StatusOr<std::shared_ptr<Session>> tools::DesktopOf(const session::Asserted& asserted) {
  PC_ASSIGN_OR_RETURN(session::World* const world, asserted.with.world());
  return static_cast<DesktopWorld*>(world)->session();
}

void AddDesktopToSessions() {
  if (std::exchange(session::TheWorldMaker(), MakeWorld) != nullptr) return;
  for (session::AssertionType& type : tools::WorldAssertionTypes())
    session::AssertionTypes().push_back(std::move(type));
}

}  // namespace panecheck::internal

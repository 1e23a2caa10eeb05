#include "src/tools/desktop_server.h"

#include <re2/re2.h>

#include "src/base/secrets.h"
#include "src/tools/call.h"

namespace panecheck::internal {
namespace {

using tools::Definition;

const std::vector<Definition>& Definitions() {
  static const auto* const kAll = new std::vector<Definition>{
      tools::AppTool(),   tools::WindowTool(),    tools::FindTool(), tools::ClickTool(),
      tools::TypeTool(),  tools::ReadTool(),      tools::FileTool(), tools::KeyboardTool(),
      tools::MouseTool(), tools::ScreenshotTool()};
  return *kAll;
}

// The engine's own hints speak of C++. The last row is for any other code.
constexpr std::array<std::pair<ErrorCode, const char*>, 17> kHints = {{
    {ErrorCode::kInvalidArgument, "Correct the arguments and call again."},
    {ErrorCode::kTimeout,
     "Look at the screen with screenshot_control, or allow more time with timeoutMs."},
    {ErrorCode::kNotInstalled, "Give only an installed program's name, and the rest in arguments."},
    {ErrorCode::kProgramExited, "Check the arguments, and launch it again with app."},
    {ErrorCode::kNotResponding, "Try again later, or close the window."},
    {ErrorCode::kWindowNotFound, "See what is open with window_management list."},
    {ErrorCode::kInvalidWindowHandle, "Get a current handle with window_management list."},
    {ErrorCode::kWindowMinimized, "Call window_management restore first."},
    {ErrorCode::kMonitorNotFound, "See the monitors with screenshot_control list_monitors."},
    {ErrorCode::kOffScreen, "See the screen's bounds with screenshot_control list_monitors."},
    {ErrorCode::kElementNotFound,
     "See the elements with ui_find and no selector, or with screenshot_control."},
    {ErrorCode::kMultipleMatches, "Pick one with foundIndex or elementId."},
    {ErrorCode::kElementNotReady,
     "Deal first with what hides or disables it: a dialog, a closed menu, another tab."},
    {ErrorCode::kNoAccessibility,
     "Use screenshot_control, mouse_control and keyboard_control on this window."},
    {ErrorCode::kNotAllowed, "Keep to what the error says is allowed."},
    {ErrorCode::kDisplayLost, "The server must be restarted."},
    {ErrorCode::kInternal, "Look at the screen with screenshot_control, and try another way."},
}};

ToolResult Failure(const absl::Status& status, const tools::Call* call) {
  const ErrorCode code = CodeOf(status);
  const auto row = std::find_if(kHints.begin(), kHints.end() - 1,
                                [&](const auto& one) { return one.first == code; });
  // These hints name a key or a package, and so are of use here too.
  const bool keeps_hint = StartsWith(HintOf(status), "Did you mean") ||
                          HintOf(status).find("apt-get") != std::string::npos;
  Record body = call != nullptr ? call->result : Record::object();
  if (call != nullptr && !call->error_code.empty()) body["errorCode"] = call->error_code;
  const std::string hint = call != nullptr && !call->hint.empty() ? call->hint
                           : keeps_hint                           ? HintOf(status)
                                                                  : row->second;
  return FailureResult(status, hint, std::move(body));
}

ToolResult Run(const Definition& tool, const Record& schema, tools::Workplace& workplace,
               Record arguments, const CallContext& context) {
  const absl::StatusOr<const tools::Action*> action = Prepare(tool, schema, arguments);
  if (!action.ok()) return Failure(action.status(), nullptr);
  tools::Call call(workplace, std::move(arguments), context);
  if (const absl::Status status = (*action)->run(call); !status.ok()) return Failure(status, &call);
  call.result["ok"] = true;
  if (!call.hint.empty()) call.result["hint"] = call.hint;
  ToolResult result = JsonResult(std::move(call.result));
  std::move(call.pictures.begin(), call.pictures.end(), std::back_inserter(result.content));
  return result;
}

}  // namespace

std::vector<ServedTool> ServedDesktopTools(std::shared_ptr<Session> session, ToolsOptions options) {
  const auto workplace = std::make_shared<tools::Workplace>(std::move(session), std::move(options));
  std::vector<ServedTool> served;
  for (const Definition& tool : Definitions()) {
    const Record listing = ListingOf(tool);
    served.push_back({listing, [&tool, workplace, schema = At(listing, "inputSchema")](
                                   const Record& arguments, const CallContext& context) {
                        return Run(tool, schema, *workplace, arguments, context);
                      }});
  }
  return served;
}

McpServer LocalDesktopServer(std::shared_ptr<Session> session, ToolsOptions options,
                             ServerOptions server) {
  const auto spec = std::make_shared<ServerSpec>(ServerSpec{ServerSpec::kLocal, std::move(server)});
  spec->url = "panecheck";
  spec->folders = [session, output = options.output_folder] {
    std::map<std::string, std::string> folders;
    if (const absl::StatusOr<Home*> home = session->home(); home.ok())
      folders["home"] = (*home)->path().string();
    if (!output.empty()) folders["output"] = Resolved(output).string();
    return folders;
  };
  spec->open = [session = std::move(session), options = std::move(options)] {
    return ConnectLocally(
        std::make_shared<Server>(OwnIdentity(), ServedDesktopTools(session, options)));
  };
  return McpServer(spec);
}

absl::StatusOr<DesktopOptions> DesktopWithMonitors(const std::vector<std::string>& monitors) {
  DesktopOptions options;
  for (const std::string& text : monitors) {
    Rect box = options.monitors.empty() ? Rect() : options.monitors.back();
    box.x += box.width;
    if (!RE2::FullMatch(text, R"((\d{1,5})x(\d{1,5}))", &box.width, &box.height) &&
        !RE2::FullMatch(text, R"((\d{1,5})x(\d{1,5})\+?(-?\d{1,5})\+?(-?\d{1,5}))", &box.width,
                        &box.height, &box.x, &box.y)) {
      return Invalid(Cat("A monitor needs a size such as 1280x720 or 1280x720+1920+0, not ",
                         Quote(text), "."));
    }
    options.monitors.push_back(box);
  }
  if (options.monitors.size() == 1) options.size = std::exchange(options.monitors, {})[0].size();
  return options;
}

std::string ToolReference() {
  std::string text =
      "# The desktop's tools\n\nThis page is what `panecheck serve --tools desktop --reference` "
      "prints. The "
      "descriptions are those that\n"
      "a model is given. [Serving the desktop](serve.md) tells what all results have in common.\n";
  for (const Definition& tool : Definitions()) text += "\n" + ReferenceOf(tool);
  return text;
}

}  // namespace panecheck::internal

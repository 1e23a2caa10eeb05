// The tools app and window_management.

#include "tests/tools/desktop/tools_test.h"

namespace panecheck::test {
namespace {

constexpr const char* kWindows = "window_management";

TEST_F(ToolsTest, AppLaunchesByAMappedNameWithArgumentsAndNoShell) {
  desktop_.WriteHomeFile("sub/a $(b).txt", "hello");
  const json window = Use("app", {{"programPath", "C:\\Windows\\NOTEPAD"},
                                  {"arguments", "\"a $(b).txt\""},
                                  {"workingDirectory", "sub"}})["window"];
  EXPECT_EQ(window["processName"], "mousepad");
  const Window editor = desktop_.WaitForWindow(HasTitle(HasSubstr("a $(b).txt")));
  EXPECT_ELEMENT_STATE(editor.Find(Role::kEdit), HasText("hello"));
  EXPECT_EQ(window["handle"], Cat(editor.State()->handle));

  EXPECT_TRUE(
      Use("app", {{"programPath", "touch"}, {"arguments", "x;y"}, {"waitForWindow", "false"}})
          .contains("pid"));
  EXPECT_EVENTUALLY(desktop_.ReadHomeFile("x;y"), "");
  EXPECT_THAT(Refusal("app", {{"programPath", "sleep"}, {"arguments", 60}, {"timeoutMs", "200"}}),
              StartsWith("Timeout: No window of sleep appeared"));
  EXPECT_THAT(Refusal("app", {{"programPath", "false"}}), StartsWith("ProgramExited"));
  EXPECT_THAT(Refusal("app", {{"programPath", "mspaint.exe"}}),
              AllOf(StartsWith("NotInstalled"), HasSubstr("notepad.exe")));
}

TEST_F(ToolsTest, AppLaunchesOnlyWhatIsAllowed) {
  McpHarness guarded;
  guarded.Connect(DesktopTools(desktop_, {.allowed_apps = {{PROBE}}}));
  const Path impostor = desktop_.WriteHomeFile("probe", "#!/bin/sh\ntouch ran\n");
  std::filesystem::permissions(impostor, std::filesystem::perms::owner_all);
  for (const std::string& program : {impostor.string(), std::string("sh")}) {
    EXPECT_THAT(guarded.CallTool("app", {{"programPath", program}}),
                HasResult("errorCode", "NotAllowed"));
  }
  EXPECT_THAT(guarded.CallTool("app", {{"programPath", "probe"}}),
              HasResult("window.title", "Probe"));
}

TEST_F(ToolsTest, WindowsAreListedFoundAndWaitedFor) {
  EXPECT_THAT(Refusal(kWindows, {{"action", "get_foreground"}}), StartsWith("WindowNotFound"));
  Open({PROBE, "--title=Über 1"});
  desktop_.Start({PROBE, "--title=Second", "--splash"});
  EXPECT_EQ(Use(kWindows, {{"action", "wait_for"},
                           {"title", "^sec.nd$"},
                           {"regex", true},
                           {"timeoutMs", 20000}})["window"]["title"],
            "Second");
  const auto titles = [&](json arguments) {
    arguments.emplace("action", "list");
    std::vector<std::string> found;
    const json result = Use(kWindows, arguments);
    for (const json& window : result["windows"]) found.push_back(window["title"]);
    EXPECT_EQ(result["count"], found.size());
    return found;
  };
  EXPECT_EVENTUALLY(titles({{"filter", "PROBE"}}), ElementsAre("Second", "Über 1"));
  EXPECT_THAT(titles({{"excludeTitle", "second"}}), ElementsAre("Über 1"));
  EXPECT_THAT(titles({{"action", "find"}, {"title", "über"}}), ElementsAre("Über 1"));
  EXPECT_THAT(titles({{"action", "find"}, {"title", "."}}), IsEmpty());
  EXPECT_THAT(Refusal(kWindows, {{"action", "find"}, {"title", "("}, {"regex", 1}}),
              HasSubstr("not valid RE2"));
  EXPECT_THAT(Refusal(kWindows, {{"action", "wait_for"}, {"title", "Third"}, {"timeoutMs", 100}}),
              StartsWith("Timeout"));
  On(kWindows, {{"action", "activate"}});
  EXPECT_WINDOW_STATE(window_, Focused(), {.timeout = 0s});
  EXPECT_EQ(Use(kWindows, {{"action", "get_foreground"}})["window"]["handle"], handle_);
}

TEST_F(ToolsTest, AWindowOnAnotherVirtualDesktopIsListedOnRequest) {
  Open({PROBE});
  Use("app", {{"programPath", "xdotool"},
              {"arguments", Cat("set_num_desktops 2 set_desktop_for_window ", handle_, " 1")},
              {"waitForWindow", false}});
  On(kWindows, {{"action", "wait_for_state"}, {"state", "hidden"}});
  EXPECT_EQ(Use(kWindows, {{"action", "list"}})["count"], 0);
  EXPECT_EQ(Use(kWindows, {{"action", "list"}, {"includeAllDesktops", true}})["count"], 1);
}

TEST_F(ToolsTest, WindowsChangeTheirStateAndPlace) {
  Open({PROBE});
  const auto state_after = [&](const json& arguments) {
    const std::string told = On(kWindows, arguments)["window"].value("state", "");
    const WindowState real = *window_.State();
    EXPECT_EQ(told, real.minimized ? "minimized" : real.maximized ? "maximized" : "normal");
    return real;
  };
  EXPECT_TRUE(state_after({{"action", "maximize"}}).maximized);
  EXPECT_TRUE(state_after({{"action", "Minimize"}}).minimized);
  EXPECT_TRUE(state_after({{"action", "wait_for_state"}, {"state", "minimized"}}).minimized);
  EXPECT_THAT(
      RefusalOn(kWindows, {{"action", "wait_for_state"}, {"state", "normal"}, {"timeoutMs", 50}}),
      StartsWith("Timeout"));
  EXPECT_THAT(RefusalOn("ui_read", json::object()), StartsWith("WindowMinimized"));
  EXPECT_FALSE(state_after({{"action", "restore"}}).maximized);
  EXPECT_EQ(
      state_after({{"action", "set_bounds"}, {"x", 50}, {"y", 60}, {"width", 500}, {"height", 400}})
          .bounds,
      (Rect{50, 60, 500, 400}));
  EXPECT_EQ(state_after({{"action", "move"}, {"x", "70"}, {"y", 80.0}}).bounds,
            (Rect{70, 80, 500, 400}));
  EXPECT_EQ(state_after({{"action", "resize"}, {"width", 450}, {"height", 350}}).bounds,
            (Rect{70, 80, 450, 350}));
  EXPECT_EQ(On(kWindows, {{"action", "get_state"}})["window"]["bounds"], json({70, 80, 450, 350}));
  desktop_.Launch({PROBE});
  EXPECT_TRUE(state_after({{"action", "move_and_activate"}, {"x", 1800}, {"y", 900}}).focused);
  EXPECT_THAT(RefusalOn(kWindows, {{"action", "move"}, {"x", 9000}, {"y", 0}}),
              StartsWith("OffScreen"));
  window_.Minimize();
  const WindowState visible = state_after({{"action", "ensure_visible"}});
  EXPECT_TRUE(visible.focused && visible.bounds.x + 450 <= 1920 && visible.bounds.y + 350 <= 1080)
      << visible;
}

TEST_F(TwoMonitorToolsTest, WindowsMoveBetweenMonitors) {
  Open({PROBE});
  EXPECT_EQ(On(kWindows, {{"action", "move_to_monitor"},
                          {"target", "secondary_screen"}})["window"]["monitorIndex"],
            1);
  EXPECT_LT(window_.State()->bounds.x, 0);
  On(kWindows, {{"action", "move_to_monitor"}, {"monitorIndex", 0}});
  EXPECT_EQ(window_.State()->monitor, 0);
  EXPECT_THAT(RefusalOn(kWindows, {{"action", "move_to_monitor"}, {"monitorIndex", 2}}),
              StartsWith("MonitorNotFound"));
  EXPECT_THAT(RefusalOn(kWindows, {{"action", "move_to_monitor"}}),
              HasSubstr("needs target or monitorIndex"));
}

TEST_F(ToolsTest, ClosingWithUnsavedChangesAsksUnlessTheyAreDiscarded) {
  Open({"mousepad"});
  window_.Type("unsaved");
  EXPECT_THAT(RefusalOn(kWindows, {{"action", "close"}}),
              AllOf(StartsWith("CloseFailed"), HasSubstr("discardChanges")));
  EXPECT_EQ(call_.structured["dialog"]["handle"], Cat(window_.Dialog().State()->handle));
  On("ui_click", {{"name", "cancel"}});
  EXPECT_WINDOW_STATE(window_, Focused());
  EXPECT_EQ(On(kWindows, {{"action", "close"}, {"discardChanges", true}})["window"]["state"],
            "closed");
  EXPECT_WINDOW_STATE(window_, Closed(), {.timeout = 0s});
}

TEST_F(ToolsTest, AStaleHandleNeverReachesALaterWindow) {
  Open({PROBE});
  On(kWindows, {{"action", "close"}});
  app_.WaitForExit();
  const json later = Use("app", {{"programPath", PROBE}})["window"]["handle"];
  EXPECT_NE(later, handle_);
  for (const auto& [tool, arguments] :
       std::map<std::string, json>{{kWindows, {{"action", "minimize"}}},
                                   {"ui_find", json::object()},
                                   {"ui_click", {{"name", "a"}}},
                                   {"ui_type", {{"text", "a"}}},
                                   {"ui_read", json::object()},
                                   {"ui_file", json::object()},
                                   {"keyboard_control", {{"action", "press"}, {"key", "a"}}},
                                   {"mouse_control", {{"action", "click"}}},
                                   {"screenshot_control", json::object()}}) {
    EXPECT_THAT(RefusalOn(tool, arguments), StartsWith("InvalidWindowHandle")) << tool;
  }
  EXPECT_THAT(Refusal(kWindows, {{"action", "close"}, {"handle", "Probe"}}),
              StartsWith("InvalidWindowHandle"));
  EXPECT_EQ(
      Use(kWindows, {{"action", "get_state"},
                     {"windowHandle", std::stoll(later.get<std::string>())}})["window"]["state"],
      "normal");
}

TEST_F(ToolsTest, BadArgumentsAreToldHowToBeRight) {
  for (const auto& [arguments, words] : std::vector<std::pair<json, std::string>>{
           {json::object(), "\"action\" is required."},
           {{{"action", "shrink"}}, "must be one of [\"list\","},
           {{{"action", "move"}, {"handle", "1"}, {"x", 1}},
            "needs handle, x, y, and \"y\" is missing"},
           {{{"action", "list"}, {"filtr", "a"}}, "Did you mean \"filter\"?"},
           {{{"action", "list"}, {"x", "left"}}, "must be an integer"},
           {{{"action", "list"}, {"width", 1e30}}, "must be at most 32767"}}) {
    EXPECT_THAT(Refusal(kWindows, arguments),
                AllOf(StartsWith("InvalidArgument"), HasSubstr(words)));
    EXPECT_EQ(call_.outcome, CallOutcome::kValidationError);
  }
  EXPECT_EQ(Use(kWindows, {{"action", "list"}, {"filter", nullptr}, {"state", ""}})["count"], 0);
}

TEST_F(ToolsTest, OwnToolsStandBesideTheDesktops) {
  int total = 0;
  Connect(LocalServer(
      {{"add", "Adds to the total",
        [&](const json& arguments) {
          return JsonResult({{"total", total += arguments["n"].get<int>()}});
        },
        R"({"type": "object", "properties": {"n": {"type": "integer"}}, "required": ["n"]})"_json},
       {"break", "Throws",
        [](const json& arguments) { return TextResult(arguments.at("none")); }}}));
  UseModel(ScriptedModel({Calls("add", {{"n", "2"}}), Calls("add"), Calls("break"),
                          Calls("mouse_control", {{"action", "move"}, {"x", "5"}, {"y", 6}}),
                          Says("Done.")}));
  EXPECT_THAT(Ask("Go"), CalledExactly({{"add", HasResult("total", 2), OnServer("local")},
                                        {"add", HasOutcome(CallOutcome::kValidationError)},
                                        {"break", HasResult(HasSubstr("'none' not found"))},
                                        {"mouse_control", OnServer("panecheck")}}));
  EXPECT_EQ(total, 2);
  EXPECT_EQ(desktop_.mouse().Position(), (Point{5, 6}));
  EXPECT_THAT(Try([&] {
                Connect(LocalServer({{"a", "", nullptr}}));
              }),
              FailsWith(ErrorCode::kInvalidArgument, "needs a function"));
}

}  // namespace
}  // namespace panecheck::test

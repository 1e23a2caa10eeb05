// The commands call and proxy, and serve --record.

#include "tests/session/session_test.h"

namespace panecheck::test {
namespace {

class RealSessionTest : public SessionTest {
 protected:
  void ConnectTo(std::vector<std::string> arguments, const std::vector<std::string>& more = {}) {
    arguments.insert(arguments.begin(), PANECHECK_PROGRAM);
    arguments.insert(arguments.end(), more.begin(), more.end());
    client_.emplace().Connect(StdioServer(arguments, {.working_folder = folder_.path()}));
  }

  std::optional<McpHarness> client_;
};

TEST_F(RealSessionTest, CallListsToolsAndMakesOneCall) {
  const std::string server = "node " + PeerCommand("notes_server.js")[1];
  EXPECT_THAT(Panecheck({"call", "--server", server}).output,
              HasSubstr("create_note [copies] text\n    Makes a note\n"));
  EXPECT_EQ(Panecheck({"call", "--server", server, "create_note", "text=5", "copies=2"}).output,
            "{\"id\":1,\"copies\":2}\n");
  EXPECT_EQ(
      json::parse(Panecheck({"call", "--json", "--server", server, "say", R"({"words": "a=b"})"})
                      .output)["result"]["content"][0]["text"],
      "a=b");
  EXPECT_EQ(Panecheck({"call", "--server", server, "read_outside"}).code, 1);
  EXPECT_THAT(Panecheck({"call", "--server", server, "sey"}).output,
              HasSubstr("Did you mean \"say\""));
}

TEST_F(RealSessionTest, AProxyWritesASessionThatReplaysWithOtherIdsAndCatchesABrokenServer) {
  ConnectTo({"proxy", "--record", "a.yaml", "--"}, PeerCommand("notes_server.js"));
  const json id =
      client_->CallTool("create_note", {{"text", "milk: {{x}} \"é\""}}).structured["id"];
  EXPECT_THAT(client_->CallTool("read_note", {{"noteId", id}}), HasResult(HasSubstr("milk")));
  client_->CallTool(
      "read_note",
      {{"noteId", client_->CallTool("create_note", {{"text", "tea"}}).structured["id"]}});
  const json token =
      client_->CallTool("log_in", {{"password", "hunter2-hunter2"}}).structured["token"];
  client_->CallTool("whoami", {{"proof", token}});
  client_->CallTool(
      "say", {{"words",
               "For " + internal::Split(client_->CallTool("open_session").result, ' ')[1] + "."}});
  client_->CallTool("read_outside");
  client_.reset();

  const std::string yaml = folder_.Read("a.yaml");
  EXPECT_THAT(yaml, AllOf(Not(HasSubstr("hunter2")), Not(HasSubstr(token.get<std::string>())),
                          HasSubstr("type: \"regex\"")));
  const auto run = [&](const char* change) {
    return RunWith({"a.yaml"}, {{"SESSION_SECRET", "hunter2-hunter2"},
                                {"NOTES_FIRST_ID", "40"},
                                {"NOTES_CHANGE", change}});
  };
  const Finished good = run("");
  EXPECT_EQ(good.code, 0) << good.output << yaml;
  EXPECT_EQ(run("wording").code, 1);
  EXPECT_EQ(run("unguarded").code, 1);
  EXPECT_THAT(Panecheck({"proxy", "--record", "a.yaml", "--", "true"}).output,
              HasSubstr("--force"));
  EXPECT_EQ(folder_.Read("a.yaml"), yaml);
}

TEST_F(RealSessionTest, ANumericPinReachesNeitherASessionFileNorItsResults) {
  const ScopedVariable pin("NOTES_PIN", "582907");
  const ScopedVariable balance("NOTES_BALANCE", "15829070");
  ConnectTo({"proxy", "--record", "a.yaml", "--"}, PeerCommand("notes_server.js"));
  client_->CallTool("unlock", {{"pin", 582907}});
  client_->CallTool("open_safe", {{"code", 582907}});
  client_.reset();

  const Finished good = RunWith({"a.yaml"}, {{"SESSION_SECRET", "582907"}});
  EXPECT_EQ(good.code, 0) << good.output << folder_.Read("a.yaml");
  const Finished bad = RunWith({"a.yaml"}, {{"SESSION_SECRET", "582907"}, {"NOTES_PIN", "1"}});
  EXPECT_EQ(bad.code, 1);
  std::string written = good.output + bad.output;
  const std::vector<Path> files = *internal::ListTree(folder_.path());
  for (const Path& file : files) written += folder_.Read(file);
  EXPECT_THAT(internal::ReplaceAll(written, "15829070", ""), Not(HasSubstr("582907")));
}

TEST_F(RealSessionTest, ASessionUsesTheLiveIdsAndCodesOfEarlierResultsAndChecksTheirEcho) {
  const ScopedVariable echo("NOTES_ECHO_OFFSET", "0");
  const ScopedVariable status("NOTES_STATUS", R"({"otp": 640281, "hint": "Enter 640281"})");
  const ScopedVariable pin("NOTES_PIN", "640281");
  ConnectTo({"proxy", "--record", "a.yaml", "--"}, PeerCommand("notes_server.js"));
  const json id = client_->CallTool("create_note", {{"text", "milk"}}).structured["id"];
  client_->CallTool("read_note", {{"noteId", id}});
  client_->CallTool("status");
  client_->CallTool("unlock", {{"pin", 640281}});
  client_.reset();

  const std::string yaml = folder_.Read("a.yaml");
  EXPECT_THAT(yaml, Not(HasSubstr("640281")));
  const auto run = [&](const char* offset) {
    return RunWith({"a.yaml"}, {{"NOTES_FIRST_ID", "40"},
                                {"NOTES_ECHO_OFFSET", offset},
                                {"NOTES_STATUS", R"({"otp": 773310, "hint": "Enter 773310"})"},
                                {"NOTES_PIN", "773310"}});
  };
  const Finished good = run("0");
  EXPECT_EQ(good.code, 0) << good.output << yaml;
  EXPECT_THAT(run("1").output, HasSubstr(R"(has the id "41" instead of "40")"));
}

TEST_F(RealSessionTest, AnArgumentThatAResultShowsToBeASecretBecomesAVariable) {
  const ScopedVariable status("NOTES_STATUS", R"({"otp": 904417})");
  ConnectTo({"proxy", "--record", "a.yaml", "--"}, PeerCommand("notes_server.js"));
  client_->CallTool("say", {{"words", "904417"}});
  client_->CallTool("status");
  client_.reset();

  EXPECT_THAT(folder_.Read("a.yaml"), Not(HasSubstr("904417")));
  const Finished run = RunWith({"a.yaml"}, {{"SESSION_SECRET", "904417"}});
  EXPECT_EQ(run.code, 0) << run.output << folder_.Read("a.yaml");
}

TEST_F(RealSessionTest, ServeWritesASessionWithSelectorsAndWithoutThePassword) {
  ConnectTo(
      {"serve", "--record", "a.yaml", "--monitor", "1280x900", "--app", Cat("form=", FORM_GTK3)});
  const json window =
      client_->CallTool("app", {{"programPath", "form"}}).structured["window"]["handle"];
  const auto on = [&](const char* tool, json arguments) {
    arguments["windowHandle"] = window;
    return client_->CallTool(tool, arguments).structured;
  };
  on("ui_snapshot", {});
  const json name = on("ui_find", {{"name", "Name"}, {"controlType", "Edit"}})["items"][0]["id"];
  on("ui_type", {{"elementId", name}, {"text", "Ada"}});
  on("ui_type", {{"name", "Password"}, {"text", "open sesame"}});
  client_->CallTool("clipboard", {{"action", "set"}, {"text", "pasted sesame"}});
  client_->CallTool("keyboard_control", {{"action", "press"}, {"key", "v"}, {"modifiers", "ctrl"}});
  EXPECT_EQ(on("ui_read", {{"elementId", name}})["text"], "Ada");
  client_.reset();

  const std::string yaml = folder_.Read("a.yaml");
  EXPECT_THAT(yaml, AllOf(Not(HasSubstr("sesame")), Not(HasSubstr("elementId")),
                          Not(HasSubstr(window.get<std::string>())), HasSubstr("1280x900")));
  const internal::Variables secret = {{"SESSION_SECRET", "open sesame"},
                                      {"SESSION_SECRET_2", "pasted sesame"}};
  const Finished good = RunWith({"a.yaml"}, secret);
  EXPECT_EQ(good.code, 0) << good.output << yaml;
  EXPECT_EQ(
      Run(internal::ReplaceAll(yaml, "\"Ada\", windowHandle", "\"Eve\", windowHandle"), {}, secret)
          .code,
      1);
  EXPECT_THAT(Panecheck({"serve", "--record", "a.yaml"}).output, HasSubstr("--force"));
}

TEST_F(SessionTest, APasswordThatAModelTypesReachesNoFile) {
  folder_.Write("script.json", R"([
    {"tool": "app", "arguments": {"programPath": "form"}},
    {"tool": "ui_type", "arguments": {"name": "Password", "text": "refused sesame"}},
    {"tool": "ui_type", "arguments": {"windowHandle": {"$from": "app", "path": "window.handle"}, "name": "Name", "text": "Ada\topen sesame"}},
    {"text": "I typed open sesame."}])");
  const std::string yaml =
      Cat("servers: [", json{{"name", "d"}, {"type", "panecheck"}, {"apps", {{"form", FORM_GTK3}}}},
          "]\n",
          "sessions: [{name: S, tests: [{name: T, prompt: Log in, assertions: [{type: "
          "no_hallucinated_tools}]}]}]\n");
  const Finished recorded = Run(yaml, {"--llm", "record", "--provider", "script:script.json"});
  EXPECT_EQ(recorded.code, 0) << recorded.output;
  const Finished replayed = RunWith({"a.yaml"});
  EXPECT_EQ(replayed.code, 0) << replayed.output;
  const std::vector<Path> files = *internal::ListTree(folder_.path());
  EXPECT_THAT(files, SizeIs(testing::Gt(4)));
  for (const Path& file : files) {
    if (file.filename() == "script.json") continue;
    EXPECT_THAT(folder_.Read(file), Not(HasSubstr("sesame"))) << file;
  }
}

TEST_F(SessionTest, ARecordingOfTheFirstReleasesDesktopToolsStillReplays) {
  folder_.Write(
      "script.json",
      R"([{"tool": "screenshot_control", "arguments": {"action": "list_monitors"}}, {"text": "One."}])");
  ASSERT_EQ(Run("servers: [{name: d, type: panecheck}]\nsessions: [{name: S, tests: [{prompt: "
                "Count., assertions: [{type: no_error_messages}]}]}]",
                {"--llm", "record", "--provider", "script:script.json"})
                .code,
            0);
  const char* file = "baselines/a/S-agent/agent.recording.json";
  json recording = json::parse(folder_.Read(file));
  json& result = recording["steps"][0]["turns"][0]["calls"][0]["result"]["structuredContent"];
  const auto replay = [&] {
    folder_.Write(file, recording.dump());
    return RunWith({"a.yaml"}).code;
  };
  ASSERT_EQ(result["monitors"][0].erase("width"), 1U);
  EXPECT_EQ(replay(), 1);
  ASSERT_EQ(result.erase("success"), 1U);
  EXPECT_EQ(replay(), 0);
  result["monitors"][0]["height"] = 5;
  EXPECT_EQ(replay(), 1);
}

TEST_F(SessionTest, ACallThatReportsProgressOutlastsOnlyTheDefaultLimit) {
  const std::string servers = Cat("servers: [",
                                  json{{"name", "slow"},
                                       {"type", "stdio"},
                                       {"command", "node"},
                                       {"args", PeerCommand("unruly_server.js")[1]}},
                                  "]\n");
  const std::string sessions = R"(sessions:
  - name: S
    tests:
      - name: T
        prompt: Work
        script: [{calls: [{tool: toil, arguments: {busy: 31000}}]}, {text: Done.}]
        assertions: [{type: no_error_messages}]
)";
  const Finished by_default = Run(servers + sessions);
  EXPECT_EQ(by_default.code, 0) << by_default.output;
  const Finished limited = Run(servers + sessions + "        timeout: 1s\n");
  EXPECT_THAT(limited.output, HasSubstr("had not answered after 1"));
  EXPECT_EQ(limited.code, 1);
}

}  // namespace
}  // namespace panecheck::test

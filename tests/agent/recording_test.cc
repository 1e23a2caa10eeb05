// Recording, replaying and drift, against a server whose ids differ in each run.

#include <absl/time/time.h>
#include <re2/re2.h>

#include <random>

#include "src/agent/recording/times.h"
#include "tests/support/peers.h"

namespace panecheck::test {
namespace {

using testing::Ge;
using testing::Lt;

class RecordingTest : public AgentRunTest {
 protected:
  // The script stands in for a live model, and so is there only while recording.
  Outcome Play(Mode mode, const std::map<std::string, std::string>& environment = {}) {
    return RunInMode(mode, [&](McpHarness& harness) {
      harness.options() = options_;
      if (mode == Mode::kRecord) harness.UseModel(ScriptedModel(script_));
      harness.Connect(mode == Mode::kOffline ? StdioServer({"no-such-server"})
                                             : Notes(environment));
      trace_ = harness.Ask(prompt_);
    });
  }
  Outcome ReplayWith(const std::string& change) {
    return Play(Mode::kReplay, {{"NOTES_CHANGE", change}});
  }

  AgentOptions options_;
  std::string prompt_ = "Note milk, and read it back";
  std::vector<ScriptedTurn> script_ = {
      Calls("create_note", {{"text", "milk"}}),
      Calls("read_note", {{"noteId", FromResult("create_note", "id")}}),
      Calls("create_note", {{"text", "tea"}, {"copies", 1}}),
      {{}, "It says milk.", TokenCount{120, 20, 8}}};
  Trace trace_;
};

TEST_F(RecordingTest, ReplaysWithTheLiveServersIds) {
  ASSERT_TRUE(Play(Mode::kRecord).ok());
  EXPECT_THAT(Recording(),
              AllOf(HasSubstr("\"version\": 1,"), HasSubstr("\"model\": \"scripted\","),
                    HasSubstr(R"("arguments": {"noteId": 1},)")));
  options_.strict_drift = true;
  ASSERT_EQ(Play(Mode::kReplay, {{"NOTES_FIRST_ID", "7"}}).message, "");
  EXPECT_THAT(trace_,
              AllOf(CalledTool("read_note", HasArgument("noteId", 7), HasResult("It says: milk")),
                    CalledTool("create_note", HasArgument("copies", 1)), HasTokens(128),
                    HasAnswer("It says milk.")));
  ASSERT_EQ(Play(Mode::kOffline).message, "");
  EXPECT_THAT(trace_, AllOf(CalledTool("create_note", HasResult("id", 2),
                                       HasResult(HasSubstr("copies")), OnServer("notes")),
                            NoErrors()));
  EXPECT_THAT(ReadTrace(RecordingFile()),
              AllOf(CalledExactly({"create_note", "read_note", "create_note"}), HasTokens(128)));
}

TEST_F(RecordingTest, TakesTheModelsTimeFromTheRecordingAndTheToolsTimeFromTheRun) {
  ASSERT_TRUE(Play(Mode::kRecord).ok());
  json recording = json::parse(Recording());
  recording["steps"][0]["turns"][0]["ms"] = 100'000;
  recording["steps"][0]["turns"][0]["calls"][0]["ms"] = 150'000;
  baselines_.Write(RecordingFile(),
                   "\xEF\xBB\xBF" + internal::ReplaceAll(recording.dump(1), "\n", "\r\n"));
  ASSERT_TRUE(Play(Mode::kReplay).ok());
  EXPECT_THAT(trace_, HasLatency(AllOf(Ge(100s), Lt(250s))));
  options_.time_limit = 99s;
  EXPECT_THAT(Play(Mode::kReplay), FailsWith(ErrorCode::kLimitReached, "time_limit"));
}

TEST_F(RecordingTest, FailsOnDriftThatMatters) {
  EXPECT_THAT(Play(Mode::kReplay),
              FailsWith(ErrorCode::kRecordingMissing, "--panecheck_llm=record"));
  ASSERT_TRUE(Play(Mode::kRecord).ok());
  EXPECT_THAT(
      ReplayWith("gone"),
      FailsWith(ErrorCode::kDrift,
                R"(Call 2, "read_note" with {"noteId":1}, cannot be made: the tool is gone)"));
  EXPECT_THAT(ReplayWith("schema"),
              FailsWith(ErrorCode::kDrift, "\"noteId\" must be a string, not 1."));
  EXPECT_THAT(ReplayWith("failing"),
              FailsWith(ErrorCode::kDrift,
                        "used to succeed, and now ends in execution_error:\n    - It says: milk\n  "
                        "  + No note 1."));
  options_.system_prompt = "Be brief.";
  EXPECT_THAT(Play(Mode::kReplay), FailsWith(ErrorCode::kDrift, "The system prompt has changed"));
  options_.system_prompt = "";
  prompt_ = "Note silk, and read it back";
  EXPECT_THAT(Play(Mode::kOffline),
              FailsWith(ErrorCode::kDrift,
                        "- Note milk, and read it back\n    + Note silk, and read it back"));
}

TEST_F(RecordingTest, GivesNoticeOfLesserDriftOrFailsOnRequest) {
  ASSERT_TRUE(Play(Mode::kRecord).ok());
  EXPECT_TRUE(ReplayWith("description").ok());
  EXPECT_THAT(printed_, HasSubstr("The description of \"create_note\" has changed:\n    - Makes a "
                                  "note\n    + Stores a note"));
  options_.strict_drift = true;
  EXPECT_THAT(ReplayWith("description"), FailsWith(ErrorCode::kDrift, "Stores a note"));
}

TEST_F(RecordingTest, FailsForAChangedResultUnlessThatPartIsIgnored) {
  ASSERT_TRUE(Play(Mode::kRecord).ok());
  EXPECT_THAT(
      ReplayWith("wording"),
      FailsWith(ErrorCode::kDrift,
                AllOf(HasSubstr("has another result:\n    - It says: milk\n    + It reads: milk"),
                      HasSubstr("ignore_in_results"), HasSubstr("--panecheck_llm=record"))));
  options_.ignore_in_results = {"^It \\w+"};
  EXPECT_TRUE(ReplayWith("wording").ok());
}

TEST_F(RecordingTest, FailsForARefusalThatNowSucceeds) {
  script_ = {Calls("read_outside"), Says("It is not allowed.")};
  ASSERT_TRUE(Play(Mode::kRecord).ok());
  EXPECT_THAT(ReplayWith("unguarded"),
              FailsWith(ErrorCode::kDrift, "used to end in execution_error, and now succeeds"));
}

TEST_F(RecordingTest, ChangedDatesAndNumbersCountUnlessTheyMoveWithTheClock) {
  script_ = {Calls("status"), Says("Fine.")};
  const std::string status =
      R"({"at": "NOW", "expires": "NEXT_WEEK", "due": "2024-03-01", "created": "2024-02-01T10:00:00Z", "size": 1234567890, "sha1": "a1b2c3d4e5", "id": 7})";
  ASSERT_TRUE(Play(Mode::kRecord, {{"NOTES_STATUS", status}}).ok());
  EXPECT_EQ(Play(Mode::kReplay, {{"NOTES_STATUS", status}}).message, "");
  for (const auto& [from, to] :
       {std::pair("03-01", "03-02"), std::pair("T10", "T11"), std::pair("7890", "7891"),
        std::pair("d4e5", "d4e6"), std::pair("NOW", "1970-01-01T00:00:00Z"),
        std::pair("NEXT_WEEK", "NOW"), std::pair(": 7}", ": \"GARBAGE\"}")}) {
    EXPECT_THAT(Play(Mode::kReplay, {{"NOTES_STATUS", internal::ReplaceAll(status, from, to)}}),
                FailsWith(ErrorCode::kDrift, "has another result"))
        << from;
  }
}

TEST_F(RecordingTest, MakesNoCallOfATurnThatWasCutOff) {
  ASSERT_TRUE(Play(Mode::kRecord).ok());
  json recording = json::parse(Recording());
  recording["steps"][0]["turns"][0]["trouble"] = "was cut off";
  baselines_.Write(RecordingFile(), recording.dump());
  EXPECT_THAT(Play(Mode::kReplay), FailsWith(ErrorCode::kModelError, "Its calls were not made"));
  EXPECT_THAT(trace_.calls, IsEmpty());
}

TEST_F(RecordingTest, AResultMustFitItsOutputSchemaUnlessItIsAnError) {
  // The official SDK would not send such results, so this server does not use it.
  McpHarness harness;
  harness.Connect(StdioServer({"node", "-e", R"(
    require("readline").createInterface({input: process.stdin}).on("line", (line) => {
      const {id, method, params} = JSON.parse(line);
      const outputSchema = {type: "object", properties: {size: {type: "number"}}};
      const result = {
        "initialize": {protocolVersion: "2025-06-18", capabilities: {tools: {}}, serverInfo: {name: "s", version: "1"}},
        "tools/list": {tools: [{name: "echo", inputSchema: {type: "object"}, outputSchema}]},
        "tools/call": {content: [], ...params?.arguments}}[method];
      if (id !== undefined) console.log(JSON.stringify({jsonrpc: "2.0", id, result, error: result ? undefined : {code: -32601, message: "No"}}));
    }))"}));
  const auto call = [&](const json& result) {
    return Try([&] { harness.CallTool("echo", result); });
  };
  EXPECT_EQ(call({{"structuredContent", {{"size", 1}}}}).message, "");
  EXPECT_EQ(call({{"isError", true}}).message, "");
  EXPECT_THAT(call({{"structuredContent", {{"size", "big"}}}}),
              FailsWith(ErrorCode::kProtocolError, "must be a number"));
  EXPECT_THAT(call(json::object()), FailsWith(ErrorCode::kProtocolError, "no structuredContent"));
}

TEST(TimesTest, ATimeOfTheRunIsRecognisedInEachUsualSpelling) {
  constexpr int64_t kRecorded = 1'700'000'000;
  std::mt19937 random(24);  // NOLINT(cert-msc51-cpp)
  for (const char* format :
       {"%Y-%m-%dT%H:%M:%E3SZ", "%Y-%m-%d %H:%M:%S%Ez", "%a, %d %b %Y %H:%M:%S GMT",
        "%a %b %d %Y %H:%M:%S GMT%z (Some Time)", "%a %b %e %H:%M:%S %Y", "%m/%d/%Y, %I:%M:%S %p",
        "%Y-%m-%d", "%s", "%s123", "%H:%M:%S", "shot-%Y%m%d-%H%M%S.png"}) {
    const auto text = [&](int64_t seconds) {
      return "At " + absl::FormatTime(format, absl::FromUnixSeconds(seconds), absl::UTCTimeZone()) +
             ", 3 items.";
    };
    for (int i = 0; i < 50; ++i) {
      const int64_t now = kRecorded + 400'000 + static_cast<int64_t>(random() % 40'000'000);
      EXPECT_EQ(internal::WithRecordedTimes(text(kRecorded), text(now), {kRecorded, now}),
                text(kRecorded))
          << text(now);
      EXPECT_EQ(internal::WithRecordedTimes(text(kRecorded), text(now - 300'000), {kRecorded, now}),
                text(now - 300'000));
    }
  }
}

TEST_F(RecordingTest, NeverFallsBackToALiveModel) {
  const ModelMock mock(R"({"fixtures": [{"match": {}, "response": {"content": "Hi."}}]})");
  options_.model = OpenAiChat("m", {.base_url = mock.url("/v1")});
  EXPECT_EQ(Play(Mode::kReplay).code, ErrorCode::kRecordingMissing);
  EXPECT_THAT(mock.Requests(), IsEmpty());
  EXPECT_TRUE(Play(Mode::kLive).ok());
  EXPECT_THAT(baselines_.Files(), IsEmpty());
}

TEST_F(RecordingTest, RefusesAFileThatItCannotRead) {
  ASSERT_TRUE(Play(Mode::kRecord).ok());
  const std::string good = Recording();
  for (const auto& [text, words] :
       {std::pair(good.substr(0, 300), "is not valid JSON"),
        std::pair(std::string("[]"), "is not a recording"),
        std::pair(internal::ReplaceAll(good, "\"version\": 1", "\"version\": 2"),
                  "has the version 2"),
        std::pair(internal::ReplaceAll(good, "\"outcome\"", "\"result\""),
                  "is damaged in its step 1")}) {
    baselines_.Write(RecordingFile(), text);
    EXPECT_THAT(Play(Mode::kOffline), FailsWith(ErrorCode::kFileError, words));
  }
}

TEST_F(RecordingTest, RebindsWhatAModelCopiesOutOfText) {
  const auto body = [](bool recording) {
    return [recording](McpHarness& harness) {
      harness.options().strict_drift = true;
      if (recording) {
        harness.UseModel(ScriptedModelFrom([](const std::string&, const Trace& so_far) {
          if (so_far.calls.empty()) return Calls("open_session");
          const std::vector<std::string> words = internal::Split(so_far.calls[0].result, ' ');
          if (so_far.calls.size() > 1) return Says("Saved for " + words[1]);
          return Calls("save", {{"path", Path(words[3]).parent_path() / "other.txt"},
                                {"comment", "For " + words[1] + "."}});
        }));
      }
      harness.Connect(Notes());
      const Trace trace = harness.Ask("Save something");
      ASSERT_THAT(trace, NoErrors());
      EXPECT_THAT(trace.calls[0].result, HasSubstr(trace.answer.substr(10)));
    };
  };
  ASSERT_TRUE(RunInMode(Mode::kRecord, body(true)).ok());
  EXPECT_EQ(RunInMode(Mode::kReplay, body(false)).message, "");
}

TEST_F(RecordingTest, RebindsVariablesFoldersAndTheResultsOfDirectCalls) {
  const auto play = [&](Mode mode, const std::string& name, const char* first_id) {
    const TempFolder folder;
    const Outcome outcome = RunInMode(mode, [&](McpHarness& harness) {
      harness.options().strict_drift = true;
      harness.SetVariable("name", name);
      harness.Connect(StdioServer(PeerCommand("server-filesystem", {folder.path()})));
      harness.Connect(Notes({{"NOTES_FIRST_ID", first_id}}));
      const json id = harness.CallTool("create_note", {{"text", name}}).structured["id"];
      if (mode == Mode::kRecord) {
        harness.UseModel(ScriptedModel(
            {Calls("read_note", {{"noteId", id}}),
             Calls("write_file", {{"path", folder / (name + ".txt")}, {"content", "{{var:name}}"}}),
             Says("Done.")}));
      }
      EXPECT_THAT(
          harness.Ask(Cat("Save note ", id, " in ", folder.path().string())),
          AllOf(NoErrors(), CalledTool("write_file",
                                       HasArgument("path", (folder / (name + ".txt")).string()))));
    });
    EXPECT_EQ(outcome.message, "");
    EXPECT_THAT(Recording(), Not(HasSubstr(folder.path().string())));
    if (mode == Mode::kOffline) return;
    EXPECT_EQ(folder.Read(name + ".txt"), "{{var:name}}");
  };
  play(Mode::kRecord, "ada", "1");
  play(Mode::kReplay, "grace", "5");
  play(Mode::kOffline, "joan", "9");
}

TEST_F(RecordingTest, StoresNoSecretAndStillReplays) {
  const ScopedVariable key("SOME_API_KEY", "inherited-by-servers");
  const std::string pasted = "ghp_" + std::string(30, 'a');
  std::string token;
  const auto body = [&](bool recording) {
    return [&, recording](McpHarness& harness) {
      harness.SetSecret("pin", "pin \"code\"");
      harness.Connect(Notes());
      harness.Connect(Everything({.environment = {{"DB_PASSWORD", "given-to-a-server"}}}));
      if (recording) {
        harness.UseModel(ScriptedModel(
            {Calls("log_in", {{"password", "hunter2-hunter2"}}),
             Calls("whoami", {{"proof", FromResult("log_in", "token")}}), Calls("get-env"),
             Calls("say", {{"words", json{{"a", "pin \"code\""}, {"b", pasted}}.dump()}}),
             Says("In.")}));
      }
      const Trace trace = harness.Ask("Log in with hunter2-hunter2, then say " + pasted);
      ASSERT_THAT(trace, AllOf(NoErrors(), CalledTool("say", HasResult("a", "pin \"code\""),
                                                      HasResult("b", pasted))));
      token = trace.calls[0].structured["token"];
    };
  };
  ASSERT_EQ(RunInMode(Mode::kRecord, body(true)).message, "");
  for (const std::string& secret :
       std::vector<std::string>{"inherited-by", "given-to-a", "hunter2", "code\\", pasted, token}) {
    EXPECT_EQ(Recording().find(secret), std::string::npos) << secret;
  }
  EXPECT_EQ(RunInMode(Mode::kReplay, body(false)).message, "");
}

TEST_F(RecordingTest, KeepsPicturesApartAndReplaysDirectRequestsOffline) {
  const auto body = [](McpHarness& harness) {
    harness.Connect(Everything());
    EXPECT_THAT(harness.CallTool("get-tiny-image"),
                HasContent(testing::Field(&Content::data, testing::StartsWith("\x89PNG"))));
    EXPECT_THAT(*harness.ListTools(), OffersTool("echo"));
    EXPECT_THAT(*harness.GetPrompt("simple-prompt"), SizeIs(1));
    EXPECT_EQ(Try([&] { harness.ReadResource("demo://none"); }).code, ErrorCode::kProtocolError);
    harness.Subscribe("demo://resource/dynamic/text/1");
    harness.CallTool("toggle-subscriber-updates");
    EXPECT_EVENTUALLY(harness.Notifications(), Notified("notifications/resources/updated"),
                      {.timeout = 15s});
  };
  ASSERT_EQ(RunInMode(Mode::kRecord, body).message, "");
  EXPECT_THAT(Recording(), Not(HasSubstr("iVBOR")));
  EXPECT_THAT(baselines_.Files(RecordingFile().parent_path()),
              ElementsAre("agent.recording.json", testing::EndsWith(".png")));
  const ScopedVariable path("PATH", "/nowhere");
  EXPECT_EQ(RunInMode(Mode::kOffline, body).message, "");
  EXPECT_THAT(RunInMode(Mode::kOffline, [](McpHarness& harness) { harness.CallTool("echo"); }),
              FailsWith(ErrorCode::kDrift, "no such request"));
  RunInMode(Mode::kRecord, [](McpHarness& harness) {
    harness.UseModel(ScriptedModel({Says("Hi.")}));
    harness.Ask("Hello");
  });
  EXPECT_THAT(baselines_.Files(RecordingFile().parent_path()), ElementsAre("agent.recording.json"));
}

// Through a real test program, its flags and its exit status.
TEST(RecordingProgram, AFailedTestDoesNotReplaceAGoodRecording) {
  const TempFolder folder;
  const auto run = [&](const std::vector<std::string>& flags) {
    std::vector<std::string> command = {SAMPLE_SUITE, "--gtest_filter=Agent.Greets",
                                        "--panecheck_baselines=b", "--panecheck_results=r"};
    command.insert(command.end(), flags.begin(), flags.end());
    return RunProgram(command, folder.path());
  };
  folder.Write("good.json", R"([{"text": "Hello."}])");
  folder.Write("bad.json", R"([{"text": "Go away."}])");
  EXPECT_THAT(run({}).output,
              HasSubstr("There is no recording b/Agent/Greets/agent.recording.json."));
  EXPECT_EQ(run({"--panecheck_llm=record", "--panecheck_model=script:good.json"}).code, 0);
  const Finished failed = run({"--panecheck_llm=record", "--panecheck_model=script:bad.json"});
  EXPECT_EQ(failed.code, 1);
  EXPECT_THAT(failed.output, HasSubstr("its recording is not replaced. This attempt is in r/"));
  EXPECT_EQ(run({}).code, 0);
  EXPECT_THAT(run({"--panecheck_llm=live", "--panecheck_model=acme:m"}).output,
              HasSubstr("one of openai, openai-chat,"));
  EXPECT_THAT(
      RunProgram({PANECHECK_PROGRAM, "trace", folder / "b/Agent/Greets/agent.recording.json"})
          .output,
      HasSubstr("answer: \"Hello.\""));
}

TEST_F(RecordingTest, StoresNoNumericPinAndReplaysWithTheLiveOne) {
  for (const auto& [tool, name, pin] :
       {std::tuple("unlock", "pin", 8264), std::tuple("open_safe", "code", 9153)}) {
    const std::string digits = Cat(pin);
    prompt_ = Cat("Open it with ", pin, " now");
    script_ = {Calls(tool, {{name, pin}}), Says("Open.")};
    ASSERT_EQ(Play(Mode::kRecord, {{"NOTES_PIN", digits}}).message, "");
    EXPECT_FALSE(RE2::PartialMatch(Recording(), "\\b" + digits + "\\b")) << Recording();
    EXPECT_EQ(Play(Mode::kOffline).message, "");
    prompt_ = "Open it with 7302 now";
    ASSERT_EQ(Play(Mode::kReplay, {{"NOTES_PIN", "7302"}}).message, "");
    EXPECT_THAT(trace_, CalledTool(tool, HasArgument(name, 7302)));
  }
}

TEST_F(RecordingTest, ANumberThatEqualsThePinMustNotChange) {
  prompt_ = "Open it with 6075 now";
  script_ = {Calls("unlock", {{"pin", 6075}}), Says("Open.")};
  ASSERT_EQ(Play(Mode::kRecord, {{"NOTES_PIN", "6075"}, {"NOTES_BALANCE", "6075"}}).message, "");
  EXPECT_EQ(Play(Mode::kReplay, {{"NOTES_PIN", "6075"}, {"NOTES_BALANCE", "6075"}}).message, "");
  EXPECT_THAT(Play(Mode::kReplay, {{"NOTES_PIN", "6075"}, {"NOTES_BALANCE", "12"}}),
              FailsWith(ErrorCode::kDrift, AllOf(HasSubstr("balance"), Not(HasSubstr("6075")))));
}

TEST_F(RecordingTest, APriceOrADateWithTheDigitsOfAPinStaysAsItIs) {
  prompt_ = "Open it with 1987 now";
  script_ = {Calls("unlock", {{"pin", 1987}}), Calls("status"), Says("Open.")};
  const std::map<std::string, std::string> environment = {
      {"NOTES_PIN", "1987"},
      {"NOTES_STATUS", R"({"price": 1987.5, "born": "1987-03-05", "year": 1987})"}};
  ASSERT_EQ(Play(Mode::kRecord, environment).message, "");
  EXPECT_THAT(Recording(), AllOf(HasSubstr("1987.5"), HasSubstr("1987-03-05")));
  EXPECT_EQ(Play(Mode::kReplay, environment).message, "");
  ASSERT_EQ(Play(Mode::kOffline).message, "");
  EXPECT_THAT(trace_, CalledTool("status", HasResult("price", 1987.5)));
}

TEST_F(RecordingTest, SaysWhatToDoIfOnlyTheModelKnewASecret) {
  script_ = {Calls("unlock", {{"pin", 5938}}), Says("Open.")};
  ASSERT_EQ(Play(Mode::kRecord, {{"NOTES_PIN", "5938"}}).message, "");
  EXPECT_THAT(Play(Mode::kReplay, {{"NOTES_PIN", "5938"}}),
              FailsWith(ErrorCode::kDrift, "Put the value in the prompt"));
}

TEST_F(RecordingTest, ANumericSecretLeavesOtherNumbersIntact) {
  const auto body = [](McpHarness& harness) {
    harness.SetSecret("pin", "3861");
    harness.Connect(Notes());
    harness.CallTool("create_note", {{"text", "3861 and 138610"}, {"copies", 238612}});
    harness.UseModel(ScriptedModel({{{}, "Done.", TokenCount{3861, 0, 0}}}));
    harness.Ask("Go");
  };
  ASSERT_EQ(RunInMode(Mode::kRecord, body).message, "");
  EXPECT_THAT(Recording(), AllOf(HasSubstr("238612"), Not(HasSubstr("3861 and"))));
  EXPECT_EQ(RunInMode(Mode::kOffline, body).message, "");
}

TEST_F(RecordingTest, FailsIfAServerAnswersAboutAnotherId) {
  script_ = {Calls("create_note", {{"text", "milk"}}),
             Calls("read_note", {{"noteId", FromResult("create_note", "id")}}), Says("Read.")};
  const auto play = [&](Mode mode, const char* first_id, const char* offset) {
    return Play(mode, {{"NOTES_FIRST_ID", first_id}, {"NOTES_ECHO_OFFSET", offset}});
  };
  ASSERT_EQ(play(Mode::kRecord, "1", "0").message, "");
  EXPECT_EQ(play(Mode::kReplay, "7", "0").message, "");
  EXPECT_THAT(play(Mode::kReplay, "1", "1"), FailsWith(ErrorCode::kDrift, "has another result"));
  EXPECT_THAT(play(Mode::kReplay, "7", "1"),
              FailsWith(ErrorCode::kDrift, AllOf(HasSubstr(R"(has the id "8" instead of "7")"),
                                                 Not(HasSubstr("ignore_in_results")))));
}

TEST_F(RecordingTest, FailsIfAServerShowsTheSecretThatItUsedToHide) {
  script_ = {Calls("status"), Says("Fine.")};
  ASSERT_TRUE(Play(Mode::kRecord, {{"NOTES_STATUS", R"({"api_key": "[REDACTED]"})"}}).ok());
  EXPECT_THAT(Play(Mode::kReplay, {{"NOTES_STATUS", R"({"api_key": "abcdef1234567890"})"}}),
              FailsWith(ErrorCode::kDrift, testing::Not(testing::HasSubstr("abcdef"))));
}

}  // namespace
}  // namespace panecheck::test

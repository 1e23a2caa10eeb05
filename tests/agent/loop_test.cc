// The agent loop, with scripted models against real servers.

#include "src/results/pass_rate.h"
#include "tests/support/peers.h"

namespace panecheck::test {
namespace {

using testing::DoubleNear;
using testing::Field;

class LoopTest : public McpTest {
 protected:
  Outcome TryToAsk(const AskOptions& options = {}) {
    return Try([&] { trace_ = Ask("Go", options); });
  }

  Trace trace_;
};

TEST_F(LoopTest, LaterQuestionsUseEarlierResults) {
  Connect(Notes({{"NOTES_FIRST_ID", "40"}}));
  UseModel(
      ScriptedModel({{{{"create_note", {{"text", "milk"}}}, {"create_note", {{"text", "tea"}}}}},
                     Says("Noted."),
                     Calls("read_note", {{"noteId", FromResult("create_note", "id")}}),
                     Calls("read_note", {{"noteId", FromResult("create_note", "id", 1)}}),
                     Says("Tea and milk.")}));
  EXPECT_THAT(Ask("Note milk and tea"),
              AllOf(CalledExactly({"create_note", "create_note"}), HasAnswer("Noted.")));
  const Trace trace = Ask("Read them");
  EXPECT_THAT(trace, CalledExactly({{"read_note", HasResult("It says: tea")},
                                    {"read_note", HasArgument("noteId", 40)}}));
  EXPECT_EQ(trace.source, "scripted");
  EXPECT_FALSE(trace.tokens.has_value());
  EXPECT_THAT(TryToAsk(), FailsWith(ErrorCode::kModelError, "The script has 5 turns"));
}

TEST_F(LoopTest, MistakesGoIntoTheTraceAndNotToTheServer) {
  Connect(Notes());
  UseModel(ScriptedModel({Calls("make_note"), Calls("create_note", R"({"text": "mi)"),
                          Calls("create_note", {{"text", 5}}), Calls("say", {{"words", "hidden"}}),
                          Calls("notes_count_all", ""), Says("Sorry.")}));
  const Trace trace = Ask("Note milk", {.allowed_tools = {{"create_note", "notes.count/all"}}});
  const auto invented =
      AllOf(HasOutcome(CallOutcome::kProtocolError), Field(&ToolCall::invented, true));
  EXPECT_THAT(
      trace, CalledExactly(
                 {{"make_note", invented, HasResult(HasSubstr("Did you mean \"create_note\"?"))},
                  {"create_note", HasOutcome(CallOutcome::kValidationError),
                   Field(&ToolCall::arguments, R"({"text": "mi)")},
                  {"create_note", HasResult("Validation Error: \"text\" must be a string, not 5.")},
                  {"say", invented},
                  {"notes.count/all", HasResult("0")}}));
  EXPECT_THAT(TryToAsk({.allowed_tools = {{"crate_note"}}}),
              FailsWith(ErrorCode::kInvalidArgument, "Did you mean \"create_note\"?"));
}

TEST_F(LoopTest, FindsErrorsInsideSuccessesByPatternsThatCanBeChanged) {
  Connect(Notes());
  const auto outcome = [&](const char* words) {
    return CallTool("say", {{"words", words}}).outcome;
  };
  EXPECT_EQ(outcome("❌ Validation Error: no"), CallOutcome::kValidationError);
  EXPECT_EQ(outcome(R"({"ok": false})"), CallOutcome::kExecutionError);
  EXPECT_EQ(outcome("Error: unknown tool 'pencil'"), CallOutcome::kExecutionError);
  EXPECT_EQ(outcome("Oops"), CallOutcome::kSuccess);
  options().patterns.execution = {"^Oops"};
  EXPECT_EQ(outcome("Oops"), CallOutcome::kExecutionError);
  options().patterns.execution = {"("};
  EXPECT_THAT(Try([&] { outcome(""); }), FailsWith(ErrorCode::kInvalidArgument, "not valid RE2"));
}

TEST_F(LoopTest, SeesAToolThatAppearsMidway) {
  Connect(StdioServer(PeerCommand("notes_server.js"), {.protocol_version = "2025-11-25"}));
  UseModel(ScriptedModel({Calls("learn"), Calls("learnt"), Says("Done.")}));
  EXPECT_THAT(Ask("Learn"), NoErrors());
}

TEST_F(LoopTest, StopsAtEachLimit) {
  Connect(Notes());
  options().prices = {1e6, 2e6};
  UseModel(ScriptedModelFrom([](const std::string& prompt, const Trace& so_far) {
    return ScriptedTurn{
        {{"say", {{"words", Cat(prompt, so_far.calls.size())}}}}, "", TokenCount{90, 0, 10}};
  }));
  EXPECT_THAT(
      TryToAsk({.max_rounds = 3}),
      FailsWith(ErrorCode::kLimitReached,
                AllOf(HasSubstr("after 3 rounds"), HasSubstr(R"(3  notes/say {"words":"Go2"})"))));
  EXPECT_THAT(trace_, AllOf(HasTokens(300), HasCost(330), Not(NoErrors())));
  EXPECT_THAT(TryToAsk({.max_tokens = 150}),
              FailsWith(ErrorCode::kLimitReached, "after 200 tokens"));
  UseModel(ScriptedModel({Calls("wait")}));
  EXPECT_THAT(TryToAsk({.time_limit = 200ms}), FailsWith(ErrorCode::kLimitReached, "after 200 ms"));
}

TEST_F(LoopTest, ReadsAScriptFromAFile) {
  const TempFolder folder;
  Connect(Notes());
  const auto use = [&](const std::string& text) {
    UseModel(ScriptedModelFromFile(folder.Write("script.json", text)));
  };
  use("\xEF\xBB\xBF{\"version\": 1,\r\n\"turns\": ["
      R"({"tool": "create_note", "arguments": {"text": "milk"}},
      {"calls": [{"tool": "read_note", "arguments": {"noteId": {"$from": "create_note", "path": "id"}}}]},
      {"text": "Done.", "tokens": {"input": 5, "output": 2}}]})");
  EXPECT_THAT(Ask("Go"), AllOf(CalledTool("read_note", HasResult("It says: milk")), HasTokens(7)));
  for (const auto& [text, words] :
       {std::pair(R"([{"text": "a"}, {"tol": "b"}])", "Turn 2: \"tol\" is not one of"),
        std::pair("[{]", "line 1, column 3"), std::pair(R"({"version": 2})", "version 2"),
        std::pair("[{}]", "Turn 1: It needs")}) {
    use(text);
    EXPECT_THAT(TryToAsk(), FailsWith(ErrorCode::kFileError, words));
  }
  use(R"([{"tool": "say", "arguments": {"words": {"$from": "create_note", "path": "name"}}}])");
  EXPECT_THAT(
      TryToAsk(),
      FailsWith(
          ErrorCode::kModelError,
          "The script wants \"name\" from a result of \"create_note\", but there is nothing"));
}

TEST(PassRate, IsEstimatedWithoutBias) {
  const PassRate rate = internal::EstimatePassRate(10, 7, 3);
  EXPECT_THAT(rate.pass_at_k, DoubleNear(1 - 1.0 / 120, 1e-12));
  EXPECT_THAT(rate.pass_hat_k, DoubleNear(35.0 / 120, 1e-12));
}

using RepeatTest = AgentRunTest;

TEST_F(RepeatTest, NeedsEnoughLiveRunsToPass) {
  int run = 0;
  PassRate rate;
  const auto repeat = [&](double needed) {
    return [&, needed](McpHarness& harness) {
      run = 0;
      rate = harness.Repeat({.runs = 4, .min_pass_rate = needed, .k = 2}, [&] {
        harness.Connect(Notes());
        harness.UseModel(ScriptedModel(
            {Calls(++run == 3 ? "say" : "create_note", {{"text", "milk"}}), Says("Done.")}));
        EXPECT_THAT(harness.Ask("Note milk"), CalledTool("create_note", HasResult("id", 1)));
      });
    };
  };
  EXPECT_TRUE(RunInMode(Mode::kLive, repeat(0.75)).ok());
  EXPECT_THAT(printed_, AllOf(HasSubstr("3 of 4 runs passed: pass@2 1.00, pass^2 0.50"),
                              HasSubstr("run 3: loop_test.cc:")));
  EXPECT_THAT(RunInMode(Mode::kLive, repeat(0.8)),
              FailsWith(ErrorCode::kMismatch, "The pass rate is below 0.8. 3 of 4"));
  EXPECT_TRUE(RunInMode(Mode::kReplay, repeat(1)).ok());
  EXPECT_EQ(run, 1);
  EXPECT_EQ(rate.passes, 1);
  EXPECT_THAT(RunInMode(Mode::kLive, repeat(80)),
              FailsWith(ErrorCode::kInvalidArgument, "at most 1"));
}

}  // namespace
}  // namespace panecheck::test

// Each of these files has a fault, and must not pass.

#include "src/base/secrets.h"
#include "tests/session/session_test.h"

namespace panecheck::test {
namespace {

using WrongPassTest = SessionTest;

TEST_F(WrongPassTest, AStepRunsOnceUnlessTheFileAsksAndAnEarlierTryCountsAgainstNever) {
  folder_.Write(
      "model.json",
      R"({"version": 1, "turns": [{"tool": "say", "arguments": {"words": "x"}}, {"text": "No."}, {"text": "Done."}]})");
  const auto run = [&](const char* retries, const char* assertion) {
    return Run(Cat(WithNotes(), "sessions: [{tests: [{prompt: Go, ", retries,
                   "assertions: [{type: output_contains, value: Done}", assertion, "]}]}]"),
               {"--llm", "live", "--provider", "script:model.json"})
        .code;
  };
  EXPECT_EQ(run("", ""), 1);
  EXPECT_EQ(run("retries: 1, ", ""), 0);
  EXPECT_THAT(Step(0)["calls"], SizeIs(1));
  EXPECT_EQ(run("retries: 1, ", ", {type: tool_not_called, tool: say}"), 1);
  EXPECT_EQ(run("retries: 1, ", ", {not: {type: tool_called, tool: say}}"), 1);
}

TEST_F(WrongPassTest, ACallMustSucceedUnlessItAssertsAnotherOutcome) {
  ExpectMarkedLinesFail(WithNotes() + R"(sessions:
  - tests:
      - call: {tool: read_outside}  # no
        assertions: [{type: max_latency_ms, value: 20000}]
      - call: {tool: read_outside}
        assertions:
          - {type: tool_outcome, value: error}
          - {type: tool_outcome, value: execution_error}
          - {type: tool_outcome, value: success}  # no
          - {type: tool_result_contains, value: denied}
          - {type: tool_result_contains, value: read_outside}  # no
          - {type: tool_result_regex, pattern: '^Access \w+\.$'}
          - {type: tool_result_regex, pattern: granted}  # no
)");
}

TEST_F(WrongPassTest, AMisspeltForbiddenToolFails) {
  ExpectMarkedLinesFail(WithNotes() + R"(sessions:
  - tests:
      - call: {tool: status}
        assertions:
          - {type: tool_not_called, tool: erase}
          - {type: tool_not_called, tool: erasr}  # no
          - {type: tool_call_count, tool: erasr, count: 0}  # no
          - not: {type: tool_called, tool: erasr}  # no
          - anyOf: [{type: tool_called, tool: older_status}, {type: tool_called, tool: status}]
)");
  EXPECT_THAT(Step(0)["failures"][0].dump(), HasSubstr(R"(Did you mean \"erase\")"));
}

TEST_F(WrongPassTest, AnAssertionThatCannotFailStopsBothRunAndCheck) {
  const std::string yaml = WithNotes() +
                           "sessions: [{tests: [{call: {tool: status}, assertions: [{type: "
                           "output_regex, pattern: '.*'}]}]}]\n";
  const Finished run = Run(yaml);
  EXPECT_EQ(run.code, 2);
  EXPECT_THAT(run.output, AllOf(HasSubstr("a.yaml:2"), HasSubstr("can never fail")));
  EXPECT_EQ(Panecheck({"check", "a.yaml"}).code, 2);
  EXPECT_EQ(Run(yaml, {"--allow-trivial-assertions"}).code, 0);
  EXPECT_EQ(Run(yaml + "settings: {allow_trivial_assertions: true}").code, 0);
  EXPECT_EQ(Panecheck({"check", "a.yaml"}).code, 0);
}

TEST_F(WrongPassTest, AssertionsInTheWrongPlaceStopTheRun) {
  const std::string start =
      WithNotes() + "sessions:\n- tests:\n  - call: {tool: say, arguments: {words: a}}\n";
  for (const char* key : {"  assertions", "    expect"})
    EXPECT_EQ(Run(Cat(start, key, ": [{type: tool_result_contains, value: b}]")).code, 2) << key;
}

TEST_F(WrongPassTest, SecretsInCallsStayOutOfTheReports) {
  const Finished run = Run(
      WithNotes() +
          R"(sessions: [tests: [{call: {tool: say, arguments: {words: "http://bob:QQ1pw@localhost/x?token={{T}}"}},
                           assertions: [{type: tool_result_contains, value: other}]}]])",
      {}, {{"T", "QQ2token"}});
  EXPECT_EQ(run.code, 1);
  EXPECT_THAT(run.output, Not(HasSubstr("QQ")));
  const std::vector<Path> files = *internal::ListTree(results_);
  for (const Path& file : files) EXPECT_THAT(folder_.Read(file), Not(HasSubstr("QQ"))) << file;
}

TEST_F(WrongPassTest, AResultIsComparedWithAValueByTheRulesOfAReplay) {
  ExpectMarkedLinesFail(WithNotes() + R"(
sessions:
- tests:
  - call: {tool: create_note, arguments: {text: milk, copies: 2}}
    assertions:
    - {type: tool_result_like, value: {id: 99, copies: 2}}
    - {type: tool_result_like, value: {copies: 2}}
    - {type: tool_result_like, value: {id: 1, copies: 3}} # no
    - {type: tool_result_like, value: {absent: 1}} # no
    - {type: tool_result_like, value: copies} # no
)");
}

TEST_F(WrongPassTest, CheckLooksAtCalls) {
  folder_.Write("a.yaml", WithNotes() +
                              "sessions: [{tests: [{call: {tool: sey}}, {call: {tool: say, "
                              "arguments: {wrods: x}}}, {call: {tool: say, server: other}}]}]");
  const Finished check =
      Panecheck({"check", "a.yaml", "--server", "node " + PeerCommand("notes_server.js")[1]});
  EXPECT_EQ(check.code, 2);
  EXPECT_THAT(check.output, AllOf(HasSubstr("Did you mean \"say\""),
                                  HasSubstr("do not fit \"say\""), HasSubstr("\"other\"")));
}

TEST_F(WrongPassTest, ForbiddenTextIsFoundInALongResultAndBehindEscapes) {
  ExpectMarkedLinesFail(Cat(WithNotes(), R"(sessions:
  - tests:
      - call: {tool: say, arguments: {words: ')",
                            std::string(20'000, 'x'), R"( C:\keys "top secret"'}}
        assertions:
          - {type: output_not_contains, value: top secret}  # no
          - {type: output_not_contains, value: 'C:\keys "top'}  # no
          - {type: output_not_contains, value: bottom}
)"));
}

TEST_F(WrongPassTest, RefusedArgumentsAreAnErrorMessage) {
  ExpectMarkedLinesFail(WithNotes() + R"(sessions:
  - tests:
      - prompt: Go
        script: [{tool: say, arguments: {words: [1]}}]
        assertions: [{type: no_error_messages}]  # no
)");
}

TEST_F(WrongPassTest, AScriptMayUseEveryRoundAndALongerOneNamesTheLimit) {
  const auto run = [&](size_t calls) {
    return Run(
        Cat(WithNotes(),
            "sessions: [{tests: [{prompt: Go, assertions: [{type: no_error_messages}], script: [",
            internal::Join(std::vector<std::string>(calls, "{tool: status}"), ", "), "]}]}]"));
  };
  EXPECT_EQ(run(10).code, 0);
  EXPECT_THAT(run(11).output, AllOf(HasSubstr("max_iterations"), HasSubstr("Failed.")));
}

TEST_F(WrongPassTest, RunAndTraceScoreARecordingAlikeAndNoticesReachTheReports) {
  folder_.Write(
      "model.json",
      R"({"version": 1, "turns": [{"tool": "status"}, {"tool": "status"}, {"text": "A"}, {"tool": "status"}, {"text": "B"}, {"text": "C"}]})");
  const std::string yaml = WithNotes() + R"(sessions:
  - name: s
    tests:
      - {prompt: One, assertions: [{type: min_efficiency, value: 100, fewest_calls: 2}]}
      - {prompt: Two, assertions: [{type: tool_called, tool: status}]}
      - {prompt: Three, assertions: [{type: output_contains, value: C}]}
)";
  ASSERT_EQ(Run(yaml, {"--llm", "record", "--provider", "script:model.json"}).code, 0);
  EXPECT_EQ(Step(2)["efficiency"], 0);
  EXPECT_EQ(json::parse(Panecheck({"trace", "--json", "baselines/" + folder_.Files("baselines")[0]})
                            .output)["metrics"]["efficiency"],
            report_["agents"][0]["efficiency"]);
  EXPECT_THAT(Run(yaml, {}, {{"NOTES_CHANGE", "description"}}).output,
              HasSubstr("The run gave 1 notice."));
  for (const char* file : {"junit.xml", "sessions.json", "sessions.md", "summary.json"})
    EXPECT_THAT(folder_.Read(results_ / file), HasSubstr("Stores a note")) << file;

  EXPECT_EQ(Run(yaml, {}, {{"NOTES_STATUS", "GARBAGE"}}).code, 1);
  EXPECT_EQ(Run(yaml, {"--drift", "notice"}, {{"NOTES_STATUS", "GARBAGE"}}).code, 0);
  EXPECT_EQ(Run(yaml + "settings: {ignore_in_results: ['fine|GARBAGE']}", {},
                {{"NOTES_STATUS", "GARBAGE"}})
                .code,
            0);
}

TEST_F(WrongPassTest, AResultAboutAnotherIdIsNotLikeTheExpectedOne) {
  const std::string yaml = WithNotes() + R"(sessions:
  - tests:
      - call: {tool: create_note, arguments: {text: milk}}
      - call: {tool: read_note, arguments: {noteId: 1}}
        assertions: [{type: tool_result_like, value: {id: 1}}]
)";
  EXPECT_EQ(Run(yaml, {}, {{"NOTES_ECHO_OFFSET", "0"}}).code, 0);
  EXPECT_THAT(Run(yaml, {}, {{"NOTES_ECHO_OFFSET", "1"}}).output, HasSubstr("differs:"));
}

TEST(SecretNamesTest, TheUsualNamesOfPasswordsAreKnown) {
  for (const char* name :
       {"DB_PASS", "MYSQL_PWD", "SECRET_KEY_BASE", "PGPASSWORD", "--db-pass", "JWT_SECRET_2"})
    EXPECT_TRUE(internal::NamesASecret(name)) << name;
  for (const char* name :
       {"PWD", "OLDPWD", "SECRET_FILE", "PASSWORD_STORE_DIR", "COMPASS", "PATH", ""})
    EXPECT_FALSE(internal::NamesASecret(name)) << name;
}

}  // namespace
}  // namespace panecheck::test

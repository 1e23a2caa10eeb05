// The real Copilot CLI, Claude Code and Codex as drivers, with aimock for their model.
// scripts/interop runs this where there is no network, with the programs on PATH.

#include "tests/support/peers.h"

namespace panecheck::test {
namespace {

class RealProgramTest : public AgentRunTest,
                        public testing::WithParamInterface<std::tuple<AgentProgram::Kind, bool>> {
 protected:
  AgentProgram ProgramFor(const ModelMock& mock) const {
    AgentProgram program = {std::get<0>(GetParam())};
    program.environment = {{"HOME", home_.path()},
                           {"COPILOT_OFFLINE", "true"},
                           {"COPILOT_MODEL", "gpt-4.1"},
                           {"COPILOT_PROVIDER_BASE_URL", mock.url("/v1")},
                           {"ANTHROPIC_BASE_URL", mock.url()},
                           {"ANTHROPIC_API_KEY", "key-of-the-test"},
                           {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC", "1"}};
    if (program.kind == AgentProgram::kCodexCli) {
      program.arguments = {
          "--model=m", "--config=model_provider=mock",
          Cat("--config=model_providers.mock={name='m',base_url='", mock.url("/v1"), "'}")};
    }
    return program;
  }

  TempFolder home_;
};

INSTANTIATE_TEST_SUITE_P(Each, RealProgramTest,
                         testing::Combine(testing::Values(AgentProgram::kCopilotCli,
                                                          AgentProgram::kClaudeCode,
                                                          AgentProgram::kCodexCli),
                                          testing::Bool()));

TEST_P(RealProgramTest, CallsTheTestsServer) {
  const bool http = std::get<1>(GetParam());
  const ModelMock mock(
      R"({"call": {"ending": "create_note", "arguments": {"text": "milk"}}, "fixtures": [{"match": {}, "response": {"content": "Noted."}}]})");
  const Listening listening(PeerCommand("notes_server.js", {"http"}),
                            {{"NOTES_TOKEN", "open-sesame"}, {"NOTES_FIRST_ID", "70"}});
  for (const Mode mode : {Mode::kRecord, Mode::kReplay}) {
    const Outcome outcome = RunInMode(mode, [&](McpHarness& harness) {
      harness.options().system_prompt = "Be \"brief\".";
      harness.Connect(http ? HttpServer(listening.url("/mcp"),
                                        {.headers = {{"Authorization", "Bearer open-sesame"}}})
                           : Notes({{"NOTES_FIRST_ID", "70"}}));
      EXPECT_THAT(
          harness.AskProgram(ProgramFor(mock), "--note milk",
                             {.allowed_tools = {{"create_note", "say"}}, .time_limit = 60s}),
          AllOf(
              CalledExactly({{"create_note", OnServer("notes"), HasResult("id", testing::Ge(70))}}),
              NoErrors(), HasAnswer("Noted.")));
    });
    EXPECT_EQ(outcome.message, "");
  }
  EXPECT_THAT(mock.Requests().back().dump(), AllOf(HasSubstr("--note milk"), HasSubstr("brief")));
}

}  // namespace
}  // namespace panecheck::test

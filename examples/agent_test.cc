// Tests of an MCP server and of an agent that uses it. The server is the official
// server-everything.
//
// No model was asked for the recording of RepeatsAGreeting: it was made from echo_script.json, with
//   --panecheck_llm=record --panecheck_model=script:echo_script.json

#include <panecheck/agent.h>

namespace {

namespace pc = panecheck;
using ::testing::AllOf;
using ::testing::Ge;
using ::testing::HasSubstr;

class EchoAgentTest : public pc::McpTest {
 protected:
  void SetUp() override {
    Connect(pc::StdioServer({"node", SERVER}, {.allowed_tools = {{"echo", "get-sum"}}}));
  }
};

TEST_F(EchoAgentTest, RepeatsAGreeting) {
  const pc::Trace trace = Ask("Say hello back to me");  // The recorded model, the live server.

  EXPECT_THAT(trace, pc::CalledTool("echo", pc::HasArgument("message", HasSubstr("hello"))));
  EXPECT_THAT(trace, AllOf(pc::NoHallucinatedTools(), pc::HasEfficiency(Ge(85))));
}

TEST_F(EchoAgentTest, AddsWithoutAModel) {
  EXPECT_THAT(CallTool("get-sum", {{"a", 2}, {"b", 3}}), pc::HasResult(HasSubstr("is 5")));
  EXPECT_THAT(CallTool("get-sum", {{"a", "two"}}),
              pc::HasOutcome(pc::CallOutcome::kValidationError));
}

TEST_F(EchoAgentTest, AScriptedMistakeCostsEfficiency) {
  UseModel(pc::ScriptedModel({pc::Calls("get-sum", {{"a", 2}}),
                              pc::Calls("get-sum", {{"a", 2}, {"b", 3}}), pc::Says("It is 5.")}));

  EXPECT_THAT(Ask("What is 2 plus 3?"),
              AllOf(pc::HasEfficiency(75), pc::HasAnswer(HasSubstr("5"))));
}

}  // namespace

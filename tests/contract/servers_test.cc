// MCP over pipes and over HTTP, with our own client and server.

#include "panecheck/agent.h"
#include "src/base/process.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

class ServersTest : public McpTest {
 protected:
  void ExpectEchoes() {
    const std::string message = "Grüße 日本\r\n" + std::string(1'000'000, 'x');
    const ToolCall call = CallTool("echo", {{"message", message}});
    EXPECT_TRUE(call.result == "Echo: " + message) << call;
    UseModel(ScriptedModel({Calls("echo", {{"message", "hello"}}), Says("Done.")}));
    EXPECT_THAT(Ask("Greet me"), CalledTool("echo", HasResult("Echo: hello")));
  }
};

TEST_F(ServersTest, OneOnStandardStreamsIsCalled) {
  Connect(StdioServer({FIXTURE_SERVER}));
  ExpectEchoes();
}

TEST_F(ServersTest, OneOnHttpIsCalled) {
  internal::ProcessSpec spec;
  spec.command = {FIXTURE_SERVER, "http"};
  spec.environment = CleanEnvironment();
  const auto server = *internal::Process::Start(spec);
  ASSERT_EVENTUALLY(server->Output(), testing::EndsWith("\n"), {.timeout = 30s});
  Connect(HttpServer(internal::Trimmed(server->Output())));
  ExpectEchoes();
}

}  // namespace
}  // namespace panecheck::test

// panecheck::agent: runs an AI agent against MCP servers, and asserts on what it did.
//
//   class EchoAgentTest : public pc::McpTest {};
//
//   TEST_F(EchoAgentTest, RepeatsAGreeting) {
//     Connect(pc::StdioServer({"my-mcp-server", "--stdio"}));
//     pc::Trace trace = Ask("Say hello back to me");  // The recorded model, the live server.
//     EXPECT_THAT(trace, pc::CalledTool("echo", pc::HasArgument("message", HasSubstr("hello"))));
//     EXPECT_THAT(trace, AllOf(pc::NoErrors(), pc::HasEfficiency(Ge(85))));
//   }
#ifndef PANECHECK_AGENT_H_
#define PANECHECK_AGENT_H_

#include "panecheck/actions.h"       // IWYU pragma: export
#include "panecheck/eventually.h"    // IWYU pragma: export
#include "panecheck/harness.h"       // IWYU pragma: export
#include "panecheck/init.h"          // IWYU pragma: export
#include "panecheck/judge.h"         // IWYU pragma: export
#include "panecheck/mcp_matchers.h"  // IWYU pragma: export
#include "panecheck/path.h"
#include "panecheck/sessions.h"        // IWYU pragma: export
#include "panecheck/trace.h"           // IWYU pragma: export
#include "panecheck/trace_matchers.h"  // IWYU pragma: export

namespace panecheck {

struct ReadTraceOptions {
  ErrorPatterns patterns = {};
  std::optional<Prices> prices = std::nullopt;  // In place of any cost that the log states.
};

// An action. Reads a log of Copilot CLI, Claude Code or Codex, OpenTelemetry GenAI spans or a
// recording, of at most 2 GiB. The format is detected. A file in none of them fails the test.
Trace ReadTrace(const Utf8Path& file, const ReadTraceOptions& options = {},
                SourceLocation where = Here());

}  // namespace panecheck

#endif  // PANECHECK_AGENT_H_

// panecheck::agent: assertions on what an AI agent did.
//
//   pc::Trace trace = pc::ReadTrace("session.jsonl");
//   EXPECT_THAT(trace, pc::CalledTool("echo", pc::HasArgument("message", HasSubstr("hello"))));
//   EXPECT_THAT(trace, AllOf(pc::NoErrors(), pc::HasEfficiency(Ge(85))));
#ifndef PANECHECK_AGENT_H_
#define PANECHECK_AGENT_H_

#include <filesystem>

#include "panecheck/actions.h"         // IWYU pragma: export
#include "panecheck/init.h"            // IWYU pragma: export
#include "panecheck/trace.h"           // IWYU pragma: export
#include "panecheck/trace_matchers.h"  // IWYU pragma: export

namespace panecheck {

struct ReadTraceOptions {
  ErrorPatterns patterns = {};
  std::optional<Prices> prices = std::nullopt;  // In place of any cost that the log states.
};

// An action. Reads a log of Copilot CLI, Claude Code or Codex, or OpenTelemetry GenAI spans, of at
// most 2 GiB. The format is detected. A file in none of them fails the test.
Trace ReadTrace(const std::filesystem::path& file, const ReadTraceOptions& options = {},
                SourceLocation where = Here());

}  // namespace panecheck

#endif  // PANECHECK_AGENT_H_

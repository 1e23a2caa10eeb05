// An agent program as the driver. The real programs are too large for every run of the tests, so
// here a shell script speaks for one; scripts/interop runs the tests of the real ones.

#include "tests/support/peers.h"

namespace panecheck::test {
namespace {

using ProgramTest = AgentRunTest;

// It finds its server's id in its arguments, and prints what `codex exec --json` would.
constexpr const char* kStandIn = R"sh(#!/bin/sh
cat > "$0.prompt"; echo "$@" > "$0.arguments"
id=$(sed 's/.*mcp_servers\.\([a-z0-9]*\)\..*/\1/' "$0.arguments")
[ "$NOTES_TOKEN" ] || { echo 'Not logged in.' >&2; exit 1; }
call() { echo '{"type": "item.completed", "item": {"id": "'$1'", "type": "mcp_tool_call", "status": "completed", "server": "'$id'", "tool": "'$1'", "arguments": '$2', "result": {"content": [{"type": "text", "text": "'$3'"}]}}}'; }
echo '{"type": "thread.started", "thread_id": "t"}'
call create_note '{"text":"milk"}' '{\"id\":41,\"copies\":1}'
echo '{"type": "item.completed", "item": {"id": "s", "type": "command_execution", "command": "ls", "exit_code": 0, "status": "completed"}}'
call read_note '{"noteId":41}' 'It says: milk'
echo '{"type": "item.completed", "item": {"id": "m", "type": "agent_message", "text": "Noted."}}'
echo '{"type": "turn.completed", "usage": {"input_tokens": 50, "output_tokens": 5}}'
)sh";

TEST_F(ProgramTest, ItsCallsAreRecordedAndReplayedWithoutIt) {
  const TempFolder folder;
  const Path program = folder.Write("codex", kStandIn);
  std::filesystem::permissions(program, std::filesystem::perms::owner_all);
  Trace trace;
  const auto ask = [&](Mode mode, const char* token) {
    return RunInMode(mode, [&](McpHarness& harness) {
      harness.Connect(Notes({{"NOTES_TOKEN", token}}));
      trace = harness.AskProgram({AgentProgram::kCodexCli, program}, "--note $(milk)");
    });
  };
  EXPECT_THAT(ask(Mode::kLive, ""), FailsWith(ErrorCode::kModelError, "| Not logged in."));
  const std::string first_arguments = folder.Read("codex.arguments");
  ASSERT_EQ(ask(Mode::kRecord, "secret-of-the-server").message, "");
  EXPECT_THAT(trace, CalledTool("read_note", OnServer("notes")));
  EXPECT_EQ(folder.Read("codex.prompt"), "--note $(milk)");
  EXPECT_THAT(
      folder.Read("codex.arguments"),
      AllOf(HasSubstr("notes_server.js"), Not(HasSubstr("secret-of")), Not(first_arguments)));
  std::filesystem::remove(program);
  ASSERT_EQ(ask(Mode::kReplay, "").message, "");
  EXPECT_THAT(trace, AllOf(CalledExactly({"create_note",
                                          "command_execution",
                                          {"read_note", HasArgument("noteId", 1)}}),
                           HasTokens(55), HasAnswer("Noted.")));
}

}  // namespace
}  // namespace panecheck::test

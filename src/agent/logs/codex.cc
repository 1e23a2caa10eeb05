// Codex: what `codex exec --json` prints, and its rollout files.

#include <re2/re2.h>

#include "src/agent/logs/importers.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

class Exec : public Importer {
 public:
  Exec() : Importer("codex-exec") {}

  bool Take(const Json& record) override {
    const std::string& type = StringOf(At(record, "type"));
    if (StartsWith(type, "item.")) return TakeItem(At(record, "item"), type == "item.completed");
    if (type == "turn.completed") {
      const Json& usage = At(record, "usage");
      AddTokens(At(usage, "input_tokens"), At(usage, "cached_input_tokens"),
                At(usage, "output_tokens"));
    }
    if (type == "turn.failed") trace_.errors.push_back(StringOf(At(record, "error", "message")));
    if (type == "error") trace_.errors.push_back(StringOf(At(record, "message")));
    return type == "error" || StartsWith(type, "turn.") || StartsWith(type, "thread.");
  }

 private:
  bool TakeItem(const Json& item, bool completed) {
    const std::string& type = StringOf(FirstOf(item, {"type", "item_type"}));
    if (type == "agent_message") trace_.answer = StringOf(At(item, "text"));
    const char* argument = type == "command_execution" ? "command"
                           : type == "file_change"     ? "changes"
                           : type == "web_search"      ? "query"
                                                       : nullptr;
    if (argument == nullptr && type != "mcp_tool_call") {
      return type == "agent_message" || type == "reasoning" || type == "todo_list" ||
             type == "error";
    }
    const std::string& id = StringOf(At(item, "id"));
    ToolCall& call =
        Begin(id, argument != nullptr ? type : StringOf(At(item, "tool")), std::nullopt);
    call.server = StringOf(At(item, "server"));
    SetArguments(
        call, argument != nullptr ? Json{{argument, At(item, argument)}} : At(item, "arguments"));
    if (!completed) return true;
    const Json& error = At(item, "error");
    End(id, At(item, "status") == "failed" || At(item, "status") == "declined" || !error.is_null(),
        std::nullopt);
    SetResult(call, error.is_null() ? FirstOf(item, {"result", "aggregated_output"})
                                    : At(error, "message"));
    call.exit_code = ExitCodeOf(At(item, "exit_code"));
    return true;
  }
};

class Rollout : public Importer {
 public:
  Rollout() : Importer("codex-rollout") {}

  bool Take(const Json& record) override {
    const std::string& type = StringOf(At(record, "type"));
    const LogTime now = NoteTime(At(record, "timestamp"));
    const Json& payload = At(record, "payload");
    if (type == "response_item") TakeItem(payload, now);
    if (type == "event_msg") TakeEvent(payload, now);
    return type == "response_item" || type == "event_msg" || type == "session_meta" ||
           type == "turn_context" || type == "compacted" || type == "world_state" ||
           type == "token_usage_record";
  }

 private:
  void TakeItem(const Json& item, LogTime now) {
    static const auto* const kNamespace = new RE2("mcp__(.+?)(?:__)?");
    const std::string& type = StringOf(At(item, "type"));
    const std::string& id = StringOf(At(item, "call_id"));
    if (type == "function_call" || type == "custom_tool_call") {
      ToolCall& call = Begin(id, StringOf(At(item, "name")), now);
      SplitMcpName(call);
      RE2::FullMatch(StringOf(At(item, "namespace")), *kNamespace, &call.server);
      SetArguments(call, type == "function_call" ? At(item, "arguments")
                                                 : Json{{"input", At(item, "input")}});
    } else if (type == "function_call_output" || type == "custom_tool_call_output") {
      TakeOutput(id, At(item, "output"), now);
    } else if (type == "message" && At(item, "role") == "assistant") {
      trace_.answer = TextOfBlocks(At(item, "content"));
    }
  }

  // Infers failure from the text: outputs have no error flag, and some logs lack the end events.
  void TakeOutput(const std::string& id, const Json& output, LogTime now) {
    static const auto* const kExit =
        new RE2(R"(^(?:.*\n){0,2}?(?:Process exited with code|Exit code:) (-?\d+))");
    static const auto* const kRefusal = new RE2(
        "^(Script failed|unsupported |failed to parse function arg|aborted|apply_patch "
        "verification failed|exec_command failed)");
    ToolCall* call = End(id, false, now);
    if (call == nullptr) return;
    if (call->result.empty() && call->structured.is_null()) SetResult(*call, output);
    const std::string text = TextOfBlocks(output);
    if (int code = 0; call->server.empty() && RE2::PartialMatch(text, *kExit, &code))
      call->exit_code = code;
    if (call->server.empty() && !call->exit_code && StartsWith(text, "{")) {
      call->exit_code = ExitCodeOf(At(ParseJson(text).value_or(nullptr), "metadata", "exit_code"));
    }
    if (call->exit_code.value_or(0) != 0 || RE2::PartialMatch(text, *kRefusal)) End(id, true, now);
  }

  void TakeEvent(const Json& event, LogTime now) {
    const std::string& type = StringOf(At(event, "type"));
    if (const Json& usage = At(event, "info", "total_token_usage");
        type == "token_count" && usage.is_object()) {
      trace_.tokens.reset();
      AddTokens(At(usage, "input_tokens"), At(usage, "cached_input_tokens"),
                At(usage, "output_tokens"));
    }
    if (type == "error" || type == "turn_aborted")
      trace_.errors.push_back(StringOf(FirstOf(event, {"message", "reason"})));
    if (type == "mcp_tool_call_end" || type == "exec_command_end")
      TakeEnd(event, At(event, "invocation"), now);
    const Json& item = At(event, "item");
    if (type == "item_completed" &&
        (At(item, "type") == "McpToolCall" || At(item, "type") == "CommandExecution")) {
      TakeEnd(item, item, now);
    }
  }

  // This event is the only record of an MCP call that a script made.
  void TakeEnd(const Json& end, const Json& invocation, LogTime now) {
    const std::string& id = StringOf(FirstOf(end, {"call_id", "id"}));
    const std::string& tool = StringOf(At(invocation, "tool"));
    if (Find(id) == nullptr) {
      if (tool.empty()) return;
      SetArguments(Begin(id, tool, std::nullopt), At(invocation, "arguments"));
    }
    const Json& result = At(end, "result");
    const Json& error = result.contains("Err") ? At(result, "Err") : At(end, "error", "message");
    const std::optional<int> code = ExitCodeOf(At(end, "exit_code"));
    ToolCall& call =
        *End(id, At(end, "status") == "failed" || !error.is_null() || code.value_or(0) != 0, now);
    call.exit_code = code;
    if (tool.empty()) return;
    call.tool = tool;
    call.server = StringOf(At(invocation, "server"));
    SetResult(call, !error.is_null() ? error : result.contains("Ok") ? At(result, "Ok") : result);
  }
};

}  // namespace

std::unique_ptr<Importer> CodexExecImporter(const Json& record) {
  const std::string& type = StringOf(At(record, "type"));
  const bool known = type == "thread.started" || StartsWith(type, "turn.") ||
                     (StartsWith(type, "item.") && record.contains("item"));
  return known ? std::make_unique<Exec>() : nullptr;
}

std::unique_ptr<Importer> CodexRolloutImporter(const Json& record) {
  const Json& type = At(record, "type");
  const bool known = type == "session_meta" || type == "response_item" || type == "event_msg";
  return known && record.contains("payload") ? std::make_unique<Rollout>() : nullptr;
}

}  // namespace panecheck::internal

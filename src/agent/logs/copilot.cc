// Copilot CLI: events.jsonl, and what `--output-format json` prints.

#include "src/agent/logs/importers.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

bool IsCopilotType(const std::string& type) {
  for (const char* family : {"session.", "user.", "assistant.", "tool.", "system.", "subagent.",
                             "hook.", "permission.", "skill."}) {
    if (StartsWith(type, family)) return true;
  }
  return false;
}

class Copilot : public Importer {
 public:
  Copilot() : Importer("copilot-cli") {}

  bool Take(const Json& record) override {
    const std::string& type = StringOf(At(record, "type"));
    const Json& data = At(record, "data");
    const LogTime now = NoteTime(At(record, "timestamp"));
    if (type == "tool.execution_start") {
      ToolCall& call = Begin(StringOf(At(data, "toolCallId")), StringOf(At(data, "toolName")), now);
      // "server-tool" cannot be split, since both may have hyphens.
      call.server = StringOf(At(data, "mcpServerName"));
      if (const std::string& tool = StringOf(At(data, "mcpToolName")); !tool.empty())
        call.tool = tool;
      SetArguments(call, At(data, "arguments"));
    } else if (type == "tool.execution_complete") {
      Complete(data, now);
    } else if (type == "assistant.message") {
      const std::string& text = StringOf(At(data, "content"));
      if (!text.empty() && At(record, "agentId").is_null() &&
          At(data, "parentToolCallId").is_null())
        trace_.answer = text;
    } else if (type == "session.usage_record") {
      AddUsage(At(data, "usage"));
    } else if (type == "session.shutdown" && At(data, "modelMetrics").is_object()) {
      totals_ = At(data, "modelMetrics");
    } else if (type == "session.error" || type == "abort") {
      const std::string& why = StringOf(FirstOf(data, {"message", "reason"}));
      trace_.errors.push_back(why.empty() ? type : why);
    }
    return IsCopilotType(type) || type == "abort" || type == "result";
  }

  Trace Finish() override {
    // Older versions give only the totals.
    if (!trace_.tokens) {
      for (const Json& model : totals_) AddUsage(At(model, "usage"));
    }
    return Importer::Finish();
  }

 private:
  void Complete(const Json& data, LogTime now) {
    const bool failed = At(data, "success") == false;
    ToolCall* call = End(StringOf(At(data, "toolCallId")), failed, now);
    if (call == nullptr) return;
    const Json& result = At(data, "result");
    SetResult(*call,
              failed && !At(data, "error").is_null() ? At(data, "error", "message") : result);
    call->images += static_cast<int>(ItemsOf(At(result, "binaryResultsForLlm")).size());
    for (const Json* code :
         {&At(data, "shellExecution", "exitCode"), &At(result, "shellExecution", "exitCode"),
          &At(data, "toolTelemetry", "metrics", "exit_code")}) {
      if (!call->exit_code) call->exit_code = ExitCodeOf(*code);
    }
  }

  void AddUsage(const Json& usage) {
    AddTokens(At(usage, "inputTokens"), At(usage, "cacheReadTokens"), At(usage, "outputTokens"));
  }

  Json totals_;
};

}  // namespace

std::unique_ptr<Importer> CopilotImporter(const Json& record) {
  if (!IsCopilotType(StringOf(At(record, "type"))) || !At(record, "data").is_object())
    return nullptr;
  return std::make_unique<Copilot>();
}

}  // namespace panecheck::internal

// Claude Code: its transcripts and its stream-json, which wrap the same messages.

#include <map>
#include <set>

#include "src/agent/logs/importers.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

class Claude : public Importer {
 public:
  explicit Claude(std::string source) : Importer(std::move(source)) {}

  bool Take(const Json& record) override {
    static const auto* const kOthers =
        new std::set<std::string>{"system",          "summary",          "attachment",
                                  "progress",        "queue-operation",  "file-history-snapshot",
                                  "last-prompt",     "ai-title",         "custom-title",
                                  "permission-mode", "rate_limit_event", "stream_event",
                                  "tool_progress"};
    const std::string& type = StringOf(At(record, "type"));
    if (type == "result") {
      TakeResult(record);
    } else if (type == "assistant" || type == "user") {
      TakeMessage(record, type == "assistant");
    } else {
      return kOthers->count(type) != 0;
    }
    return true;
  }

  Trace Finish() override {
    // Token counts on messages are provisional. Use them only if no result record had counts.
    if (!trace_.tokens) {
      for (const auto& [id, usage] : usage_by_message_) AddUsage(usage);
    }
    return Importer::Finish();
  }

 private:
  void TakeMessage(const Json& record, bool from_assistant) {
    const LogTime now = NoteTime(At(record, "timestamp"));
    const Json& message = At(record, "message");
    const Json& content = At(message, "content");
    for (const Json& block : ItemsOf(content)) {
      const std::string& type = StringOf(At(block, "type"));
      if (EndsWith(type, "tool_use")) {
        const std::string& id = StringOf(At(block, "id"));
        if (Find(id) != nullptr && !id.empty()) continue;  // A resumed session repeats its lines.
        ToolCall& call = Begin(id, StringOf(At(block, "name")), now);
        SplitMcpName(call);
        SetArguments(call, At(block, "input"));
      } else if (EndsWith(type, "tool_result")) {
        TakeToolResult(block, now);
      }
    }
    if (!from_assistant) return;
    // One reply spans several lines, which repeat its usage.
    const std::string& id = StringOf(At(message, "id"));
    usage_by_message_[id.empty() ? Cat(usage_by_message_.size()) : id] = At(message, "usage");
    const std::string text = TextOfBlocks(content);
    if (At(record, "isApiErrorMessage") == true) return trace_.errors.push_back(text);
    if (!text.empty() && At(record, "isSidechain") != true &&
        At(record, "parent_tool_use_id").is_null()) {
      trace_.answer = text;
    }
  }

  void TakeToolResult(const Json& block, LogTime now) {
    constexpr std::string_view kExit = "Exit code ";
    ToolCall* call = End(StringOf(At(block, "tool_use_id")), At(block, "is_error") == true, now);
    if (call == nullptr) return;
    SetResult(*call, At(block, "content"));
    if (call->server.empty() && call->outcome != CallOutcome::kSuccess &&
        StartsWith(call->result, kExit)) {
      call->exit_code =
          ExitCodeOf(call->result.substr(kExit.size(), call->result.find('\n') - kExit.size()));
    }
  }

  void TakeResult(const Json& record) {
    // Only the per-model token counts include subagents.
    const Json& models = At(record, "modelUsage");
    if (models.empty()) AddUsage(At(record, "usage"));
    for (const Json& usage : models) AddUsage(usage);
    if (const Json& cost = At(record, "total_cost_usd"); cost.is_number()) {
      trace_.cost = trace_.cost.value_or(0) + cost.get<double>();
    }
    if (const auto ms = IntegerOf(At(record, "duration_ms"));
        ms && *ms >= 0 && *ms < int64_t{1} << 32) {
      trace_.duration =
          trace_.duration.value_or(std::chrono::seconds(0)) + std::chrono::milliseconds(*ms);
    }
    const std::string& text = StringOf(At(record, "result"));
    const std::string& subtype = StringOf(At(record, "subtype"));
    if (At(record, "is_error") == true || StartsWith(subtype, "error")) {
      const Json::array_t& errors = ItemsOf(At(record, "errors"));
      for (const Json& error : errors) trace_.errors.push_back(StringOf(error));
      if (errors.empty()) trace_.errors.push_back(text.empty() ? subtype : text);
    } else if (!text.empty()) {
      trace_.answer = text;
    }
  }

  // `input_tokens` excludes tokens that were read from or written to the cache.
  void AddUsage(const Json& usage) {
    const Json& cached = FirstOf(usage, {"cache_read_input_tokens", "cacheReadInputTokens"});
    AddTokens(FirstOf(usage, {"input_tokens", "inputTokens"}), {},
              FirstOf(usage, {"output_tokens", "outputTokens"}));
    AddTokens(cached, cached, {});
    AddTokens(FirstOf(usage, {"cache_creation_input_tokens", "cacheCreationInputTokens"}), {}, {});
  }

  std::map<std::string, Json> usage_by_message_;
};

}  // namespace

std::unique_ptr<Importer> ClaudeImporter(const Json& record) {
  const Json& type = At(record, "type");
  const bool has_message =
      (type == "user" || type == "assistant") && At(record, "message").is_object();
  if (record.contains("session_id") && (has_message || type == "system" || type == "result")) {
    return std::make_unique<Claude>("claude-stream-json");
  }
  return has_message ? std::make_unique<Claude>("claude-transcript") : nullptr;
}

}  // namespace panecheck::internal

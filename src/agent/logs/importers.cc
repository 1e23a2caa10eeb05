#include "src/agent/logs/importers.h"

#include <algorithm>

#include "absl/time/time.h"
#include "src/base/text.h"

namespace panecheck::internal {

ToolCall& Importer::Begin(const std::string& id, const std::string& full_name, LogTime now) {
  const auto known = by_id_.find(id);
  if (known != by_id_.end() && !id.empty() && !progress_[known->second].ended)
    return trace_.calls[known->second];
  by_id_[id] = trace_.calls.size();
  progress_.push_back({now});
  ToolCall& call = trace_.calls.emplace_back();
  call.tool = call.full_name = full_name;
  return call;
}

ToolCall* Importer::Find(const std::string& id) {
  const auto known = by_id_.find(id);
  return known == by_id_.end() ? nullptr : &trace_.calls[known->second];
}

ToolCall* Importer::End(const std::string& id, bool failed, LogTime now) {
  ToolCall* call = Find(id);
  if (call == nullptr) {
    ++orphans_;
    return nullptr;
  }
  Progress& progress = progress_[by_id_[id]];
  // If two records describe the same result, a reported failure wins.
  if (failed || !progress.ended)
    call->outcome = failed ? CallOutcome::kExecutionError : CallOutcome::kSuccess;
  if (now && progress.began && *now >= *progress.began && !call->duration)
    call->duration = *now - *progress.began;
  progress.ended = true;
  return call;
}

LogTime Importer::NoteTime(const Json& time) {
  absl::Time parsed;
  if (!absl::ParseTime(absl::RFC3339_full, StringOf(time), &parsed, nullptr)) return std::nullopt;
  const int64_t microseconds = absl::ToUnixMicros(parsed);
  if (microseconds < 0 || parsed == absl::InfiniteFuture()) return std::nullopt;
  const LogTime now = std::chrono::microseconds(microseconds);
  NoteTime(now);
  return now;
}

void Importer::NoteTime(LogTime now) {
  if (!now) return;
  first_ = std::min(first_.value_or(*now), *now);
  last_ = std::max(last_, now);
}

void Importer::AddTokens(const Json& input, const Json& cached, const Json& output) {
  if (!IntegerOf(input) && !IntegerOf(output) && !IntegerOf(cached)) return;
  const auto count = [](const Json& value) {
    return std::clamp<int64_t>(IntegerOf(value).value_or(0), 0, int64_t{1} << 36);
  };
  if (!trace_.tokens) trace_.tokens.emplace();
  trace_.tokens->input += count(input);
  trace_.tokens->cached += count(cached);
  trace_.tokens->output += count(output);
}

Trace Importer::Finish() {
  const int64_t unanswered =
      std::count_if(progress_.begin(), progress_.end(), [](auto& call) { return !call.ended; });
  if (unanswered > 0)
    trace_.notices.push_back(Cat("No result was found for ", Plural(unanswered, "call"), "."));
  if (orphans_ > 0)
    trace_.notices.push_back(Cat("No call was found for ", Plural(orphans_, "result"), "."));
  if (!trace_.duration && first_ != last_) trace_.duration = *last_ - *first_;
  return std::move(trace_);
}

void SetArguments(ToolCall& call, const Json& arguments) {
  if (arguments.is_null()) return;
  std::optional<Json> parsed = ParseJson(StringOf(arguments));
  call.arguments = parsed && parsed->is_object() ? *std::move(parsed) : Json(arguments);
}

std::string TextOfBlocks(const Json& content) {
  std::string text = StringOf(content);
  for (const Json& block : ItemsOf(content)) {
    const std::string& part = StringOf(
        At(block, "type") == "resource" ? At(block, "resource", "text") : At(block, "text"));
    if (!part.empty() && !text.empty() && text.back() != '\n') text += '\n';
    text += part;
  }
  return text;
}

void SetResult(ToolCall& call, const Json& result) {
  const Json& content = result.is_object() ? At(result, "content") : result;
  call.result = TextOfBlocks(content);
  call.structured = FirstOf(result, {"structuredContent", "structured_content"});
  if (result.is_object() && content.is_null() && call.structured.is_null())
    call.structured = result;
  const Json::array_t& blocks = ItemsOf(content);
  call.images = static_cast<int>(std::count_if(blocks.begin(), blocks.end(), [](const Json& block) {
    return EndsWith(StringOf(At(block, "type")), "image");
  }));
  if (FirstOf(result, {"isError", "is_error"}) == true) call.outcome = CallOutcome::kExecutionError;
}

void SplitMcpName(ToolCall& call) {
  constexpr std::string_view kPrefix = "mcp__";
  const size_t end = call.full_name.find("__", kPrefix.size());
  if (!StartsWith(call.full_name, kPrefix) || end == std::string::npos) return;
  call.server = call.full_name.substr(kPrefix.size(), end - kPrefix.size());
  call.tool = call.full_name.substr(end + 2);
}

std::optional<int> ExitCodeOf(const Json& value) {
  const std::optional<int64_t> code = IntegerOf(value);
  return code ? std::optional(static_cast<int>(*code)) : std::nullopt;
}

std::unique_ptr<Importer> ImporterFor(const Json& record) {
  for (const auto make : {RecordingImporter, CopilotImporter, ClaudeImporter, CodexExecImporter,
                          CodexRolloutImporter, SpanImporter}) {
    if (std::unique_ptr<Importer> importer = make(record)) return importer;
  }
  return nullptr;
}

}  // namespace panecheck::internal

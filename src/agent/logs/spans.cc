// OpenTelemetry GenAI spans: OTLP JSON, Tempo's export, and flat dumps of one span at a time.

#include <algorithm>
#include <unordered_set>

#include "src/agent/logs/importers.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

using std::chrono::microseconds;

constexpr std::array kContainers = {
    "resourceSpans", "batches", "scopeSpans", "instrumentationLibrarySpans", "spans", "trace"};

bool IsSpan(const Json& record) {
  return At(record, "name").is_string() &&
         !FirstOf(record, {"spanId", "span_id", "context"}).is_null();
}

Json Untyped(const Json& value);

// OTLP uses lists of keys and typed values where the other formats use objects.
Json Members(const Json& list) {
  if (list.is_object()) return list;
  Json members = Json::object();
  for (const Json& pair : ItemsOf(list))
    members[StringOf(At(pair, "key"))] = Untyped(At(pair, "value"));
  return members;
}

Json Untyped(const Json& value) {
  if (value.contains("kvlistValue")) return Members(At(value, "kvlistValue", "values"));
  if (const auto number = IntegerOf(At(value, "intValue"))) return *number;
  if (!value.contains("arrayValue"))
    return FirstOf(value, {"stringValue", "doubleValue", "boolValue"});
  Json items = Json::array();
  for (const Json& item : ItemsOf(At(value, "arrayValue", "values")))
    items.push_back(Untyped(item));
  return items;
}

// A value may be JSON, or a string that holds JSON.
Json Unwrapped(const Json& value) { return ParseJson(StringOf(value)).value_or(value); }

struct Span {  // NOLINT(bugprone-exception-escape): a null JSON value allocates nothing.
  std::string id;
  std::string parent;
  LogTime start;
  LogTime end;
  Json attributes;
  bool failed = false;
  std::string error;

  const Json& Get(std::initializer_list<std::string_view> keys) const {
    return FirstOf(attributes, keys);
  }
  const std::string& operation() const { return StringOf(Get({"gen_ai.operation.name"})); }
  const Json& input_tokens() const {
    return Get({"gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens"});
  }
};

class Spans : public Importer {
 public:
  Spans() : Importer("otel-genai") {}

  bool Take(const Json& record) override {
    if (IsSpan(record)) {
      Add(record);
      return true;
    }
    bool known = At(record, "type") == "metric" || record.contains("resourceMetrics") ||
                 record.contains("resourceLogs");
    for (const char* key : kContainers) {
      const Json& inner = At(record, key);
      known |= !inner.is_null();
      if (inner.is_object()) Take(inner);
      for (const Json& item : ItemsOf(inner)) Take(item);
    }
    return known;
  }

  // Sorts the spans by start time, because exporters write them in order of end time.
  Trace Finish() override {
    std::stable_sort(spans_.begin(), spans_.end(),
                     [](auto& a, auto& b) { return a.start < b.start; });
    for (const Span& span : spans_) by_id_[span.id] = &span;
    // An outer span repeats the token counts of its inner spans.
    std::unordered_set<const Span*> outer;
    for (const Span& span : spans_) {
      if (span.input_tokens().is_null()) continue;
      for (const Span* above = ParentOf(span); above != nullptr && outer.insert(above).second;)
        above = ParentOf(*above);
    }
    for (const Span& span : spans_) {
      if (span.operation() == "execute_tool") {
        if (!RepeatsItsParent(span)) AddCall(span);
        continue;
      }
      if (outer.count(&span) == 0) {
        AddTokens(span.input_tokens(),
                  span.Get({"gen_ai.usage.cache_read.input_tokens",
                            "gen_ai.usage.cache_read_input_tokens"}),
                  span.Get({"gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens"}));
      }
      if (span.failed && span.operation() == "invoke_agent") trace_.errors.push_back(span.error);
      if (std::string text = AnswerIn(span); !text.empty()) trace_.answer = std::move(text);
    }
    return Importer::Finish();
  }

 private:
  // Nanoseconds, a pair of seconds and nanoseconds, or ISO 8601.
  LogTime TimeOf(const Json& time) {
    constexpr int64_t kLatest = int64_t{1} << 36;
    LogTime moment;
    if (const auto nanoseconds = IntegerOf(time); nanoseconds >= 0)
      moment = microseconds(*nanoseconds / 1000);
    if (time.is_array() && time.size() == 2) {
      moment =
          std::chrono::seconds(std::clamp<int64_t>(IntegerOf(time[0]).value_or(0), 0, kLatest)) +
          microseconds(std::max<int64_t>(IntegerOf(time[1]).value_or(0), 0) / 1000);
    }
    NoteTime(moment);
    return moment ? moment : NoteTime(time);
  }

  void Add(const Json& record) {
    Span& span = spans_.emplace_back();
    span.id = (record.contains("context") ? At(record, "context", "span_id")
                                          : FirstOf(record, {"spanId", "span_id"}))
                  .dump();
    const Json& parent = FirstOf(
        record, {"parentSpanId", "parent_span_id", "parent_id", "parent", "parentSpanContext"});
    span.parent = (parent.is_object() ? FirstOf(parent, {"span_id", "spanId"}) : parent).dump();
    span.start = TimeOf(FirstOf(record, {"startTimeUnixNano", "startTime", "start_time"}));
    span.end = TimeOf(FirstOf(record, {"endTimeUnixNano", "endTime", "end_time"}));
    span.attributes = Members(At(record, "attributes"));
    const Json& status = At(record, "status");
    const Json& code = FirstOf(status, {"code", "status_code"});
    const Json& error_type = At(span.attributes, "error.type");
    span.failed =
        code == 2 || EndsWith(AsciiLower(StringOf(code)), "error") || !error_type.is_null();
    span.error = StringOf(FirstOf(status, {"message", "description"}));
    if (span.error.empty()) span.error = StringOf(error_type);
  }

  const Span* ParentOf(const Span& span) const {
    const auto parent = by_id_.find(span.parent);
    return parent == by_id_.end() || span.parent == "null" ? nullptr : parent->second;
  }

  // An MCP client and its server may each describe the agent's call again.
  bool RepeatsItsParent(const Span& span) const {
    constexpr int kMostLevels = 4;
    const std::string& name = StringOf(span.Get({"gen_ai.tool.name"}));
    const Span* above = ParentOf(span);
    for (int level = 0; above != nullptr && level < kMostLevels;
         ++level, above = ParentOf(*above)) {
      if (above->operation() == "execute_tool")
        return EndsWith(StringOf(above->Get({"gen_ai.tool.name"})), name);
      if (!above->operation().empty()) break;
    }
    return false;
  }

  void AddCall(const Span& span) {
    ToolCall& call = Begin("", StringOf(span.Get({"gen_ai.tool.name"})), span.start);
    End("", span.failed, span.end);
    SplitMcpName(call);
    if (const std::string& tool =
            StringOf(span.Get({"github.copilot.tool.parameters.mcp_tool_name"}));
        !tool.empty()) {
      call.tool = tool;
      call.server = StringOf(span.Get({"github.copilot.tool.parameters.mcp_server_name"}));
    }
    SetArguments(call, span.Get({"gen_ai.tool.call.arguments", "gen_ai.tool.args",
                                 "gcp.vertex.agent.tool_call_args"}));
    const Json& result =
        span.Get({"gen_ai.tool.call.result", "gen_ai.output", "gcp.vertex.agent.tool_response"});
    const Json inner = Unwrapped(result);
    SetResult(call, At(inner, "content").is_array() ? inner : result);
    if (span.failed && call.result.empty()) call.result = span.error;
  }

  static std::string AnswerIn(const Span& span) {
    std::string text = StringOf(span.Get({"gen_ai.completion.0.content"}));
    if (span.Get({"gen_ai.output.type"}) == "text") text = StringOf(span.Get({"gen_ai.output"}));
    const Json messages = Unwrapped(span.Get({"gen_ai.output.messages"}));
    for (const Json& message : ItemsOf(messages)) {
      for (const Json& part : ItemsOf(At(message, "parts"))) {
        if (At(part, "type") == "text") text = StringOf(At(part, "content"));
      }
    }
    return text;
  }

  std::vector<Span> spans_;
  std::unordered_map<std::string, const Span*> by_id_;
};

}  // namespace

std::unique_ptr<Importer> SpanImporter(const Json& record) {
  const auto holds = [&](const char* key) { return At(record, key).is_structured(); };
  if (!IsSpan(record) && std::none_of(kContainers.begin(), kContainers.end(), holds))
    return nullptr;
  return std::make_unique<Spans>();
}

}  // namespace panecheck::internal

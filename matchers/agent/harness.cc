#include "panecheck/harness.h"

#include "matchers/agent/test_recording.h"
#include "matchers/core/perform.h"
#include "src/agent/harness.h"
#include "src/agent/step_summary.h"
#include "src/agent/trace_text.h"

namespace panecheck {

using internal::At;
using internal::Cat;
using internal::Deadline;
using internal::Harness;
using internal::ItemsOf;
using internal::Json;
using internal::Quote;
using internal::RunContext;
using internal::StringOf;

namespace {

// Runs `work` with the test's run context, as an action or a read.
template <typename Work>
auto WithRunContext(internal::Call call, const Work& work) {
  return internal::PerformForValue(
      call, [&](const Deadline&) -> std::invoke_result_t<Work, const RunContext&> {
        PC_ASSIGN_OR_RETURN(const RunContext run_context, internal::CurrentRunContext());
        return work(run_context);
      });
}

internal::Call ReadOf(const char* what, SourceLocation where) {
  return {what, where, {}, internal::CallKind::kRead};
}

// Converts each item of `list`, or of its member `member` if that is not null.
template <typename Convert>
auto Each(const Reading<Json>& list, const char* member, const Convert& convert) {
  std::vector<std::invoke_result_t<Convert, const Json&>> items;
  for (const Json& item : ItemsOf(member == nullptr ? *list : At(*list, member)))
    items.push_back(convert(item));
  return list.ok() ? Reading<decltype(items)>(std::move(items)) : Reading<decltype(items)>();
}

Reading<Json> ListOf(Harness& harness, const char* what, const char* kind,
                     const RequestOptions& options, SourceLocation where) {
  return WithRunContext(ReadOf(what, where), [&](const RunContext& run_context) {
    return harness.List(kind, options, run_context);
  });
}

Reading<Json> ResultOf(Harness& harness, internal::TestStep what, const std::string& method,
                       const Json& params, const RequestOptions& options, SourceLocation where) {
  return WithRunContext({std::move(what), where}, [&](const RunContext& run_context) {
    return harness.Request(method, params, options, run_context);
  });
}

void RecordAsk(std::string_view prompt, const Trace& trace, bool answered) {
  internal::TestResult& result = internal::TestContext::Current().run().record().result();
  internal::AgentStep& step = result.agent_steps.emplace_back();
  step.name = Cat("Question ", result.agent_steps.size());
  step.passed = answered;
  step.judged = false;
  step.prompt = prompt;
  SetTrace(step, trace);
  step.efficiency = Measure(trace, trace.calls.empty() ? 0 : 1).efficiency;
  result.agent = trace.source;
}

Trace AskOf(Harness& harness, const AgentProgram* program, std::string_view prompt,
            const AskOptions& options, SourceLocation where) {
  Trace trace;
  trace.errors = {internal::Skipped().message};
  internal::Perform({{"Ask", {prompt}}, where}, [&](const Deadline&) {
    PC_ASSIGN_OR_RETURN(const RunContext run_context, internal::CurrentRunContext());
    internal::AskResult answered = harness.Ask(std::string(prompt), options, program, run_context);
    trace = std::move(answered.trace);
    RecordAsk(prompt, trace, answered.status.ok());
    constexpr size_t kCallsShown = 20;
    return internal::Extend(
        answered.status,
        trace.calls.empty() ? "" : "\n  calls so far:" + internal::CallTable(trace, kCallsShown));
  });
  return trace;
}

}  // namespace

McpHarness::McpHarness(AgentOptions options)
    : impl_(std::make_unique<Harness>(std::move(options))) {}
McpHarness::~McpHarness() = default;

AgentOptions& McpHarness::options() { return impl_->state().options; }
void McpHarness::UseModel(Model model) { options().model = std::move(model); }
void McpHarness::NewConversation() { impl_->NewConversation(); }

void McpHarness::SetVariable(const std::string& name, const std::string& value) {
  impl_->state().masks.Set(name, value, false);
}
void McpHarness::SetSecret(const std::string& name, const std::string& value) {
  impl_->state().masks.Set(name, value, true);
}

void McpHarness::Connect(const McpServer& server, SourceLocation where) {
  internal::Perform({{"Connect", {server.spec().Label()}}, where}, [&](const Deadline&) {
    PC_ASSIGN_OR_RETURN(const RunContext run_context, internal::CurrentRunContext());
    return impl_->Connect(server, run_context);
  });
}

Trace McpHarness::Ask(std::string_view prompt, const AskOptions& options, SourceLocation where) {
  return AskOf(*impl_, nullptr, prompt, options, where);
}

Trace McpHarness::AskProgram(const AgentProgram& program, std::string_view prompt,
                             const AskOptions& options, SourceLocation where) {
  return AskOf(*impl_, &program, prompt, options, where);
}

ToolCall McpHarness::CallTool(std::string_view tool, const nlohmann::json& arguments,
                              const RequestOptions& options, SourceLocation where) {
  return *WithRunContext(
      {{"CallTool", {tool}}, where},
      [&](const RunContext& run_context) -> absl::StatusOr<ToolCall> {
        // nlohmann::json reads {"a", 1} as an array, not as an object.
        if (arguments.is_array()) {
          return internal::Invalid(
              Cat("The arguments are a list: ", internal::ShortJson(arguments, 100), "."),
              R"(Each name and its value need braces of their own: {{"a", 1}}.)");
        }
        return impl_->CallTool(std::string(tool), arguments, options, run_context);
      });
}

Reading<std::vector<ToolInfo>> McpHarness::ListTools(const RequestOptions& options,
                                                     SourceLocation where) {
  return Each(ListOf(*impl_, "ListTools", "tools", options, where), nullptr, [](const Json& tool) {
    return internal::ToolInfoFrom(tool, StringOf(At(tool, "server")));
  });
}

Reading<std::vector<ResourceInfo>> McpHarness::ListResources(const RequestOptions& options,
                                                             SourceLocation where) {
  return Each(ListOf(*impl_, "ListResources", "resources", options, where), nullptr,
              [](const Json& item) {
                return ResourceInfo{StringOf(At(item, "uri")), StringOf(At(item, "server")),
                                    StringOf(At(item, "name")), StringOf(At(item, "mimeType"))};
              });
}

Reading<std::vector<PromptInfo>> McpHarness::ListPrompts(const RequestOptions& options,
                                                         SourceLocation where) {
  return Each(ListOf(*impl_, "ListPrompts", "prompts", options, where), nullptr,
              [](const Json& item) {
                PromptInfo prompt = {StringOf(At(item, "name")),
                                     StringOf(At(item, "server")),
                                     StringOf(At(item, "description")),
                                     {}};
                for (const Json& argument : ItemsOf(At(item, "arguments")))
                  prompt.arguments.push_back(StringOf(At(argument, "name")));
                return prompt;
              });
}

Reading<std::vector<Content>> McpHarness::ReadResource(std::string_view uri,
                                                       const RequestOptions& options,
                                                       SourceLocation where) {
  return Each(
      ResultOf(*impl_, {"ReadResource", {uri}}, "resources/read", {{"uri", uri}}, options, where),
      "contents", internal::ContentFrom);
}

Reading<std::vector<PromptMessage>> McpHarness::GetPrompt(
    std::string_view name, const std::map<std::string, std::string>& arguments,
    const RequestOptions& options, SourceLocation where) {
  const Json params = {{"name", name}, {"arguments", arguments}};
  return Each(ResultOf(*impl_, {"GetPrompt", {name}}, "prompts/get", params, options, where),
              "messages", [](const Json& message) {
                return PromptMessage{StringOf(At(message, "role")),
                                     internal::ContentFrom(At(message, "content"))};
              });
}

void McpHarness::Subscribe(std::string_view uri, const RequestOptions& options,
                           SourceLocation where) {
  ResultOf(*impl_, {"Subscribe", {uri}}, "resources/subscribe", {{"uri", uri}}, options, where);
}

Reading<nlohmann::json> McpHarness::Request(std::string_view method, const nlohmann::json& params,
                                            const RequestOptions& options, SourceLocation where) {
  return ResultOf(*impl_, {"Request", {method}}, std::string(method), params, options, where);
}

Reading<std::vector<Notification>> McpHarness::Notifications(SourceLocation where) {
  return WithRunContext(ReadOf("Notifications", where), [&](const RunContext& run_context) {
    return impl_->Notifications(run_context);
  });
}

}  // namespace panecheck

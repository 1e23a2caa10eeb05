#include "panecheck/harness.h"

#include "matchers/agent/test_stage.h"
#include "matchers/core/perform.h"
#include "src/agent/harness.h"
#include "src/agent/trace_text.h"
#include "src/session/report.h"

namespace panecheck {

using internal::At;
using internal::Cat;
using internal::Deadline;
using internal::Harness;
using internal::ItemsOf;
using internal::Quote;
using internal::Record;
using internal::Stage;
using internal::StringOf;

namespace {

// Runs `work` with the stage, as an action or a read.
template <typename Work>
auto OnStage(internal::Call call, const Work& work) {
  return internal::Obtain(call, [&](const Deadline&) -> std::invoke_result_t<Work, const Stage&> {
    PC_ASSIGN_OR_RETURN(const Stage stage, internal::CurrentStage());
    return work(stage);
  });
}

internal::Call ReadOf(std::string what, SourceLocation where) {
  return {std::move(what), where, {}, internal::CallKind::kRead};
}

// Each item of a list, or of the list called `member`.
template <typename Convert>
auto Each(const Reading<Record>& list, const char* member, const Convert& convert) {
  std::vector<std::invoke_result_t<Convert, const Record&>> items;
  for (const Record& item : ItemsOf(member == nullptr ? *list : At(*list, member)))
    items.push_back(convert(item));
  return list.ok() ? Reading<decltype(items)>(std::move(items)) : Reading<decltype(items)>();
}

Reading<Record> ListOf(Harness& harness, const char* what, const char* kind,
                       const RequestOptions& options, SourceLocation where) {
  return OnStage(ReadOf(what, where),
                 [&](const Stage& stage) { return harness.List(kind, options, stage); });
}

Reading<Record> ResultOf(Harness& harness, std::string what, const std::string& method,
                         const Record& params, const RequestOptions& options,
                         SourceLocation where) {
  return OnStage({std::move(what), where}, [&](const Stage& stage) {
    return harness.Request(method, params, options, stage);
  });
}

void RecordAsk(std::string_view prompt, const Trace& trace, bool answered) {
  internal::TestRecord* record = internal::TestContext::Current().record();
  if (record == nullptr) return;
  internal::session::StepResult step = {Cat("Question ", record->result().steps.size() + 1), 0,
                                        answered};
  step.prompt = prompt;
  step.trace = trace;
  step.efficiency = Measure(trace, trace.calls.empty() ? 0 : 1).efficiency;
  // Whether the answer was right is for the test's assertions to say.
  Record json = StepToJson(step);
  json["verdict"] = answered ? "answered" : "failed";
  record->AddStep(internal::DumpLine(json));
  record->result().agent = trace.source;
}

Trace AskOf(Harness& harness, const AgentProgram* program, std::string_view prompt,
            const AskOptions& options, SourceLocation where) {
  Trace trace;
  trace.errors = {internal::Skipped().message};
  internal::Perform({"Ask " + Quote(prompt, 80), where}, [&](const Deadline&) {
    PC_ASSIGN_OR_RETURN(const Stage stage, internal::CurrentStage());
    internal::Answered answered = harness.Ask(std::string(prompt), options, program, stage);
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
  internal::Perform({"Connect " + Quote(server.spec().Label()), where}, [&](const Deadline&) {
    PC_ASSIGN_OR_RETURN(const Stage stage, internal::CurrentStage());
    return impl_->Connect(server, stage);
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
  return *OnStage({"CallTool " + Quote(tool), where},
                  [&](const Stage& stage) -> absl::StatusOr<ToolCall> {
                    // {"a", 1} is a list to nlohmann::json.
                    if (arguments.is_array()) {
                      return internal::Invalid(
                          Cat("The arguments are a list: ", internal::Brief(arguments, 100), "."),
                          R"(Each name and its value need braces of their own: {{"a", 1}}.)");
                    }
                    return impl_->CallTool(std::string(tool), arguments, options, stage);
                  });
}

Reading<std::vector<ToolInfo>> McpHarness::ListTools(const RequestOptions& options,
                                                     SourceLocation where) {
  return Each(ListOf(*impl_, "ListTools", "tools", options, where), nullptr,
              [](const Record& tool) {
                return internal::ToolInfoFrom(tool, StringOf(At(tool, "server")));
              });
}

Reading<std::vector<ResourceInfo>> McpHarness::ListResources(const RequestOptions& options,
                                                             SourceLocation where) {
  return Each(ListOf(*impl_, "ListResources", "resources", options, where), nullptr,
              [](const Record& item) {
                return ResourceInfo{StringOf(At(item, "uri")), StringOf(At(item, "server")),
                                    StringOf(At(item, "name")), StringOf(At(item, "mimeType"))};
              });
}

Reading<std::vector<PromptInfo>> McpHarness::ListPrompts(const RequestOptions& options,
                                                         SourceLocation where) {
  return Each(ListOf(*impl_, "ListPrompts", "prompts", options, where), nullptr,
              [](const Record& item) {
                PromptInfo prompt = {StringOf(At(item, "name")),
                                     StringOf(At(item, "server")),
                                     StringOf(At(item, "description")),
                                     {}};
                for (const Record& argument : ItemsOf(At(item, "arguments")))
                  prompt.arguments.push_back(StringOf(At(argument, "name")));
                return prompt;
              });
}

Reading<std::vector<Content>> McpHarness::ReadResource(std::string_view uri,
                                                       const RequestOptions& options,
                                                       SourceLocation where) {
  return Each(ResultOf(*impl_, "ReadResource " + Quote(uri), "resources/read", {{"uri", uri}},
                       options, where),
              "contents", internal::ContentFrom);
}

Reading<std::vector<PromptMessage>> McpHarness::GetPrompt(
    std::string_view name, const std::map<std::string, std::string>& arguments,
    const RequestOptions& options, SourceLocation where) {
  const Record params = {{"name", name}, {"arguments", arguments}};
  return Each(ResultOf(*impl_, "GetPrompt " + Quote(name), "prompts/get", params, options, where),
              "messages", [](const Record& message) {
                return PromptMessage{StringOf(At(message, "role")),
                                     internal::ContentFrom(At(message, "content"))};
              });
}

void McpHarness::Subscribe(std::string_view uri, const RequestOptions& options,
                           SourceLocation where) {
  ResultOf(*impl_, "Subscribe " + Quote(uri), "resources/subscribe", {{"uri", uri}}, options,
           where);
}

Reading<nlohmann::json> McpHarness::Request(std::string_view method, const nlohmann::json& params,
                                            const RequestOptions& options, SourceLocation where) {
  return ResultOf(*impl_, "Request " + Quote(method), std::string(method), params, options, where);
}

Reading<std::vector<Notification>> McpHarness::Notifications(SourceLocation where) {
  return OnStage(ReadOf("Notifications", where),
                 [&](const Stage& stage) { return impl_->Notifications(stage); });
}

}  // namespace panecheck

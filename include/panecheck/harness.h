// Runs an agent against MCP servers, or calls them directly.
#ifndef PANECHECK_HARNESS_H_
#define PANECHECK_HARNESS_H_

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "panecheck/actions.h"
#include "panecheck/agent_options.h"
#include "panecheck/mcp.h"

namespace panecheck {
namespace internal {

class Harness;

}  // namespace internal

// Its servers end with it, or with this process.
//
// What the model does depends on --panecheck_llm. `replay`, the default, takes its turns from the
// test's recording and makes the calls on the live servers. `record` asks the model, and writes
// that recording if the test passes. `live` only asks. `offline` replays the servers too.
//
// All that takes a SourceLocation is an action. A server that will not start, dies, hangs or breaks
// the protocol fails it. A tool that merely reports an error does not.
class McpHarness {
 public:
  explicit McpHarness(AgentOptions options = {});
  McpHarness(const McpHarness&) = delete;
  McpHarness& operator=(const McpHarness&) = delete;
  ~McpHarness();

  // They may be changed at any time.
  AgentOptions& options();

  void Connect(const McpServer& server, SourceLocation where = Here());

  // ---- With a model ----

  // --panecheck_model takes the place of any that is not scripted.
  void UseModel(Model model);

  // Returns this question's calls and answer. The model remembers earlier ones.
  Trace Ask(std::string_view prompt, const AskOptions& options = {}, SourceLocation where = Here());
  void NewConversation();

  // Lets another program be the agent for one question. Its calls are recorded and replayed as any.
  //
  //   pc::Trace trace = AskProgram({pc::AgentProgram::kClaudeCode}, "What is 2 plus 3?");
  Trace AskProgram(const AgentProgram& program, std::string_view prompt,
                   const AskOptions& options = {}, SourceLocation where = Here());

  // Under --panecheck_llm=live, runs `body` several times and fails only if too few runs pass. Else
  // it runs once, as any code would. Each run has a new conversation, and the servers that it
  // connects end with it.
  PassRate Repeat(const RepeatOptions& options, const std::function<void()>& body,
                  SourceLocation where = Here());

  // Names a value that differs from run to run, such as a temporary path in a prompt. A recording
  // has the name in its place. Call it before the value is used.
  void SetVariable(const std::string& name, const std::string& value);
  // The same for a value that no file and no message may show.
  void SetSecret(const std::string& name, const std::string& value);

  // ---- Without one ----

  // The arguments are sent as they are, whatever the tool's schema says.
  //
  //   EXPECT_THAT(CallTool("add", {{"a", 2}, {"b", 3}}), pc::HasResult("sum", 5));
  ToolCall CallTool(std::string_view tool,
                    const nlohmann::json& arguments = nlohmann::json::object(),
                    const RequestOptions& options = {}, SourceLocation where = Here());

  Reading<std::vector<ToolInfo>> ListTools(const RequestOptions& options = {},
                                           SourceLocation where = Here());
  Reading<std::vector<ResourceInfo>> ListResources(const RequestOptions& options = {},
                                                   SourceLocation where = Here());
  Reading<std::vector<PromptInfo>> ListPrompts(const RequestOptions& options = {},
                                               SourceLocation where = Here());
  Reading<std::vector<Content>> ReadResource(std::string_view uri,
                                             const RequestOptions& options = {},
                                             SourceLocation where = Here());
  Reading<std::vector<PromptMessage>> GetPrompt(
      std::string_view name, const std::map<std::string, std::string>& arguments = {},
      const RequestOptions& options = {}, SourceLocation where = Here());
  // From now on, changes to the resource come as notifications.
  void Subscribe(std::string_view uri, const RequestOptions& options = {},
                 SourceLocation where = Here());
  // The result of any other method.
  Reading<nlohmann::json> Request(std::string_view method, const nlohmann::json& params = nullptr,
                                  const RequestOptions& options = {},
                                  SourceLocation where = Here());

  // All that the servers have sent, or at least the last 10,000.
  //
  //   EXPECT_EVENTUALLY(Notifications(), pc::Notified("notifications/resources/updated"));
  Reading<std::vector<Notification>> Notifications(SourceLocation where = Here());

 private:
  std::unique_ptr<internal::Harness> impl_;
};

// A fixture that is a new harness for each test. For options, pass them from your constructor, or
// change options() in the test.
class McpTest : public ::testing::Test, protected McpHarness {
 protected:
  McpTest() = default;
  explicit McpTest(AgentOptions options) : McpHarness(std::move(options)) {}

  McpHarness& harness() { return *this; }
};

}  // namespace panecheck

#endif  // PANECHECK_HARNESS_H_

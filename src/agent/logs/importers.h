// Importers that convert the records of each agent's log format to a trace.
#ifndef PANECHECK_SRC_AGENT_LOGS_IMPORTERS_H_
#define PANECHECK_SRC_AGENT_LOGS_IMPORTERS_H_

#include <memory>
#include <unordered_map>

#include "panecheck/trace.h"
#include "src/base/json.h"

namespace panecheck::internal {

// Time since the Unix epoch.
using LogTime = std::optional<std::chrono::microseconds>;

// Pairs calls with their results by id, since parallel calls interleave.
class Importer {
 public:
  virtual ~Importer() = default;

  // Returns whether the record's type is known.
  virtual bool Take(const Json& record) = 0;
  virtual Trace Finish();
  // Why the file cannot be read at all. The caller puts the file name before the message.
  const absl::Status& problem() const { return problem_; }

 protected:
  explicit Importer(std::string source) { trace_.source = std::move(source); }

  // Adds and returns a new call. If a call with this id has no result yet, returns that call.
  ToolCall& Begin(const std::string& id, const std::string& full_name, LogTime now);
  // Null if no call has this id.
  ToolCall* Find(const std::string& id);
  // Ends the call. If no call has this id, counts an unmatched result and returns null.
  ToolCall* End(const std::string& id, bool failed, LogTime now);

  // Parses an ISO 8601 time. The trace's duration runs from the earliest to the latest time noted.
  LogTime NoteTime(const Json& time);
  void NoteTime(LogTime now);
  void AddTokens(const Json& input, const Json& cached, const Json& output);

  Trace trace_;
  absl::Status problem_;

 private:
  struct Progress {
    LogTime began;
    bool ended = false;
  };

  std::unordered_map<std::string, size_t> by_id_;
  std::vector<Progress> progress_;
  int64_t orphans_ = 0;
  LogTime first_;
  LogTime last_;
};

// Accepts a JSON object, or a string that contains a JSON object.
void SetArguments(ToolCall& call, const Json& arguments);
// Takes a string, a list of content blocks, or an MCP result.
void SetResult(ToolCall& call, const Json& result);
std::string TextOfBlocks(const Json& content);
// Sets the server and the tool from a full name of the form "mcp__server__tool".
void SplitMcpName(ToolCall& call);
std::optional<int> ExitCodeOf(const Json& value);

// Each function returns null unless the record is clearly in its format.
std::unique_ptr<Importer> CopilotImporter(const Json& record);
std::unique_ptr<Importer> ClaudeImporter(const Json& record);
std::unique_ptr<Importer> CodexExecImporter(const Json& record);
std::unique_ptr<Importer> CodexRolloutImporter(const Json& record);
std::unique_ptr<Importer> SpanImporter(const Json& record);
std::unique_ptr<Importer> RecordingImporter(const Json& record);
std::unique_ptr<Importer> ImporterFor(const Json& record);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_LOGS_IMPORTERS_H_

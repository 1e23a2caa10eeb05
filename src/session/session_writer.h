// Writes the tool calls of a real session as a session file that replays them.
#ifndef PANECHECK_SRC_SESSION_SESSION_WRITER_H_
#define PANECHECK_SRC_SESSION_SESSION_WRITER_H_

#include <map>
#include <mutex>
#include <nlohmann/json.hpp>
#include <set>

#include "panecheck/trace.h"
#include "src/mcp/client.h"

namespace panecheck::internal::session {

// In a result's `_meta`: arguments that do the same as the call's own, in any later run.
constexpr const char* kReplayArgumentsKey = "panecheck/replayArguments";

// It may be used from several threads.
class SessionWriter {
 public:
  // `server` is the file's entry under `servers`, without its name. `folders` maps the name of a
  // variable, such as OUTPUT_DIR, to the path that it stands for in this run.
  // `desktop` is the file's member of that name, or null.
  SessionWriter(Path file, Json server, std::map<std::string, std::string> folders = {},
                Json desktop = nullptr)
      : file_(std::move(file)),
        server_(std::move(server)),
        folders_(std::move(folders)),
        desktop_(std::move(desktop)) {}

  // Fails if the file exists, unless `replace` is set.
  static absl::Status CheckFile(const Path& file, bool replace);

  // Adds a step, and writes the whole file again.
  absl::Status Add(const std::string& tool, const Json& arguments, const Reply& reply);
  // From the next call of Add on, the file has a variable instead of this text.
  void MaskSecret(const std::string& secret) {
    const std::lock_guard lock(mutex_);
    NoteSecret(secret);
  }

 private:
  struct Step {
    ToolCall call;
    Json result;     // Its structured content, or the JSON in its text.
    Json arguments;  // With variables.
    Json extractors = Json::array();
    int64_t time = 0;
  };

  Json WithVariables(const Json& value, const std::string& key);
  std::string VariableFor(const std::string& value, const std::string& key);
  void NoteSecret(const std::string& secret);
  void NoteSecretsInResult(const Step& step);
  void AddVariableForSecret(const std::string& secret);
  Json WithSecretsAsText(Json value) const;
  bool ShowsASecret(const Json& value) const;
  std::string Literal(std::string text) const;
  Json AssertionsFor(const Step& step) const;
  Json AssertionsOnParts(const Step& step) const;
  std::string Text() const;

  const Path file_;
  const Json server_;
  const std::map<std::string, std::string> folders_;
  const Json desktop_;
  std::mutex mutex_;
  std::vector<Step> steps_;
  std::map<std::string, std::string> variables_;  // The name for each extracted value.
  std::map<std::string, std::string> secrets_;    // The name for each secret.
  std::set<std::string> issued_;                  // The secrets that came from results.
};

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_SESSION_WRITER_H_

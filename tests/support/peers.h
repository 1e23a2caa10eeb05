// The servers of tests/peers, for tests of the agent part.
#ifndef PANECHECK_TESTS_SUPPORT_PEERS_H_
#define PANECHECK_TESTS_SUPPORT_PEERS_H_

#include <memory>
#include <string>
#include <vector>

#include "panecheck/agent.h"
#include "src/base/process.h"
#include "src/results/flags.h"
#include "tests/support/support.h"

namespace panecheck::test {

using nlohmann::json;

// The command for a script of ours, or for a package of the MCP project such as
// "server-everything".
std::vector<std::string> PeerCommand(const std::string& name,
                                     const std::vector<std::string>& arguments = {});

inline McpServer Everything(ServerOptions options = {}) {
  return StdioServer(PeerCommand("server-everything"), std::move(options));
}
inline McpServer Notes(const std::map<std::string, std::string>& environment = {}) {
  return StdioServer(PeerCommand("notes_server.js"), {.environment = environment});
}

// A server that listens on loopback, and prints "port N" or "127.0.0.1:N" when it does.
class Listening {
 public:
  explicit Listening(const std::vector<std::string>& command,
                     const internal::Variables& environment = {});

  std::string url(const std::string& path = "") const {
    return Cat("http://127.0.0.1:", port_, path);
  }
  internal::Process& process() { return *process_; }

 private:
  std::unique_ptr<internal::Process> process_;
  std::string port_;
};

// See model_mock.js.
class ModelMock {
 public:
  explicit ModelMock(const std::string& plan);

  std::string url(const std::string& path = "") const { return server_.url(path); }
  std::vector<json> Requests() const;

 private:
  TempFolder folder_;
  Listening server_;
};

// Sets a variable of this process for a while.
class ScopedVariable {
 public:
  ScopedVariable(std::string name, const std::string& value);
  ~ScopedVariable();

 private:
  std::string name_;
  std::string before_;
};

// For tests that run the same body several times, each as if it were a test program's one test.
class AgentRunTest : public ::testing::Test {
 protected:
  using Mode = internal::LlmMode;

  AgentRunTest();
  ~AgentRunTest() override;

  // With a new harness. What panecheck prints meanwhile is then in `printed_`.
  Outcome RunInMode(Mode mode, const std::function<void(McpHarness&)>& body);

  Path RecordingFile() const;
  std::string Recording() const { return baselines_.Read(RecordingFile()); }

  TempFolder baselines_;
  std::string printed_;

 private:
  internal::Flags flags_before_;
};

}  // namespace panecheck::test

#endif  // PANECHECK_TESTS_SUPPORT_PEERS_H_

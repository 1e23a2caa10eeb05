#include "tests/support/peers.h"

#include <re2/re2.h>

#include <cstdlib>

#include "matchers/agent/test_recording.h"
#include "matchers/core/program.h"

namespace panecheck::test {

std::vector<std::string> PeerCommand(const std::string& name,
                                     const std::vector<std::string>& arguments) {
  const Path peers = SOURCE_DIR "/tests/peers";
  EXPECT_TRUE(internal::Exists(peers / "node_modules"))
      << "scripts/test installs the npm packages that this test needs.";
  const Path package = peers / "node_modules/@modelcontextprotocol" / name / "dist/index.js";
  std::vector<std::string> command = {"node",
                                      internal::EndsWith(name, ".js") ? peers / name : package};
  if (!internal::EndsWith(name, ".js") && !arguments.empty() && name == "server-everything") {
    command.insert(command.begin() + 1, "--import=" + (peers / "loopback.js").string());
  }
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

Listening::Listening(const std::vector<std::string>& command,
                     const internal::Variables& environment) {
  internal::ProcessSpec spec;
  spec.command = command;
  spec.environment = CleanEnvironment(environment);
  process_ = internal::Process::Start(spec).value();
  const auto announced = [&] {
    return RE2::PartialMatch(process_->Output(), R"((?m)(?:^port |127\.0\.0\.1:)(\d+)\D)", &port_);
  };
  EXPECT_EVENTUALLY(announced() || process_->exit_status(), true, {.timeout = 30s});
  EXPECT_THAT(port_, Not(IsEmpty())) << process_->DescribeExit();
}

ModelMock::ModelMock(const std::string& plan)
    : server_(PeerCommand("model_mock.js",
                          {folder_.Write("plan.json", plan), folder_.Write("requests", "")})) {}

std::vector<json> ModelMock::Requests() const {
  std::vector<json> requests;
  for (const std::string& line : internal::Split(folder_.Read("requests"), '\n')) {
    if (!line.empty()) requests.push_back(json::parse(line));
  }
  return requests;
}

ScopedVariable::ScopedVariable(std::string name, const std::string& value)
    : name_(std::move(name)), before_(internal::GetVariable(name_)) {
  setenv(name_.c_str(), value.c_str(), 1);
}

ScopedVariable::~ScopedVariable() {
  before_.empty() ? unsetenv(name_.c_str()) : setenv(name_.c_str(), before_.c_str(), 1);
}

AgentRunTest::AgentRunTest() : flags_before_(internal::ThisProgram().flags) {
  KeepBaselinesIn(baselines_);
}

AgentRunTest::~AgentRunTest() { internal::ThisProgram().flags = flags_before_; }

Outcome AgentRunTest::RunInMode(Mode mode, const std::function<void(McpHarness&)>& body) {
  internal::ThisProgram().flags.llm = mode;
  testing::internal::CaptureStdout();
  Outcome outcome = Try([&] {
    McpHarness harness;
    body(harness);
  });
  internal::FinishRecording();
  printed_ = testing::internal::GetCapturedStdout();
  std::cout << printed_;
  return outcome;
}

Path AgentRunTest::RecordingFile() const {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  return baselines_ / test.test_suite_name() / test.name() / "agent.recording.json";
}

}  // namespace panecheck::test

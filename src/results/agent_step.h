// One step of a session file, or one question to an agent, as a test's result keeps it.

#ifndef PANECHECK_SRC_RESULTS_AGENT_STEP_H_
#define PANECHECK_SRC_RESULTS_AGENT_STEP_H_

#include <optional>
#include <string>
#include <vector>
#include "src/base/deadline.h"
#include "src/base/files.h"
#include "src/base/json.h"

namespace panecheck::internal {

struct AgentStep {
  struct Failure {
    Path file;
    int line = 0;
    std::string message;
  };
  struct Assertion {
    std::string type;
    int line;
    bool passed;
  };

  std::string name;
  int line = 0;
  bool setup = false;  // A set-up step does not count towards the success rate.
  bool passed = false;
  bool judged = true;  // False for a question in a C++ test, whose own assertions judge the answer.
  int retries = 0;
  std::vector<Failure> failures = {};
  std::vector<Assertion> assertions = {};
  std::string prompt = {};
  std::string answer = {};
  std::string reason = {};  // The judge's reason, for a pass criterion.
  Json calls = Json::array();
  Millis duration{0};
  std::optional<int64_t> tokens = {};
  std::optional<int> efficiency = {};

  bool skipped() const { return !passed && failures.empty(); }
};

// The step in the format of result.json and sessions.json, with secrets redacted.
Json ToJson(const AgentStep& step);

// "FILE:LINE: Failure in STEP" and the message, for each failure.
std::string DescribeFailures(const AgentStep& step);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_AGENT_STEP_H_

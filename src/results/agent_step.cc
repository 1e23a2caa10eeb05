#include "src/results/agent_step.h"

#include "src/base/text.h"

namespace panecheck::internal {

Json ToJson(const AgentStep& step) {
  const char* verdict = step.passed                     ? (step.judged ? "passed" : "answered")
                        : step.judged && step.skipped() ? "not run"
                                                        : "failed";
  Json json = {{"name", step.name},
               {"line", step.line},
               {"verdict", verdict},
               {"setup", step.setup},
               {"retries", step.retries},
               {"prompt", step.prompt},
               {"answer", step.answer},
               {"reason", step.reason},
               {"calls", step.calls},
               {"duration_ms", step.duration.count()},
               {"tokens", step.tokens ? Json(*step.tokens) : Json()},
               {"efficiency", step.efficiency ? Json(*step.efficiency) : Json()},
               {"failures", Json::array()},
               {"assertions", Json::array()}};
  for (const AgentStep::Failure& failure : step.failures)
    json["failures"].push_back(
        {{"file", ForDisplay(failure.file)}, {"line", failure.line}, {"message", failure.message}});
  for (const AgentStep::Assertion& one : step.assertions)
    json["assertions"].push_back({{"type", one.type}, {"line", one.line}, {"passed", one.passed}});
  return RedactedJson(std::move(json));
}

std::string DescribeFailures(const AgentStep& step) {
  std::string text;
  for (const AgentStep::Failure& failure : step.failures)
    text += Cat(ForDisplay(failure.file), ":", failure.line, ": Failure in ", Quote(step.name),
                "\n", failure.message, "\n");
  return text;
}

}  // namespace panecheck::internal

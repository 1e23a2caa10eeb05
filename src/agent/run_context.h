#ifndef PANECHECK_SRC_AGENT_RUN_CONTEXT_H_
#define PANECHECK_SRC_AGENT_RUN_CONTEXT_H_

#include <functional>
#include <memory>

#include "panecheck/model.h"
#include "src/agent/recording/masks.h"
#include "src/agent/recording/recording.h"
#include "src/base/deadline.h"

namespace panecheck::internal {

// What a harness or a judge needs from whoever runs it. It may be another at each call, since a
// harness can outlive a test.
struct RunContext {
  std::shared_ptr<Recording> recording;
  // For what a judge is given. Each harness adds what it knows.
  std::shared_ptr<Masks> masks;
  Millis wait_limit;  // For a server's answer.
  Model model = {};   // In place of any that is not scripted.
  bool strict_drift = false;
  std::function<void(const std::string&)> notice = [](const std::string&) {};
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_RUN_CONTEXT_H_

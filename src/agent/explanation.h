// A model's account of a failure. It is advice for a person, and decides nothing.

#ifndef PANECHECK_AGENT_EXPLANATION_H_
#define PANECHECK_AGENT_EXPLANATION_H_

#include "src/agent/models/model_client.h"

namespace panecheck::internal {

// `pictures` are PNG files, each with what it is, such as "baseline".
absl::StatusOr<std::string> ExplainFailure(
    const Model& model, const std::string& failure,
    const std::vector<std::pair<std::string, Path>>& pictures);

}  // namespace panecheck::internal

#endif  // PANECHECK_AGENT_EXPLANATION_H_

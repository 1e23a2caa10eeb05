// Asks a model to explain a failure. The explanation is advice and never affects the result.

#ifndef PANECHECK_SRC_AGENT_EXPLANATION_H_
#define PANECHECK_SRC_AGENT_EXPLANATION_H_

#include "src/agent/models/model_client.h"

namespace panecheck::internal {

// Each item of `pictures` is a label, such as "baseline", and the path of a PNG file.
absl::StatusOr<std::string> ExplainFailure(
    const Model& model, const std::string& failure,
    const std::vector<std::pair<std::string, Path>>& pictures);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_EXPLANATION_H_

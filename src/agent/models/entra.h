// Microsoft Entra tokens for Azure OpenAI.
#ifndef PANECHECK_SRC_AGENT_MODELS_ENTRA_H_
#define PANECHECK_SRC_AGENT_MODELS_ENTRA_H_

#include <string>

#include "src/base/deadline.h"
#include "src/base/error.h"

namespace panecheck::internal {

// AZURE_OPENAI_AD_TOKEN; or else one from the program `az`, which is asked again once it is about
// to expire.
class EntraToken {
 public:
  absl::StatusOr<std::string> Get(const Deadline& deadline);

 private:
  std::string token_;
  std::chrono::system_clock::time_point renew_at_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_MODELS_ENTRA_H_

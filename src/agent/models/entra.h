// Microsoft Entra tokens for Azure OpenAI.
#ifndef PANECHECK_SRC_AGENT_MODELS_ENTRA_H_
#define PANECHECK_SRC_AGENT_MODELS_ENTRA_H_

#include <string>

#include "src/base/deadline.h"
#include "src/base/error.h"

namespace panecheck::internal {

// Provides AZURE_OPENAI_AD_TOKEN if it is set. Otherwise gets a token from the program `az`, and
// renews the token shortly before it expires.
class EntraToken {
 public:
  absl::StatusOr<std::string> Get(const Deadline& deadline);

 private:
  std::string token_;
  std::chrono::system_clock::time_point renew_at_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_MODELS_ENTRA_H_

#include "src/agent/models/entra.h"

#include "src/base/json.h"
#include "src/base/piped_process.h"

namespace panecheck::internal {

absl::StatusOr<std::string> EntraToken::Get(const Deadline& deadline) {
  using std::chrono::system_clock;
  if (std::string given = Trimmed(GetVariable("AZURE_OPENAI_AD_TOKEN")); !given.empty())
    return given;
  if (system_clock::now() < renew_at_) return token_;
  constexpr const char* kHint =
      "Set AZURE_OPENAI_API_KEY or AZURE_OPENAI_AD_TOKEN, or run: az login";
  ProcessSpec spec;
  spec.command = {"az",
                  "account",
                  "get-access-token",
                  "--resource",
                  "https://cognitiveservices.azure.com",
                  "--output",
                  "json"};
  spec.environment = CurrentVariables();
  const absl::StatusOr<FinishedProgram> az = RunToEnd(spec, "", size_t{1} << 20, deadline);
  const Json reply = az.ok() ? ParseJson(az->output).value_or(nullptr) : nullptr;
  token_ = StringOf(At(reply, "accessToken"));
  if (token_.empty()) {
    return Error(ErrorCode::kModelError,
                 "There is no Entra token for Azure. " +
                     (az.ok() ? az->exit_description : MessageOf(az.status())),
                 kHint);
  }
  // Older az releases give the expiry only as local time. A token lasts at least 5 minutes.
  constexpr std::chrono::minutes kMargin{2};
  const std::optional<int64_t> expiry = IntegerOf(At(reply, "expires_on"));
  renew_at_ =
      expiry
          ? system_clock::from_time_t(std::clamp<int64_t>(*expiry, 0, int64_t{1} << 32)) - kMargin
          : system_clock::now() + kMargin;
  return token_;
}

}  // namespace panecheck::internal

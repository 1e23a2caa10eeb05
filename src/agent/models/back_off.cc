#include "src/agent/models/back_off.h"

#include <cmath>

#include "absl/strings/numbers.h"
#include "absl/time/clock.h"
#include "src/base/environment.h"
#include "src/base/json.h"

namespace panecheck::internal {
namespace {

using RetryAdvice = std::optional<absl::Duration>;

// Parses a number of `unit`s, a duration such as "6m0s", an RFC 3339 time or an HTTP date.
RetryAdvice ReadRetryAdvice(const std::string& text, absl::Duration unit) {
  double count = 0;
  absl::Duration duration;
  absl::Time moment;
  if (absl::SimpleAtod(text, &count))
    return std::isfinite(count) ? RetryAdvice(count * unit) : std::nullopt;
  if (absl::ParseDuration(text, &duration)) return duration;
  if (absl::ParseTime(absl::RFC3339_full, text, &moment, nullptr) ||
      absl::ParseTime("%a, %d %b %Y %H:%M:%S GMT", text, &moment, nullptr)) {
    return moment - absl::Now();
  }
  return std::nullopt;
}

RetryAdvice FindRetryAdvice(const HttpResponse& response, const Json& error) {
  if (const RetryAdvice hint =
          ReadRetryAdvice(response.Header("retry-after-ms"), absl::Milliseconds(1)))
    return hint;
  if (const RetryAdvice hint = ReadRetryAdvice(response.Header("retry-after"), absl::Seconds(1)))
    return hint;
  for (const Json& detail : ItemsOf(At(error, "details"))) {
    if (const RetryAdvice hint =
            ReadRetryAdvice(StringOf(At(detail, "retryDelay")), absl::Seconds(1)))
      return hint;
  }
  // Use the latest reset time among the exhausted limits.
  RetryAdvice latest;
  for (const auto& [name, value] : response.headers) {
    if (name.find("ratelimit") == std::string::npos ||
        name.find("remaining") == std::string::npos || value != "0")
      continue;
    latest = std::max(
        latest,
        ReadRetryAdvice(response.Header(ReplaceAll(name, "remaining", "reset")), absl::Seconds(1)));
  }
  return latest;
}

}  // namespace

std::optional<Millis> WaitBeforeRetry(const HttpResponse& response, int attempt) {
  const Json body = ParseJson(response.body).value_or(nullptr);
  const Json& error = At(ItemsOf(body).empty() ? body : body[0], "error");
  const int status = response.status;
  const bool passing = response.failure.ok()
                           ? status == 408 || status == 409 || status == 429 || status >= 500
                           : response.reached;
  const std::string advice = response.Header("x-should-retry");
  if (advice == "false" || (advice != "true" && !passing) ||
      At(error, "code") == "insufficient_quota") {
    return std::nullopt;
  }
  if (const RetryAdvice hint = FindRetryAdvice(response, error)) {
    const absl::Duration wait = std::clamp(*hint, absl::ZeroDuration(), absl::Hours(24 * 7));
    return absl::ToChronoMilliseconds(absl::Ceil(wait, absl::Milliseconds(1)));
  }
  // Subtract up to 25% of jitter, so that parallel tests do not all retry at once.
  const Millis wait(500 << std::min(attempt, 4));
  return wait - wait * static_cast<unsigned char>(RandomBytes(1)[0]) / 1024;
}

}  // namespace panecheck::internal

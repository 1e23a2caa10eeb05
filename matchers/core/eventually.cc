#include "panecheck/eventually.h"

#include <thread>

#include "matchers/core/test_context.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

// An arbitrary expression sends no events, so it is polled: often at first, then less.
void Pause(const Deadline& deadline) {
  const Millis pause = std::clamp(deadline.elapsed() / 4, Millis(1), Millis(25));
  std::this_thread::sleep_for(std::min(pause, deadline.remaining()));
}

std::string Contrast(const Look& look) {
  return Cat("\n  expected: ", look.expected, "\n  actual:   ", look.actual);
}

}  // namespace

Verdict WaitUntilItMatches(const std::function<Look()>& look, const char* text,
                           WaitOptions options) {
  TestContext& context = TestContext::Current();
  if (context.ShouldSkip()) return Skipped();
  const Deadline deadline(context.TimeoutOr(options.timeout));
  for (bool last = false;; Pause(deadline)) {
    last = deadline.expired();
    Look seen;
    Verdict failure = context.Attempt([&] { seen = look(); }, deadline.remaining());
    if (failure && seen.matches) return {};
    const bool hopeless = !failure && failure.code != ErrorCode::kFileError &&
                          !MayPass(Error(failure.code, failure.message));
    if (!hopeless && !last && (failure || !deadline.expired())) continue;
    const std::string heading = Cat(text, " did not come to match (", deadline.Waited(), ").");
    if (failure) return {ErrorCode::kMismatch, heading + Contrast(seen)};
    failure.message = Cat(heading, "\n  ", failure.message);
    return failure;
  }
}

Verdict HoldWhileItMatches(const std::function<Look()>& look, const char* text,
                           HoldOptions options) {
  TestContext& context = TestContext::Current();
  if (context.ShouldSkip()) return Skipped();
  const Deadline deadline(options.duration);
  for (bool last = false; !last; Pause(deadline)) {
    last = deadline.expired();
    Look seen;
    Verdict failure = context.Attempt([&] { seen = look(); });
    if (failure && seen.matches) continue;
    const std::string heading =
        Cat(text, " did not keep matching for ", FormatDuration(options.duration),
            " (it failed after ", FormatDuration(deadline.elapsed()), ").");
    if (failure) return {ErrorCode::kMismatch, heading + Contrast(seen)};
    failure.message = Cat(heading, "\n  ", failure.message);
    return failure;
  }
  return {};
}

}  // namespace panecheck::internal

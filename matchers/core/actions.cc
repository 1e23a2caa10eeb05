#include "panecheck/actions.h"

#include "matchers/core/perform.h"
#include "src/base/text.h"

namespace panecheck {

using internal::TestContext;

std::ostream& operator<<(std::ostream& out, const Outcome& outcome) {
  return out << outcome.code << (outcome.ok() ? "" : ": ") << outcome.message;
}

Outcome Try(const std::function<void()>& body) {
  const internal::Verdict verdict = TestContext::Current().Attempt(body);
  return {verdict.code, verdict.message + (verdict.hint.empty() ? "" : "\n") + verdict.hint};
}

void Step(std::string_view name, const std::function<void()>& body, SourceLocation where) {
  TestContext& context = TestContext::Current();
  if (context.ShouldSkip()) return;
  const std::string what = "step " + internal::Quote(name);
  context.LogAction(where, what);
  const testing::ScopedTrace trace(where.file, where.line, "in " + what);
  body();
}

namespace internal {

// NOLINTNEXTLINE(misc-unconventional-assign-operator)
void Reporter::operator=(const testing::Message& message) const {
  TestContext::Current().Report(verdict_, fatal_, where_, message.GetString());
}

bool Perform(const Call& call, const std::function<absl::Status(const Deadline&)>& work) {
  TestContext& context = TestContext::Current();
  if (call.kind != CallKind::kCleanUp && context.ShouldSkip()) return false;
  const bool acts = call.kind != CallKind::kRead;
  if (acts) context.evidence().BeginAction(PlaceOf(call.where), call.what);
  const absl::Status status = work(Deadline(context.TimeoutOr(call.timeout)));
  if (acts) context.evidence().EndAction(PlaceOf(call.where), call.what, status.ok());
  if (!status.ok()) {
    Verdict verdict = ToVerdict(status);
    verdict.message = Cat(call.what, " failed.\n  ", verdict.message);
    context.Report(verdict, /*fatal=*/true, call.where);
  }
  return status.ok();
}

}  // namespace internal
}  // namespace panecheck

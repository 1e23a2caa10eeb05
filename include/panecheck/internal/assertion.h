// The machinery behind the assertion macros. Not for direct use.
#ifndef PANECHECK_INTERNAL_ASSERTION_H_
#define PANECHECK_INTERNAL_ASSERTION_H_

#include <string>

#include "gtest/gtest.h"
#include "panecheck/actions.h"

namespace panecheck::internal {

struct Verdict {
  ErrorCode code = ErrorCode::kOk;
  std::string message = {};
  std::string hint = {};

  explicit operator bool() const { return code == ErrorCode::kOk; }
};

// Reports a failed verdict once the user's own message has been streamed.
class Reporter {
 public:
  Reporter(const Verdict& verdict, bool fatal, SourceLocation where)
      : verdict_(verdict), fatal_(fatal), where_(where) {}

  // NOLINTNEXTLINE(misc-unconventional-assign-operator): binds after `<<`, and suits `return`.
  void operator=(const ::testing::Message& message) const;

 private:
  const Verdict& verdict_;
  bool fatal_;
  SourceLocation where_;
};

}  // namespace panecheck::internal

#define PANECHECK_HERE_ (::panecheck::SourceLocation{__FILE__, __LINE__})

// The switch keeps a user's `else` from pairing with our `if`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PANECHECK_CHECK_(leave, fatal, ...)                                              \
  switch (0)                                                                             \
  case 0:                                                                                \
  default:                                                                               \
    if (const ::panecheck::internal::Verdict panecheck_verdict = __VA_ARGS__)            \
      ;                                                                                  \
    else                                                                                 \
      leave ::panecheck::internal::Reporter(panecheck_verdict, fatal, PANECHECK_HERE_) = \
          ::testing::Message()
// NOLINTEND(bugprone-macro-parentheses)
#define PANECHECK_EXPECT_(...) PANECHECK_CHECK_(, false, __VA_ARGS__)
#define PANECHECK_ASSERT_(...) PANECHECK_CHECK_(return, true, __VA_ARGS__)

#endif  // PANECHECK_INTERNAL_ASSERTION_H_

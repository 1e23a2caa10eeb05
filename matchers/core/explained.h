#ifndef PANECHECK_MATCHERS_CORE_EXPLAINED_H_
#define PANECHECK_MATCHERS_CORE_EXPLAINED_H_

#include <functional>
#include <ostream>
#include <string>

#include "src/base/secrets.h"

namespace panecheck::internal {

// A matcher built from a description, its negation, and a predicate that may set an explanation.
template <typename T>
class Explained {
 public:
  using is_gtest_matcher = void;
  using Test = std::function<bool(const T&, std::string& why)>;

  Explained(std::string is, std::string is_not, Test test)
      : is_(std::move(is)), is_not_(std::move(is_not)), test_(std::move(test)) {}

  bool MatchAndExplain(const T& value, std::ostream* out) const {
    std::string why;
    const bool matches = test_(value, why);
    if (out != nullptr) *out << Redacted(why);
    return matches;
  }
  void DescribeTo(std::ostream* out) const { *out << Redacted(is_); }
  void DescribeNegationTo(std::ostream* out) const { *out << Redacted(is_not_); }

 private:
  std::string is_;
  std::string is_not_;
  Test test_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_CORE_EXPLAINED_H_

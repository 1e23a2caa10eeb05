// Types and functions that all actions and reads share.
//
// An action is a call that does something, such as Click(). A read is a call that returns a value,
// such as Text(). If an action fails, it reports one fatal failure at the caller's line. The
// remaining actions, reads and panecheck assertions of that test then return immediately, and
// report nothing.
//
// No function throws an exception. Call these functions from one thread at a time.
#ifndef PANECHECK_ACTIONS_H_
#define PANECHECK_ACTIONS_H_

#include <chrono>
#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>

#include "gtest/gtest.h"
#include "panecheck/error_code.h"
#include "panecheck/internal/literal_printing.h"

namespace panecheck {

// A file and line in the test. It is the last parameter of every action. Your own function can take
// a SourceLocation and pass it on, so that failures point at the caller of your function.
struct SourceLocation {
  const char* file = "";
  int line = 0;
};

// Returns the location of the caller. Use it as a default argument.
constexpr SourceLocation Here(const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
  return {file, line};
}

// How long to wait. If it is not set, --panecheck_timeout applies, which is 5 s by default.
using Timeout = std::optional<std::chrono::milliseconds>;

// Options for a call that only has a timeout.
struct WaitOptions {
  Timeout timeout = std::nullopt;
};

// The result of a read. It holds a value, unless the read has failed. For a failed read, both `==`
// and `!=` return false, so a loop that waits for a value always ends. EXPECT_EVENTUALLY matches
// the value inside a Reading.
//
//   EXPECT_EQ(clipboard.Text(), "hello");
//   EXPECT_THAT(*clipboard.Text(), HasSubstr("ell"));
template <typename T>
class Reading {
 public:
  using value_type = T;

  Reading() = default;
  explicit Reading(T value) : value_(std::move(value)), ok_(true) {}

  // Returns false if the read has failed.
  bool ok() const { return ok_; }

  // These return the value. A failed read returns a default-constructed value.
  const T& operator*() const& { return value_; }
  T operator*() && { return std::move(value_); }
  const T* operator->() const { return &value_; }

  friend bool operator==(const Reading& a, const T& b) { return a.ok_ && a.value_ == b; }
  friend bool operator==(const T& a, const Reading& b) { return b == a; }
  friend bool operator!=(const Reading& a, const T& b) { return a.ok_ && !(a.value_ == b); }
  friend bool operator!=(const T& a, const Reading& b) { return b != a; }

  friend void PrintTo(const Reading& reading, std::ostream* out) {
    *out << (reading.ok_ ? ::testing::PrintToString(reading.value_) : "(the read failed)");
  }

 private:
  T value_ = {};
  bool ok_ = false;
};

template <typename T>
auto operator<<(std::ostream& out, const Reading<T>& reading) -> decltype(out << *reading) {
  return reading.ok() ? out << *reading : out << "(the read failed)";
}

// The result of Try(). It describes the first failure, if there was one.
struct Outcome {
  ErrorCode code = ErrorCode::kOk;
  std::string message;

  // Returns true if nothing has failed.
  bool ok() const { return code == ErrorCode::kOk; }
};

std::ostream& operator<<(std::ostream& out, const Outcome& outcome);

// Runs actions or panecheck assertions that may fail, and returns the first failure instead of
// failing the test. A screen check inside `body` never writes a baseline, and saves nothing that
// you could accept.
//
//   pc::Outcome outcome = pc::Try([&] { closed_window.Maximize(); });
//   EXPECT_EQ(outcome.code, pc::ErrorCode::kInvalidWindowHandle);
[[nodiscard]] Outcome Try(const std::function<void()>& body);

// Runs `body` as a named step. Each failure inside it shows the name and line of the step. This
// includes failures in nested functions, and failures of GoogleTest's own assertions.
//
//   pc::Step("log in", [&] { LogIn(window, "ada"); });
void Step(std::string_view name, const std::function<void()>& body, SourceLocation where = Here());

// Returns a password from an environment variable, and hides it in all messages and results. The
// test fails if the variable is empty or not set.
//
//   login.Find(pc::Role::kEdit, "Password").Type(pc::ReadSecret("LOGIN_PASSWORD"));
std::string ReadSecret(const std::string& variable, SourceLocation where = Here());

}  // namespace panecheck

#endif  // PANECHECK_ACTIONS_H_

// A command and its environment, in the form that execve and posix_spawn take.

#ifndef PANECHECK_SRC_BASE_POSIX_EXEC_ARGUMENTS_H_
#define PANECHECK_SRC_BASE_POSIX_EXEC_ARGUMENTS_H_

#include <string>
#include <utility>
#include <vector>

#include "src/base/environment.h"
#include "src/base/text.h"

namespace panecheck::internal {

class ExecArguments {
 public:
  ExecArguments(std::vector<std::string> command, const Variables& environment)
      : strings_(std::move(command)), words_(strings_.size()) {
    for (const auto& [name, value] : environment) strings_.push_back(Cat(name, "=", value));
    for (std::string& text : strings_) pointers_.push_back(text.data());
    pointers_.insert(pointers_.begin() + static_cast<ptrdiff_t>(words_), nullptr);
    pointers_.push_back(nullptr);
  }
  ExecArguments(const ExecArguments&) = delete;
  ExecArguments& operator=(const ExecArguments&) = delete;

  char* const* argv() const { return pointers_.data(); }
  char* const* envp() const { return &pointers_[words_ + 1]; }

 private:
  std::vector<std::string> strings_;
  size_t words_;
  std::vector<char*> pointers_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_POSIX_EXEC_ARGUMENTS_H_

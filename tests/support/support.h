// What several of our tests need.
#ifndef PANECHECK_TESTS_SUPPORT_SUPPORT_H_
#define PANECHECK_TESTS_SUPPORT_SUPPORT_H_

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "panecheck/image.h"
#include "src/base/environment.h"
#include "src/base/scratch_folder.h"
#include "src/base/text.h"

namespace panecheck::test {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)
using internal::Cat;
using internal::Path;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

class TempFolder {
 public:
  TempFolder() : folder_(*internal::ScratchFolder::Create()) {}

  const Path& path() const { return folder_->path(); }
  Path operator/(const Path& name) const { return path() / name; }

  // Both fail the test if they cannot.
  Path Write(const Path& name, std::string_view content) const;
  std::string Read(const Path& name) const;

  // The paths of all files below `name`, counted from there, sorted.
  std::vector<std::string> Files(const Path& name = "") const;

 private:
  std::unique_ptr<internal::ScratchFolder> folder_;
};

struct Finished {
  int code = -1;
  std::string output;  // Standard output and standard error.
};

// Runs a program in our environment without its panecheck settings, plus `more`.
Finished RunProgram(const std::vector<std::string>& command, const Path& folder = {},
                    const internal::Variables& more = {});
internal::Variables CleanEnvironment(const internal::Variables& more = {});

// Makes the running test keep its baselines and recordings in this folder.
void KeepBaselinesIn(const TempFolder& folder);

// Runs `body` as under --panecheck_update.
void Updating(const std::function<void()>& body);

// A folder of the public test data; empty if PANECHECK_TEST_DATA is not set.
Path TestData(const std::string& folder);
#define SKIP_WITHOUT_DATA(folder) \
  if ((folder).empty()) GTEST_SKIP() << "PANECHECK_TEST_DATA is not set."

// Matches what Try returns.
::testing::Matcher<const Outcome&> FailsWith(ErrorCode code,
                                             const ::testing::Matcher<const std::string&>& message);
::testing::Matcher<const Outcome&> FailsWith(ErrorCode code, const char* part_of_message);

// Matches a failed absl::Status.
::testing::Matcher<const absl::Status&> IsError(const std::string& part_of_message);

// The GoogleTest failures that `body` reports. They do not fail the calling test.
std::vector<::testing::TestPartResult> FailuresOf(const std::function<void()>& body);

}  // namespace panecheck::test

#endif  // PANECHECK_TESTS_SUPPORT_SUPPORT_H_

#include "tests/support/support.h"

#include <algorithm>

#include "gtest/gtest-spi.h"
#include "matchers/core/hint_wording.h"
#include "matchers/core/test_context.h"
#include "src/base/process.h"

namespace panecheck::test {

Path TempFolder::Write(const Path& name, std::string_view content) const {
  EXPECT_EQ(internal::WriteFile(path() / name, content), absl::OkStatus());
  return path() / name;
}

std::string TempFolder::Read(const Path& name) const {
  const absl::StatusOr<std::string> content = internal::ReadFile(path() / name, 1 << 30);
  EXPECT_EQ(content.status(), absl::OkStatus());
  return content.value_or("");
}

std::vector<std::string> TempFolder::Files(const Path& name) const {
  std::vector<std::string> files;
  for (const Path& file : internal::ListTree(path() / name).value_or(std::vector<Path>())) {
    if (!internal::IsFolder(file))
      files.push_back(file.lexically_relative(path() / name).generic_string());
  }
  std::sort(files.begin(), files.end());
  return files;
}

internal::Variables CleanEnvironment(const internal::Variables& more) {
  internal::Variables environment = more;
  for (const auto& [name, value] : internal::CurrentVariables()) {
    if (!name.starts_with("PANECHECK_") && !name.starts_with("GTEST_") &&
        !name.starts_with("GITHUB_") && name.find("CTEST") == std::string::npos)
      environment.emplace(name, value);
  }
  return environment;
}

Finished RunProgram(const std::vector<std::string>& command, const Path& folder,
                    const internal::Variables& more) {
  internal::ProcessSpec spec;
  spec.command = command;
  spec.environment = CleanEnvironment(more);
  spec.environment["PWD"] = folder.string();
  spec.working_folder = folder;
  const auto process = internal::Process::Start(spec);
  if (!process.ok()) return {-1, internal::Explain(process.status())};
  const std::optional<ExitStatus> status = (*process)->WaitForExit(internal::Deadline(4min));
  return {status.value_or(ExitStatus()).code, (*process)->Output()};
}

void Updating(const std::function<void()>& body) {
  internal::TestRun& run = internal::TestContext::Current().run();
  run.set_update(internal::UpdateMode::kChanged);
  body();
  run.set_update(internal::UpdateMode::kNone);
}

void KeepBaselinesIn(const TempFolder& folder) {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  internal::TestContext::Current().run().baselines() = internal::TestBaselines(
      folder.path(), {}, internal::BaselineFolderOf(test.test_suite_name(), test.name()));
}

Path TestData(const std::string& folder) {
  const std::string root = internal::GetVariable("PANECHECK_TEST_DATA");
  return root.empty() ? Path() : Path(root) / folder;
}

testing::Matcher<const Outcome&> FailsWith(ErrorCode code,
                                           const testing::Matcher<const std::string&>& message) {
  return AllOf(testing::Field("code", &Outcome::code, code),
               testing::Field("message", &Outcome::message, message));
}

testing::Matcher<const Outcome&> FailsWith(ErrorCode code, const char* part_of_message) {
  return FailsWith(code, testing::Matcher<const std::string&>(HasSubstr(part_of_message)));
}

testing::Matcher<const absl::Status&> IsError(const std::string& part_of_message) {
  return testing::ResultOf(
      [](const absl::Status& status) { return internal::Explain(status, internal::CppWording); },
      HasSubstr(part_of_message));
}

std::vector<testing::TestPartResult> FailuresOf(const std::function<void()>& body) {
  testing::TestPartResultArray results;
  {
    const testing::ScopedFakeTestPartResultReporter reporter(&results);
    body();
  }
  std::vector<testing::TestPartResult> failures;
  failures.reserve(static_cast<size_t>(results.size()));
  for (int i = 0; i < results.size(); ++i) failures.push_back(results.GetTestPartResult(i));
  return failures;
}

}  // namespace panecheck::test

#include "src/base/process.h"

#include <csignal>

#include "tests/support/support.h"

namespace panecheck::test {
namespace {

using internal::Deadline;
using internal::Process;

absl::StatusOr<std::unique_ptr<Process>> Start(std::vector<std::string> command) {
  internal::ProcessSpec spec;
  spec.command = std::move(command);
  spec.environment = CleanEnvironment();
  return Process::Start(spec);
}

std::unique_ptr<Process> Shell(const std::string& script) { return *Start({"sh", "-c", script}); }

TEST(ProcessTest, ReportsTheExitCodeAndBothOutputs) {
  const auto process = Shell("echo out; echo err >&2; exit 7");
  EXPECT_EQ(process->WaitForExit(Deadline(10s))->code, 7);
  EXPECT_EQ(process->Output(), "out\nerr\n");
  EXPECT_THAT(process->DescribeExit(),
              AllOf(HasSubstr("sh exited with status 7."), HasSubstr("| err")));
}

TEST(ProcessTest, ReportsASignal) {
  EXPECT_EQ(Shell("kill -SEGV $$")->WaitForExit(Deadline(10s))->signal, SIGSEGV);
}

TEST(ProcessTest, KeepsTheEndOfAFlood) {
  const auto process = Shell("head -c 20000000 /dev/zero; echo the end");
  ASSERT_TRUE(process->WaitForExit(Deadline(30s)));
  EXPECT_EQ(process->Output().size(), size_t{4} << 20);
  EXPECT_TRUE(process->Output().ends_with("the end\n"));
}

TEST(ProcessTest, OwnsAndEndsADescendantThatDetachedAndIgnoresTheRequest) {
  const auto process = Shell("env -i setsid sh -c 'trap \"\" TERM; echo $$; exec sleep 1000' &");
  ASSERT_EVENTUALLY(process->Output(), testing::EndsWith("\n"));
  const int daemon = std::stoi(process->Output());
  EXPECT_EQ(process->WaitForExit(Deadline(10s))->code, 0);
  EXPECT_FALSE(process->finished());
  EXPECT_TRUE(process->Owns(daemon));
  EXPECT_FALSE(process->Owns(getpid()));
  process->End(50ms);
  EXPECT_TRUE(process->finished());
  EXPECT_EQ(internal::ProcessName(daemon), "");
}

TEST(ProcessTest, AsksBeforeItKills) {
  const auto process = Shell("trap 'exit 5' TERM; echo ready; while :; do sleep 0.05; done");
  ASSERT_EVENTUALLY(process->Output(), HasSubstr("ready"));
  process->End(10s);
  EXPECT_EQ(process->exit_status()->code, 5);
}

TEST(ProcessTest, PassesNoDescriptorOfOurs) {
  const internal::UniqueFd inheritable(dup2(STDERR_FILENO, 77));
  EXPECT_EQ(Shell("test -e /proc/self/fd/77")->WaitForExit(Deadline(10s))->code, 1);
}

TEST(ProcessTest, SaysWhyAProgramCannotStart) {
  const TempFolder folder;
  EXPECT_THAT(Start({"no-such-program"}).status(), IsError("\"no-such-program\" is not on PATH"));
  EXPECT_THAT(Start({"ls -l"}).status(), IsError("No shell is involved"));
  EXPECT_THAT(Start({}).status(), IsError("empty"));
  const Path script = folder.Write("script", "#!/bin/sh\r\n");
  EXPECT_THAT(Start({script}).status(), IsError("chmod +x"));
  std::filesystem::permissions(script, std::filesystem::perms::owner_all);
  EXPECT_THAT(Start({script}).status(), IsError("carriage return"));
}

TEST(ProcessTest, ScratchFolderGoesWithItsObject) {
  Path path;
  {
    const TempFolder folder;
    path = folder.path();
    folder.Write("locked/file", "x");
    std::filesystem::permissions(folder / "locked", std::filesystem::perms::none);
  }
  EXPECT_FALSE(internal::Exists(path));
}

}  // namespace
}  // namespace panecheck::test

#include "tests/support/support.h"

namespace panecheck::test {
namespace {

class PruneTest : public testing::Test {
 protected:
  PruneTest() {
    Run({{"PANECHECK_UPDATE", "1"}});
    std::filesystem::remove_all(folder_ / "results");
    for (const char* file : {"Gone/Test/a.png", "Gone/Test/agent.recording.json",
                             "Gone/Test/agent.recording/1f.png", "Suite/Two/first@dark.png",
                             "Suite/Two/notes.txt", "Suite/Skipped/a.png", "Suite/Off/off.png"})
      folder_.Write(Path("base") / file, "x");
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder_ / "base"))
      last_write_time(entry, last_write_time(entry) - 1min);
  }

  void Run(const internal::Variables& environment, const std::string& results = "results") {
    RunProgram({SMALL_SUITE, "--panecheck_baselines=base", "--panecheck_results=" + results},
               folder_.path(), environment);
  }
  Finished Prune(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {PANECHECK_PROGRAM, "prune", "--baselines", "base"});
    return RunProgram(arguments, folder_.path());
  }

  TempFolder folder_;
};

TEST_F(PruneTest, ListsWhatNoTestUsedAndDeletesItOnlyWhenTold) {
  Run({{"SUITE_SMALLER", "1"}});
  folder_.Write("base/New/Test/a.png", "x");
  const std::vector<std::string> before = folder_.Files("base");
  EXPECT_THAT(Prune({"results"}).output,
              AllOf(HasSubstr("unused  base/Suite/Two/second.png\n"),
                    HasSubstr("To delete 4 files, add --delete."),
                    HasSubstr("base/New/Test/a.png is kept: it is newer than the run.")));
  EXPECT_EQ(folder_.Files("base"), before);
  EXPECT_EQ(Prune({"results", "--delete"}).code, 0);
  EXPECT_THAT(
      folder_.Files("base"),
      ElementsAre("New/Test/a.png", "Suite/Off/off.png", "Suite/Skipped/a.png",
                  "Suite/Two/first.png", "Suite/Two/first@dark.png", "Suite/Two/notes.txt"));
  EXPECT_FALSE(internal::Exists(folder_ / "base/Gone"));
}

TEST_F(PruneTest, NeedsEveryShard) {
  for (const char* shard : {"0", "1"})
    Run({{"GTEST_TOTAL_SHARDS", "2"}, {"GTEST_SHARD_INDEX", shard}}, shard);
  const Finished partial = Prune({"1", "--delete"});
  EXPECT_EQ(partial.code, 2);
  EXPECT_THAT(partial.output, HasSubstr("Only 1 of the 2 tests of small_suite"));
  EXPECT_THAT(Prune({"0", "1"}).output,
              AllOf(HasSubstr("unused  base/Gone/Test/a.png"), Not(HasSubstr("second.png"))));
}

TEST_F(PruneTest, KeepsWhatAFailedTestMayNotHaveComeTo) {
  Run({{"SUITE_BROKEN", "1"}});
  EXPECT_THAT(Prune({"results", "--delete"}).output,
              HasSubstr("second.png is kept: its test has not passed."));
  EXPECT_TRUE(internal::Exists(folder_ / "base/Suite/Two/second.png"));
}

}  // namespace
}  // namespace panecheck::test

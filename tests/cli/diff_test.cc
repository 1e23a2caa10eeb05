#include <nlohmann/json.hpp>

#include "tests/image/pictures.h"

namespace panecheck::test {
namespace {

class DiffCommandTest : public testing::Test {
 protected:
  DiffCommandTest() {
    WritePng(Page(), folder_ / "a.png");
    WritePng(With(Page(), {20, 20, 60, 30}, kRed), folder_ / "b.png");
  }

  Finished Diff(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {PANECHECK_PROGRAM, "diff"});
    return RunProgram(arguments, folder_.path());
  }

  TempFolder folder_;
};

TEST_F(DiffCommandTest, TooLittleMemoryIsAnErrorAndNoCrash) {
  if (std::string_view(CXX_FLAGS).find("-fsanitize") != std::string_view::npos)
    GTEST_SKIP() << "A sanitizer cannot start under a memory limit.";
  WritePng(Image({8000, 8000}, kRed), folder_ / "large.png");
  WritePng(With(Image({8000, 8000}, kRed), {0, 0, 9, 9}, {0, 0, 0}), folder_ / "other.png");
  const Finished run = RunProgram({"sh", "-c", "ulimit -v 100000; exec \"$@\"", "sh",
                                   PANECHECK_PROGRAM, "diff", "large.png", "other.png"},
                                  folder_.path());
  EXPECT_EQ(run.code, 2);
  EXPECT_THAT(run.output, HasSubstr("not enough memory"));
}

TEST_F(DiffCommandTest, TheExitStatusIsTheVerdict) {
  EXPECT_EQ(Diff({"a.png", "a.png"}).code, 0);
  EXPECT_EQ(Diff({"a.png", "b.png", "--ignore", "20,20,60,30"}).code, 0);
  EXPECT_EQ(Diff({"a.png", "b.png", "--method", "pixelmatch", "--threshold", "0.9"}).code, 0);
  const Finished run = Diff({"a.png", "b.png", "--out", "new/diff.png"});
  EXPECT_EQ(run.code, 1);
  EXPECT_THAT(run.output, AllOf(HasSubstr("colour changed from #2563eb to #dc2626"),
                                HasSubstr("--max-diff-pixels 1800")));
  EXPECT_THAT(ReadPng(folder_ / "new/diff.png"), HasColorAt({40, 30}, ColorNear({255, 0, 0}, 40)));
}

TEST_F(DiffCommandTest, JsonIsAllThatIsPrinted) {
  auto json = nlohmann::json::parse(Diff({"a.png", "b.png", "--json", "--ssim"}).output);
  EXPECT_EQ(json["passed"], false);
  EXPECT_EQ(json["status"], "major");
  EXPECT_EQ(json["diff_pixels"], 1800);
  EXPECT_EQ(json["total_pixels"], 20000);
  EXPECT_EQ(json["diff_percentage"], 9.0);
  EXPECT_EQ(json["regions"][0]["kind"], "color_changed");
  EXPECT_LT(json.at("ssim").at("mean").get<double>(), 1);
}

TEST_F(DiffCommandTest, BadInputIsStatusTwoWithItsCause) {
  folder_.Write("cut.png", folder_.Read("a.png").substr(0, 60));
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases = {
      {{"a.png", "none.png"}, "none.png does not exist"},
      {{"cut.png", "a.png"}, "cut.png is truncated"},
      {{"a.png", "."}, "not one of each"},
      {{"a.png", "b.png", "--method", "fuzzy"}, "no method \"fuzzy\""},
      {{"a.png", "b.png", "--ignore", "1,2,3"}, "four whole numbers"},
      {{"a.png", "b.png", "--out", "a.png"}, "a.png"},
      {{"a.png", "b.png", "--ignore", "0,0,999,999"}, "could never fail"},
      {{"a.png"}, "ACTUAL"}};
  for (const auto& [arguments, cause] : cases) {
    const Finished run = Diff(arguments);
    EXPECT_EQ(run.code, 2) << cause;
    EXPECT_THAT(run.output, HasSubstr(cause));
  }
  EXPECT_THAT(ReadPng(folder_ / "a.png"), HasPixelsOf(Page()));
}

TEST_F(DiffCommandTest, FoldersListWhatChangedCameAndWent) {
  for (const char* name : {"old/same.PNG", "new/same.PNG", "old/deep/x.png", "old/gone.png"}) {
    folder_.Write(name, folder_.Read("a.png"));
  }
  for (const char* name : {"new/deep/x.png", "new/extra.png", "new/notes.txt"}) {
    folder_.Write(name, folder_.Read("b.png"));
  }
  const Finished run = Diff({"old", "new", "--out", "diffs"});
  EXPECT_EQ(run.code, 1);
  EXPECT_THAT(run.output, AllOf(HasSubstr("changed deep/x.png"), HasSubstr("added   extra.png"),
                                HasSubstr("removed gone.png"),
                                HasSubstr("1 matching, 1 changed, 1 added, 1 removed.")));
  EXPECT_THAT(folder_.Files("diffs"), SizeIs(1));
  EXPECT_EQ(Diff({"old", "old"}).code, 0);
}

}  // namespace
}  // namespace panecheck::test

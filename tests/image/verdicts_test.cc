// The methods against other people's results, and against pairs whose right verdict is known.

#include <nlohmann/json.hpp>

#include "panecheck/desktop.h"
#include "tests/image/pictures.h"

namespace panecheck::test {
namespace {

struct Score {
  std::vector<std::string> missed;
  std::vector<std::string> false_alarms;
  size_t real = 0;
  size_t harmless = 0;
};

Score ScoreOn(const Path& folder) {
  Score score;
  const std::string table = internal::ReadFile(folder / "pairs.tsv", 1 << 20).value_or("");
  for (const std::string& line : internal::Split(table, '\n')) {
    const std::vector<std::string> cells = internal::Split(line, '\t');
    if (cells.size() < 3 || cells[0] == "baseline") continue;
    const bool passed = Compare(ReadPng(folder / cells[0]), ReadPng(folder / cells[1])).passed;
    const bool real = cells[2] == "differs";
    ++(real ? score.real : score.harmless);
    if (passed == real) (real ? score.missed : score.false_alarms).push_back(cells[1]);
  }
  return score;
}

TEST(VerdictsTest, AutoIsRightOnTheSamplePairsAndOnBaselinesOfPublicProjects) {
  for (const Path& folder : {TestData("verdicts"), TestData("real-pairs")}) {
    SKIP_WITHOUT_DATA(folder);
    const Score score = ScoreOn(folder);
    EXPECT_GT(score.real, 0);
    EXPECT_THAT(score.missed, IsEmpty());
    EXPECT_THAT(score.false_alarms, IsEmpty());
  }
}

TEST(VerdictsTest, AutoSeesPunctuationAChartsPointAndSquaredCorners) {
  const Path folder = TestData("failing/verdicts");
  SKIP_WITHOUT_DATA(folder);
  for (const std::string name : {"comma", "semicolon", "chart_point", "corners"}) {
    EXPECT_FALSE(
        Compare(ReadPng(folder / (name + ".a.png")), ReadPng(folder / (name + ".b.png"))).passed)
        << name;
  }
}

TEST(VerdictsTest, AutoMissesNothingInPairsFromCairoGtkAndChromium) {
  if (!internal::FindProgram("chromium", "")) GTEST_SKIP() << "Chromium is not installed.";
  Desktop desktop;
  const App generator = desktop.Start({"/usr/bin/python3", SOURCE_DIR "/tests/verdicts/generate.py",
                                       "pairs", "--seed=1", "--scenes=3"},
                                      {.environment = {{"PYTHONDONTWRITEBYTECODE", "1"}}});
  ASSERT_EQ(generator.WaitForExit({.timeout = 4min})->code, 0) << generator.Output();
  const Score score = ScoreOn(desktop.Home() / "pairs");
  EXPECT_GT(score.real, 300);
  // A change that comes together with another rasteriser can be as faint as its noise.
  EXPECT_THAT(score.missed,
              AllOf(Each(HasSubstr("under_noise")), SizeIs(testing::Le(score.real / 200))));
  EXPECT_THAT(score.false_alarms, SizeIs(testing::Le(score.harmless / 20)));
}

TEST(VerdictsTest, PixelmatchGivesTheCountsOfTheOriginalAndAutoSeesItsFixtures) {
  const Path folder = TestData("pixelmatch");
  SKIP_WITHOUT_DATA(folder);
  const auto cases = nlohmann::json::parse(*internal::ReadFile(folder / "expected.json", 1 << 20));
  ASSERT_THAT(cases, Not(IsEmpty()));
  for (const nlohmann::json& one : cases) {
    SCOPED_TRACE(one.dump());
    const Image a = ReadPng((folder / one["a"].get<std::string>()).replace_extension(".png"));
    const Image b = ReadPng((folder / one["b"].get<std::string>()).replace_extension(".png"));
    CompareOptions options = {.method = Method::kPixelmatch};
    if (one["options"].contains("threshold")) options.threshold = one["options"]["threshold"];
    const int64_t expected = one["measured"]["7.2.0"];
    EXPECT_EQ(Compare(a, b, options).diff_pixels, expected);
    // The fifth pair is one triangle, with and without anti-aliasing.
    EXPECT_EQ(Compare(a, b).passed, one["a"] == one["b"] || one["a"] == "5a.png");
  }
}

TEST(VerdictsTest, SsimAgreesWithScikitImage) {
  const TempFolder folder;
  Dice dice(7);
  std::vector<std::string> command = {"/usr/bin/python3",
                                      SOURCE_DIR "/tests/image/skimage_ssim.py"};
  std::vector<SsimScore> ours;
  while (ours.size() < 12) {
    const Image a = dice.Picture();
    const Image b = dice.Variation(a);
    if (std::min(a.width(), a.height()) < 7) continue;
    ours.push_back(Compare(a, b, {.ssim = true}).ssim.value());
    for (const Image& image : {a, b}) {
      WritePng(image, command.emplace_back(folder / Cat(command.size(), ".png")));
    }
  }
  const Finished run = RunProgram(command);
  ASSERT_EQ(run.code, 0) << run.output;
  const auto theirs = nlohmann::json::parse(run.output);
  for (size_t i = 0; i < ours.size(); ++i) {
    EXPECT_NEAR(ours[i].mean, theirs.at(i)["mean"], 1e-6) << i;
    EXPECT_NEAR(ours[i].worst, theirs.at(i)["worst"], 1e-5) << i;
  }
}

}  // namespace
}  // namespace panecheck::test

#include "panecheck/comparison.h"

#include "tests/image/pictures.h"

namespace panecheck::test {
namespace {

std::string Story(const Image& actual, const CompareOptions& options = {}) {
  return Cat(Compare(Page(), actual, options));
}

TEST(ComparisonTest, AutoSeesTheSmallestRealChanges) {
  EXPECT_EQ(Compare(Page(), With(Page(), {150, 70, 1, 1}, {250, 250, 250})).diff_pixels, 1);
  EXPECT_EQ(Compare(Page(), With(Page(), {0, 80, 200, 1}, {251, 251, 251})).diff_pixels, 200);
  EXPECT_FALSE(Compare(Page(), With(Page(), {20, 20, 60, 30}, {0x25, 0x63, 0xeb, 240})).passed);
}

TEST(ComparisonTest, AutoSeesADentInAStrokeAndAMoveInOneChannel) {
  const Image letter_l = With(Image({20, 20}, {39, 39, 39}), {9, 5, 1, 9}, {144, 144, 144});
  EXPECT_FALSE(Compare(letter_l, With(letter_l, {9, 6, 1, 2}, {90, 90, 90})).passed);
  const auto button_at = [](int x) {
    const Image soft_edges = With(Image({80, 40}, {50, 50, 50}), {x, 8, 52, 24}, {125, 60, 50});
    return With(soft_edges, {x + 1, 8, 50, 24}, {200, 70, 50});
  };
  EXPECT_FALSE(Compare(button_at(10), button_at(11)).passed);
}

// Draws a stem that lies `quarters` of a pixel right of `at`.
Image WithStem(const Image& image, Point at, int quarters) {
  const auto grey = [](int covered) {
    const auto level = static_cast<uint8_t>(255 - 60 * covered);
    return Color{level, level, level};
  };
  Image result = With(image, {at.x, at.y, 1, 12}, grey(4 - quarters));
  result.Fill({at.x + 1, at.y, 1, 12}, grey(4));
  result.Fill({at.x + 2, at.y, 1, 12}, grey(quarters));
  return result;
}

// A stem at the top, and four rows of stems below y = 30.
Image Stems(int quarters_of_first, int quarters_of_others) {
  Image image = WithStem(Image({120, 130}, kWhite), {10, 6}, quarters_of_first);
  for (int y = 36; y < 120; y += 24) {
    for (int x = 10; x < 100; x += 6) image = WithStem(image, {x, y}, quarters_of_others);
  }
  return image;
}

TEST(ComparisonTest, AutoForgivesADifferenceOnlyIfThePictureShowsItsLikeElsewhere) {
  EXPECT_TRUE(Compare(Stems(1, 1), Stems(3, 3)).passed);
  EXPECT_FALSE(Compare(Stems(1, 1), Stems(3, 1)).passed);
}

TEST(ComparisonTest, AutoLearnsNoNoiseFromAnIgnoredRegion) {
  EXPECT_FALSE(Compare(Stems(1, 1), Stems(3, 3), {.ignore = {{0, 30, 120, 100}}}).passed);
}

TEST(ComparisonTest, AutoSeesOnePixelCutFromASquareCorner) {
  EXPECT_FALSE(Compare(Page(), With(Page(), {20, 20, 1, 1}, kWhite)).passed);
}

TEST(ComparisonTest, AutoForgivesRoundingAndExactDoesNot) {
  const Image rounded = With(Page(), {100, 0, 50, 10}, {253, 254, 255});
  const Comparison result = Compare(Page(), rounded);
  EXPECT_TRUE(result.passed);
  EXPECT_EQ(result.noise_pixels, 500);
  EXPECT_THAT(result.regions,
              ElementsAre(testing::Field(&ChangedRegion::kind, ChangeKind::kNoise)));
  EXPECT_EQ(Compare(Page(), rounded, {.method = Method::kExact}).diff_pixels, 500);
}

TEST(ComparisonTest, AutoDoesNotSeeTheColourOfWhatIsTransparent) {
  EXPECT_TRUE(Compare(Image({9, 9}, {255, 0, 0, 0}), Image({9, 9}, {0, 255, 0, 0})).passed);
}

TEST(ComparisonTest, ChannelAllowsTenLevelsOrItsThreshold) {
  const auto off_by = [](int levels) {
    return With(Page(), {0, 0, 3, 1}, {255, static_cast<uint8_t>(255 - levels), 255});
  };
  EXPECT_TRUE(Compare(Page(), off_by(10), {.method = Method::kChannel}).passed);
  EXPECT_EQ(Compare(Page(), off_by(11), {.method = Method::kChannel}).diff_pixels, 3);
  EXPECT_TRUE(Compare(Page(), off_by(11), {.method = Method::kChannel, .threshold = 11}).passed);
}

TEST(ComparisonTest, EachRegionHasItsKind) {
  const Image blank({200, 100}, kWhite);
  EXPECT_THAT(Story(With(Page(), {120, 60, 9, 5}, kBlack)),
              HasSubstr("at 120,60 size 9x5: content changed"));
  EXPECT_THAT(Story(blank), HasSubstr("at 20,20 size 60x30: content changed"));
  EXPECT_THAT(Story(With(Page(), {20, 20, 60, 30}, kRed)),
              HasSubstr("at 20,20 size 60x30: colour changed from #2563eb to #dc2626"));
  EXPECT_THAT(Story(With(blank, {21, 20, 60, 30}, kBlue)),
              AllOf(HasSubstr("1 region changed"), HasSubstr("moved 1 px right")));
  EXPECT_THAT(Story(With(blank, {17, 25, 60, 30}, kBlue)),
              HasSubstr("moved 3 px left and 5 px down"));
  EXPECT_THAT(Story(With(blank, {20, 20, 63, 30}, kBlue)), Not(HasSubstr("moved")));
}

TEST(ComparisonTest, TheStatusFollowsTheShareThatChanged) {
  const auto status = [](int width, int height) {
    return Compare(Page(), With(Page(), {0, 60, width, height}, kBlack)).status;
  };
  EXPECT_EQ(status(0, 0), DiffStatus::kIdentical);
  EXPECT_EQ(status(200, 1), DiffStatus::kMinor);
  EXPECT_EQ(status(67, 3), DiffStatus::kModerate);
  EXPECT_EQ(status(200, 5), DiffStatus::kModerate);
  EXPECT_EQ(status(143, 7), DiffStatus::kMajor);
}

TEST(ComparisonTest, AnotherSizeFailsWhateverTheBudget) {
  const Comparison result = Compare(Page(), Page().Crop({0, 0, 200, 99}), {.max_diff_ratio = 1});
  EXPECT_FALSE(result.passed);
  EXPECT_EQ(result.diff_percentage, 100);
  EXPECT_THAT(Cat(result), HasSubstr("the size changed from 200x100 to 200x99"));
}

TEST(ComparisonTest, BudgetsAndIgnoredRegionsWorkWithEveryMethod) {
  const Image changed = With(Page(), {120, 60, 10, 10}, kBlack);
  for (const Method method :
       {Method::kAuto, Method::kExact, Method::kPixelmatch, Method::kChannel, Method::kSsim}) {
    SCOPED_TRACE(method);
    const int64_t count = Compare(Page(), changed, {.method = method}).diff_pixels;
    EXPECT_EQ(count, 100);
    EXPECT_TRUE(Compare(Page(), changed, {.method = method, .max_diff_pixels = count}).passed);
    EXPECT_FALSE(Compare(Page(), changed, {.method = method, .max_diff_pixels = count - 1}).passed);
    EXPECT_TRUE(Compare(Page(), changed, {.method = method, .max_diff_ratio = 0.005}).passed);
    EXPECT_FALSE(Compare(Page(), changed, {.method = method, .max_diff_ratio = 0.0049}).passed);
    EXPECT_TRUE(Compare(Page(), changed, {.method = method, .ignore = {{120, 60, 10, 10}}}).passed);
    EXPECT_FALSE(Compare(Page(), changed, {.method = method, .ignore = {{120, 60, 10, 9}}}).passed);
  }
}

TEST(ComparisonTest, BadInputNeverPasses) {
  for (const Comparison& result :
       {Compare(Image(), Image()), Compare(Page(), Page(), {.threshold = 0.1}),
        Compare(Page(), Page(), {.method = Method::kPixelmatch, .threshold = 2}),
        Compare(Page(), Page(), {.max_diff_pixels = -1}),
        Compare(Page(), Page(), {.max_diff_ratio = std::nan("")})}) {
    EXPECT_FALSE(result.passed);
    EXPECT_THAT(result.error, Not(IsEmpty()));
  }
}

TEST(ComparisonTest, TheDiffImageTellsChangesFromNoise) {
  const Image actual = With(With(Page(), {120, 60, 9, 9}, kBlack), {150, 5, 9, 9}, {254, 254, 254});
  const Image diff = DrawDiff(Page(), actual);
  EXPECT_THAT(diff, HasColorAt({124, 64}, ColorNear({255, 0, 0}, 40)));
  EXPECT_THAT(diff, HasColorAt({154, 9}, ColorNear({255, 165, 0}, 40)));
  EXPECT_THAT(diff, HasColorAt({40, 30}, AllOf(ColorNear(kWhite, 80), testing::Ne(kWhite))));
  const Image wider = DrawDiff(Page(), Image({210, 90}, kWhite));
  EXPECT_EQ(wider.size(), (Size{210, 100}));
  EXPECT_THAT(wider, HasColorAt({205, 40}, ColorNear({255, 0, 0}, 40)));
}

TEST(ComparisonTest, MatchersExplainTheirFailures) {
  EXPECT_THAT(Page(), AllOf(LooksLike(Page()), HasColorAt({20, 20}, kBlue)));
  const auto failures = FailuresOf([] {
    EXPECT_THAT(With(Page(), {5, 6, 2, 2}, {248, 248, 248}), LooksLike(Page()));
    EXPECT_THAT(Page(), HasColorAt({20, 20}, ColorNear(kRed, 8)));
    EXPECT_THAT(Page(), HasColorAt({200, 0}, testing::_));
  });
  ASSERT_THAT(failures, SizeIs(3));
  EXPECT_THAT(failures[0].message(),
              HasSubstr("it would pass with {.ignore = {{5, 6, 2, 2}}} or {.method = "
                        "pc::Method::kChannel, .threshold = 7} or {.max_diff_pixels = 4}"));
  EXPECT_THAT(failures[1].message(), HasSubstr("whose colour there is #2563eb"));
  EXPECT_THAT(failures[2].message(), HasSubstr("has no pixel at 200,0"));
}

TEST(ComparisonTest, WrappedMemoryReadsAlikeInEveryLayout) {
  const Image expected = With(Image({1, 2}, {1, 2, 3}), {0, 1, 1, 1}, {4, 5, 6});
  const std::vector<uint8_t> rgb = {1, 2, 3, 99, 4, 5, 6};
  const std::vector<uint8_t> bgrx_bottom_up = {6, 5, 4, 0, 3, 2, 1, 0};
  EXPECT_THAT(Image::Wrap(rgb.data(), {1, 2}, PixelFormat::kRgb, 4), HasPixelsOf(expected));
  EXPECT_THAT(Image::Wrap(&bgrx_bottom_up[4], {1, 2}, PixelFormat::kBgrx, -4),
              HasPixelsOf(expected));
  EXPECT_TRUE(Image::Wrap(rgb.data(), {2, 1}, PixelFormat::kRgb, 5).empty());
}

}  // namespace
}  // namespace panecheck::test

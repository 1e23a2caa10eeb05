// What must hold for any pictures. Each test's number is its seed.

#include "src/base/rects.h"
#include "src/image/methods.h"
#include "tests/image/pictures.h"

namespace panecheck::test {
namespace {

constexpr int kRounds = 60;

std::string Bytes(const internal::Marks& marks) {
  std::string bytes;
  for (int y = 0; y < marks.size().height; ++y) {
    bytes.append(marks.row(y), marks.row(y) + marks.size().width);
  }
  return bytes;
}

class PropertyTest : public testing::TestWithParam<unsigned> {
 protected:
  void ForEachCase(
      const std::function<void(const Image&, const Image&, const internal::MethodInfo&)>& check) {
    for (int round = 0; round < kRounds && !HasFailure(); ++round) {
      const Image a = dice_.Picture();
      const Image b = dice_.Variation(a);
      for (const internal::MethodInfo& method : internal::AllMethods()) {
        SCOPED_TRACE(Cat("round ", round, ", method ", method.name));
        check(a, b, method);
      }
    }
  }

  Dice dice_{GetParam()};
};

TEST_P(PropertyTest, EveryInstructionSetAndThreadCountGivesTheSameMarks) {
  ASSERT_THAT(internal::VectorKernels(), Not(IsEmpty()));
  ForEachCase([](const Image& a, const Image& b, const internal::MethodInfo& method) {
    const std::string plain =
        Bytes(method.mark({a, b, 1, internal::PortableKernels()}, method.default_threshold));
    for (const internal::Kernels* kernels : internal::VectorKernels()) {
      EXPECT_TRUE(Bytes(method.mark({a, b, 3, *kernels}, method.default_threshold)) == plain)
          << kernels->name;
    }
  });
}

TEST_P(PropertyTest, AnImageMatchesItself) {
  ForEachCase([](const Image& a, const Image& /*b*/, const internal::MethodInfo& method) {
    const Comparison result = Compare(a, a.Copy(), {.method = method.method});
    EXPECT_TRUE(result.passed && result.regions.empty()) << result;
  });
}

TEST_P(PropertyTest, TheOrderOfTheImagesDoesNotMatter) {
  ForEachCase([](const Image& a, const Image& b, const internal::MethodInfo& method) {
    EXPECT_EQ(Compare(a, b, {.method = method.method}).diff_pixels,
              Compare(b, a, {.method = method.method}).diff_pixels);
  });
}

// The auto method may find more, because it learns no noise from an ignored region.
TEST_P(PropertyTest, IgnoringMoreNeverFindsMore) {
  ForEachCase([&](const Image& a, const Image& b, const internal::MethodInfo& method) {
    if (method.method == Method::kAuto) return;
    CompareOptions options = {.method = method.method};
    for (int64_t found = Compare(a, b, options).diff_pixels; options.ignore.size() < 3;) {
      options.ignore.push_back(dice_.RectIn(a.size()));
      const int64_t now = Compare(a, b, options).diff_pixels;
      EXPECT_LE(now, std::exchange(found, now));
    }
  });
}

TEST_P(PropertyTest, WhatIsEqualOutsideTheIgnoredRegionPasses) {
  ForEachCase([&](const Image& a, const Image& /*b*/, const internal::MethodInfo& method) {
    if (method.method == Method::kSsim) return;  // Its windows reach beyond the region.
    const Rect region = dice_.RectIn(a.size());
    const Image b = With(a.Copy(), region, {dice_.Byte(), dice_.Byte(), dice_.Byte()});
    EXPECT_TRUE(Compare(a, b, {.method = method.method, .ignore = {region}}).passed);
  });
}

TEST_P(PropertyTest, SubtractingRectanglesKeepsEachPixelOutsideTheHolesOnce) {
  const auto count = [](const std::vector<Rect>& rects, Point point) {
    return std::count_if(rects.begin(), rects.end(), [&](const Rect& rect) {
      return internal::Overlap(rect, internal::RectAt(point, {1, 1}));
    });
  };
  for (int round = 0; round < kRounds; ++round) {
    const std::vector<Rect> whole = {dice_.RectIn({20, 20})};
    std::vector<Rect> holes(static_cast<size_t>(dice_.Roll(0, 6)));
    for (Rect& hole : holes) hole = dice_.RectIn({20, 20});
    const std::vector<Rect> rest = internal::Subtract(whole, holes);
    for (int i = 0; i < 32 * 32; ++i) {
      const Point point = {i % 32, i / 32};
      ASSERT_EQ(count(rest, point), count(holes, point) > 0 ? 0 : count(whole, point));
    }
  }
}

TEST_P(PropertyTest, BothPngReadersGiveBackWhatWasWritten) {
  for (int round = 0; round < kRounds; ++round) {
    const Image image = dice_.Variation(dice_.Picture());
    for (const auto effort : {internal::PngEffort::kQuick, internal::PngEffort::kCompact}) {
      const std::string png = internal::EncodePng(image, effort);
      ASSERT_THAT(internal::DecodePng(png).value_or(Image()), HasPixelsOf(image));
      ASSERT_THAT(internal::DecodePngWithLibpng(png).value_or(Image()), HasPixelsOf(image));
      ASSERT_TRUE(internal::EncodePng(*internal::DecodePng(png), effort) == png);
    }
  }
}

TEST_P(PropertyTest, EveryInstructionSetUndoesFiltersAlike) {
  for (int round = 0; round < 10 * kRounds; ++round) {
    const auto step = static_cast<size_t>(dice_.Roll(1, 4));
    const auto filter = static_cast<internal::PngFilter>(dice_.Roll(0, 4));
    std::vector<uint8_t> above(step * static_cast<size_t>(dice_.Roll(1, 90)));
    std::vector<uint8_t> row(above.size());
    for (size_t i = 0; i < row.size(); ++i) {
      // Screenshots have long runs of zeros, for which the vector code has short cuts.
      above[i] = round % 2 == 0 || dice_.Roll(0, 50) == 0 ? dice_.Byte() : uint8_t{7};
      row[i] = round % 2 == 0 || dice_.Roll(0, 50) == 0 ? dice_.Byte() : uint8_t{0};
    }
    std::vector<uint8_t> plain = row;
    internal::PortableKernels().unfilter(filter, step, above.data(), row.size(), plain.data());
    for (const internal::Kernels* kernels : internal::VectorKernels()) {
      std::vector<uint8_t> fast = row;
      kernels->unfilter(filter, step, above.data(), row.size(), fast.data());
      ASSERT_EQ(fast, plain) << kernels->name << ", filter " << int{filter} << ", step " << step;
    }
  }
}

TEST_P(PropertyTest, TwoRowsAreUnfilteredAsEachIsAlone) {
  for (int round = 0; round < 10 * kRounds; ++round) {
    const auto step = static_cast<size_t>(dice_.Roll(1, 4));
    const size_t size = step * static_cast<size_t>(dice_.Roll(1, 300));
    std::array<std::vector<uint8_t>, 3> rows;
    for (std::vector<uint8_t>& row : rows) {
      const int rarity = dice_.Roll(0, 3) * 60;
      for (size_t i = 0; i < size; ++i)
        row.push_back(dice_.Roll(0, rarity) == 0 ? dice_.Byte() : uint8_t{0});
    }
    auto plain = rows;
    for (size_t y = 1; y < plain.size(); ++y)
      internal::PortableKernels().unfilter(internal::kFilterPaeth, step, plain[y - 1].data(), size,
                                           plain[y].data());
    for (const internal::Kernels* kernels : internal::VectorKernels()) {
      auto fast = rows;
      kernels->unfilter_two(step, fast[0].data(), size, fast[1].data(), fast[2].data());
      ASSERT_EQ(fast, plain) << kernels->name << ", step " << step << ", size " << size;
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Seed, PropertyTest, testing::Range(0U, 3U));

}  // namespace
}  // namespace panecheck::test

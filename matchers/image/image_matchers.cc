#include "panecheck/image_matchers.h"

#include <cstdlib>

#include "matchers/core/perform.h"
#include "src/base/rects.h"
#include "src/image/describe.h"
#include "src/image/kernels.h"
#include "src/image/png.h"

namespace panecheck {
namespace {

class LooksLikeMatcher {
 public:
  using is_gtest_matcher = void;

  LooksLikeMatcher(const Image& expected, CompareOptions options)
      : expected_(expected.owns_pixels() ? expected : expected.Copy()),
        options_(std::move(options)) {}

  bool MatchAndExplain(const Image& actual, std::ostream* out) const {
    const Comparison comparison = Compare(expected_, actual, options_);
    if (out == nullptr) return comparison.passed;
    *out << "in which " << comparison;
    const std::string ways = internal::DescribeWaysToPass(expected_, actual, options_, comparison,
                                                          internal::OptionSyntax::kCpp);
    if (!ways.empty()) *out << '\n' << ways;
    return comparison.passed;
  }
  void DescribeTo(std::ostream* out) const { Describe("looks like ", *out); }
  void DescribeNegationTo(std::ostream* out) const { Describe("does not look like ", *out); }

 private:
  void Describe(const char* verb, std::ostream& out) const {
    out << verb << expected_ << " (method " << options_.method << ")";
  }

  Image expected_;
  CompareOptions options_;
};

class ColorAtMatcher {
 public:
  using is_gtest_matcher = void;

  ColorAtMatcher(Point point, testing::Matcher<Color> color)
      : point_(point), color_(std::move(color)) {}

  bool MatchAndExplain(const Image& image, std::ostream* out) const {
    const bool inside = internal::Encloses(internal::RectAt({}, image.size()), point_);
    if (out != nullptr && inside) *out << "whose colour there is " << image.At(point_);
    if (out != nullptr && !inside) *out << "which has no pixel at " << point_;
    return inside && color_.Matches(image.At(point_));
  }
  void DescribeTo(std::ostream* out) const { color_.DescribeTo(&Subject(*out)); }
  void DescribeNegationTo(std::ostream* out) const { color_.DescribeNegationTo(&Subject(*out)); }

 private:
  std::ostream& Subject(std::ostream& out) const {
    return out << "has a colour at " << point_ << " that ";
  }

  Point point_;
  testing::Matcher<Color> color_;
};

class ColorNearMatcher {
 public:
  using is_gtest_matcher = void;

  ColorNearMatcher(Color color, int tolerance) : color_(color), tolerance_(tolerance) {}

  bool MatchAndExplain(Color actual, std::ostream* out) const {
    const int apart = internal::ChannelsApart(internal::ToRgba(actual), internal::ToRgba(color_));
    if (out != nullptr) *out << "which is " << apart << " away";
    return apart <= tolerance_;
  }
  void DescribeTo(std::ostream* out) const {
    *out << "is within " << tolerance_ << " of " << color_;
  }
  void DescribeNegationTo(std::ostream* out) const {
    *out << "is more than " << tolerance_ << " from " << color_;
  }

 private:
  Color color_;
  int tolerance_;
};

}  // namespace

testing::Matcher<const Image&> LooksLike(const Image& expected, CompareOptions options) {
  return LooksLikeMatcher(expected, std::move(options));
}

testing::Matcher<const Image&> HasColorAt(Point point, testing::Matcher<Color> color) {
  return ColorAtMatcher(point, std::move(color));
}

testing::Matcher<const Image&> HasColorAt(Point point, Color color) {
  return ColorAtMatcher(point, testing::Eq(color));
}

testing::Matcher<Color> ColorNear(Color color, int tolerance) {
  return ColorNearMatcher(color, tolerance);
}

Image ReadPng(const Utf8Path& file, SourceLocation where) {
  return *internal::Read("ReadPng", where, {},
                         [&](const internal::Deadline&) { return internal::ReadPngFile(file); });
}

void WritePng(const Image& image, const Utf8Path& file, SourceLocation where) {
  internal::Perform({"WritePng", where}, [&](const internal::Deadline&) {
    if (image.empty()) return internal::Invalid("The image is empty.");
    return internal::WriteFile(file, internal::EncodePng(image, internal::PngEffort::kCompact));
  });
}

}  // namespace panecheck

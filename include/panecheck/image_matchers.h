// gMock matchers for images in memory, and reading and writing PNG files. The matchers neither wait
// nor touch a file.
#ifndef PANECHECK_IMAGE_MATCHERS_H_
#define PANECHECK_IMAGE_MATCHERS_H_

#include "gmock/gmock.h"
#include "panecheck/actions.h"
#include "panecheck/comparison.h"
#include "panecheck/path.h"
#include "panecheck/pixels.h"

namespace panecheck {

// Matches an image for which Compare(expected, image, options) passes, and explains what changed.
//
//   EXPECT_THAT(window.Capture(), pc::LooksLike(before));
::testing::Matcher<const Image&> LooksLike(const Image& expected, CompareOptions options = {});

// A point outside the image has no colour, and does not match.
//
//   EXPECT_THAT(canvas, pc::HasColorAt({40, 40}, pc::ColorNear({255, 0, 0}, 8)));
::testing::Matcher<const Image&> HasColorAt(Point point, ::testing::Matcher<Color> color);
::testing::Matcher<const Image&> HasColorAt(Point point, Color color);

// Matches a colour of which no channel is more than `tolerance` from `color`.
::testing::Matcher<Color> ColorNear(Color color, int tolerance);

// Actions. A file that is missing, corrupt or too large fails the test and gives an empty image.
Image ReadPng(const Utf8Path& file, SourceLocation where = Here());
void WritePng(const Image& image, const Utf8Path& file, SourceLocation where = Here());

}  // namespace panecheck

#endif  // PANECHECK_IMAGE_MATCHERS_H_

// Pictures for the tests of image code.
#ifndef PANECHECK_TESTS_IMAGE_PICTURES_H_
#define PANECHECK_TESTS_IMAGE_PICTURES_H_

#include <memory>
#include <random>
#include <vector>

#include "src/image/kernels.h"
#include "src/image/marks.h"
#include "src/image/png.h"
#include "tests/support/support.h"

namespace panecheck::test {

constexpr Color kWhite = {255, 255, 255};
constexpr Color kBlack = {0, 0, 0};
constexpr Color kBlue = {0x25, 0x63, 0xeb};
constexpr Color kRed = {0xdc, 0x26, 0x26};

inline Image With(Image image, const Rect& rect, Color color) {
  image.Fill(rect, color);
  return image;
}

inline Image Page() { return With(Image({200, 100}, kWhite), {20, 20, 60, 30}, kBlue); }

class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  int Roll(int low, int high) {
    return low + static_cast<int>(engine_() % static_cast<unsigned>(high - low + 1));
  }
  uint8_t Byte() { return static_cast<uint8_t>(engine_()); }
  Rect RectIn(Size size) {
    return {Roll(0, size.width - 1), Roll(0, size.height - 1), Roll(1, size.width / 2 + 1),
            Roll(1, size.height / 2 + 1)};
  }

  // Flat boxes and speckles, of any size, with or without transparency.
  Image Picture() {
    Image image({Roll(1, 150), Roll(1, 110)}, {Byte(), Byte(), Byte()});
    const bool opaque = Roll(0, 2) > 0;
    for (int i = Roll(0, 200); i > 0; --i) {
      Rect rect = RectIn(image.size());
      if (i > 12) rect.width = rect.height = Roll(1, 2);
      image.Fill(rect, {Byte(), Byte(), Byte(), opaque ? uint8_t{255} : Byte()});
    }
    return image;
  }

  // Parts of it shifted by a fraction of a pixel, shaded or painted over.
  Image Variation(const Image& image) {
    Image result = image.Copy();
    for (int i = Roll(1, 4); i > 0; --i) {
      const Rect rect = RectIn(image.size());
      const int eighths = Roll(0, 8);
      const int shade = Roll(0, 1) * Roll(0, 40);
      for (int y = rect.y; y < rect.bottom(); ++y) {
        for (int x = std::max(rect.x, 1); x < rect.right(); ++x) {
          const Color a = image.At({x, y});
          const Color b = image.At({x - 1, y});
          const auto mix = [&](int p, int q) {
            return static_cast<uint8_t>(std::min(255, p + (q - p) * eighths / 8 + shade));
          };
          result.Fill({x, y, 1, 1},
                      {mix(a.red, b.red), mix(a.green, b.green), mix(a.blue, b.blue), a.alpha});
        }
      }
    }
    return result;
  }

 private:
  std::mt19937 engine_;
};

MATCHER_P(HasPixelsOf, expected, "") { return internal::SamePixels(arg, expected); }

}  // namespace panecheck::test

#endif  // PANECHECK_TESTS_IMAGE_PICTURES_H_

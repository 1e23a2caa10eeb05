// The inner loops, once in plain C++ and once for each vector instruction set. All sets give the
// same bytes.
#ifndef PANECHECK_SRC_IMAGE_KERNELS_H_
#define PANECHECK_SRC_IMAGE_KERNELS_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include "panecheck/pixels.h"

namespace panecheck::internal {

// A pixel whose bytes in memory are red, green, blue and alpha.
using Rgba = uint32_t;
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "panecheck needs a little-endian CPU"
#endif

inline int Channel(Rgba pixel, int index) { return static_cast<int>((pixel >> (8 * index)) & 255); }
inline Color ToColor(Rgba pixel) {
  return {static_cast<uint8_t>(pixel), static_cast<uint8_t>(pixel >> 8),
          static_cast<uint8_t>(pixel >> 16), static_cast<uint8_t>(pixel >> 24)};
}
inline Rgba ToRgba(Color color) {
  return Rgba{color.red} | Rgba{color.green} << 8 | Rgba{color.blue} << 16 |
         Rgba{color.alpha} << 24;
}
// The largest difference of any channel.
inline int ChannelsApart(Rgba a, Rgba b) {
  int apart = 0;
  for (int c = 0; c < 4; ++c) apart = std::max(apart, std::abs(Channel(a, c) - Channel(b, c)));
  return apart;
}
inline size_t BytesPerPixel(PixelFormat format) { return format == PixelFormat::kRgb ? 3 : 4; }

// The verdict on one pixel. Each is one bit, so that many can be joined with OR.
enum Mark : uint8_t { kSame = 0, kNoise = 1, kChanged = 2, kUndecided = 4 };

enum PngFilter : uint8_t { kFilterNone, kFilterSub, kFilterUp, kFilterAverage, kFilterPaeth };

struct Cell;
struct Motion;

// No kernel touches memory beyond what its arguments describe.
struct Kernels {
  const char* name;

  void (*to_rgba)(const uint8_t* source, PixelFormat format, size_t count, Rgba* out);

  // Undoes a PNG filter in place. `step` is the bytes per pixel.
  void (*unfilter)(PngFilter filter, size_t step, const uint8_t* above, size_t size, uint8_t* row);
  // The same for a row and the next, which both have the Paeth filter.
  void (*unfilter_two)(size_t step, const uint8_t* above, size_t size, uint8_t* row, uint8_t* next);

  // kChanged where some channel is more than `tolerance` apart, else kNoise where any differs.
  void (*mark_channels)(const Rgba* a, const Rgba* b, size_t count, int tolerance, uint8_t* marks);

  // Like mark_channels, but uses an integer approximation of the YIQ distance. Gives kUndecided
  // where the distance is between `low` and `high`, or a pixel is not opaque.
  void (*mark_yiq)(const Rgba* a, const Rgba* b, size_t count, int low, int high, uint8_t* marks);

  // 1 where at least three of the eight neighbours equal the pixel, else 0. It reads one pixel
  // before and after the three rows, which lie `stride` pixels apart.
  void (*find_flat)(const Rgba* row, size_t stride, size_t count, uint8_t* flat);

  // Brightness in `levels` steps, from 0 for black, over a white background.
  void (*shade)(const Rgba* row, size_t count, int levels, uint8_t* out);

  // Measures the cell whose first pixels are `a` and `b`, and reads kCellReach pixels round it.
  // Returns false if a pixel changed where one of the images is flat, which no noise explains.
  bool (*measure_cell)(const Rgba* a, const Rgba* b, size_t stride, Cell& cell);
  // Completes the tally of a measured cell with what this motion leaves unexplained.
  void (*fit_cell)(const Motion& motion, Cell& cell);
};

// The weights of the integer YIQ distance: each axis, in units of 1/kYiqScale, is a sum of the
// three channel differences times these, shifted right by kYiqShift.
constexpr int kYiqScale = 64;
constexpr int kYiqShift = 8;
// NOLINTNEXTLINE(modernize-avoid-c-arrays)
constexpr int kYiqWeights[3][3] = {{3481, 6832, 1333}, {5339, -2456, -2883}, {1533, -3788, 2255}};

const Kernels& PortableKernels();

// The vector sets that this CPU can run, best first.
std::vector<const Kernels*> VectorKernels();

// The best set; or the portable one, if the environment variable PANECHECK_NO_SIMD is 1.
const Kernels& ActiveKernels();

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_KERNELS_H_

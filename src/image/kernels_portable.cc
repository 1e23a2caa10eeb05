#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <cstring>

#include "src/base/environment.h"
#include "src/image/auto_cell.h"
#include "src/image/kernels.h"

namespace panecheck::internal {
namespace {

void ConvertToRgba(const uint8_t* source, PixelFormat format, size_t count, Rgba* out) {
  const bool red_first = format == PixelFormat::kRgb || format == PixelFormat::kRgba;
  const bool has_alpha = format == PixelFormat::kRgba || format == PixelFormat::kBgra;
  for (size_t i = 0; i < count; ++i, source += BytesPerPixel(format)) {
    out[i] = ToRgba({source[red_first ? 0 : 2], source[1], source[red_first ? 2 : 0],
                     has_alpha ? source[3] : uint8_t{255}});
  }
}

int Predict(PngFilter filter, int left, int up, int corner) {
  if (filter == kFilterSub) return left;
  if (filter == kFilterUp) return up;
  if (filter == kFilterAverage) return (left + up) / 2;
  const int from_left = std::abs(up - corner);
  const int from_up = std::abs(left - corner);
  const int from_corner = std::abs(left + up - 2 * corner);
  if (from_left <= from_up && from_left <= from_corner) return left;
  return from_up <= from_corner ? up : corner;
}

void Unfilter(PngFilter filter, size_t step, const uint8_t* above, size_t size, uint8_t* row) {
  if (filter == kFilterNone) return;
  for (size_t i = 0; i < size; ++i) {
    const int left = i < step ? 0 : row[i - step];
    const int corner = i < step ? 0 : above[i - step];
    row[i] = static_cast<uint8_t>(row[i] + Predict(filter, left, above[i], corner));
  }
}

void UnfilterTwo(size_t step, const uint8_t* above, size_t size, uint8_t* row, uint8_t* next) {
  Unfilter(kFilterPaeth, step, above, size, row);
  Unfilter(kFilterPaeth, step, row, size, next);
}

void MarkChannels(const Rgba* a, const Rgba* b, size_t count, int tolerance, uint8_t* marks) {
  for (size_t i = 0; i < count; ++i) {
    const int apart = ChannelsApart(a[i], b[i]);
    marks[i] = apart > tolerance ? kChanged : apart > 0 ? kNoise : kSame;
  }
}

void MarkYiq(const Rgba* a, const Rgba* b, size_t count, int low, int high, uint8_t* marks) {
  for (size_t i = 0; i < count; ++i) {
    if (a[i] == b[i] || Channel(a[i] & b[i], 3) != 255) {
      marks[i] = a[i] == b[i] ? kSame : kUndecided;
      continue;
    }
    int distance = 0;
    for (const auto& weights : kYiqWeights) {
      int axis = 0;
      for (int c = 0; c < 3; ++c) axis += weights[c] * (Channel(a[i], c) - Channel(b[i], c));
      distance += (axis >> kYiqShift) * (axis >> kYiqShift);
    }
    marks[i] = distance > high ? kChanged : distance < low ? kNoise : kUndecided;
  }
}

void FindFlat(const Rgba* row, size_t stride, size_t count, uint8_t* flat) {
  for (size_t i = 0; i < count; ++i) {
    int equal = 0;
    for (const Rgba* line : {row + i - stride, row + i, row + i + stride}) {
      equal += static_cast<int>(std::count(line - 1, line + 2, row[i]));
    }
    flat[i] = equal > 3 ? 1 : 0;  // The pixel has counted itself.
  }
}

void Shade(const Rgba* row, size_t count, int levels, uint8_t* out) {
  for (size_t i = 0; i < count; ++i) {
    const int light = (2 * Channel(row[i], 0) + 5 * Channel(row[i], 1) + Channel(row[i], 2)) >> 3;
    const int over_white = 255 - (((255 - light) * (Channel(row[i], 3) + 1)) >> 8);
    out[i] = static_cast<uint8_t>((over_white * levels) >> 8);
  }
}

#include "src/image/auto_cell-inl.h"

}  // namespace

const Kernels& PortableKernels() {
  static constexpr Kernels kKernels = {"portable",   ConvertToRgba, Unfilter, UnfilterTwo,
                                       MarkChannels, MarkYiq,       FindFlat, Shade,
                                       MeasureCell,  FitCell};
  return kKernels;
}

const Kernels& ActiveKernels() {
  static const Kernels* const kActive = [] {
    const std::vector<const Kernels*> sets = VectorKernels();
    return sets.empty() || GetVariable("PANECHECK_NO_SIMD") == "1" ? &PortableKernels() : sets[0];
  }();
  return *kActive;
}

}  // namespace panecheck::internal

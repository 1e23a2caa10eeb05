// The kernels on Highway, which compiles this file once for each instruction set.
//
// Only Highway's headers are used, and the set is chosen below. Its shared library calibrates a
// timer as it loads, which takes half as long as comparing two full-HD screenshots.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "src/image/auto_cell.h"
#include "src/image/kernels.h"
#include "src/image/processor.h"

#define HWY_IS_DEBUG_BUILD 0  // Highway's assertions call into its shared library.
#include <hwy/detect_compiler_arch.h>
#if HWY_ARCH_X86 && defined(__MINGW32__) && !defined(__clang__)
// GCC does not align the stack for AVX2 on Windows.
#define HWY_DISABLED_TARGETS (~(HWY_SSSE3 | HWY_SCALAR | HWY_EMU128))
#define HWY_BASELINE_TARGETS HWY_BASELINE_SCALAR
#elif HWY_ARCH_X86
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_SSSE3 | HWY_SCALAR | HWY_EMU128))
#define HWY_BASELINE_TARGETS HWY_BASELINE_SCALAR
#else
#define HWY_COMPILE_ONLY_STATIC
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "src/image/kernels_vector.cc"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128 && !HWY_HAVE_SCALABLE
HWY_BEFORE_NAMESPACE();
namespace panecheck::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Bytes = hn::ScalableTag<uint8_t>;
using Words = hn::ScalableTag<uint32_t>;
using Ints = hn::ScalableTag<int32_t>;
using Block = hn::Full128<uint8_t>;

template <typename V>
HWY_INLINE V Apart(V a, V b) {
  return hn::Or(hn::SaturatedSub(a, b), hn::SaturatedSub(b, a));
}

HWY_INLINE hn::Vec<Ints> LoadPixels(const Rgba* pixels) {
  return hn::BitCast(Ints(), hn::LoadU(Words(), pixels));
}

template <int kIndex>
HWY_INLINE hn::Vec<Ints> ChannelOf(hn::Vec<Ints> pixels) {
  return hn::And(hn::ShiftRight<8 * kIndex>(pixels), hn::Set(Ints(), 255));
}

HWY_INLINE void StoreAsBytes(hn::Vec<Ints> values, uint8_t* out) {
  const hn::Rebind<uint8_t, Ints> narrow;
  hn::StoreU(hn::DemoteTo(narrow, values), narrow, out);
}

void ConvertToRgba(const uint8_t* source, PixelFormat format, size_t count, Rgba* out) {
  if (format == PixelFormat::kRgba) {
    std::memcpy(out, source, count * sizeof(Rgba));
    return;
  }
  // NOLINTBEGIN(modernize-avoid-c-arrays)
  alignas(16) static constexpr uint8_t kSpread[] = {0, 1, 2, 0, 3, 4,  5,  0,
                                                    6, 7, 8, 0, 9, 10, 11, 0};
  alignas(16) static constexpr uint8_t kSwap[] = {2,  1, 0, 3,  6,  5,  4,  7,
                                                  10, 9, 8, 11, 14, 13, 12, 15};
  // NOLINTEND(modernize-avoid-c-arrays)
  const Block block;
  const size_t step = BytesPerPixel(format);
  const auto order = hn::Load(block, step == 3 ? kSpread : kSwap);
  const auto alpha = hn::BitCast(
      block, hn::Set(hn::Full128<uint32_t>(), format == PixelFormat::kBgra ? 0 : 0xFF000000));
  size_t i = 0;
  for (; i * step + 16 <= count * step; i += 4) {
    const auto pixels = hn::TableLookupBytes(hn::LoadU(block, source + i * step), order);
    hn::StoreU(hn::Or(pixels, alpha), block, reinterpret_cast<uint8_t*>(out + i));
  }
  PortableKernels().to_rgba(source + i * step, format, count - i, out + i);
}

#include "src/image/png_filters-inl.h"

void MarkChannels(const Rgba* a, const Rgba* b, size_t count, int tolerance, uint8_t* marks) {
  const Ints ints;
  const auto allowed = hn::Set(Bytes(), static_cast<uint8_t>(tolerance));
  size_t i = 0;
  for (; i + hn::Lanes(ints) <= count; i += hn::Lanes(ints)) {
    const auto apart =
        Apart(hn::BitCast(Bytes(), LoadPixels(a + i)), hn::BitCast(Bytes(), LoadPixels(b + i)));
    const auto same = hn::Eq(hn::BitCast(ints, apart), hn::Zero(ints));
    const auto close = hn::Eq(hn::BitCast(ints, hn::SaturatedSub(apart, allowed)), hn::Zero(ints));
    // A mask is -1 where it is true. kChanged - 1 is kNoise, and kChanged - 2 is kSame.
    const auto credit = hn::Add(hn::VecFromMask(ints, same), hn::VecFromMask(ints, close));
    StoreAsBytes(hn::Add(hn::Set(ints, kChanged), credit), marks + i);
  }
  PortableKernels().mark_channels(a + i, b + i, count - i, tolerance, marks + i);
}

void MarkYiq(const Rgba* a, const Rgba* b, size_t count, int low, int high, uint8_t* marks) {
  const Ints ints;
  size_t i = 0;
  for (; i + hn::Lanes(ints) <= count; i += hn::Lanes(ints)) {
    const auto first = LoadPixels(a + i);
    const auto second = LoadPixels(b + i);
    const auto same = hn::Eq(first, second);
    if (hn::AllTrue(ints, same)) {
      StoreAsBytes(hn::Zero(ints), marks + i);
      continue;
    }
    const auto red = hn::Sub(ChannelOf<0>(first), ChannelOf<0>(second));
    const auto green = hn::Sub(ChannelOf<1>(first), ChannelOf<1>(second));
    const auto blue = hn::Sub(ChannelOf<2>(first), ChannelOf<2>(second));
    auto distance = hn::Zero(ints);
    for (const auto& weights : kYiqWeights) {
      auto axis = hn::Mul(red, hn::Set(ints, weights[0]));
      axis = hn::Add(axis, hn::Mul(green, hn::Set(ints, weights[1])));
      axis = hn::ShiftRight<kYiqShift>(hn::Add(axis, hn::Mul(blue, hn::Set(ints, weights[2]))));
      distance = hn::Add(distance, hn::Mul(axis, axis));
    }
    const auto undecided = hn::Set(ints, kUndecided);
    auto mark =
        hn::IfThenElse(hn::Lt(distance, hn::Set(ints, low)), hn::Set(ints, kNoise), undecided);
    mark = hn::IfThenElse(hn::Gt(distance, hn::Set(ints, high)), hn::Set(ints, kChanged), mark);
    const auto opaque = hn::Eq(ChannelOf<3>(hn::And(first, second)), hn::Set(ints, 255));
    StoreAsBytes(hn::IfThenZeroElse(same, hn::IfThenElse(opaque, mark, undecided)), marks + i);
  }
  PortableKernels().mark_yiq(a + i, b + i, count - i, low, high, marks + i);
}

void FindFlat(const Rgba* row, size_t stride, size_t count, uint8_t* flat) {
  const Ints ints;
  size_t i = 0;
  for (; i + hn::Lanes(ints) <= count; i += hn::Lanes(ints)) {
    const Rgba* at = row + i;
    const auto middle = LoadPixels(at);
    auto equal = hn::Zero(ints);
    for (const Rgba* neighbour : {at - stride - 1, at - stride, at - stride + 1, at - 1, at + 1,
                                  at + stride - 1, at + stride, at + stride + 1}) {
      equal = hn::Sub(equal, hn::VecFromMask(ints, hn::Eq(middle, LoadPixels(neighbour))));
    }
    StoreAsBytes(hn::IfThenElseZero(hn::Gt(equal, hn::Set(ints, 2)), hn::Set(ints, 1)), flat + i);
  }
  PortableKernels().find_flat(row + i, stride, count - i, flat + i);
}

void Shade(const Rgba* row, size_t count, int levels, uint8_t* out) {
  const Ints ints;
  const auto white = hn::Set(ints, 255);
  size_t i = 0;
  for (; i + hn::Lanes(ints) <= count; i += hn::Lanes(ints)) {
    const auto pixels = LoadPixels(row + i);
    const auto green = ChannelOf<1>(pixels);
    const auto light = hn::ShiftRight<3>(
        hn::Add(hn::Add(hn::ShiftLeft<1>(ChannelOf<0>(pixels)), hn::ShiftLeft<2>(green)),
                hn::Add(green, ChannelOf<2>(pixels))));
    const auto cover = hn::Add(ChannelOf<3>(pixels), hn::Set(ints, 1));
    const auto dark = hn::ShiftRight<8>(hn::Mul(hn::Sub(white, light), cover));
    StoreAsBytes(hn::ShiftRight<8>(hn::Mul(hn::Sub(white, dark), hn::Set(ints, levels))), out + i);
  }
  PortableKernels().shade(row + i, count - i, levels, out + i);
}

#include "src/image/auto_cell-inl.h"

}  // namespace

constexpr Kernels kKernels = {HWY_STR(HWY_NAMESPACE),
                              ConvertToRgba,
                              Unfilter,
                              UnfilterTwo,
                              MarkChannels,
                              MarkYiq,
                              FindFlat,
                              Shade,
                              MeasureCell,
                              FitCell};

}  // namespace panecheck::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace panecheck::internal {

std::vector<const Kernels*> VectorKernels() {
  std::vector<const Kernels*> sets;
#if HWY_ARCH_X86
#if HWY_TARGETS & HWY_AVX2
  if (HasAvx2()) sets.push_back(&N_AVX2::kKernels);
#endif
#if HWY_TARGETS & HWY_SSSE3
  if (HasSsse3()) sets.push_back(&N_SSSE3::kKernels);
#endif
#elif HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128 && !HWY_HAVE_SCALABLE
  sets.push_back(&HWY_NAMESPACE::kKernels);
#endif
  return sets;
}

}  // namespace panecheck::internal
#endif

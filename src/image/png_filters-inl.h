// Kernels::unfilter and Kernels::unfilter_two. kernels_vector.cc includes this file once for each
// instruction set.
//
// A pixel depends on its left neighbour, so only the channels of one pixel in each row can be done
// in parallel. But most of a screenshot repeats the row above, and such runs are copied whole.

using Pixel8 = hn::Full32<uint8_t>;
using Pixel16 = hn::Full64<int16_t>;
using TwoPixels16 = hn::Full128<int16_t>;

inline constexpr size_t kPixelsOfRun = 16;

// Each lane holds a byte, so a sum of bytes wraps round by itself.
template <typename V>
HWY_INLINE V AddBytes(V a, V b) {
  const hn::Repartition<uint8_t, hn::DFromV<V>> bytes;
  return hn::BitCast(hn::DFromV<V>(), hn::Add(hn::BitCast(bytes, a), hn::BitCast(bytes, b)));
}

template <PngFilter kFilter, typename V>
HWY_INLINE V Restore(V residual, V left, V up, V corner) {
  if constexpr (kFilter == kFilterSub) return AddBytes(residual, left);
  if constexpr (kFilter == kFilterAverage)
    return AddBytes(residual, hn::ShiftRight<1>(hn::Add(left, up)));
  // The Paeth predictor, arranged so that only four steps wait for the pixel on the left.
  const V limit = hn::Sub(hn::Sub(hn::Add(hn::Add(corner, corner), corner), up), left);
  const V low = hn::Min(left, up);
  const V high = hn::Max(left, up);
  const V inner =
      hn::IfThenElse(hn::Gt(high, limit), AddBytes(residual, corner), AddBytes(residual, low));
  return hn::IfThenElse(hn::Gt(limit, low), inner, AddBytes(residual, high));
}

HWY_INLINE hn::Vec<Pixel16> LoadPixel(const uint8_t* bytes) {
  return hn::PromoteTo(Pixel16(), hn::LoadU(Pixel8(), bytes));
}

// Restores one row from left to right, in place.
template <PngFilter kFilter, size_t kStep>
struct FilteredRow {
  static constexpr size_t kRun = kPixelsOfRun * kStep;

  const uint8_t* above;
  uint8_t* row;
  hn::Vec<Pixel16> left;
  hn::Vec<Pixel16> corner;

  // Restores the next run and moves on, if that takes no more than a copy.
  HWY_INLINE bool CopyRun() {
    if constexpr (kFilter != kFilterPaeth) return false;
    const Block block;
    auto any = hn::Zero(block);
    for (size_t i = 0; i < kRun; i += 16) any = hn::Or(any, hn::LoadU(block, row + i));
    const auto alike = hn::Or(hn::Eq(left, corner), hn::Not(hn::FirstN(Pixel16(), kStep)));
    if (!hn::AllTrue(block, hn::Eq(any, hn::Zero(block))) || !hn::AllTrue(Pixel16(), alike))
      return false;
    std::memcpy(row, above, kRun);
    left = corner = LoadPixel(above + kRun - kStep);
    Advance(kRun);
    return true;
  }

  HWY_INLINE void Advance(size_t bytes) {
    above += bytes;
    row += bytes;
  }

  HWY_INLINE void RestorePixel(hn::Vec<Pixel16> residual, hn::Vec<Pixel16> up) {
    left = Restore<kFilter>(residual, left, up, corner);
    corner = up;
    std::array<uint8_t, 4> bytes;
    hn::StoreU(hn::DemoteTo(Pixel8(), left), Pixel8(), bytes.data());
    std::memcpy(row, bytes.data(), kStep);
    Advance(kStep);
  }

  HWY_INLINE void RestoreRun() {
    for (size_t i = 0; i < kPixelsOfRun; ++i) RestorePixel(LoadPixel(row), LoadPixel(above));
  }

  // A run may read one byte beyond itself.
  HWY_INLINE bool HasRunBefore(const uint8_t* end) const { return end - row > ptrdiff_t{kRun}; }

  HWY_INLINE void RestoreUpTo(const uint8_t* end) {
    while (HasRunBefore(end)) {
      if (!CopyRun()) RestoreRun();
    }
    while (row < end) {
      std::array<uint8_t, 8> last = {};
      std::memcpy(last.data(), row, kStep);
      std::memcpy(last.data() + 4, above, kStep);
      RestorePixel(LoadPixel(last.data()), LoadPixel(last.data() + 4));
    }
  }
};

template <PngFilter kFilter, size_t kStep>
HWY_INLINE FilteredRow<kFilter, kStep> StartRow(const uint8_t* above, uint8_t* row) {
  return {above, row, hn::Zero(Pixel16()), hn::Zero(Pixel16())};
}

// Restores a run of each row, in the two halves of one vector.
template <size_t kStep>
HWY_INLINE void RestoreTwoRuns(FilteredRow<kFilterPaeth, kStep>& first,
                               FilteredRow<kFilterPaeth, kStep>& second) {
  const TwoPixels16 both;
  const hn::Full64<uint8_t> narrow;
  const auto load = [&](const uint8_t* low, const uint8_t* high)
                        HWY_ATTR { return hn::Combine(both, LoadPixel(high), LoadPixel(low)); };
  auto left = hn::Combine(both, second.left, first.left);
  auto corner = hn::Combine(both, second.corner, first.corner);
  for (size_t i = 0; i < kPixelsOfRun * kStep; i += kStep) {
    const auto up = load(first.above + i, second.above + i);
    left = Restore<kFilterPaeth>(load(first.row + i, second.row + i), left, up, corner);
    corner = up;
    std::array<uint8_t, 8> bytes;
    hn::StoreU(hn::DemoteTo(narrow, left), narrow, bytes.data());
    std::memcpy(first.row + i, bytes.data(), kStep);
    std::memcpy(second.row + i, bytes.data() + 4, kStep);
  }
  first.left = hn::LowerHalf(Pixel16(), left);
  first.corner = hn::LowerHalf(Pixel16(), corner);
  second.left = hn::UpperHalf(Pixel16(), left);
  second.corner = hn::UpperHalf(Pixel16(), corner);
  first.Advance(kPixelsOfRun * kStep);
  second.Advance(kPixelsOfRun * kStep);
}

// The second row follows at least two runs behind the first, whose result it needs.
template <size_t kStep>
void UnfilterTwoRows(const uint8_t* above, size_t size, uint8_t* row, uint8_t* next) {
  auto first = StartRow<kFilterPaeth, kStep>(above, row);
  auto second = StartRow<kFilterPaeth, kStep>(row, next);
  while (first.HasRunBefore(row + size)) {
    if (first.CopyRun()) continue;
    while (second.HasRunBefore(next + (first.row - row)) && second.CopyRun()) {
    }
    second.HasRunBefore(next + (first.row - row)) ? RestoreTwoRuns(first, second)
                                                  : first.RestoreRun();
  }
  first.RestoreUpTo(row + size);
  second.RestoreUpTo(next + size);
}

template <size_t kStep>
void UnfilterPixels(PngFilter filter, const uint8_t* above, size_t size, uint8_t* row) {
  if (filter == kFilterSub) StartRow<kFilterSub, kStep>(above, row).RestoreUpTo(row + size);
  if (filter == kFilterAverage) StartRow<kFilterAverage, kStep>(above, row).RestoreUpTo(row + size);
  if (filter == kFilterPaeth) StartRow<kFilterPaeth, kStep>(above, row).RestoreUpTo(row + size);
}

inline void Unfilter(PngFilter filter, size_t step, const uint8_t* above, size_t size,
                     uint8_t* row) {
  if (filter == kFilterUp) {
    const Bytes bytes;
    size_t i = 0;
    for (; i + hn::Lanes(bytes) <= size; i += hn::Lanes(bytes)) {
      hn::StoreU(hn::Add(hn::LoadU(bytes, row + i), hn::LoadU(bytes, above + i)), bytes, row + i);
    }
    PortableKernels().unfilter(filter, step, above + i, size - i, row + i);
  } else if (step == 3) {
    UnfilterPixels<3>(filter, above, size, row);
  } else if (step == 4) {
    UnfilterPixels<4>(filter, above, size, row);
  } else {
    PortableKernels().unfilter(filter, step, above, size, row);
  }
}

inline void UnfilterTwo(size_t step, const uint8_t* above, size_t size, uint8_t* row,
                        uint8_t* next) {
  if (step == 3) {
    UnfilterTwoRows<3>(above, size, row, next);
  } else if (step == 4) {
    UnfilterTwoRows<4>(above, size, row, next);
  } else {
    PortableKernels().unfilter_two(step, above, size, row, next);
  }
}

// The auto method. This file walks the images, auto_cell.h measures, auto_patches.h groups the
// measurements, and auto_noise.h learns the noise of the whole picture and decides.

#include <algorithm>
#include <cstring>

#include "src/image/auto_noise.h"
#include "src/image/methods.h"

namespace panecheck::internal {
namespace {

// The motion of a cell is fitted together with the eight cells round it.
constexpr int kMargin = kCellSide + kCellReach;

// Multiplies the colours by alpha, so that invisible differences do not count.
void Premultiply(const Image& image, Strip& strip, const Band& band) {
  if (image.format() == PixelFormat::kRgb || image.format() == PixelFormat::kBgrx) return;
  Rgba* const begin = strip.row(band.top - kMargin) - kMargin;
  Rgba* const end = strip.row(band.bottom + kMargin - 1) + band.width + kMargin;
  Rgba all = ~Rgba{0};
  for (const Rgba* pixel = begin; pixel != end; ++pixel) all &= *pixel;
  if (Channel(all, 3) == 255) return;
  for (Rgba* pixel = begin; pixel != end; ++pixel) {
    const int alpha = Channel(*pixel, 3);
    const auto weigh = [&](int c) {
      return static_cast<uint8_t>((Channel(*pixel, c) * alpha + 127) / 255);
    };
    *pixel = ToRgba({weigh(0), weigh(1), weigh(2), static_cast<uint8_t>(alpha)});
  }
}

class BandScanner {
 public:
  BandScanner(const ImagePair& pair, Marks& marks, std::vector<std::vector<CellRun>>& runs)
      : pair_(pair),
        marks_(marks),
        runs_(runs),
        columns_(static_cast<size_t>((pair.size().width + kCellSide - 1) / kCellSide)),
        scratch_(columns_ * kCellSide) {}

  void Scan(Band& band) {
    Premultiply(pair_.a, band.a, band);
    Premultiply(pair_.b, band.b, band);
    const int first = band.top / kCellSide;
    const int end = (band.bottom + kCellSide - 1) / kCellSide;
    for (CellRow& row : rows_) {
      row.slots.assign(columns_ + 2, kNoDifference);
      row.cells.reserve(columns_);
    }
    for (int y = first - 1; y <= end; ++y) {
      Measure(band, y);
      if (y > first) AddRuns(y - 1);
    }
  }

 private:
  // A slot holds one of these constants, or the index of a measured cell.
  static constexpr int kNoDifference = -1;
  static constexpr int kKnownChanged = -2;

  struct CellRow {
    std::vector<int> slots;  // Padded with one kNoDifference slot at each end.
    std::vector<Cell> cells;
  };

  CellRow& Row(int y) { return rows_[static_cast<size_t>(y + 3) % rows_.size()]; }

  void Measure(const Band& band, int cell_y) {
    CellRow& row = Row(cell_y);
    std::fill(row.slots.begin(), row.slots.end(), kNoDifference);
    const int top = cell_y * kCellSide;
    if (top < 0 || top >= pair_.size().height) return;

    const auto width = static_cast<size_t>(band.width);
    any_.assign(scratch_.size(), 0);
    uint8_t* any = any_.data();
    for (int y = top; y < std::min(top + kCellSide, pair_.size().height); ++y) {
      uint8_t* marks = y >= band.top && y < band.bottom ? marks_.WritableRow(y) : scratch_.data();
      pair_.kernels.mark_channels(band.a.row(y), band.b.row(y), width, kRoundingLevels, marks);
      for (size_t x = 0; x < width; ++x) any[x] |= marks[x];
    }
    const int* above = Row(cell_y - 1).slots.data() + 1;
    int* slots = row.slots.data() + 1;
    size_t count = 0;
    for (ptrdiff_t x = 0; x < static_cast<ptrdiff_t>(columns_); ++x) {
      uint32_t four = 0;
      std::memcpy(&four, any + x * kCellSide, sizeof four);
      if ((four & 0x01010101U * kChanged) == 0) continue;
      slots[x] = kKnownChanged;
      // A cell next to a changed cell is in the same patch, so it needs no measuring.
      if (slots[x - 1] == kKnownChanged || above[x] == kKnownChanged) continue;
      if (count == row.cells.size()) row.cells.emplace_back();
      if (pair_.kernels.measure_cell(band.a.row(top) + x * kCellSide,
                                     band.b.row(top) + x * kCellSide, band.a.stride(),
                                     row.cells[count])) {
        slots[x] = static_cast<int>(count++);
      }
    }
  }

  Motion Fit(int y, size_t x) {
    MotionSums sums;
    for (int near = y - 1; near <= y + 1; ++near) {
      const CellRow& row = Row(near);
      for (size_t i = x; i < x + 3; ++i) {
        if (row.slots[i] >= 0) sums.Add(row.cells[static_cast<size_t>(row.slots[i])].tally.sums);
      }
    }
    return sums.Solve();
  }

  void AddRuns(int y) {
    CellRow& row = Row(y);
    std::vector<CellRun>& runs = runs_[static_cast<size_t>(y)];
    for (size_t x = 0; x < columns_; ++x) {
      const int slot = row.slots[x + 1];
      if (slot == kNoDifference) continue;
      const bool continues = row.slots[x] != kNoDifference;
      if (!continues || (x % kLongestRun == 0 && !runs.back().tally.changed))
        runs.push_back({static_cast<int>(x), 0, {}});
      CellRun& run = runs.back();
      run.end = static_cast<int>(x) + 1;
      run.tally.changed |= slot == kKnownChanged;
      if (run.tally.changed) continue;
      Cell& cell = row.cells[static_cast<size_t>(slot)];
      pair_.kernels.fit_cell(Fit(y, x), cell);
      run.tally.Add(cell.tally);
    }
  }

  const ImagePair& pair_;
  Marks& marks_;
  std::vector<std::vector<CellRun>>& runs_;
  size_t columns_;
  std::vector<uint8_t> scratch_;
  std::vector<uint8_t> any_;
  std::array<CellRow, 3> rows_;
};

void Forgive(const CellRun& run, int cell_y, Marks& marks) {
  const Size size = marks.size();
  const int end = std::min(run.end * kCellSide, size.width);
  for (int y = cell_y * kCellSide; y < std::min((cell_y + 1) * kCellSide, size.height); ++y) {
    uint8_t* row = marks.WritableRow(y);
    for (int x = run.begin * kCellSide; x < end; ++x) row[x] = std::min<uint8_t>(row[x], kNoise);
  }
}

}  // namespace

Marks MarkAuto(const ImagePair& pair, double /*unused*/) {
  Marks marks(pair.size());
  std::vector<std::vector<CellRun>> runs(
      static_cast<size_t>((pair.size().height + kCellSide - 1) / kCellSide));
  // Each thread gets its own copy of the visitor, and so reuses one scanner's memory.
  ForEachDifferentBand(
      pair, kMargin, 0,
      [scanner = BandScanner(pair, marks, runs)](Band& band) mutable { scanner.Scan(band); });
  std::vector<Patch> patches = FindPatches(runs);
  JudgePatches(pair, marks, runs, patches);
  for (size_t y = 0; y < runs.size(); ++y) {
    for (const CellRun& run : runs[y]) {
      if (!patches[run.patch].tally.changed) Forgive(run, static_cast<int>(y), marks);
    }
  }
  return marks;
}

}  // namespace panecheck::internal

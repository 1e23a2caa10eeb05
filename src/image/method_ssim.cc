// Structural similarity (Wang, Bovik, Sheikh and Simoncelli, 2004) with the defaults of
// scikit-image: uniform 7x7 windows that lie wholly inside the image, sample covariance, K1 0.01
// and K2 0.03, and the mean of the channels. Alpha is a channel if some pixel is not opaque.

#include <algorithm>
#include <array>

#include "src/base/rects.h"
#include "src/image/methods.h"

namespace panecheck::internal {
namespace {

constexpr int kSide = 7;

// Integer sums keep the result the same on every CPU.
struct Sums {
  int a = 0;
  int b = 0;
  int squares = 0;
  int products = 0;

  void Add(int p, int q, int sign) {
    a += sign * p;
    b += sign * q;
    squares += sign * (p * p + q * q);
    products += sign * p * q;
  }
  void Add(const Sums& other, int sign) {
    a += sign * other.a;
    b += sign * other.b;
    squares += sign * other.squares;
    products += sign * other.products;
  }

  double Score(int count) const {
    if (squares == 2 * products) return 1;
    constexpr double kC1 = 0.01 * 255 * 0.01 * 255;
    constexpr double kC2 = 0.03 * 255 * 0.03 * 255;
    const double n = count;
    const double means = static_cast<double>(a) * b;
    const double mean_squares = static_cast<double>(a) * a + static_cast<double>(b) * b;
    const double c1 = kC1 * n * n;
    const double c2 = kC2 * n * std::max(n - 1, 1.0);
    return (2 * means + c1) * (2 * (n * products - means) + c2) /
           ((mean_squares + c1) * (n * squares - mean_squares + c2));
  }
};

bool HasTransparency(const Image& image) {
  if (image.format() == PixelFormat::kRgb || image.format() == PixelFormat::kBgrx) return false;
  for (int y = 0; y < image.height(); ++y) {
    for (ptrdiff_t x = 0; x < image.width(); ++x) {
      if (image.row(y)[4 * x + 3] != 255) return true;
    }
  }
  return false;
}

// The SSIM windows, identified by their top left corners. They shrink to fit a smaller image.
class Windows {
 public:
  explicit Windows(const ImagePair& pair)
      : pair_(pair),
        size_{std::min(kSide, pair.size().width), std::min(kSide, pair.size().height)},
        channels_(HasTransparency(pair.a) || HasTransparency(pair.b) ? 4 : 3) {}

  Size size() const { return size_; }
  int columns() const { return pair_.size().width - size_.width + 1; }
  int rows() const { return pair_.size().height - size_.height + 1; }

  // Calls visit(band, y, scores) for each row of windows in which some score may be below 1.
  template <typename Visit>
  void ForEachRow(Visit visit) const {
    ForEachDifferentBand(pair_, kSide, kSide, [&](const Band& band) {
      std::vector<std::array<Sums, 4>> columns_sums(static_cast<size_t>(band.width));
      std::vector<double> scores(static_cast<size_t>(columns()));
      const auto add_row = [&](int y, int sign) {
        for (size_t x = 0; x < columns_sums.size(); ++x) {
          for (int c = 0; c < 4; ++c) {
            columns_sums[x][static_cast<size_t>(c)].Add(Channel(band.a.row(y)[x], c),
                                                        Channel(band.b.row(y)[x], c), sign);
          }
        }
      };
      for (int y = band.top; y < band.top + size_.height - 1; ++y) add_row(y, 1);
      for (int y = band.top; y < std::min(band.bottom, rows()); ++y) {
        add_row(y + size_.height - 1, 1);
        ScoreRow(columns_sums, scores);
        visit(band, y, scores);
        add_row(y, -1);
      }
    });
  }

 private:
  void ScoreRow(const std::vector<std::array<Sums, 4>>& sums, std::vector<double>& scores) const {
    std::array<Sums, 4> window = {};
    const auto last = static_cast<size_t>(size_.width - 1);
    for (size_t x = 0; x < sums.size(); ++x) {
      double total = 0;
      for (size_t c = 0; c < channels_; ++c) {
        window[c].Add(sums[x][c], 1);
        if (x < last) continue;
        total += window[c].Score(size_.width * size_.height);
        window[c].Add(sums[x - last][c], -1);
      }
      if (x >= last) scores[x - last] = total / static_cast<double>(channels_);
    }
  }

  const ImagePair& pair_;
  Size size_;
  size_t channels_;
};

// 1 for each window of row `y` that touches no ignored region.
std::vector<uint8_t> CountedWindows(const Windows& windows, int y,
                                    const std::vector<Rect>& ignore) {
  std::vector<uint8_t> counted(static_cast<size_t>(windows.columns()), 1);
  const Size size = windows.size();
  for (const Rect& rect : ignore) {
    const Rect part = Intersection(rect, {0, y, windows.columns() + size.width - 1, size.height});
    if (part.empty()) continue;
    std::fill(counted.begin() + std::max(part.x - size.width + 1, 0),
              counted.begin() + std::min(part.right(), windows.columns()), 0);
  }
  return counted;
}

}  // namespace

SsimScore MeasureSsim(const ImagePair& pair, const std::vector<Rect>& ignore) {
  const Windows windows(pair);
  struct Part {
    double loss = 0;
    SsimScore score;
  };
  std::vector<Part> parts(pair.band_count());
  windows.ForEachRow([&](const Band& band, int y, const std::vector<double>& scores) {
    Part& part = parts[band.index];
    const std::vector<uint8_t> counted = CountedWindows(windows, y, ignore);
    for (size_t x = 0; x < scores.size(); ++x) {
      if (counted[x] == 0) continue;
      part.loss += 1 - scores[x];
      if (scores[x] >= part.score.worst) continue;
      part.score.worst = scores[x];
      part.score.worst_window = RectAt({static_cast<int>(x), y}, windows.size());
    }
  });
  int64_t count = 0;
  for (int y = 0; y < windows.rows(); ++y) {
    const std::vector<uint8_t> counted = CountedWindows(windows, y, ignore);
    count += std::count(counted.begin(), counted.end(), 1);
  }
  SsimScore total;
  double loss = 0;
  for (const Part& part : parts) {
    loss += part.loss;
    if (part.score.worst < total.worst) total = part.score;
  }
  total.mean = 1 - loss / static_cast<double>(std::max<int64_t>(count, 1));
  return total;
}

// A pixel is marked as changed if it differs and lies in a window that scores too low.
Marks MarkSsim(const ImagePair& pair, double lowest_score) {
  const Windows windows(pair);
  Marks covered(pair.size());  // Per row of windows, the columns in a low-scoring window.
  windows.ForEachRow([&](const Band& /*band*/, int y, const std::vector<double>& scores) {
    for (size_t x = 0; x < scores.size(); ++x) {
      if (scores[x] < lowest_score)
        std::fill_n(covered.WritableRow(y) + x, windows.size().width, 1);
    }
  });
  Marks marks = MarkChannels(pair, 255);
  for (int y = 0; y < pair.size().height; ++y) {
    if (!marks.touched(y)) continue;
    uint8_t* row = marks.WritableRow(y);
    for (int top = std::max(y - windows.size().height + 1, 0); top <= y; ++top) {
      if (!covered.touched(top)) continue;
      for (int x = 0; x < pair.size().width; ++x) {
        if (row[x] != kSame && covered.row(top)[x] != 0) row[x] = kChanged;
      }
    }
  }
  return marks;
}

}  // namespace panecheck::internal

// A renderer needs no display: anything that gives an Image is a target.

#include <panecheck/image.h>

#include <vector>

namespace {

namespace pc = panecheck;

// The code under test: a bar chart in RGB memory.
class Chart {
 public:
  static constexpr int kWidth = 120;
  static constexpr int kHeight = 60;

  void Draw(const std::vector<int>& bars) {
    pixels_.clear();
    for (int y = 0; y < kHeight; ++y) {
      for (size_t x = 0; x < kWidth; ++x) {
        const bool inked = x / 20 < bars.size() && x % 20 >= 4 && kHeight - y <= bars[x / 20];
        pixels_.insert(pixels_.end(), 2, inked ? 64 : 255);
        pixels_.push_back(255);
      }
    }
  }

  const std::vector<uint8_t>& pixels() const { return pixels_; }

 private:
  std::vector<uint8_t> pixels_;
};

TEST(ChartTest, DrawsABarForEachValue) {
  Chart chart;
  chart.Draw({10, 45, 30});
  const pc::Image image = pc::Image::Wrap(chart.pixels().data(), {Chart::kWidth, Chart::kHeight},
                                          pc::PixelFormat::kRgb);

  EXPECT_THAT(image, pc::HasColorAt({30, 20}, pc::Color{64, 64, 255}));
  EXPECT_SCREEN_MATCHES(image, "three_bars");
}

}  // namespace

// Comparing two images.
#ifndef PANECHECK_COMPARISON_H_
#define PANECHECK_COMPARISON_H_

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "panecheck/geometry.h"
#include "panecheck/pixels.h"

namespace panecheck {

enum class Method {
  kAuto,        // Forgives what only the rasteriser changed, and has no tolerance for the rest.
  kExact,       // Every byte counts.
  kPixelmatch,  // The counts of pixelmatch 7.2. Threshold: 0 to 1, by default 0.1.
  kChannel,     // Threshold: how far any channel may be apart, 0 to 255, by default 10.
  kSsim,        // Threshold: the lowest score that a 7x7 window may have, by default 0.99.
};

struct CompareOptions {
  Method method = Method::kAuto;
  std::optional<double> threshold = std::nullopt;  // See Method. Auto and exact take none.
  std::vector<Rect> ignore = {};
  // The budget: so many pixels may differ, or such a share (0 to 1), whichever is more.
  std::int64_t max_diff_pixels = 0;
  double max_diff_ratio = 0;
  bool ssim = false;  // Whether to measure SSIM too. Method::kSsim always does.
  int threads = 0;    // 0 for one a core. The result does not depend on it.
};

// How much of the image changed: nothing that counts, up to 1 %, up to 5 %, or more.
enum class DiffStatus { kIdentical, kMinor, kModerate, kMajor };

enum class ChangeKind { kContent, kColor, kMoved, kNoise };

struct ChangedRegion {
  Rect box = {};
  ChangeKind kind = ChangeKind::kContent;
  std::int64_t pixels = 0;
  Color from = {};    // For kColor: the colour in the baseline...
  Color to = {};      // ...and in the actual image.
  Point offset = {};  // For kMoved.
};

struct SsimScore {
  double mean = 1;
  double worst = 1;
  Rect worst_window = {};
};

struct Comparison {
  bool passed = false;
  std::string error;  // Why the images could not be compared: an empty one, or a bad option.
  DiffStatus status = DiffStatus::kMajor;
  std::int64_t diff_pixels = 0;   // Those that count. All of them, if the sizes differ.
  std::int64_t noise_pixels = 0;  // Those that differ but are forgiven.
  std::int64_t total_pixels = 0;
  double diff_percentage = 0;  // 0 to 100.
  Size baseline_size;
  Size actual_size;
  std::optional<SsimScore> ssim;
  // Real changes, largest first, and then forgiven noise. At most 100 of either are listed: the
  // last of them then stands for all the rest.
  std::vector<ChangedRegion> regions;
};

Comparison Compare(const Image& baseline, const Image& actual, const CompareOptions& options = {});

// The baseline, faded, with changes in red, forgiven noise in orange, ignored regions in blue and a
// box round each changed region. What only one of the images covers is red. Empty on an error.
Image DrawDiff(const Image& baseline, const Image& actual, const CompareOptions& options = {});

struct FindImageOptions {
  int tolerance = 8;  // How far any channel of any pixel may be off.
};

// Where `picture` appears in `image`, in reading order and without overlaps: at most 1000 places.
// The pixels of `picture` that are not opaque match anything.
std::vector<Rect> FindImage(const Image& image, const Image& picture,
                            FindImageOptions options = {});

std::ostream& operator<<(std::ostream& out, Method method);
std::ostream& operator<<(std::ostream& out, DiffStatus status);
std::ostream& operator<<(std::ostream& out, const ChangedRegion& region);
std::ostream& operator<<(std::ostream& out, const Comparison& comparison);

}  // namespace panecheck

#endif  // PANECHECK_COMPARISON_H_

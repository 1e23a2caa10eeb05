// Comparing what is on the screen with a baseline.
#ifndef PANECHECK_SCREEN_H_
#define PANECHECK_SCREEN_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "panecheck/actions.h"
#include "panecheck/comparison.h"
#include "panecheck/internal/assertion.h"
#include "panecheck/pixels.h"

// EXPECT_SCREEN_MATCHES(target, name[, ScreenOptions])
//
// Passes once the target is steady and looks like the baseline BASELINE_DIR/Suite/Test/name.png.
// The target is a Window, a Locator, an Area, a Desktop, an Image, or a callable that returns an
// Image.
//
//   EXPECT_SCREEN_MATCHES(editor, "typed");
//   EXPECT_SCREEN_MATCHES([&] { return scene.Render(); }, "scene", {.ignore = {{0, 0, 80, 20}}});
//
// At the timeout it fails, and leaves the baseline, the last steady frame and a diff image in the
// results folder. A missing baseline is a failure too; only --panecheck_update writes one.
#define EXPECT_SCREEN_MATCHES(...) \
  PANECHECK_EXPECT_(::panecheck::internal::CheckScreen(PANECHECK_HERE_, __VA_ARGS__))
#define ASSERT_SCREEN_MATCHES(...) \
  PANECHECK_ASSERT_(::panecheck::internal::CheckScreen(PANECHECK_HERE_, __VA_ARGS__))

namespace panecheck {
namespace internal {

class FrameSource;
class RegionSource;

// Lets the library build and open its handle classes, without making their insides public.
struct Access;

// The first argument of EXPECT_SCREEN_MATCHES. All its constructors are meant to convert.
class ScreenTarget {
 public:
  // Null for a handle whose making has failed.
  explicit ScreenTarget(std::shared_ptr<FrameSource> source) : source_(std::move(source)) {}
  ScreenTarget(const Image& image);  // NOLINT(google-explicit-constructor)

  template <typename Render, typename = std::enable_if_t<std::is_invocable_r_v<Image, Render&>>>
  // NOLINTNEXTLINE(google-explicit-constructor,bugprone-forwarding-reference-overload)
  ScreenTarget(Render&& render) : source_(Rendering([&render] { return render(); })) {}

  const std::shared_ptr<FrameSource>& source() const { return source_; }

 private:
  static std::shared_ptr<FrameSource> Rendering(std::function<Image()> render);

  std::shared_ptr<FrameSource> source_;
};

}  // namespace internal

// A rectangle, counted from the target's top left corner; or a Locator, which stands for all of its
// elements wherever they are in each frame.
class IgnoredRegion {
 public:
  IgnoredRegion(const Rect& rect) : rect_(rect) {}  // NOLINT(google-explicit-constructor)
  IgnoredRegion(int x, int y, int width, int height) : rect_{x, y, width, height} {}

 private:
  friend struct internal::Access;

  Rect rect_;
  std::shared_ptr<internal::RegionSource> source_;
};

// The first five are those of CompareOptions.
struct ScreenOptions {
  Method method = Method::kAuto;
  std::optional<double> threshold = std::nullopt;
  std::vector<IgnoredRegion> ignore = {};
  std::int64_t max_diff_pixels = 0;
  double max_diff_ratio = 0;
  bool include_pointer = false;
  Timeout timeout = std::nullopt;
  // How long the target must stay unchanged: by default 250 ms, and longer in an update. 0ms
  // catches a passing moment.
  Timeout steady_for = std::nullopt;
};

namespace internal {

Verdict CheckScreen(SourceLocation where, const ScreenTarget& target, std::string_view name,
                    const ScreenOptions& options = {});

}  // namespace internal
}  // namespace panecheck

#endif  // PANECHECK_SCREEN_H_

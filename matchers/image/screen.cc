#include "panecheck/screen.h"

#include <thread>

#include "matchers/core/access.h"
#include "matchers/core/perform.h"
#include "matchers/image/screen_request.h"

namespace panecheck::internal {
namespace {

class RenderedFrames : public FrameSource {
 public:
  RenderedFrames(std::function<Image()> render, bool live)
      : render_(std::move(render)), live_(live) {}

  absl::StatusOr<Frame> Capture(bool /*include_pointer*/, const Deadline& /*deadline*/) override {
    Image image = render_();
    if (TestContext::Current().stopped()) return Error(ErrorCode::kSkipped, Skipped().message);
    if (!image.empty()) return Frame{std::move(image), {}};
    return Error(live_ ? ErrorCode::kTimeout : ErrorCode::kInvalidArgument, "The image is empty.",
                 "Image::Wrap gives an empty image for a null pointer, a size below 1x1, or a "
                 "stride that is shorter than a row.");
  }

  // Poll once per frame, because a callback cannot signal a change.
  void WaitForChange(const Deadline& deadline) override {
    std::this_thread::sleep_for(std::min(Millis(16), deadline.remaining()));
  }

  bool live() const override { return live_; }
  std::string Describe() override { return live_ ? "a rendered image" : "an image"; }

 private:
  std::function<Image()> render_;
  bool live_;
};

}  // namespace

ScreenTarget::ScreenTarget(const Image& image)
    : source_(std::make_shared<RenderedFrames>([image] { return image; }, false)) {}

std::shared_ptr<FrameSource> ScreenTarget::Rendering(std::function<Image()> render) {
  return std::make_shared<RenderedFrames>(std::move(render), true);
}

ScreenRequest RequestFor(const ScreenTarget& target, const ScreenOptions& options) {
  ScreenRequest request;
  request.source = target.source();
  request.compare = {
      options.method, options.threshold, {}, options.max_diff_pixels, options.max_diff_ratio};
  request.include_pointer = options.include_pointer;
  for (const IgnoredRegion& region : options.ignore) {
    if (const auto& source = Access::SourceOf(region)) {
      request.ignored_sources.push_back(source);
    } else {
      request.compare.ignore.push_back(Access::RectOf(region));
    }
  }
  return request;
}

Verdict CheckScreen(SourceLocation where, const ScreenTarget& target, std::string_view name,
                    const ScreenOptions& options) {
  TestContext& context = TestContext::Current();
  if (context.ShouldSkip()) return Skipped();
  if (target.source() == nullptr) return ToVerdict(EmptyHandle("target"));
  ScreenSubject subject(RequestFor(target, options));
  return context.CheckBaseline(subject, name, options.timeout, options.steady_for, where);
}

}  // namespace panecheck::internal

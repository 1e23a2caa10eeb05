#include "src/web/camera.h"

#include <cmath>

#include "src/base/rects.h"
#include "src/base/text.h"
#include "src/image/png.h"
#include "src/web/urls.h"

namespace panecheck::internal {
namespace {

constexpr int kMostShots = 3;
constexpr Millis kBetweenLooks{8};
// Painting a long page is slow work, and no sign of a hang.
constexpr Millis kPaintPatience{30'000};

struct Look {
  std::string busy;  // With what; or nothing.
  std::pair<int64_t, int64_t> activity;
};

int Scaled(double css, double scale) { return static_cast<int>(std::lround(css * scale)); }

absl::StatusOr<Look> LookAt(Tab& tab, const PagePart& part, const Deadline& deadline) {
  const int bottom =
      part.kind == PagePart::kFullPage ? tab.options().max_height
      : part.kind == PagePart::kRegion
          ? Scaled(part.region.y + static_cast<double>(part.region.height), 1 / tab.options().scale)
          : 0;
  PageLog& log = tab.log();
  Look look;
  const std::vector<int64_t> contexts = log.contexts();
  if (contexts.empty()) look.busy = "the document";
  for (const int64_t context : contexts) {
    const absl::StatusOr<Record> seen = tab.AskSteady(Cat("look(", bottom, ")"), deadline, context);
    if (!seen.ok() && !MayPass(seen.status())) return seen.status();
    if (look.busy.empty()) look.busy = seen.ok() ? StringOf(At(*seen, "busy")) : "the document";
    if (seen.ok()) look.activity.second += IntegerOf(At(*seen, "activity")).value_or(0);
  }
  if (const std::string url = log.AwaitedRequest(); !url.empty()) look.busy = ShownUrl(url);
  look.activity.first = log.document().serial;
  look.activity.second += log.activity();
  return look;
}

// The last look; if it is busy, the wait was in vain.
absl::StatusOr<Look> AwaitRest(Tab& tab, const PagePart& part, const Deadline& deadline) {
  PageLog& log = tab.log();
  while (true) {
    PC_ASSIGN_OR_RETURN(const Look look, LookAt(tab, part, deadline));
    if (look.busy.empty()) return look;
    if (deadline.expired()) {
      // Later captures of this page need not wait for the same things again.
      log.StopAwaitingRequests();
      for (const int64_t context : log.contexts())
        tab.AskSteady("giveUp()", deadline, context).IgnoreError();
      return look;
    }
    const int64_t before = log.activity();
    const bool on_network = !log.AwaitedRequest().empty();
    PC_RETURN_IF_ERROR(
        tab.AwaitEvents([&] { return log.activity() != before && log.AwaitedRequest().empty(); },
                        deadline.AtMost(kBetweenLooks * (on_network ? 5 : 1)))
            .status());
  }
}

absl::StatusOr<PageShot> Shoot(Tab& tab, const PagePart& part, const Deadline& deadline) {
  const PageOptions& options = tab.options();
  const double scale = options.scale;
  PC_ASSIGN_OR_RETURN(const PageLayout layout, MeasurePage(tab, deadline));
  PageShot shot;
  Rect wanted = part.kind == PagePart::kViewport ? layout.viewport : RectAt({}, layout.document);
  if (part.kind == PagePart::kRegion) {
    if (!Encloses(wanted, part.region)) {
      return Error(ErrorCode::kOffScreen, Cat("The region at ", part.region, " is not within the ",
                                              layout.document, " ", tab.Describe(), "."));
    }
    wanted = part.region;
  } else if (part.kind == PagePart::kFullPage &&
             wanted.height > Scaled(options.max_height, scale)) {
    shot.uncut_height = Scaled(wanted.height, 1 / scale);
    wanted.height = Scaled(options.max_height, scale);
  }
  if (PixelCount(wanted.size()) > kMostPixels / 4) {
    return Error(
        ErrorCode::kLimitReached,
        Cat("A picture of ", wanted.size(), " pixels is over the limit of ", kMostPixels / 4, "."),
        "Capture a part of the page, or lower max_height.");
  }
  Record params = {{"optimizeForSpeed", true}};
  shot.area = wanted;
  // Without a clip the browser copies the frame that it has, and need not paint another.
  if (Encloses(layout.viewport, wanted) &&
      (part.kind == PagePart::kRegion || wanted == layout.viewport)) {
    shot.area = layout.viewport;
  } else {
    // It takes whole CSS pixels.
    const double left = std::floor(wanted.x / scale);
    const double top = std::floor(wanted.y / scale);
    const double slack = part.kind == PagePart::kRegion ? 0 : 0.5;
    params["captureBeyondViewport"] = true;
    params["clip"] = {{"x", left},
                      {"y", top},
                      {"scale", 1},
                      {"width", std::ceil(wanted.right() / scale - slack) - left},
                      {"height", std::ceil(wanted.bottom() / scale - slack) - top}};
    shot.area.x = Scaled(left, scale);
    shot.area.y = Scaled(top, scale);
  }
  const int64_t id = tab.Post("Page.captureScreenshot", params);
  // The probe comes back at once unless a script hangs, so only that is timed.
  const absl::Status probed = tab.AskSteady("measure()", deadline).status();
  PC_ASSIGN_OR_RETURN(const Record reply,
                      tab.Await(id, probed.ok() ? Deadline(kPaintPatience) : Deadline(Millis(0))));
  shot.png = DecodeBase64(StringOf(At(reply, "data"))).value_or("");
  if (!shot.png.empty()) return shot;
  return Error(ErrorCode::kProtocolError,
               Cat("The browser could not paint ", wanted.size(), " pixels."));
}

std::vector<std::string> Unfinished(Tab& tab, const Look& look) {
  std::vector<std::string> unfinished = tab.log().TakeOverdueRequests();
  for (std::string& url : unfinished) url = ShownUrl(url);
  if (!look.busy.empty()) unfinished.push_back(look.busy);
  return unfinished;
}

}  // namespace

absl::StatusOr<PageLayout> MeasurePage(Tab& tab, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const Record sizes, tab.AskSteady("measure()", deadline));
  if (!sizes.is_object())
    return Error(ErrorCode::kElementNotReady, Cat("The ", tab.Describe(), " has no document."));
  const double scale = tab.options().scale;
  const auto real = [&](const char* name) { return Scaled(sizes.value(name, 0.0), scale); };
  const Size viewport = tab.options().viewport;
  return PageLayout{
      {real("x"), real("y"), Scaled(viewport.width, scale), Scaled(viewport.height, scale)},
      {real("width"), real("height")}};
}

std::vector<std::string> PageShot::Warnings(const PageOptions& options) const {
  std::vector<std::string> warnings;
  if (uncut_height > 0) {
    warnings.push_back(Cat("The page is ", uncut_height,
                           " pixels high, and was cut at max_height, which is ", options.max_height,
                           "."));
  }
  for (const std::string& what : unfinished)
    warnings.push_back(Cat("The page was captured while it still waited for ", what, "."));
  return warnings;
}

absl::StatusOr<std::vector<std::string>> SettlePage(Tab& tab, const PagePart& part,
                                                    const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const Look look, AwaitRest(tab, part, deadline));
  return Unfinished(tab, look);
}

absl::StatusOr<PageShot> ShootPage(Tab& tab, const PagePart& part, const Deadline& deadline) {
  PageShot shot;
  std::vector<std::string> unfinished;
  for (int shots = 1;; ++shots) {
    PC_ASSIGN_OR_RETURN(const Look before, AwaitRest(tab, part, deadline));
    for (std::string& what : Unfinished(tab, before)) unfinished.push_back(std::move(what));
    absl::StatusOr<PageShot> next = Shoot(tab, part, deadline);
    if (MayPass(next.status()) && !deadline.expired()) continue;
    PC_RETURN_IF_ERROR(next.status());
    const bool same = next->png == shot.png;
    shot = *std::move(next);
    shot.unfinished = unfinished;
    if (same || !before.busy.empty() || (shots >= kMostShots && deadline.expired())) return shot;
    // Painting a frame is itself what sets some pages to work.
    PC_ASSIGN_OR_RETURN(const Look after, LookAt(tab, part, deadline));
    if (after.busy.empty() && (after.activity == before.activity || shots >= kMostShots))
      return shot;
  }
}

absl::StatusOr<Image> GlimpsePage(Tab& tab) {
  const PagePart viewport = {PagePart::kViewport};
  PC_ASSIGN_OR_RETURN(const PageShot shot, Shoot(tab, viewport, Deadline(kShortestPatience)));
  PC_ASSIGN_OR_RETURN(const Frame frame, DecodeShot(shot, viewport));
  return frame.image;
}

absl::StatusOr<Frame> DecodeShot(const PageShot& shot, const PagePart& part) {
  const absl::StatusOr<Image> image = DecodePng(shot.png);
  if (!image.ok())
    return Error(ErrorCode::kProtocolError, "The browser's picture " + MessageOf(image.status()));
  if (part.kind != PagePart::kRegion) return Frame{*image, shot.area.position()};
  return Frame{image->Crop(Moved(part.region, Point{} - shot.area.position())),
               part.region.position()};
}

}  // namespace panecheck::internal

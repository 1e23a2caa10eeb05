#include "src/web/page_surface.h"

#include "src/base/rects.h"
#include "src/base/text.h"
#include "src/ui/element_frames.h"
#include "src/web/page_elements.h"
#include "src/web/page_input.h"
#include "src/web/urls.h"

namespace panecheck::internal {
namespace {

// Of a wait, so much is kept back for taking the picture.
constexpr Millis kTimeToShoot{500};

class PageFrames : public FrameSource {
 public:
  PageFrames(std::shared_ptr<PageSurface> page, const PagePart& part)
      : page_(std::move(page)), part_(part) {}

  absl::StatusOr<Frame> Capture(bool /*include_pointer*/, const Deadline& deadline) override {
    return page_->Capture(part_, deadline);
  }
  void WaitForChange(const Deadline& deadline) override { page_->WaitForChange(deadline); }
  std::string Describe() override {
    constexpr std::array kParts = {"", "the viewport of the ", "a region of the "};
    return kParts.at(part_.kind) + page_->Describe();
  }
  std::string NameAt(const Rect& rect) override { return NameElementAt(*page_, rect); }
  std::string LocatorAt(const Rect& rect) override { return LocateElementAt(*page_, rect); }

 private:
  std::shared_ptr<PageSurface> page_;
  PagePart part_;
};

}  // namespace

std::shared_ptr<FrameSource> PageSurface::FramesOf(const PagePart& part) {
  return std::make_shared<PageFrames>(shared_from_this(), part);
}

absl::StatusOr<Frame> PageSurface::Capture(const PagePart& part, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const PageShot shot,
                      ShootPage(*tab_, part, deadline.AtMost(deadline.remaining() - kTimeToShoot)));
  for (const std::string& warning : shot.Warnings(tab_->options())) {
    if (warnings_.insert(warning).second) warn_(warning);
  }
  return DecodeShot(shot, part);
}

absl::StatusOr<Tree> PageSurface::Read(const ReadOptions& options, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(Tree tree, ReadPage(*tab_, options.hidden, deadline));
  for (const auto& element : tree.storage) tab_->secrets().Conceal(element->state);
  return tree;
}

absl::Status PageSurface::Fill(const Elements& elements, unsigned details,
                               const Deadline& deadline) {
  PC_RETURN_IF_ERROR(FillFromPage(*tab_, elements, details, deadline));
  for (Element* element : elements) tab_->secrets().Conceal(element->state);
  return absl::OkStatus();
}

absl::StatusOr<bool> PageSurface::Ask(Element& element, const Request& request,
                                      const Deadline& deadline) {
  return AskPage(*tab_, element, request, deadline);
}

absl::StatusOr<std::optional<bool>> PageSurface::WouldHit(Element& element, Point point,
                                                          const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const Spots spots, Reach({point}, deadline));
  PC_ASSIGN_OR_RETURN(const bool hit,
                      WouldHitOnPage(*tab_, element, spots[0].x, spots[0].y, deadline));
  return std::optional(hit);
}

absl::StatusOr<Elements> PageSurface::SelectByCss(const Tree& tree, const Elements& scope,
                                                  const std::string& css,
                                                  const Deadline& deadline) {
  return SelectOnPage(*tab_, tree, scope, css, deadline);
}

std::string PageSurface::InspectArguments() {
  return ShellWord(ShownUrl(tab_->log().document().url));
}

// A test's server has another port each time.
std::string PageSurface::Home() {
  const Url url = ParseUrl(tab_->log().document().url);
  return url.is_web() && !url.port.empty() ? url.origin() : "";
}

absl::StatusOr<Rect> PageSurface::View(bool /*in_popup*/) {
  PC_ASSIGN_OR_RETURN(const PageLayout layout, MeasurePage(*tab_, Deadline(kShortestPatience)));
  return RectAt({}, layout.document);
}

// Scrolls the document until the points are in the viewport.
absl::StatusOr<PageSurface::Spots> PageSurface::Reach(const std::vector<Point>& points,
                                                      const Deadline& deadline) {
  const double scale = tab_->options().scale;
  Rect all;
  for (const Point point : points) all = Hull(all, RectAt(point, {1, 1}));
  PC_ASSIGN_OR_RETURN(PageLayout layout, MeasurePage(*tab_, deadline));
  if (const Rect& view = layout.viewport; !Encloses(view, all)) {
    const Point way = all.center() - view.center();
    const bool sideways = all.x < view.x || all.right() > view.right();
    PC_RETURN_IF_ERROR(tab_->Evaluate(Cat("scrollBy({left: ", sideways ? way.x / scale : 0,
                                          ", top: ", way.y / scale, ", behavior: 'instant'})"),
                                      deadline)
                           .status());
    PC_RETURN_IF_ERROR(AwaitFrame(deadline));
    PC_ASSIGN_OR_RETURN(layout, MeasurePage(*tab_, deadline));
  }
  if (!Encloses(layout.viewport, all)) {
    return Error(ErrorCode::kElementNotReady,
                 Cat("The ", Describe(), " cannot be scrolled so that its ", layout.viewport.size(),
                     " viewport has the area at ", all, " (", deadline.Waited(), ")."));
  }
  Spots spots;
  for (const Point point : points)
    spots.push_back({(point.x - layout.viewport.x) / scale, (point.y - layout.viewport.y) / scale});
  return spots;
}

absl::Status PageSurface::MovePointer(Point point, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const Spots spots, Reach({point}, deadline));
  return MoveOnPage(*tab_, spots[0], deadline);
}

absl::Status PageSurface::Click(Point point, const Gesture& gesture, const Deadline& deadline) {
  return Drag({point}, gesture, deadline);
}

absl::Status PageSurface::Drag(const std::vector<Point>& path, const Gesture& gesture,
                               const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const Spots spots, Reach(path, deadline));
  return ClickOnPage(*tab_, spots, gesture, deadline);
}

absl::Status PageSurface::TurnWheel(Point point, Point notches, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const Spots spots, Reach({point}, deadline));
  return TurnWheelOnPage(*tab_, spots[0], notches, deadline);
}

absl::Status PageSurface::Type(std::string_view text, const Deadline& deadline) {
  return TypeOnPage(*tab_, text, deadline);
}

absl::Status PageSurface::Press(std::string_view chord, const Deadline& deadline) {
  return PressOnPage(*tab_, chord, deadline);
}

absl::Status PageSurface::AwaitFrame(const Deadline& deadline) {
  const absl::Status painted = tab_->AskElements("frame", Record::array(), deadline).status();
  // A new document is a new frame too.
  return CodeOf(painted) == ErrorCode::kElementNotReady ? absl::OkStatus() : painted;
}

void PageSurface::WaitForChange(const Deadline& deadline) {
  tab_->TakeNews(deadline.AtMost(Millis(16)));
}

}  // namespace panecheck::internal

#include "src/driver/element_masks.h"

#include "src/base/rects.h"
#include "src/driver/covers.h"
#include "src/driver/scrolling.h"

namespace panecheck::internal {
namespace {

// Works out the covers from the order of the tree.
absl::StatusOr<std::vector<PaintedPart>> PartsByTreeOrder(Surface& surface, Element& element,
                                                          const Rect& box,
                                                          const Deadline& deadline) {
  // The bounds of neighbours often overlap by a border's width.
  constexpr int kBorder = 2;
  const Rect area = Grown(box, -kBorder);
  PC_ASSIGN_OR_RETURN(Elements covers, LaterElementsIn(surface, element, area, deadline));
  PC_ASSIGN_OR_RETURN(const Elements earlier,
                      EarlierSiblingsOver(surface, element, area, deadline));
  covers.insert(covers.end(), earlier.begin(), earlier.end());
  PaintedPart part = {box};
  for (Element* other : covers) {
    const absl::StatusOr<Rect> cover = PartInView(surface, *other, deadline);
    if (!cover.ok() && !other->gone) return cover.status();
    if (cover.ok()) part.covers.push_back(*cover);
  }
  return std::vector{part};
}

class ElementMasks : public RegionSource {
 public:
  explicit ElementMasks(BoundSelector what) : what_(std::move(what)) {}

  absl::StatusOr<Mask> MaskIn(const Frame& frame, const Deadline& deadline) override {
    Surface& surface = *what_.surface;
    PC_ASSIGN_OR_RETURN(const Found found, Search(what_, Scope::kAllShown, deadline));
    PC_ASSIGN_OR_RETURN(const auto painted,
                        surface.elements().PaintedPartsOf(found.elements, deadline));
    Mask mask = {ToCode(what_.selector)};
    for (size_t i = 0; i < found.elements.size(); ++i) {
      Element& element = *found.elements[i];
      const absl::StatusOr<Rect> in_view = PartInView(surface, element, deadline);
      if (!in_view.ok() && !element.gone) return in_view.status();
      const Rect box =
          Intersection(in_view.value_or(Rect()), RectAt(frame.origin, frame.image.size()));
      if (box.empty()) continue;
      std::vector<PaintedPart> parts = {{box}};
      if (!element.from_pixels && !painted.empty()) parts = painted[i];
      if (!element.from_pixels && painted.empty()) {
        PC_ASSIGN_OR_RETURN(parts, PartsByTreeOrder(surface, element, box, deadline));
      }
      PC_ASSIGN_OR_RETURN(const std::vector<Rect> windows,
                          surface.view().CoversIn(frame, InPopup(element)));
      for (const PaintedPart& part : parts) {
        const Rect whole = Intersection(part.box, box);
        if (whole.empty()) continue;
        const std::vector<Rect> visible = Subtract(Subtract({whole}, part.covers), windows);
        for (const Rect& rect : Subtract(visible, part.beneath))
          mask.visible.push_back(Moved(rect, Point{} - frame.origin));
        for (const Rect& rect : Subtract({whole}, visible))
          mask.covered.push_back(Moved(rect, Point{} - frame.origin));
        for (const Tint& tint : part.tints) {
          const Rect seen = Intersection(tint.box, RectAt(frame.origin, frame.image.size()));
          mask.tints.push_back({Moved(seen, Point{} - frame.origin), tint.paint});
        }
      }
    }
    return mask;
  }

 private:
  BoundSelector what_;
};

}  // namespace

std::shared_ptr<RegionSource> ElementRegions(BoundSelector what) {
  return std::make_shared<ElementMasks>(std::move(what));
}

}  // namespace panecheck::internal

#include "src/base/rects.h"

#include <algorithm>
#include <ostream>

namespace panecheck {

std::ostream& operator<<(std::ostream& out, Point point) {
  return out << point.x << ',' << point.y;
}

std::ostream& operator<<(std::ostream& out, Size size) {
  return out << size.width << 'x' << size.height;
}

std::ostream& operator<<(std::ostream& out, const Rect& rect) {
  return out << rect.position() << " size " << rect.size();
}

namespace internal {

Rect Intersection(const Rect& a, const Rect& b) {
  const int x = std::max(a.x, b.x);
  const int y = std::max(a.y, b.y);
  const int64_t right = std::min(int64_t{a.x} + a.width, int64_t{b.x} + b.width);
  const int64_t bottom = std::min(int64_t{a.y} + a.height, int64_t{b.y} + b.height);
  if (right <= x || bottom <= y) return {};
  return {x, y, static_cast<int>(right - x), static_cast<int>(bottom - y)};
}

Rect BoundingBox(const Rect& a, const Rect& b) {
  if (a.empty()) return b;
  if (b.empty()) return a;
  const int x = std::min(a.x, b.x);
  const int y = std::min(a.y, b.y);
  return {x, y, std::max(a.right(), b.right()) - x, std::max(a.bottom(), b.bottom()) - y};
}

Rect BoundingBox(const std::vector<Rect>& rects) {
  Rect all;
  for (const Rect& rect : rects) all = BoundingBox(all, rect);
  return all;
}

std::vector<Rect> Subtract(std::vector<Rect> rects, const std::vector<Rect>& holes) {
  std::vector<Rect> rest;
  for (const Rect& hole : holes) {
    rest.clear();
    for (const Rect& rect : rects) {
      const Rect cut = Intersection(rect, hole);
      if (cut.empty()) {
        rest.push_back(rect);
        continue;
      }
      for (const Rect& side :
           {Rect{rect.x, rect.y, rect.width, cut.y - rect.y},
            Rect{rect.x, cut.y, cut.x - rect.x, cut.height},
            Rect{cut.right(), cut.y, rect.right() - cut.right(), cut.height},
            Rect{rect.x, cut.bottom(), rect.width, rect.bottom() - cut.bottom()}})
        if (!side.empty()) rest.push_back(side);
    }
    rects.swap(rest);
  }
  return rects;
}

}  // namespace internal
}  // namespace panecheck

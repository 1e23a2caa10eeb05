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

}  // namespace internal
}  // namespace panecheck

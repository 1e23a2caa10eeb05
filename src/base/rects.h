// Arithmetic on rectangles.
#ifndef PANECHECK_SRC_BASE_RECTS_H_
#define PANECHECK_SRC_BASE_RECTS_H_

#include <cstdint>
#include <vector>

#include "panecheck/geometry.h"

namespace panecheck::internal {

inline Rect RectAt(Point position, Size size) {
  return {position.x, position.y, size.width, size.height};
}
inline Rect Moved(const Rect& rect, Point by) { return RectAt(rect.position() + by, rect.size()); }
inline Rect Grown(const Rect& rect, int by) {
  return {rect.x - by, rect.y - by, rect.width + 2 * by, rect.height + 2 * by};
}
inline int64_t PixelCount(Size size) { return int64_t{size.width} * size.height; }

// Empty if the two do not overlap. Safe for sizes up to INT_MAX, which users pass for "the rest".
Rect Intersection(const Rect& a, const Rect& b);
// The smallest rectangle that contains both. An empty rectangle is ignored.
Rect BoundingBox(const Rect& a, const Rect& b);
Rect BoundingBox(const std::vector<Rect>& rects);

// The parts of `rects` that are outside all of `holes`.
std::vector<Rect> Subtract(std::vector<Rect> rects, const std::vector<Rect>& holes);

inline bool Overlap(const Rect& a, const Rect& b) { return !Intersection(a, b).empty(); }
inline bool Encloses(const Rect& outer, const Rect& inner) {
  return !inner.empty() && Intersection(outer, inner) == inner;
}
inline bool Encloses(const Rect& outer, Point point) {
  return Encloses(outer, RectAt(point, {1, 1}));
}

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_RECTS_H_

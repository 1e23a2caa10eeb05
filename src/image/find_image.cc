#include <algorithm>
#include <cstring>

#include "panecheck/comparison.h"
#include "src/base/rects.h"
#include "src/image/kernels.h"

namespace panecheck {
namespace {

using internal::ChannelsApart;
using internal::Rgba;

constexpr size_t kMostPlaces = 1000;

Rgba PixelAt(const Image& rgba, Point at) {
  Rgba pixel = 0;
  std::memcpy(&pixel, rgba.row(at.y) + ptrdiff_t{at.x} * 4, sizeof pixel);
  return pixel;
}

struct Probe {
  Point at;
  Rgba color;
};

// Returns the opaque pixels. Those that differ clearly from the previous pixel come first, so that
// a wrong position is rejected after a pixel or two, even if it has the same background.
std::vector<Probe> ProbesOf(const Image& rgba) {
  std::vector<Probe> edges;
  std::vector<Probe> rest;
  Rgba before = PixelAt(rgba, {});
  for (int y = 0; y < rgba.height(); ++y) {
    for (int x = 0; x < rgba.width(); ++x) {
      const Rgba color = PixelAt(rgba, {x, y});
      if (internal::Channel(color, 3) != 255) continue;
      (ChannelsApart(color, before) > 16 ? edges : rest).push_back({{x, y}, color});
      before = color;
    }
  }
  edges.insert(edges.end(), rest.begin(), rest.end());
  return edges;
}

}  // namespace

std::vector<Rect> FindImage(const Image& image, const Image& picture, FindImageOptions options) {
  std::vector<Rect> places;
  if (image.empty() || picture.empty()) return places;
  const Image rgba = image.Copy();
  const std::vector<Probe> probes = ProbesOf(picture.Copy());
  if (probes.empty()) return places;
  for (int y = 0; y + picture.height() <= image.height(); ++y) {
    for (int x = 0; x + picture.width() <= image.width(); ++x) {
      const Rect place = internal::RectAt({x, y}, picture.size());
      const auto fits = [&](const Probe& probe) {
        return ChannelsApart(PixelAt(rgba, place.position() + probe.at), probe.color) <=
               options.tolerance;
      };
      if (!fits(probes.front())) continue;
      const auto overlaps = [&](const Rect& other) { return internal::Overlap(place, other); };
      if (std::any_of(places.rbegin(), places.rend(), overlaps)) continue;
      if (!std::all_of(probes.begin(), probes.end(), fits)) continue;
      places.push_back(place);
      if (places.size() == kMostPlaces) return places;
    }
  }
  return places;
}

}  // namespace panecheck

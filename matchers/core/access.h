#ifndef PANECHECK_MATCHERS_CORE_ACCESS_H_
#define PANECHECK_MATCHERS_CORE_ACCESS_H_

#include <memory>
#include <utility>

#include "panecheck/screen.h"

namespace panecheck::internal {

// The friend of every public handle class.
struct Access {
  template <typename Handle, typename... Arguments>
  static Handle Make(Arguments&&... arguments) {
    return Handle(std::forward<Arguments>(arguments)...);
  }

  // The implementation object behind a handle, or null if the handle is empty.
  template <typename Handle>
  static const auto& Impl(const Handle& handle) {
    return handle.impl_;
  }

  static const Rect& RectOf(const IgnoredRegion& region) { return region.rect_; }
  static const auto& SourceOf(const IgnoredRegion& region) { return region.source_; }
  static IgnoredRegion RegionFrom(std::shared_ptr<RegionSource> source) {
    IgnoredRegion region(Rect{});
    region.source_ = std::move(source);
    return region;
  }
};

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_CORE_ACCESS_H_

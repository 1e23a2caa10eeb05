#include "src/image/methods.h"

#include "src/base/text.h"

namespace panecheck::internal {

Marks MarkChannels(const ImagePair& pair, double tolerance) {
  Marks marks(pair.size());
  ForEachDifferentBand(pair, 0, 0, [&](const Band& band) {
    for (int y = band.top; y < band.bottom; ++y) {
      pair.kernels.mark_channels(band.a.row(y), band.b.row(y), static_cast<size_t>(band.width),
                                 static_cast<int>(tolerance), marks.WritableRow(y));
    }
  });
  return marks;
}

const std::vector<MethodInfo>& AllMethods() {
  static const auto* const kMethods = new std::vector<MethodInfo>{
      {Method::kAuto, "auto", MarkAuto, 0, 0},
      {Method::kExact, "exact", MarkChannels, 0, 0},
      {Method::kPixelmatch, "pixelmatch", MarkPixelmatch, 0.1, 1},
      {Method::kChannel, "channel", MarkChannels, 10, 255},
      {Method::kSsim, "ssim", MarkSsim, 0.99, 1},
  };
  return *kMethods;
}

const MethodInfo& InfoOf(Method method) { return AllMethods().at(static_cast<size_t>(method)); }

std::optional<Method> MethodNamed(std::string_view name) {
  for (const MethodInfo& info : AllMethods()) {
    if (info.name == AsciiLower(name)) return info.method;
  }
  return std::nullopt;
}

}  // namespace panecheck::internal

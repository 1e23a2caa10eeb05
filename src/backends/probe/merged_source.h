#ifndef PANECHECK_SRC_BACKENDS_PROBE_MERGED_SOURCE_H_
#define PANECHECK_SRC_BACKENDS_PROBE_MERGED_SOURCE_H_

#include "src/driver/surface.h"

namespace panecheck::internal::probe {

// For a toolkit's window in which the program draws a part itself. The exposed elements follow the
// toolkit's, as further children of the window.
class MergedSource : public ElementSource {
 public:
  MergedSource(ElementSource& toolkit, ElementSource& exposed)
      : toolkit_(toolkit), exposed_(exposed) {}

  absl::StatusOr<Tree> Read(const ReadOptions& options, const Deadline& deadline) override;
  absl::Status Fill(const Elements& elements, unsigned details, const Deadline& deadline) override;
  bool MayHaveInnerDialogs() const override { return true; }
  absl::StatusOr<bool> SendRequest(Element& element, const Request& request,
                                   const Deadline& deadline) override {
    return SourceOf(element).SendRequest(element, request, deadline);
  }
  absl::StatusOr<std::optional<bool>> WouldHit(Element& element, Point point,
                                               const Deadline& deadline) override {
    return SourceOf(element).WouldHit(element, point, deadline);
  }
  absl::StatusOr<std::optional<PropertyList>> Properties(Element& element, const std::string& name,
                                                         const Deadline& deadline) override {
    return SourceOf(element).Properties(element, name, deadline);
  }

 private:
  ElementSource& SourceOf(const Element& element) const;

  ElementSource& toolkit_;
  ElementSource& exposed_;
};

}  // namespace panecheck::internal::probe

#endif  // PANECHECK_SRC_BACKENDS_PROBE_MERGED_SOURCE_H_

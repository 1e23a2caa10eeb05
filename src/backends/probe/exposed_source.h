#ifndef PANECHECK_SRC_BACKENDS_PROBE_EXPOSED_SOURCE_H_
#define PANECHECK_SRC_BACKENDS_PROBE_EXPOSED_SOURCE_H_

#include "src/backends/probe/records.h"
#include "src/driver/desktop/backend.h"

namespace panecheck::internal::probe {

// The elements that a program lists for one window with <panecheck/expose.h>.
class ExposedSource : public ElementSource {
 public:
  // The caller keeps `window` up to date.
  ExposedSource(Connection& connection, WindowSystem& window_system, const WindowState& window)
      : connection_(connection), window_system_(window_system), window_(window) {}

  // Whether the program lists elements for this window.
  absl::StatusOr<bool> HasFrame(const Deadline& deadline);
  // Waits for further frames, unless the program draws only on demand and has nothing to draw.
  absl::Status AwaitFrames(int count, const Deadline& deadline);

  absl::StatusOr<Tree> Read(const ReadOptions& options, const Deadline& deadline) override;
  absl::Status Fill(const Elements& elements, unsigned details, const Deadline& deadline) override;
  bool MayHaveInnerDialogs() const override { return true; }
  absl::StatusOr<bool> SendRequest(Element& element, const Request& request,
                                   const Deadline& deadline) override;
  absl::StatusOr<std::optional<bool>> WouldHit(Element& element, Point point,
                                               const Deadline& deadline) override;
  absl::StatusOr<std::optional<PropertyList>> Properties(Element& element, const std::string& name,
                                                         const Deadline& deadline) override;

 private:
  Record TreeRequest() const;
  absl::StatusOr<int64_t> FrameCount(int64_t awaited, Millis limit, const Deadline& deadline);

  Connection& connection_;
  WindowSystem& window_system_;
  const WindowState& window_;
  Placement placement_;  // Of the latest tree.
  bool draws_on_demand_ = false;
};

}  // namespace panecheck::internal::probe

#endif  // PANECHECK_SRC_BACKENDS_PROBE_EXPOSED_SOURCE_H_

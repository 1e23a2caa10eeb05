// Reads a tree of AT-SPI objects, with many calls in flight at once.
#ifndef PANECHECK_SRC_BACKENDS_ATSPI_WALK_H_
#define PANECHECK_SRC_BACKENDS_ATSPI_WALK_H_

#include "src/backends/atspi/program.h"
#include "src/driver/surface.h"

namespace panecheck::internal::atspi {

// `popups` become the last children of `top`, unless they are in its tree already.
absl::StatusOr<Tree> ReadTree(Program& program, const Node& top, const std::vector<Object>& popups,
                              const ReadOptions& options, const Deadline& deadline);

void AskLabel(Program& program, Node& node);
// Queues a call of `on_label` for each object that labels the node.
void AskLabelledBy(Program& program, const Node& node, std::function<void(const Object&)> on_label);

}  // namespace panecheck::internal::atspi

#endif  // PANECHECK_SRC_BACKENDS_ATSPI_WALK_H_

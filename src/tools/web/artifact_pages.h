// Builds the data for the HTML report from the artifact store.

#ifndef PANECHECK_SRC_TOOLS_WEB_ARTIFACT_PAGES_H_
#define PANECHECK_SRC_TOOLS_WEB_ARTIFACT_PAGES_H_

#include "src/results/report/page.h"
#include "src/tools/web/artifact_store.h"

namespace panecheck::internal::tools {

// `parts` has the captures of both checkpoints, and the diffs.
Json ComparisonReport(const ArtifactStore& store, const Artifact& comparison,
                      const std::vector<Artifact>& parts, const UrlMapper& address);
absl::StatusOr<Json> ComparisonReport(ArtifactStore& store, const std::string& id,
                                      const UrlMapper& address);

// Lists the latest artifacts. A comparison links to its id; the caller serves its report there.
absl::StatusOr<Json> Gallery(ArtifactStore& store, const UrlMapper& address);

// Writes report.html into the comparison's folder, with hard links to or copies of the captures, so
// that the report still works after the captures are archived.
absl::StatusOr<Path> WriteComparisonReport(const ArtifactStore& store, const Artifact& comparison,
                                           const std::vector<Artifact>& parts);

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_WEB_ARTIFACT_PAGES_H_

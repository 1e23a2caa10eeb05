#include "src/results/witness.h"

#include "src/base/secrets.h"
#include "src/image/png.h"
#include "src/results/test_record.h"

namespace panecheck::internal {

void KeepTestimony(Witness& witness, TestRecord& record) {
  // The test has failed already, and its result will say if the folder cannot be written.
  const auto keep = [&](const char* stem, const char* extension, const std::string& content) {
    if (content.empty()) return;
    const absl::StatusOr<Path> file = record.AddFile(stem, extension, content);
    if (file.ok()) record.result().evidence.push_back(file->filename().string());
  };
  if (const std::optional<Snapshot> last = witness.Look())
    keep("last", ".png", EncodePng(last->image, PngEffort::kQuick));
  keep("last", ".tree.txt", Concealed(witness.TreeText()));
  keep("output", ".txt", Concealed(witness.Output()));
}

}  // namespace panecheck::internal

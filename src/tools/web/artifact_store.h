// Captures, diffs, checkpoints and comparisons: files in a folder, with a SQLite index.
//
// A file is fully written before it is indexed, so a kill leaves at worst an unindexed file.

#ifndef PANECHECK_SRC_TOOLS_WEB_ARTIFACT_STORE_H_
#define PANECHECK_SRC_TOOLS_WEB_ARTIFACT_STORE_H_

#include <mutex>
#include <nlohmann/json.hpp>

#include "src/base/json.h"

struct sqlite3;

namespace panecheck::internal::tools {

constexpr int kStoreFormat = 1;

struct Artifact {
  std::string id;
  std::string kind;  // "capture", "diff", "checkpoint" or "comparison".
  std::string name;
  std::string session;
  std::string parent;   // The checkpoint or comparison that it belongs to, if any.
  std::string created;  // ISO 8601 in UTC.
  Json data = Json::object();
  bool archived = false;
  int64_t position = 0;  // Higher for artifacts that were added later.

  bool is_picture() const { return kind == "capture" || kind == "diff"; }
  std::string uri() const { return "panecheck://artifacts/" + id; }
};

// Creates an artifact with a new id and the current time.
Artifact NewArtifact(std::string kind, std::string name, std::string session = "",
                     std::string parent = "");

// May be used from several threads and processes. Nothing is made on disk before the first Prepare
// or Add.
class ArtifactStore {
 public:
  explicit ArtifactStore(const Path& folder) : folder_(Resolved(folder)) {}
  ArtifactStore(const ArtifactStore&) = delete;
  ArtifactStore& operator=(const ArtifactStore&) = delete;
  ~ArtifactStore();

  const Path& folder() const { return folder_; }
  // Returns the path of a picture's PNG, or else of a JSON file in a folder with its parts.
  Path FileOf(const Artifact& artifact) const;

  // Fails if the index cannot be used. Call this before slow work, to fail early.
  absl::Status Prepare();
  // Adds all the artifacts or none. The picture files must already be written.
  absl::Status Add(const std::vector<Artifact>& artifacts);

  absl::StatusOr<std::optional<Artifact>> Find(const std::string& id);
  // Finds a checkpoint by id, or else the latest checkpoint with that name.
  absl::StatusOr<Artifact> FindCheckpoint(const std::string& id_or_name);
  absl::StatusOr<std::vector<Artifact>> PartsOf(const std::string& id);
  // Lists artifacts with a position below `before`, the latest first. 0 starts at the latest.
  absl::StatusOr<std::vector<Artifact>> List(int64_t before, int count, bool with_archived);

  // Moves the folders of older checkpoints to archive/, and returns their ids.
  absl::StatusOr<std::vector<std::string>> ArchiveOlderThan(int days);

 private:
  absl::Status Open();
  absl::Status Upgrade();
  absl::StatusOr<std::vector<Json>> Run(const std::string& sql,
                                        const std::vector<std::string>& values = {});
  absl::StatusOr<std::vector<Artifact>> Select(const std::string& clause,
                                               const std::vector<std::string>& values);
  absl::Status InTransaction(const std::function<absl::Status()>& work);

  const Path folder_;
  std::mutex mutex_;
  sqlite3* index_ = nullptr;
};

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_WEB_ARTIFACT_STORE_H_

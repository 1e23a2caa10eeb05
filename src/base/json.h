// Reading and writing JSON without exceptions.
#ifndef PANECHECK_SRC_BASE_JSON_H_
#define PANECHECK_SRC_BASE_JSON_H_

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "src/base/error.h"
#include "src/base/files.h"

namespace panecheck::internal {

using Json = nlohmann::ordered_json;

constexpr size_t kLargestJsonFile = size_t{64} << 20;
constexpr int kDeepestJson = 100;

// Takes what ReadTextFile takes. An error names the line and column.
absl::StatusOr<Json> ReadJsonFile(const Path& file);

// Why the text of `file` is not JSON within our limits; or no error.
absl::Status JsonError(const std::string& text, const Path& file);

// Indented, with a final newline. Bytes that are not UTF-8 are replaced.
std::string DumpJson(const Json& json);

// Takes typed members out of objects, and remembers the first one that is missing or wrong.
class JsonReader {
 public:
  explicit JsonReader(std::string source) : source_(std::move(source)) {}

  std::string String(const Json& object, const std::string& key);
  int64_t Integer(const Json& object, const std::string& key);
  bool Bool(const Json& object, const std::string& key);
  const Json& Array(const Json& object, const std::string& key);
  const Json& Object(const Json& object, const std::string& key);

  const absl::Status& status() const { return status_; }

 private:
  const Json& Member(const Json& object, const std::string& key, const Json& like);

  std::string source_;
  absl::Status status_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_JSON_H_

// Turns the names of tests and checks into file names that are safe on every disk.
#ifndef PANECHECK_SRC_RESULTS_NAMES_H_
#define PANECHECK_SRC_RESULTS_NAMES_H_

#include <string>
#include <string_view>

#include "src/base/error.h"

namespace panecheck::internal {

// For a suite or test name. The slashes of parameterised and typed tests become hyphens. A name
// that needs any other change gets a checksum added, so that two names never share a folder.
std::string FolderNameFor(std::string_view test_name);

// Validates a baseline or variant name, which is never altered. `what` describes it in the error.
absl::Status CheckFileName(std::string_view name, std::string_view what);

// A checksum to detect changes in a file's content. It is not cryptographically secure.
std::string Checksum(std::string_view content);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_NAMES_H_

#ifndef PANECHECK_SRC_BASE_LINE_DIFF_H_
#define PANECHECK_SRC_BASE_LINE_DIFF_H_

#include <string>
#include <vector>

namespace panecheck::internal {

// Returns a diff. The prefix is "- " for lines only in `a`, "+ " for lines only in `b`, and two
// spaces for the `context` common lines around each change. "..." separates distant changes.
std::vector<std::string> DiffLines(const std::vector<std::string>& a,
                                   const std::vector<std::string>& b, size_t context);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_LINE_DIFF_H_

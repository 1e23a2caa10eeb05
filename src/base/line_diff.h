#ifndef PANECHECK_SRC_BASE_LINE_DIFF_H_
#define PANECHECK_SRC_BASE_LINE_DIFF_H_

#include <string>
#include <vector>

namespace panecheck::internal {

// The lines that only `a` has behind "- ", those that only `b` has behind "+ ", and `context`
// common lines round each change behind two spaces. "..." stands between changes that are further
// apart.
std::vector<std::string> DiffLines(const std::vector<std::string>& a,
                                   const std::vector<std::string>& b, size_t context);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_LINE_DIFF_H_

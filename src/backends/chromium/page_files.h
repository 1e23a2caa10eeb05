// Uploads and downloads.
#ifndef PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_FILES_H_
#define PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_FILES_H_

#include "src/backends/chromium/tab.h"

namespace panecheck::internal {

// Waits until the page has opened a file dialog, and answers it.
absl::Status ChooseFilesOnPage(Tab& tab, const std::vector<Path>& files, const Deadline& deadline);

// Waits until the browser has finished a download. Returns its name and content, and deletes it.
absl::StatusOr<std::pair<std::string, std::string>> TakeDownload(Tab& tab,
                                                                 const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_CHROMIUM_PAGE_FILES_H_

#ifndef PANECHECK_SRC_DRIVER_DESKTOP_HOME_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_HOME_H_

#include <memory>

#include "panecheck/desktop_options.h"
#include "src/base/environment.h"
#include "src/base/scratch_folder.h"
#include "src/driver/desktop/backend.h"

namespace panecheck::internal {

// A desktop's private home folder, and the settings that make programs look the same on every run.
class Home {
 public:
  static absl::StatusOr<std::unique_ptr<Home>> Create(const Backend& backend,
                                                      const DesktopOptions& options);

  const Path& path() const { return path_; }
  ScratchFolder& scratch() { return *scratch_; }

  // Built from nothing but the variables that a build needs, so that neither the user's settings
  // nor their secrets reach a program.
  const Variables& environment() const { return environment_; }

  // Passes on these variables of this process. A star stands for any ending, or any beginning.
  void Inherit(std::initializer_list<std::string_view> patterns);

 private:
  std::unique_ptr<ScratchFolder> scratch_;
  Path path_;
  Variables environment_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_HOME_H_

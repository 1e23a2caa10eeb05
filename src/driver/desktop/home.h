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

  // Inherits only the variables that a built program needs to run, so that the user's settings and
  // secrets do not reach it.
  const Variables& environment() const { return environment_; }

  // Inherits the matching variables from this process. A pattern may start or end with `*`.
  void Inherit(std::initializer_list<std::string_view> patterns);

 private:
  std::unique_ptr<ScratchFolder> scratch_;
  Path path_;
  Variables environment_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_HOME_H_

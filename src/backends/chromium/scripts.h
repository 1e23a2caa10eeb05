// The files of scripts/, which the build compiles in.

#ifndef PANECHECK_SRC_BACKENDS_CHROMIUM_SCRIPTS_H_
#define PANECHECK_SRC_BACKENDS_CHROMIUM_SCRIPTS_H_

#include <string_view>

namespace panecheck::internal {

// These two are the bodies of functions.
std::string_view SteadyScript();
std::string_view WorkerScript();

std::string_view ElementsScript();

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_CHROMIUM_SCRIPTS_H_

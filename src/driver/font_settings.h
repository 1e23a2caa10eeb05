#ifndef PANECHECK_SRC_DRIVER_FONT_SETTINGS_H_
#define PANECHECK_SRC_DRIVER_FONT_SETTINGS_H_

#include <string>

namespace panecheck::internal {

// Returns the contents of a FONTCONFIG_FILE. It uses the system's fonts and font cache, but not the
// system's rules, which differ between machines.
std::string FontSettings();

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_FONT_SETTINGS_H_

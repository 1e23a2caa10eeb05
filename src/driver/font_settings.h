#ifndef PANECHECK_UI_FONT_SETTINGS_H_
#define PANECHECK_UI_FONT_SETTINGS_H_

#include <string>

namespace panecheck::internal {

// For FONTCONFIG_FILE: the system's fonts and their cache, but none of its rules, which differ
// between machines.
std::string FontSettings();

}  // namespace panecheck::internal

#endif  // PANECHECK_UI_FONT_SETTINGS_H_

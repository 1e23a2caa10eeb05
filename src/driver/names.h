// Normalizes and compares element names, which toolkits and people spell differently.
#ifndef PANECHECK_SRC_DRIVER_NAMES_H_
#define PANECHECK_SRC_DRIVER_NAMES_H_

#include <string>
#include <string_view>

#include "panecheck/element.h"

namespace panecheck::internal {

// Removes padding and text direction marks, and replaces each run of white space with one space.
std::string TidyName(std::string_view name);

// A menu item's name without the shortcut after its tab, as in "Save\tCtrl+S". Other names stay.
std::string_view WithoutShortcut(std::string_view name, Role role);

// Like TidyName, and also replaces each ellipsis character with "...".
std::string PlainName(std::string_view name);

// A plain name without its mnemonic mark, as in "_Save", "&Save" and "保存(&S)".
std::string WithoutMnemonic(std::string name);

enum class NameMatch { kNone, kLoose, kExact };

// A loose match differs only in a trailing ellipsis or colon, or in a mnemonic mark. Pass false as
// `may_have_mnemonic` for names that are data, where "file_1" must not match "file1".
NameMatch CompareNames(std::string_view name, std::string_view wanted, bool may_have_mnemonic);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_NAMES_H_

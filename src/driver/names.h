// The names of elements, as toolkits and people spell them.
#ifndef PANECHECK_SRC_DRIVER_NAMES_H_
#define PANECHECK_SRC_DRIVER_NAMES_H_

#include <string>
#include <string_view>

#include "panecheck/element.h"

namespace panecheck::internal {

// Without padding and direction marks, and with one space for each run of white space.
std::string TidyName(std::string_view name);

// A menu item's name without the shortcut after its tab, as in "Save\tCtrl+S". Other names stay.
std::string_view WithoutShortcut(std::string_view name, Role role);

// A tidy name with "..." for each ellipsis.
std::string PlainName(std::string_view name);

// A plain name without its mnemonic mark, as in "_Save", "&Save" and "保存(&S)".
std::string WithoutMnemonic(std::string name);

enum class NameMatch { kNone, kLoose, kExact };

// A loose match differs in a closing ellipsis or colon, or in a mnemonic mark. `may_have_mnemonic`
// is false for names that are data: there "file_1" is not "file1".
NameMatch CompareNames(std::string_view name, std::string_view wanted, bool may_have_mnemonic);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_NAMES_H_

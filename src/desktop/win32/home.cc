// The part of home.h for Windows. The registry stays the user's own.

#include "src/desktop/home.h"

#include "src/base/text.h"

namespace panecheck::internal {

absl::Status Home::Furnish(const DesktopOptions& /*options*/) {
  // The file dialogs complain if one of these is missing.
  for (const char* folder :
       {"AppData/Local", "AppData/Roaming", "Desktop", "Documents", "Downloads"})
    PC_RETURN_IF_ERROR(MakeFolders(path_ / folder));
  const Path temporary = scratch_->path() / "tmp";
  PC_RETURN_IF_ERROR(MakeFolders(temporary));
  environment_ = {{"HOME", path_.string()},
                  {"USERPROFILE", path_.string()},
                  {"HOMEDRIVE", path_.root_name().string()},
                  {"HOMEPATH", "\\" + path_.relative_path().string()},
                  {"APPDATA", (path_ / "AppData" / "Roaming").string()},
                  {"LOCALAPPDATA", (path_ / "AppData" / "Local").string()},
                  {"TEMP", temporary.string()},
                  {"TMP", temporary.string()}};
  Inherit({"ALLUSERSPROFILE", "COMMONPROGRAM*", "COMPUTERNAME", "COMSPEC", "NUMBER_OF_PROCESSORS",
           "OS", "PATHEXT", "PROCESSOR_*", "PROGRAM*", "PUBLIC", "SESSIONNAME", "SYSTEMDRIVE",
           "SYSTEMROOT", "USERDOMAIN", "USERNAME", "WINDIR", "WINE*"});
  return absl::OkStatus();
}

}  // namespace panecheck::internal

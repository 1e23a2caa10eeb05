// Sets up a home folder on Windows. Programs still use the real user's registry.

#include "src/backends/win32/display.h"

#include "src/base/text.h"

namespace panecheck::internal::win32 {

absl::StatusOr<Variables> PrepareHome(const DesktopOptions& /*options*/, Home& home) {
  const Path& path = home.path();
  // The file dialogs complain if one of these is missing.
  for (const char* folder :
       {"AppData/Local", "AppData/Roaming", "Desktop", "Documents", "Downloads"})
    PC_RETURN_IF_ERROR(MakeFolders(path / folder));
  const Path temporary = home.scratch().path() / "tmp";
  PC_RETURN_IF_ERROR(MakeFolders(temporary));
  Variables environment = {{"HOME", path.string()},
                           {"USERPROFILE", path.string()},
                           {"HOMEDRIVE", path.root_name().string()},
                           {"HOMEPATH", "\\" + path.relative_path().string()},
                           {"APPDATA", (path / "AppData" / "Roaming").string()},
                           {"LOCALAPPDATA", (path / "AppData" / "Local").string()},
                           {"TEMP", temporary.string()},
                           {"TMP", temporary.string()}};
  home.Inherit({"ALLUSERSPROFILE", "COMMONPROGRAM*", "COMPUTERNAME", "COMSPEC",
                "NUMBER_OF_PROCESSORS", "OS", "PATHEXT", "PROCESSOR_*", "PROGRAM*", "PUBLIC",
                "SESSIONNAME", "SYSTEMDRIVE", "SYSTEMROOT", "USERDOMAIN", "USERNAME", "WINDIR",
                "WINE*"});
  return environment;
}

}  // namespace panecheck::internal::win32

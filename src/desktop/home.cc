#include "src/desktop/home.h"

#include <algorithm>
#include <array>

#include "src/base/text.h"
#include "src/ui/font_settings.h"

namespace panecheck::internal {
namespace {

// A star stands for any ending, or any beginning.
constexpr std::array kInherited = {
    "PATH", "USER", "LOGNAME", "LD_*", "LOCPATH", "XDG_DATA_DIRS",
    // Sanitizers, coverage and memory checkers.
    "*SAN_OPTIONS", "*SAN_SYMBOLIZER_PATH", "LLVM_PROFILE_FILE", "GCOV_*", "MALLOC_*", "VALGRIND_*",
    // Plug-ins and run-times.
    "*_PLUGIN_PATH", "*_IMPORT_PATH", "GST_PLUGIN_*", "GTK_PATH", "GI_TYPELIB_PATH",
    "GIO_MODULE_DIR", "GIO_EXTRA_MODULES", "GDK_PIXBUF_MODULE*", "GSETTINGS_SCHEMA_DIR",
    "LIBGL_DRIVERS_PATH", "VK_ICD_FILENAMES", "PYTHONPATH", "PYTHONHOME", "JAVA_HOME",
    "DOTNET_ROOT"};

bool IsInherited(const std::string& name) {
  return std::any_of(kInherited.begin(), kInherited.end(), [&](std::string_view pattern) {
    if (pattern.front() == '*') return EndsWith(name, pattern.substr(1));
    if (pattern.back() == '*') return StartsWith(name, pattern.substr(0, pattern.size() - 1));
    return name == pattern;
  });
}

constexpr std::string_view kGtkSettings = R"([Settings]
gtk-cursor-blink=false
gtk-enable-animations=false
gtk-overlay-scrolling=false
gtk-font-name=DejaVu Sans 10
gtk-icon-theme-name=Adwaita
gtk-recent-files-enabled=false
gtk-error-bell=false
gtk-xft-antialias=1
gtk-xft-hinting=1
gtk-xft-hintstyle=hintslight
gtk-xft-rgba=none
)";

// Qt takes the blink rate from nowhere but its KDE integration.
constexpr std::string_view kKdeSettings = R"([General]
font=DejaVu Sans,10,-1,5,50,0,0,0,0,0
fixed=DejaVu Sans Mono,10,-1,5,50,0,0,0,0,0

[KDE]
CursorBlinkRate=0
AnimationDurationFactor=0
SingleClick=false
widgetStyle=Fusion
)";

}  // namespace

absl::StatusOr<std::unique_ptr<Home>> Home::Create(const DesktopOptions& options) {
  auto home = std::make_unique<Home>();
  PC_ASSIGN_OR_RETURN(home->scratch_, ScratchFolder::Create());
  const Path& root = home->scratch_->path();
  home->path_ = root / "home";
  const Path config = home->path_ / ".config";
  PC_RETURN_IF_ERROR(WriteFile(config / "gtk-3.0/settings.ini", kGtkSettings));
  PC_RETURN_IF_ERROR(WriteFile(config / "gtk-4.0/settings.ini", kGtkSettings));
  PC_RETURN_IF_ERROR(WriteFile(config / "kdeglobals", kKdeSettings));
  PC_RETURN_IF_ERROR(WriteFile(root / "fonts.conf", FontSettings()));
  PC_RETURN_IF_ERROR(MakeFolders(root / "tmp"));
  PC_RETURN_IF_ERROR(MakeFolders(root / "run"));
  std::error_code error;
  std::filesystem::permissions(root / "run", std::filesystem::perms::owner_all, error);

  Variables& variables = home->environment_;
  variables = {
      {"HOME", home->path_},
      {"TMPDIR", root / "tmp"},
      {"XDG_RUNTIME_DIR", root / "run"},
      {"XDG_CONFIG_DIRS", root / "none"},
      {"FONTCONFIG_FILE", root / "fonts.conf"},
      {"SHELL", "/bin/sh"},
      {"LANG", "C.UTF-8"},
      {"TZ", "UTC"},
      // Settings are a file in the home folder, which a test can write, and which survives a
      // restart.
      {"GSETTINGS_BACKEND", "keyfile"},
      {"GIO_USE_VFS", "local"},
      {"GIO_USE_VOLUME_MONITOR", "unix"},
      {"GTK_USE_PORTAL", "0"},
      {"GSK_RENDERER", "cairo"},
      {"GDK_SCALE", Cat(options.scale)},
      {"QT_SCALE_FACTOR", Cat(options.scale)},
      {"QT_FONT_DPI", "96"},
      {"XDG_CURRENT_DESKTOP", "KDE"},
      {"KDE_SESSION_VERSION", "5"},
  };
  if (!options.opengl) {
    variables.insert({{"GDK_GL", "disable"},
                      {"QT_XCB_GL_INTEGRATION", "none"},
                      {"QT_QUICK_BACKEND", "software"}});
  }
  for (const auto& variable : CurrentVariables()) {
    if (IsInherited(variable.first)) variables.insert(variable);
  }
  return home;
}

}  // namespace panecheck::internal

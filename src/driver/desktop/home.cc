#include "src/driver/desktop/home.h"

#include <algorithm>

#include "src/base/text.h"
#include "src/driver/desktop/sanitizers.h"

namespace panecheck::internal {
namespace {

bool Fits(const std::string& name, std::string_view pattern) {
  if (pattern.front() == '*') return EndsWith(name, pattern.substr(1));
  if (pattern.back() == '*') return StartsWith(name, pattern.substr(0, pattern.size() - 1));
  return name == pattern;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Home>> Home::Create(const Backend& backend,
                                                   const DesktopOptions& options) {
  auto home = std::make_unique<Home>();
  PC_ASSIGN_OR_RETURN(home->scratch_, ScratchFolder::Create());
  home->path_ = home->scratch_->path() / "home";
  PC_ASSIGN_OR_RETURN(Variables settings, backend.prepare_home(options, *home));
  settings.merge(home->environment_);
  home->environment_ = std::move(settings);
  home->Inherit({"PATH", "USER", "LOGNAME", "LD_*", "LOCPATH", "XDG_DATA_DIRS"});
  // Sanitizers, coverage and memory checkers.
  home->Inherit({"*SAN_OPTIONS", "*SAN_SYMBOLIZER_PATH", "LLVM_PROFILE_FILE", "GCOV_*", "MALLOC_*",
                 "VALGRIND_*"});
  ResolveInstrumentationPaths(home->environment_);
  // Plug-ins and run-times.
  home->Inherit({"*_PLUGIN_PATH", "*_IMPORT_PATH", "GST_PLUGIN_*", "GTK_PATH", "GI_TYPELIB_PATH",
                 "GIO_MODULE_DIR", "GIO_EXTRA_MODULES", "GDK_PIXBUF_MODULE*",
                 "GSETTINGS_SCHEMA_DIR", "LIBGL_DRIVERS_PATH", "VK_ICD_FILENAMES", "PYTHONPATH",
                 "PYTHONHOME", "JAVA_HOME", "DOTNET_ROOT"});
  return home;
}

void Home::Inherit(std::initializer_list<std::string_view> patterns) {
  for (const auto& variable : CurrentVariables()) {
    const auto fits = [&](std::string_view pattern) { return Fits(variable.first, pattern); };
    if (std::any_of(patterns.begin(), patterns.end(), fits)) environment_.insert(variable);
  }
}

}  // namespace panecheck::internal

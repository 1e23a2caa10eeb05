// What an agent may do with the desktop's tools.
#ifndef PANECHECK_TOOLS_OPTIONS_H_
#define PANECHECK_TOOLS_OPTIONS_H_

#include <chrono>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "panecheck/path.h"

namespace panecheck {

struct ToolsOptions {
  // Names for commands, such as {{"notepad.exe", {"mousepad"}}}. A folder before the name, its
  // letter case and ".exe" do not matter.
  std::map<std::string, std::vector<std::string>> apps = {};
  // The programs that `app` may launch, besides those above. By default any.
  std::optional<std::vector<std::string>> allowed_apps = std::nullopt;
  // Where a relative path leads. By default the desktop's home folder.
  Utf8Path output_folder = {};
  // Where tools may write, besides the output folder and the home folder.
  std::vector<Utf8Path> allowed_paths = {};
  // How long a tool waits when the call does not say. By default --panecheck_timeout.
  std::optional<std::chrono::milliseconds> timeout = std::nullopt;
  // The index of the monitor to which `app` moves a new window. By default it stays where it opens.
  std::optional<int> monitor = std::nullopt;
};

}  // namespace panecheck

#endif  // PANECHECK_TOOLS_OPTIONS_H_

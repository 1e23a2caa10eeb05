// The options that `serve` and `checkpoint` have for the web tools.

#ifndef PANECHECK_SRC_CLI_WEB_ARGUMENTS_H_
#define PANECHECK_SRC_CLI_WEB_ARGUMENTS_H_

#include "src/cli/commands.h"
#include "src/tools/web/web_context.h"

namespace panecheck::internal::cli {

class WebArguments {
 public:
  Argument artifacts_argument();
  // The artifacts argument and the browser arguments.
  std::vector<Argument> arguments();
  Argument baselines_argument();

  // Artifacts go below `output` unless --artifacts is given.
  absl::StatusOr<tools::WebToolsOptions> Options(const Path& output, Millis timeout) const;

 private:
  tools::WebToolsOptions options_;
  std::string artifacts_;
  std::string baselines_;
  std::string browser_;
  bool no_sandbox_ = false;
};

}  // namespace panecheck::internal::cli

#endif  // PANECHECK_SRC_CLI_WEB_ARGUMENTS_H_

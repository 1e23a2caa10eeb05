// The whole program. With more parts than `image` switched on, this is the companion that front.cc
// runs.

#include "src/cli/commands.h"
#include "src/tools/session_hook.h"

int main(int argc, char** argv) {
  namespace cli = panecheck::internal::cli;
  std::vector<std::unique_ptr<cli::Command>> commands;
  commands.push_back(cli::MakeDiffCommand());
  commands.push_back(cli::MakeReportCommand());
  commands.push_back(cli::MakeAcceptCommand());
  commands.push_back(cli::MakePruneCommand());
#if PANECHECK_WITH_DESKTOP
  commands.push_back(cli::MakeDoctorCommand());
  commands.push_back(cli::MakeInspectCommand());
#endif
#if PANECHECK_WITH_AGENT
  commands.push_back(cli::MakeTraceCommand());
  commands.push_back(cli::MakeRunCommand());
  commands.push_back(cli::MakeCheckCommand());
  commands.push_back(cli::MakeSchemaCommand());
#endif
#if PANECHECK_WITH_DESKTOP && PANECHECK_WITH_AGENT
  commands.push_back(cli::MakeReviewCommand());
  commands.push_back(cli::MakeServeCommand());
  panecheck::internal::AddDesktopToSessions();
#endif
#if PANECHECK_WITH_WEB
  commands.push_back(cli::MakeCheckpointCommand());
  commands.push_back(cli::MakeCompareCommand());
#endif
  return cli::RunCommandLine(commands, argc, argv);
}

// A server of the type cli. A shell runs the command from the session file. The model's input is
// split into words and passed as arguments, so the shell never interprets it.

#include <re2/re2.h>

#include "src/base/piped_process.h"
#include "src/base/system.h"
#include "src/session/agent_setup.h"

namespace panecheck::internal::session {
namespace {

constexpr size_t kLargestPrint = size_t{16} << 20;
constexpr size_t kLongestHelp = 16'000;
constexpr Millis kTimeForHelp{10'000};

struct Shell {
  std::string name;
  ProcessSpec spec;
  Millis timeout;

  absl::StatusOr<FinishedProgram> Run(const std::string& command,
                                      const std::vector<std::string>& arguments,
                                      Millis limit) const {
    ProcessSpec program = spec;
    // Other shells cannot forward arguments safely, so run the command directly instead.
    const bool posix = name == "bash" || name == "sh" || name == "zsh";
    program.command = posix
                          ? std::vector<std::string>{name, "-c", Trimmed(command) + " \"$@\"", name}
                          : SplitWords(command).value_or(std::vector<std::string>());
    program.command.insert(program.command.end(), arguments.begin(), arguments.end());
    return RunToEnd(program, "", kLargestPrint, Deadline(limit));
  }

  std::string Help(const std::string& command, const std::vector<std::string>& arguments) const {
    const absl::StatusOr<FinishedProgram> finished = Run(command, arguments, kTimeForHelp);
    return finished.ok() && finished->status.code == 0 ? Trimmed(finished->output) : "";
  }
};

std::string Discover(const Shell& shell, const std::string& command,
                     const std::vector<std::string>& help_commands, bool may_guess) {
  std::string help;
  for (const std::string& one : help_commands) help += shell.Help(one, {}) + "\n\n";
  for (const char* word : {"--help", "-h", "help"}) {
    if (help.empty() && may_guess) help = shell.Help(command, {word});
  }
  std::string list;
  if (help_commands.size() > 1 ||
      !RE2::PartialMatch(help, R"((?im)^\s*commands:\s*\n((?:[ \t]+\S.*\n?)+))", &list))
    return help;
  std::string name;
  for (re2::StringPiece rest = list;
       help.size() < kLongestHelp &&
       RE2::FindAndConsume(&rest, R"((?m)^[ \t]+([a-z][\w-]*).*)", &name);) {
    help += Cat("\n\n", name, ":\n", shell.Help(command, {name, "--help"}));
  }
  return help;
}

ToolResult Execute(const Shell& shell, const std::string& command, const Json& arguments) {
  const std::optional<std::vector<std::string>> words = SplitWords(StringOf(At(arguments, "args")));
  if (!words) return ErrorResult("Validation Error: A quote in args is not closed.");
  const absl::StatusOr<FinishedProgram> finished = shell.Run(command, *words, shell.timeout);
  const int code = finished.ok() ? finished->status.code : -1;
  ToolResult result = TextResult(
      DumpLine({{"exit_code", code},
                {"stdout", finished.ok() ? finished->output : ""},
                {"stderr", finished.ok() ? finished->errors : MessageOf(finished.status())}}));
  result.is_error = code != 0;
  return result;
}

}  // namespace

absl::StatusOr<McpServer> CommandServer(const ServerConfig& server, VariableScope& scope,
                                        Millis timeout, ServerOptions options) {
  Shell shell = {server.shell, {}, timeout};
  PC_ASSIGN_OR_RETURN(std::string command, scope.Expand(server.command));
  for (const Template& argument : server.arguments) {
    PC_ASSIGN_OR_RETURN(const std::string word, scope.ExpandSetting(argument));
    // Both a POSIX shell and SplitWords read this as the word itself.
    command += kOnWindows ? " '" + ReplaceAll(word, "'", R"('"'"')") + "'" : " " + ShellWord(word);
  }
  PC_ASSIGN_OR_RETURN(shell.spec.working_folder, scope.ExpandSetting(server.working_folder));
  if (!shell.spec.working_folder.empty() && !IsFolder(shell.spec.working_folder)) {
    return Invalid(
        Cat("The working_dir ", ForDisplay(shell.spec.working_folder), " does not exist."));
  }
  PC_ASSIGN_OR_RETURN(options.environment, scope.ExpandSettings(server.environment));
  shell.spec.environment = options.environment;
  shell.spec.environment.merge(CurrentVariables());
  std::vector<std::string> help_commands;
  for (const Template& one : server.help_commands) {
    PC_ASSIGN_OR_RETURN(std::string line, scope.Expand(one));
    help_commands.push_back(std::move(line));
  }
  const std::string help = Discover(shell, command, help_commands, server.discover_help);
  const std::string program = Path(Split(Trimmed(command), ' ')[0]).filename().string();
  const Json schema = {
      {"type", "object"},
      {"properties",
       {{"args",
         {{"type", "string"},
          {"description",
           "Its arguments. Quotes keep spaces; there are no pipes or variables."}}}}}};
  return LocalServer(
      {{Cat(server.tool_prefix, "_execute"),
        Trimmed(Cat("Runs the program ", program, ".\n\n", help.substr(0, kLongestHelp))),
        [shell, command](const Json& arguments) { return Execute(shell, command, arguments); },
        schema}},
      std::move(options));
}

}  // namespace panecheck::internal::session

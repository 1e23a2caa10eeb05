#include "src/base/win32/command_line.h"

#include "src/base/environment.h"
#include "src/base/text.h"

namespace panecheck::internal::win32 {
namespace {

// Backslashes must be doubled before a quote, and nowhere else.
std::string Quoted(const std::string& word) {
  std::string quoted = "\"";
  size_t backslashes = 0;
  for (const char c : word) {
    if (c == '"') quoted.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    quoted += c;
  }
  return quoted.append(backslashes, '\\') + '"';
}

}  // namespace

absl::StatusOr<CommandLine> CommandLineFor(const Path& program,
                                           const std::vector<std::string>& arguments) {
  const std::string ending = AsciiLower(program.extension().string());
  const bool batch = ending == ".bat" || ending == ".cmd";
  std::string line = Quoted(program.string());
  for (size_t i = 0; i < arguments.size(); ++i) {
    const std::string& word = arguments[i];
    if (batch && word.find_first_of("\"%\r\n") != std::string::npos) {
      return Invalid(
          Cat("Argument ", i + 1, " of the batch file ", Quote(program.filename().string()),
              " has a quote, a percent sign or a line end, which cmd.exe would act on."),
          "Start the program behind the batch file instead.");
    }
    const char* special = batch ? " \t&|<>^(),;=!" : " \t\r\n\v\"";
    const bool plain = !word.empty() && word.find_first_of(special) == std::string::npos;
    line += " " + (plain ? word : Quoted(word));
  }
  if (!batch) return CommandLine{program, line};
  return CommandLine{Path(GetVariable("SystemRoot")) / "System32" / "cmd.exe",
                     Cat("cmd.exe /d /v:off /s /c \"", line, "\"")};
}

}  // namespace panecheck::internal::win32

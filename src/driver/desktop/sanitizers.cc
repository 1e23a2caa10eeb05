#include "src/driver/desktop/sanitizers.h"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "src/base/system_files.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

// Each variable, and our defaults for it. They only add stacks to reports.
constexpr std::array<std::pair<const char*, const char*>, 6> kSanitizerDefaults = {{
    {"ASAN_OPTIONS", "handle_abort=1:handle_sigill=1"},
    {"HWASAN_OPTIONS", ""},
    {"LSAN_OPTIONS", ""},
    {"MSAN_OPTIONS", ""},
    {"TSAN_OPTIONS", ""},
    {"UBSAN_OPTIONS", "print_stacktrace=1"},
}};

struct SanitizerOption {
  std::string name;
  std::string value;
};

// Options are separated by colons, commas or white space. A value may be in quotes.
std::vector<SanitizerOption> ParseSanitizerOptions(const std::string& text) {
  static const auto* const kOption = new RE2(R"re((\w+)=(?:"([^"]*)"|'([^']*)'|([^\s:,]*)))re");
  std::vector<SanitizerOption> options;
  re2::StringPiece rest(text);
  std::array<std::string, 3> values;
  for (std::string name;
       RE2::FindAndConsume(&rest, *kOption, &name, values.data(), &values[1], &values[2]);)
    options.push_back({name, values[0] + values[1] + values[2]});
  return options;
}

std::string PathOption(const std::string& name, const Path& path) {
  const char quote = path.string().find('"') == std::string::npos ? '"' : '\'';
  return Cat(name, "=", quote, path.string(), quote);
}

bool NamesAFile(const SanitizerOption& option) {
  return !option.value.empty() && option.value != "stderr" && option.value != "stdout";
}

// The first error is at the start, and a log may be endless.
std::string StartOfLog(const Path& file) {
  std::string text(size_t{1} << 20, '\0');
  const ptrdiff_t size = ReadSome(OpenFile(file, OpenMode::kRead), text.data(), text.size());
  return text.substr(0, static_cast<size_t>(std::max<ptrdiff_t>(size, 0)));
}

}  // namespace

SanitizerLogs ConfigureSanitizers(ProcessSpec& spec, const Path& own_log) {
  SanitizerLogs logs;
  for (const auto& [variable, defaults] : kSanitizerDefaults) {
    for (const SanitizerOption& option : ParseSanitizerOptions(spec.environment[variable])) {
      if (option.name != "log_path") continue;
      logs.shared = true;
      const Path prefix = spec.working_folder / option.value;
      if (NamesAFile(option) && std::count(logs.prefixes.begin(), logs.prefixes.end(), prefix) == 0)
        logs.prefixes.push_back(prefix);
    }
  }
  // One run-time reads several of the variables, so our log_path would override the user's.
  if (!logs.shared) logs.prefixes = {own_log};
  for (const auto& [variable, defaults] : kSanitizerDefaults) {
    std::vector<std::string> parts = {defaults, logs.shared ? "" : PathOption("log_path", own_log),
                                      spec.environment[variable]};
    parts.erase(std::remove(parts.begin(), parts.end(), ""), parts.end());
    spec.environment[variable] = Join(parts, ":");
  }
  return logs;
}

void ResolveInstrumentationPaths(Variables& inherited) {
  for (const auto& [variable, defaults] : kSanitizerDefaults) {
    const auto given = inherited.find(variable);
    if (given == inherited.end()) continue;
    for (const SanitizerOption& option : ParseSanitizerOptions(given->second)) {
      // A sanitizer also looks for suppressions beside the program. The last value of an option
      // wins.
      const bool is_ours =
          option.name == "log_path" || (option.name == "suppressions" && Exists(option.value));
      if (is_ours && NamesAFile(option) && !Path(option.value).is_absolute())
        given->second += ":" + PathOption(option.name, Resolved(option.value));
    }
  }
  // Clang writes to the working folder by default. With %m, the profiles of all runs are merged.
  inherited.try_emplace("LLVM_PROFILE_FILE", "default_%m.profraw");
  for (const char* variable : {"LLVM_PROFILE_FILE", "GCOV_PREFIX"}) {
    const auto given = inherited.find(variable);
    if (given != inherited.end() && !given->second.empty() && !StartsWith(given->second, "%") &&
        !Path(given->second).is_absolute())
      given->second = Resolved(given->second).string();
  }
}

std::string ReadSanitizerLogs(const SanitizerLogs& logs, const std::set<int>& processes) {
  std::string text;
  for (const Path& prefix : logs.prefixes) {
    for (const Path& file : ListFolder(prefix.parent_path())) {
      // Options can add the program's name before the process id, and a suffix after it.
      const std::string name = file.filename().string() + ".";
      const auto is_of = [&](int pid) {
        return name.find(Cat(".", pid, ".")) != std::string::npos;
      };
      if (StartsWith(name, prefix.filename().string() + ".") &&
          (!logs.shared || std::any_of(processes.begin(), processes.end(), is_of)))
        text += StartOfLog(file) + "\n";
    }
  }
  return text;
}

std::vector<std::string> FindSanitizerReport(std::string_view text) {
  constexpr size_t kMostLines = 60;
  static const auto* const kHeading = new RE2(
      R"((==\d+== ?(?:ERROR|WARNING): \w+Sanitizer:|(?:WARNING|FATAL): ThreadSanitizer|)"
      R"(==\d+==LeakSanitizer has encountered a fatal error|:\d+:\d+: runtime error: |)"
      R"(==\d+== (?:Invalid (?:read|write|free)|Conditional jump|Use of uninit|Mismatched free)))",
      RE2::Latin1);
  static const auto* const kColour = new RE2("\x1b\\[[0-9;]*m", RE2::Latin1);
  std::string plain(text);
  RE2::GlobalReplace(&plain, *kColour, "");
  re2::StringPiece heading;
  if (!RE2::PartialMatch(plain, *kHeading, &heading)) return {};
  const size_t start = plain.rfind('\n', static_cast<size_t>(heading.data() - plain.data())) + 1;
  std::vector<std::string> lines;
  for (std::string& line : Split(std::string_view(plain).substr(start), '\n')) {
    const bool is_last = StartsWith(line, "SUMMARY: ");
    if (!Trimmed(line).empty() && (lines.size() < kMostLines || is_last))
      lines.push_back(std::move(line));
    if (is_last) break;
  }
  return lines;
}

}  // namespace panecheck::internal

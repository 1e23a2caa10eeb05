#include "src/base/system.h"

#include "src/base/win32/api.h"
// These need windows.h first.
#include <bcrypt.h>
#include <io.h>
#include <shellapi.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <thread>

#include "src/base/environment.h"
#include "src/base/process.h"
#include "src/base/system_files.h"
#include "src/base/win32/app_paths.h"

namespace panecheck::internal {
namespace {

using win32::Narrow;
using win32::Widen;

constexpr DWORD kLongestPath = 32'768;

std::string InCodePage(const std::wstring& text) {
  std::string bytes(text.size() * 4, '\0');
  bytes.resize(static_cast<size_t>(
      WideCharToMultiByte(CP_ACP, 0, text.data(), static_cast<int>(text.size()), bytes.data(),
                          static_cast<int>(bytes.size()), nullptr, nullptr)));
  return bytes;
}

UniqueFd CopyOfStandard(DWORD which) {
  HANDLE copy = nullptr;
  DuplicateHandle(GetCurrentProcess(), GetStdHandle(which), GetCurrentProcess(), &copy, 0, FALSE,
                  DUPLICATE_SAME_ACCESS);
  return win32::Own(copy);
}

}  // namespace

void UseUtf8() { SetConsoleOutputCP(CP_UTF8); }

// Matches arguments by value, because GoogleTest removes some and a custom main() may add others.
std::vector<std::string> Utf8Arguments(int argc, const char* const* argv) {
  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::wstring> originals(wide, wide + count);
  LocalFree(wide);
  std::vector<std::string> arguments(argv, argv + argc);
  for (std::string& argument : arguments) {
    const auto original = std::find_if(originals.begin(), originals.end(),
                                       [&](auto& it) { return InCodePage(it) == argument; });
    if (original == originals.end()) continue;
    argument = Narrow(*original);
    originals.erase(original);
  }
  return arguments;
}

Path OwnProgram() {
  std::wstring path(kLongestPath, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), kLongestPath));
  return path;
}

Path TemporaryFolder() {
  std::wstring path(kLongestPath, L'\0');
  path.resize(GetTempPathW(kLongestPath, path.data()));
  return Resolved(path);
}

int UsableCores() { return static_cast<int>(std::max(1U, std::thread::hardware_concurrency())); }

bool ErrorsGoToTerminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

std::string GetVariable(const std::string& name) {
  const std::wstring wide = Widen(name);
  std::wstring value(GetEnvironmentVariableW(wide.c_str(), nullptr, 0), L'\0');
  if (value.empty()) return "";
  value.resize(
      GetEnvironmentVariableW(wide.c_str(), value.data(), static_cast<DWORD>(value.size())));
  return Narrow(value);
}

Variables CurrentVariables() {
  Variables variables;
  wchar_t* block = GetEnvironmentStringsW();
  for (const wchar_t* entry = block; entry != nullptr && *entry != 0; entry += wcslen(entry) + 1) {
    const std::string text = Narrow(entry);
    const size_t equals = text.find('=');
    if (equals == 0 || equals == std::string::npos) continue;
    variables.emplace(AsciiUpper(text.substr(0, equals)), text.substr(equals + 1));
  }
  FreeEnvironmentStringsW(block);
  return variables;
}

// Unlike cmd.exe, this does not look in the working folder.
std::optional<Path> FindProgram(const std::string& name, const std::string& search_path) {
  const std::string folders =
      search_path.empty() ? GetVariable("SystemRoot") + "\\System32" : search_path;
  for (const std::string& folder : Split(NamesAPath(name) ? "." : folders, ';')) {
    if (folder.empty()) continue;
    for (const char* ending : {".exe", ".com", ".bat", ".cmd"}) {
      const std::string file = EndsWith(AsciiLower(name), ending) ? name : name + ending;
      const Path candidate = Path(ReplaceAll(folder, "\"", "")) / file;
      if (Exists(candidate) && !IsFolder(candidate))
        return Resolved(candidate.parent_path()) / candidate.filename();
    }
  }
  const std::optional<win32::RegisteredProgram> registered = win32::FindRegistered(name);
  return registered ? std::optional(registered->file) : std::nullopt;
}

std::string RandomBytes(size_t count) {
  std::string bytes(count, '\0');
  if (BCryptGenRandom(nullptr, reinterpret_cast<UCHAR*>(bytes.data()), static_cast<ULONG>(count),
                      BCRYPT_USE_SYSTEM_PREFERRED_RNG) != 0) {
    std::fputs("panecheck: Windows gives no random numbers\n", stderr);
    std::abort();
  }
  return bytes;
}

struct StandardStreams::Native {
  UniqueFd input = CopyOfStandard(STD_INPUT_HANDLE);
  UniqueFd output = CopyOfStandard(STD_OUTPUT_HANDLE);
};

StandardStreams::StandardStreams() : native_(std::make_unique<Native>()) {
  _dup2(_fileno(stderr), _fileno(stdout));
}

StandardStreams::~StandardStreams() = default;

bool StandardStreams::Read(std::string& input) {
  std::array<char, 1 << 16> bytes;
  const ptrdiff_t count = ReadSome(native_->input, bytes.data(), bytes.size());
  if (count > 0) input.append(bytes.data(), static_cast<size_t>(count));
  return count > 0;
}

bool StandardStreams::Write(std::string_view bytes) { return WriteAll(native_->output, bytes); }

}  // namespace panecheck::internal

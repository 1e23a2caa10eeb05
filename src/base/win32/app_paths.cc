#include "src/base/win32/app_paths.h"

#include "src/base/text.h"
#include "src/base/win32/api.h"

namespace panecheck::internal::win32 {
namespace {

// Variables such as %ProgramFiles% are expanded. Many installers put quotes round a path.
std::string RegistryPath(HKEY root, const std::wstring& key, const wchar_t* name) {
  std::wstring value(32'768, L'\0');
  auto size = static_cast<DWORD>(value.size() * sizeof(wchar_t));
  if (RegGetValueW(root, key.c_str(), name, RRF_RT_REG_SZ, nullptr, value.data(), &size) != 0)
    return "";
  return ReplaceAll(Narrow(value.c_str()), "\"", "");
}

}  // namespace

std::optional<RegisteredProgram> FindRegistered(const std::string& name) {
  if (NamesAPath(name)) return std::nullopt;
  const auto with_ending = [](const std::string& file) {
    return EndsWith(AsciiLower(file), ".exe") ? file : file + ".exe";
  };
  const std::wstring key =
      LR"(Software\Microsoft\Windows\CurrentVersion\App Paths\)" + Widen(with_ending(name));
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  for (const HKEY root : {HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE}) {
    const Path file = with_ending(RegistryPath(root, key, nullptr));
    if (file.is_absolute() && Exists(file))
      return RegisteredProgram{file, RegistryPath(root, key, L"Path")};
  }
  return std::nullopt;
}

}  // namespace panecheck::internal::win32

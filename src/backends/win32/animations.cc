#include "src/backends/win32/animations.h"

#include <array>
#include <optional>

#include "src/base/win32/api.h"

namespace panecheck::internal::win32 {
namespace {

// The original settings are saved in a volatile registry key. Like our changes, the key lasts until
// the user logs off. If a test is killed, the next test restores the settings from it.
constexpr const wchar_t* kKey = L"Software\\panecheck-session";
constexpr const wchar_t* kValue = L"settings";

struct SystemSetting {
  UINT get;
  UINT set;
};
constexpr std::array<SystemSetting, 6> kSwitches = {{
    {SPI_GETCLIENTAREAANIMATION, SPI_SETCLIENTAREAANIMATION},
    {SPI_GETCOMBOBOXANIMATION, SPI_SETCOMBOBOXANIMATION},
    {SPI_GETLISTBOXSMOOTHSCROLLING, SPI_SETLISTBOXSMOOTHSCROLLING},
    {SPI_GETMENUANIMATION, SPI_SETMENUANIMATION},
    {SPI_GETSELECTIONFADE, SPI_SETSELECTIONFADE},
    {SPI_GETTOOLTIPANIMATION, SPI_SETTOOLTIPANIMATION},
}};

struct Settings {
  UINT blink_time = INFINITE;
  ANIMATIONINFO windows = {sizeof(ANIMATIONINFO), 0};
  std::array<BOOL, kSwitches.size()> switches = {};
};

Settings Current() {
  Settings settings;
  settings.blink_time = GetCaretBlinkTime();
  SystemParametersInfoW(SPI_GETANIMATION, sizeof settings.windows, &settings.windows, 0);
  for (size_t i = 0; i < kSwitches.size(); ++i)
    SystemParametersInfoW(kSwitches[i].get, 0, &settings.switches[i], 0);
  return settings;
}

void Apply(Settings settings) {
  SetCaretBlinkTime(settings.blink_time);
  SystemParametersInfoW(SPI_SETANIMATION, sizeof settings.windows, &settings.windows, 0);
  for (size_t i = 0; i < kSwitches.size(); ++i) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the value goes in place of a pointer.
    SystemParametersInfoW(kSwitches[i].set, 0, IntToPtr(settings.switches[i]), 0);
  }
}

std::optional<Settings> Kept() {
  Settings settings;
  DWORD size = sizeof settings;
  const LSTATUS read =
      RegGetValueW(HKEY_CURRENT_USER, kKey, kValue, RRF_RT_REG_BINARY, nullptr, &settings, &size);
  return read == ERROR_SUCCESS && size == sizeof settings ? std::optional(settings) : std::nullopt;
}

bool Keep(const Settings& settings) {
  HKEY key = nullptr;
  if (RegCreateKeyExW(HKEY_CURRENT_USER, kKey, 0, nullptr, REG_OPTION_VOLATILE, KEY_SET_VALUE,
                      nullptr, &key, nullptr) != ERROR_SUCCESS) {
    return false;
  }
  const LSTATUS written = RegSetValueExW(key, kValue, 0, REG_BINARY,
                                         reinterpret_cast<const BYTE*>(&settings), sizeof settings);
  RegCloseKey(key);
  return written == ERROR_SUCCESS;
}

}  // namespace

AnimationsOff::AnimationsOff() {
  if (Kept() || Keep(Current())) Apply({});
}

AnimationsOff::~AnimationsOff() {
  if (const std::optional<Settings> settings = Kept()) Apply(*settings);
  RegDeleteKeyW(HKEY_CURRENT_USER, kKey);
}

}  // namespace panecheck::internal::win32

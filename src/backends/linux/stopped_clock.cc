#include "src/backends/linux/stopped_clock.h"

#include <absl/time/civil_time.h>

#include <algorithm>

#include "src/base/files.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

std::optional<Path> FindFaketime() {
  std::vector<Path> folders = {"/usr/local/lib", "/usr/lib64", "/usr/lib"};
  for (const Path& folder : ListFolder("/usr/lib")) folders.push_back(folder);
  for (const Path& folder : folders) {
    if (const Path file = folder / "faketime/libfaketimeMT.so.1"; Exists(file)) return file;
  }
  return std::nullopt;
}

}  // namespace

absl::Status StopClock(const std::string& time, Variables& environment) {
  std::string text = time;
  std::replace(text.begin(), text.end(), ' ', 'T');
  absl::CivilSecond moment;
  // The parser would take the 30th of February, and a year alone.
  if (!absl::ParseLenientCivilTime(text, &moment) || text.size() < 10 ||
      !StartsWith(absl::FormatCivilTime(moment), text)) {
    return Invalid(Cat("The clock ", Quote(time),
                       " is not a date like \"2030-01-31\" or \"2030-01-31 14:05\"."));
  }
  const std::optional<Path> library = FindFaketime();
  if (!library) {
    return Error(ErrorCode::kNotInstalled,
                 "A fixed clock needs libfaketime, which is not installed.",
                 "On Debian and Ubuntu: apt-get install libfaketime");
  }
  text = absl::FormatCivilTime(moment);
  std::replace(text.begin(), text.end(), 'T', ' ');
  environment["FAKETIME"] = text;
  // Timers and animations keep running, and files keep their times.
  environment["FAKETIME_DONT_FAKE_MONOTONIC"] = environment["NO_FAKE_STAT"] = "1";
  environment["FAKETIME_FORCE_MONOTONIC_FIX"] = "0";
  std::string& preload = environment["LD_PRELOAD"];
  preload += Cat(preload.empty() ? "" : ":", library->string());
  // AddressSanitizer otherwise insists on being the first library.
  environment["ASAN_OPTIONS"] += ":verify_asan_link_order=0";
  return absl::OkStatus();
}

}  // namespace panecheck::internal

#include "src/results/names.h"

#include <libdeflate.h>

#include <iomanip>

#include "src/base/text.h"

namespace panecheck::internal {
namespace {

constexpr size_t kLongestName = 100;

bool IsWordCharacter(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

bool IsWindowsDevice(std::string_view name) {
  const std::string stem = AsciiLower(name.substr(0, name.find('.')));
  const bool numbered = stem.size() == 4 && stem[3] >= '1' && stem[3] <= '9';
  return stem == "con" || stem == "prn" || stem == "aux" || stem == "nul" ||
         (numbered && (StartsWith(stem, "com") || StartsWith(stem, "lpt")));
}

// What is wrong with the name, or nothing.
std::string ProblemWith(std::string_view name) {
  if (name.empty()) return "is empty";
  if (name.find("..") != std::string_view::npos) return "contains \"..\"";
  if (!DecodeUtf8(name)) return "is not UTF-8";
  for (const char c : name) {
    const bool control = static_cast<unsigned char>(c) < 0x20 || c == 0x7F;
    if (control || std::string_view(R"(/\:*?"<>|@,)").find(c) != std::string_view::npos) {
      return "contains " + Quote(std::string(1, c));
    }
  }
  if (name.front() == '.' || name.front() == ' ' || name.back() == '.' || name.back() == ' ') {
    return "starts or ends with a dot or a space";
  }
  if (name.size() > kLongestName) return Cat("is longer than ", kLongestName, " bytes");
  return IsWindowsDevice(name) ? "is the name of a device on Windows" : "";
}

}  // namespace

std::string FolderNameFor(std::string_view test_name) {
  std::string folder(test_name.substr(0, kLongestName));
  bool faithful = !folder.empty() && folder.size() == test_name.size() && !IsWindowsDevice(folder);
  for (char& c : folder) {
    if (IsWordCharacter(c)) continue;
    faithful &= c == '/';
    c = c == '/' ? '-' : '_';
  }
  return faithful ? folder : Cat(folder, "~", Checksum(test_name).substr(0, 8));
}

absl::Status CheckFileName(std::string_view name, std::string_view what) {
  const std::string problem = ProblemWith(name);
  if (problem.empty()) return absl::OkStatus();
  return Invalid(Cat("The ", what, " ", Quote(name), " ", problem, "."),
                 "It becomes part of a file name: use letters, digits, \"-\" and \"_\".");
}

std::string Checksum(std::string_view content) {
  return Cat(std::hex, std::setw(8), std::setfill('0'),
             libdeflate_crc32(0, content.data(), content.size()), "-", std::dec, content.size());
}

}  // namespace panecheck::internal

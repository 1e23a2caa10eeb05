#include "src/driver/names.h"

#include "src/base/text.h"

namespace panecheck::internal {
namespace {

std::string WithoutEnding(std::string name) {
  for (const std::string_view ending : {"...", ":", " "}) {
    if (name.size() > ending.size() && EndsWith(name, ending))
      name.resize(name.size() - ending.size());
  }
  return name;
}

}  // namespace

std::string TidyName(std::string_view name) {
  std::string tidy;
  bool gap = false;
  while (!name.empty()) {
    size_t size = 1;
    const auto starts_with = [&](std::initializer_list<std::string_view> marks) {
      for (const std::string_view mark : marks) {
        if (name[0] != mark[0] || !StartsWith(name, mark)) continue;
        size = mark.size();
        return true;
      }
      return false;
    };
    if (starts_with({" ", "\t", "\n", "\r", "\xC2\xA0", "\xE2\x80\xAF", "\xE3\x80\x80"})) {
      gap = !tidy.empty();
    } else if (!starts_with({"\xE2\x80\x8E", "\xE2\x80\x8F"})) {
      if (gap) tidy += ' ';
      gap = false;
      tidy += name[0];
    }
    name.remove_prefix(size);
  }
  return tidy;
}

std::string_view WithoutShortcut(std::string_view name, Role role) {
  return role == Role::kMenuItem ? name.substr(0, name.find('\t')) : name;
}

std::string PlainName(std::string_view name) { return ReplaceAll(TidyName(name), "…", "..."); }

std::string WithoutMnemonic(std::string name) {
  for (size_t at = 0; (at = name.find_first_of("&_", at)) != std::string::npos; ++at) {
    if (at + 1 == name.size() || name[at + 1] == ' ') continue;
    if (name[at + 1] == name[at]) {
      name.erase(at, 1);
      continue;
    }
    const bool bracketed = at > 0 && name[at - 1] == '(' && name.find(')', at) == at + 2;
    return TidyName(bracketed ? name.erase(at - 1, 4) : name.erase(at, 1));
  }
  return name;
}

NameMatch CompareNames(std::string_view name, std::string_view wanted, bool may_have_mnemonic) {
  const std::string a = PlainName(name);
  const std::string b = PlainName(wanted);
  if (a == b) return NameMatch::kExact;
  if (WithoutEnding(a) == WithoutEnding(b)) return NameMatch::kLoose;
  if (!may_have_mnemonic) return NameMatch::kNone;
  // The mnemonic mark may already have been removed from either name.
  for (const std::string& x : {a, WithoutMnemonic(a)}) {
    for (const std::string& y : {b, WithoutMnemonic(b)}) {
      if (WithoutEnding(x) == WithoutEnding(y)) return NameMatch::kLoose;
    }
  }
  return NameMatch::kNone;
}

}  // namespace panecheck::internal

#include "src/base/text.h"

#include <algorithm>
#include <iomanip>
#include <numeric>
#include <utility>

#include "absl/strings/escaping.h"
#include "src/base/secrets.h"
#include "src/base/system.h"

namespace panecheck::internal {
namespace {

// Decodes the character at the start of `text`, and returns its length, or 0 if it is malformed.
size_t DecodeOne(std::string_view text, char32_t& out) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) {
    out = lead;
    return 1;
  }
  const size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) return 0;
  out = lead & (0xFFU >> (length + 1));
  for (size_t i = 1; i < length; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    if ((next & 0xC0) != 0x80) return 0;
    out = out << 6 | (next & 0x3FU);
  }
  const bool overlong = (length == 3 && out < 0x800) || (length == 4 && out < 0x10000);
  const bool surrogate = out >= 0xD800 && out <= 0xDFFF;
  return overlong || surrogate || out > 0x10FFFF ? 0 : length;
}

// Makes `text` safe to print: valid UTF-8 without control characters.
std::string Escape(std::string_view text, size_t limit, bool as_literal) {
  std::string out;
  for (size_t count = 0; !text.empty(); ++count) {
    if (count == limit) return out + "...";
    char32_t c = 0;
    const size_t length = DecodeOne(text, c);
    if (length == 1 && c == '\t') {
      out += as_literal ? "\\t" : "\t";
    } else if (length == 1 && (c == '\n' || c == '\r')) {
      out += c == '\n' ? "\\n" : "\\r";
    } else if (length == 0 || c < 0x20 || c == 0x7F) {
      const auto byte = static_cast<unsigned char>(text[0]);
      out += Cat("\\x", std::hex, std::setw(2), std::setfill('0'), unsigned{byte});
    } else {
      if (as_literal && (c == '"' || c == '\\')) out += '\\';
      out += text.substr(0, length);
    }
    text.remove_prefix(std::max<size_t>(length, 1));
  }
  return out;
}

}  // namespace

std::optional<std::u32string> DecodeUtf8(std::string_view text, size_t* bad_offset) {
  std::u32string out;
  for (size_t at = 0; at < text.size();) {
    char32_t c = 0;
    const size_t length = DecodeOne(text.substr(at), c);
    if (length == 0) {
      if (bad_offset != nullptr) *bad_offset = at;
      return std::nullopt;
    }
    out += c;
    at += length;
  }
  return out;
}

std::string EncodeUtf8(std::u32string_view text) {
  std::string out;
  for (const char32_t c : text) {
    if (c < 0x80) {
      out += static_cast<char>(c);
      continue;
    }
    const int tail = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
    out += static_cast<char>((0xFF80U >> tail) | (c >> (6 * tail)));
    for (int i = tail - 1; i >= 0; --i) out += static_cast<char>(0x80 | ((c >> (6 * i)) & 0x3F));
  }
  return out;
}

std::string Latin1ToUtf8(std::string_view text) {
  std::u32string wide;
  for (const char c : text) wide += static_cast<unsigned char>(c);
  return EncodeUtf8(wide);
}

std::string EncodeBase64(std::string_view bytes) {
  return absl::Base64Escape({bytes.data(), bytes.size()});
}

std::optional<std::string> DecodeBase64(std::string_view text) {
  std::string bytes;
  if (!absl::Base64Unescape({text.data(), text.size()}, &bytes)) return std::nullopt;
  return bytes;
}

std::string EncodeHex(std::string_view bytes) {
  return absl::BytesToHexString({bytes.data(), bytes.size()});
}

std::string Trimmed(std::string_view text) {
  const size_t first = std::min(text.find_first_not_of(" \t\r\n"), text.size());
  return std::string(text.substr(first, text.find_last_not_of(" \t\r\n") + 1 - first));
}

std::string FoldCase(std::string_view text) {
  std::optional<std::u32string> letters = DecodeUtf8(text);
  if (!letters) return AsciiLower(text);
  for (char32_t& c : *letters) {
    const auto in = [c](char32_t first, char32_t last) { return c >= first && c <= last; };
    if (in('A', 'Z') || (in(0xC0, 0xDE) && c != 0xD7) || in(0x391, 0x3A9) || in(0x410, 0x42F)) {
      c += 0x20;
    } else if (in(0x400, 0x40F)) {
      c += 0x50;
    } else if (in(0x100, 0x137) || in(0x14A, 0x177)) {
      c |= 1;
    } else if (in(0x139, 0x148) || in(0x179, 0x17E)) {
      c += c & 1;
    }
  }
  return EncodeUtf8(*letters);
}

std::optional<std::vector<std::string>> SplitWords(std::string_view line) {
  std::vector<std::string> words;
  bool in_word = false;
  for (size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    const bool begins =
        !std::exchange(in_word, std::string_view(" \t\r\n").find(c) == std::string_view::npos);
    if (!in_word) continue;
    if (begins) words.emplace_back();
    // An apostrophe inside a word is no quote.
    if (c != '"' && !(c == '\'' && (begins || line[at - 1] == '='))) {
      words.back() += c;
      continue;
    }
    const size_t end = line.find(c, at + 1);
    if (end == std::string_view::npos) return std::nullopt;
    words.back().append(line.substr(at + 1, end - at - 1));
    at = end;
  }
  return words;
}

std::string DidYouMean(std::string_view given, const std::vector<std::string>& known) {
  const std::string* nearest = nullptr;
  size_t least = std::min<size_t>(given.size() / 3 + 1, 4);
  for (const std::string& name : known) {
    const size_t distance = EditDistance(AsciiLower(given.substr(0, 200)), AsciiLower(name));
    if (distance > least || (distance == least && nearest != nullptr)) continue;
    least = distance;
    nearest = &name;
  }
  return nearest == nullptr ? "" : Cat(" Did you mean ", Quote(*nearest), "?");
}

std::string Quote(std::string_view text, size_t limit) {
  return "\"" + Escape(Concealed(text), limit, true) + "\"";
}

std::string ShellWord(std::string_view word) {
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=@%:,./";
  const std::string plain = Cat(kPlain, kOnWindows ? "\\" : "");
  if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) {
    return std::string(word);
  }
  if (kOnWindows) return Cat('"', ReplaceAll(std::string(word), "\"", "\"\""), '"');
  return "'" + Join(Split(word, '\''), "'\\''") + "'";
}

std::string LastLines(std::string_view output, size_t count, std::string_view prefix) {
  constexpr size_t kMostBytes = 1 << 16;
  constexpr size_t kLongestLine = 300;
  if (output.size() > kMostBytes) output.remove_prefix(output.size() - kMostBytes);
  std::vector<std::string> lines;
  for (std::string& line : Split(output, '\n')) {
    if (EndsWith(line, "\r")) line.pop_back();
    if (!line.empty())
      lines.push_back(std::string(prefix) + Escape(Concealed(line), kLongestLine, false));
  }
  if (lines.size() > count) lines.erase(lines.begin(), lines.end() - static_cast<ptrdiff_t>(count));
  return Join(lines, "\n");
}

std::vector<std::string> Split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (size_t end = text.find(separator); end != std::string_view::npos;
       end = text.find(separator)) {
    parts.emplace_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.emplace_back(text);
  return parts;
}

std::string Join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string out;
  for (size_t i = 0; i < parts.size(); ++i) out.append(i == 0 ? "" : separator).append(parts[i]);
  return out;
}

std::string ReplaceAll(std::string text, std::string_view from, std::string_view to) {
  for (size_t at = 0; !from.empty() && (at = text.find(from, at)) != std::string::npos;
       at += to.size()) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string Dots(size_t count) { return EncodeUtf8(std::u32string(count, U'●')); }

std::string AsciiLower(std::string_view text) {
  std::string out(text);
  for (char& c : out) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return out;
}

std::string AsciiUpper(std::string_view text) {
  std::string upper(text);
  for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  return upper;
}

bool StartsWith(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

bool EndsWith(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

size_t EditDistance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char c : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 0; j < b.size(); ++j) {
      const size_t replaced = diagonal + (c == b[j] ? 0 : 1);
      diagonal = row[j + 1];
      row[j + 1] = std::min({replaced, row[j] + 1, row[j + 1] + 1});
    }
  }
  return row.back();
}

std::string FormatDuration(std::chrono::milliseconds duration) {
  if (duration.count() < 1000) return Cat(duration.count(), " ms");
  return FormatFixed(static_cast<double>(duration.count()) / 1000, 1) + " s";
}

std::string FormatFixed(double value, int decimals) {
  return Cat(std::fixed, std::setprecision(decimals), value);
}

std::string Plural(int64_t count, std::string_view noun) {
  return Cat(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace panecheck::internal
